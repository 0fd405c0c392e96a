import { describe, expect, test } from "vitest";
import { LIMITS, openJava, program, sharedJava } from "./harness.ts";

const submit = await sharedJava();
const plain = (files) => submit(files, "plain");

describe("a project as an IDE lays it out", () => {
  const student = plain({
    "src/app/Main.java": `package app;
      public class Main {
        public static void main(String[] args) throws Exception {
          var in = new java.util.Scanner(System.in);
          System.out.print(new util.Words().first() + " " + Main.class.getName() + " " + args.length + "> ");
          System.out.println(Maths.half(in.nextInt()));
        }
      }`,
    "src/app/Tools.java": `package app;
      class Maths {
        static int half(int n) { return 10 / n; }
        static double roll() { return Math.random(); }
        static void hoard() { long[] all = new long[1 << 26]; }
        static void forge() { goldstar.Probe.show(true); }
      }`,
    "src/util/Words.java": Buffer.from(
      `package util;\r\npublic class Words { public String first() {\r\n return "é" + new java.util.Scanner(getClass().getResourceAsStream("/words.txt")).next(); } }`,
      "latin1",
    ),
    "src/module-info.java": "module lab {}",
    "src/words.txt": "apple",
  });

  test("it runs and talks, in its packages and with its resources", async () => {
    const observation = await student.run({ main: "Main", stdin: "2\n", args: ["-v", "@x"] });
    expect(observation).toMatchObject({ stdout: "éapple app.Main 2> 5\n", exit: 0, files: {} });
    expect(observation.altered).toBeUndefined();
    const session = await student.start({ main: "Main" });
    expect(await session.reply()).toMatchObject({ text: "éapple app.Main 0> ", waiting: true });
    session.send("0");
    await session.reply();
    expect((await session.finish()).crash).toMatchObject({
      reason: "The program crashed with ArithmeticException: / by zero.",
      location: { file: "src/app/Tools.java", line: 3 },
    });
  });

  test("a probe reaches each package, with the seed, preload and limits of the fast route", async () => {
    const code =
      "show(Maths.roll()); show(new Words().first()); show(attempt(() -> Maths.forge()) != null); Maths.hoard();";
    const options = { seed: 7, preload: "show(1);", limits: { ...LIMITS, memory: 64 * 2 ** 20 } };
    const { values, fault } = await student.probe(code, options);
    const [roll] = await submit({}).values("show(Math.random());", { seed: 7 });
    expect(values.map(({ value }) => value)).toEqual([1, roll, "éapple", true]);
    expect(fault).toMatchObject({ cause: "memory-limit", reason: expect.stringContaining("64 MB") });
  });
});

test("System.in and System.console are the JDK's own", async () => {
  const files = program(`System.out.print(System.in.markSupported() + " " + System.console());`);
  expect((await plain(files).run()).stdout).toBe("true null");
});

test("a broken file that is not needed costs nothing, and an error is worded as on the fast route", async () => {
  const files = {
    ...program("System.out.print(Helper.N);"),
    "Parts.java": "class Helper { static int N = 4; }",
    "Draft.java": "class Draft {\n\tint f() {\n\t\treturn count;\n\t}\n}",
  };
  const [student, fast] = [plain(files), submit(files)];
  expect((await student.run()).stdout).toBe("4");
  const { fault } = await student.probe("new Draft().f();");
  expect(fault).toMatchObject({ cause: "does-not-compile", location: { file: "Draft.java", line: 3 } });
  expect(fault).toEqual((await fast.probe("new Draft().f();")).fault);
  const compile = (names) => student.runner.run(student.task({ kind: "compile", files: names }), "");
  expect([(await compile(["Parts.java"])).exit, (await compile(["Draft.java"])).exit]).toEqual([0, 1]);
});

describe("it is no side door", () => {
  test("a staff class replaces the student's, in whichever file and package that is", async () => {
    const student = plain({
      "Main.java": `package hw; public class Main { public static void main(String[] a) { System.out.print(Die.N); } }
        class Die { static int N = 6; }`,
    });
    expect((await student.run({ staff: { "Die.java": "class Die { static int N = 1; }" } })).stdout).toBe("1");
  });

  test("a missing class is not the JDK's, and a class file is never loaded", async () => {
    const student = plain({ "Stack.class": "stale", "Extra.class": "stale" });
    const { fault } = await student.probe("show(new Stack().size());", { sources: ["Stack.java"] });
    expect(fault).toMatchObject({ cause: "missing", reason: "The class Stack is missing." });
    expect(await student.values(`show(attempt(() -> Class.forName("Extra")));`)).toMatchObject([
      { $thrown: "ClassNotFoundException" },
    ]);
  });
});

test("the spec's version and flags hold, an encoding among them", async () => {
  const java = await openJava({ version: "11", flags: ["-encoding", "windows-1251"] });
  try {
    const cyrillic = Buffer.from('class A { static String s = "\xe4\xe0"; }', "latin1");
    expect(await java.submit({ "A.java": cyrillic }, "plain").values('show(A.s + "é");')).toEqual(["даé"]);
    const { fault } = await java.submit(program("List.of().stream().toList();"), "plain").run();
    expect(fault?.cause).toBe("does-not-compile");
  } finally {
    await java.close();
  }
});

test("a probe that does not fit costs no other, and no probe finds the class of one before it", async () => {
  const student = submit({ "A.java": "class A { static int one() { return 1; } }" }, "plain");
  expect((await student.probe("show(A.two());")).fault?.cause).toBe("missing");
  const [first] = await student.values("show(getClass().getName()); A.one();");
  expect(await student.values(`show(A.one()); show(attempt(() -> Class.forName("${first}")));`)).toMatchObject([
    1,
    { $thrown: "ClassNotFoundException" },
  ]);
});

describe("when only an answer is in doubt", () => {
  const doubted = { answerInDoubt: true };
  const files = {
    "src/hw/Tally.java": `package hw;\r
      public class Tally { enum Kind { A } record Pair(int a) {}\r
        static String of(String none) { StringBuilder b = new StringBuilder("é"); Runnable r = () -> b.append(1);
          new Object() {}.hashCode(); switch ("a") { case "a": r.run(); } return "" + b + b.append(2) + none.length(); } }`,
  };
  const classBytes = `for (String name : List.of("Tally", "Tally$1", "Tally$Kind", "Tally$Pair"))
    show(Base64.getEncoder().encodeToString(Tally.class.getResourceAsStream(name + ".class").readAllBytes()));`;

  test("the warm compiler gives the very classes that a new javac does", async () => {
    const warm = plain(files);
    const bytes = await warm.values(classBytes, doubted);
    expect(await warm.values("show(attempt(() -> Tally.of(null)) != null);", doubted)).toEqual([true]);
    expect(warm.javacs()).toBe(0);
    const cold = plain(files);
    expect(await cold.values(classBytes)).toEqual(bytes);
    expect(cold.javacs()).toBe(1);
  });

  test("an error still comes from a new javac", async () => {
    const student = plain({ "Wrong.java": "public class Other {}" });
    expect((await student.probe("show(new Other());", doubted)).fault?.detail).toContain(
      "should be declared in a file",
    );
    expect(student.javacs()).toBeGreaterThan(0);
  });
});

test("a syntax error in a file that the check names takes one javac, and one in a stray file costs nothing", async () => {
  const student = plain({ "A.java": "class A { static int one() { return 1 } }", "B.java": "class B {}" });
  expect((await student.probe("A.one();")).fault?.detail).toContain("';' expected");
  expect(student.javacs()).toBe(1);
  expect(await student.values("show(new B() != null);")).toEqual([true]);
});
