import { describe, expect, test } from "vitest";
import { outlineOf } from "../../../graders/languages/java/source/outline.ts";
import { typesOf } from "../../../graders/languages/java/source/sources.ts";
import { LIMITS, openJava, program, sharedJava } from "./harness.ts";

const submit = await sharedJava();

const SIX = { "Game.java": "class Game { static int lives = 6; }" };
const MAIN = "public static void main(String[] args) throws Exception";

describe("the fast route runs what plain Java runs", () => {
  test.each([
    [
      "a text block that ends in a backslash",
      { ...SIX, ...program('String s = """\n\\\\"""; System.out.print(Game.lives);') },
      "6",
    ],
    [
      "a text block that holds quotes and braces",
      { ...SIX, ...program('String s = """\n\\""" } "" //"""; System.out.print(Game.lives);') },
      "6",
    ],
    [
      "Unicode escapes in a name and a comment",
      { ...SIX, ...program("// \\u000a System.out.print(G\\u0061me.lives); // \\\\u000a }") },
      "6",
    ],
    [
      "names with marks and signs",
      { "कि.java": "class कि { static int €n = 6; }", ...program("System.out.print(कि.€n);") },
      "6",
    ],
    ["a NUL in a comment", program("/* \0 */ System.out.print(6);"), "6"],
    [
      "a main method that is inherited",
      { "Main.java": `class Base { ${MAIN} {} } public class Main extends Base { static { System.out.print(6); } }` },
      "6",
    ],
    [
      "a main method in an interface",
      { "Main.java": "interface Main { static void main(String... a) { System.out.print(6); } }" },
      "6",
    ],
    [
      "a thread with a large stack, and a shutdown hook",
      program(`Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.print("end")));
        Thread main = Thread.currentThread();
        new Thread(null, () -> { while (main.isAlive()) Thread.yield(); System.out.print(6); }, "deep", 1L << 30).start();`),
      "6end",
    ],
    ["its own stack trace", program("System.out.print(new Throwable().getStackTrace().length);"), "1"],
    [
      "the system's class loader",
      {
        "words.txt": "apple",
        ...program(`System.out.print(new Scanner(ClassLoader.getSystemResourceAsStream("words.txt")).next());
          System.out.print(Main.class.getResourceAsStream("Main.class").read());`),
      },
      "apple202",
    ],
    [
      "resources beside a package and in a resources folder",
      {
        "Main.java": `package hw; class Main { ${MAIN} {
          for (String name : "a.txt /hw/a.txt /b.txt".split(" ")) System.out.print((char) Main.class.getResourceAsStream(name).read()); } }`,
        "a.txt": "a",
        "src/main/resources/b.txt": "b",
      },
      "aab",
    ],
    [
      "a module's services, and a class's full name",
      {
        "module-info.java": "module lab { uses hw.Main; provides hw.Main with hw.Plugin; }",
        "Main.java": `package hw; public class Main { ${MAIN} {
          for (Main one : java.util.ServiceLoader.load(Main.class)) System.out.print(Class.forName("hw.Plu" + "gin") == one.getClass()); } }`,
        "Plugin.java": "package hw; public class Plugin extends Main {}",
      },
      "true",
    ],
    [
      "two packages with a class of one name",
      {
        "Main.java": `package app; class Item { int n = 1; } class Main { ${MAIN} { System.out.print(new Item().n + new bank.Item().n); } }`,
        "src/bank/Item.java": "package bank; public class Item { public int n = 5; }",
      },
      "6",
    ],
    ["one read of all the input", program("System.out.print(System.in.read(new byte[99]));"), "6"],
    [
      "one read of all its characters",
      program("System.out.print(new InputStreamReader(System.in).read(new char[99]));"),
      "6",
    ],
    [
      "a buffer of its own beside a new Scanner for each line",
      program(
        `new StringReader("").read(new char[1]); System.out.print(new Scanner(System.in).next() + new Scanner(System.in).next());`,
      ),
      "12",
    ],
  ])("%s", async (_, files, printed) => {
    const { stdout, stderr, fault } = await submit(files).run({ main: "Main", stdin: "1\n2\n3\n" });
    expect([stdout, stderr, fault]).toEqual([printed, "", undefined]);
  });

  test("many threads count against the limit on processes, and not for the stacks that they reserve", async () => {
    const student = submit(
      program(`for (int i = 0; i < 300; i++) {
        Thread thread = new Thread(() -> java.util.concurrent.locks.LockSupport.parkNanos(9_000_000_000L));
        thread.setDaemon(true); thread.start(); } Thread.sleep(200);`),
    );
    expect(await student.run({ limits: { ...LIMITS, processes: 310 } })).toMatchObject({ exit: 0, stderr: "" });
    expect((await student.run()).fault?.reason).toBe("The program started more than 32 processes or threads.");
  });
});

test("a main method that only Java 25 would start counts for no earlier version", async () => {
  const java = await openJava({ version: "17" });
  try {
    for (const route of ["fast", "plain"] as const) {
      const { fault } = await java
        .submit({ "Main.java": "class Main { public void main(String[] a) {} }" }, route)
        .run();
      expect(fault).toMatchObject({ cause: "missing", reason: "Main has no main method." });
    }
  } finally {
    await java.close();
  }
});

test("a compact source file is one class, whatever it declares", () => {
  const typesIn = (text) => typesOf({ stem: "Main", outline: outlineOf(text) });
  expect(typesIn("record Point(int x) {} void main() {}")).toEqual(["Main"]);
  expect(typesIn("record Point(int x) { void main() {} } void astray() {}")).toEqual(["Point"]);
});

test("a trace that the program prints holds none of the launcher's lines", async () => {
  const { stderr } = await submit(program("new Error().printStackTrace();")).run();
  expect(stderr).toBe("java.lang.Error\n\tat Main.main(Main.java:3)\n");
});

test("a run says when it may differ from the files as they were handed in, and only then", async () => {
  const isAltered = async (files) => (await submit(files).run({ main: "Main" })).altered === true;
  const packaged = (printed) => ({
    "Main.java": `package hw; class Main { ${MAIN} { System.out.print(${printed}); } }`,
  });
  expect(await isAltered(packaged("1"))).toBe(false);
  expect(await isAltered(packaged("Main.class"))).toBe(true);
  expect(await isAltered({ ...SIX, ...program("new Game();", "} class Game {") })).toBe(true);
  expect(await isAltered(program("System.console();"))).toBe(true);
});

test("a failure of the launcher or the JVM is the grader's, and not the program's", async () => {
  const student = submit({});
  const report = `var method = Class.forName("goldstar.Errors").getDeclaredMethod("ofLauncher", Throwable.class);
    method.setAccessible(true); method.invoke(null, new IllegalStateException("planted"));`;
  await expect(student.probe(report)).rejects.toThrow(/launcher.*planted/);
  const abort = `new ProcessBuilder("sh", "-c", "kill -ABRT " + ProcessHandle.current().pid()).start(); Thread.sleep(9000);`;
  await expect(student.probe(abort)).rejects.toThrow(/JVM failed.*SIGABRT/);
});
