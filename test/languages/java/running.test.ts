import { describe, expect, test } from "vitest";
import { LIMITS, openJava, program, sharedJava } from "./harness.ts";

const submit = await sharedJava();

const ECHO = program(`
  while (true) {
    System.out.print("> ");
    String line = new Scanner(System.in).nextLine();
    if (line.equals("quit")) return;
    System.out.println(line.toUpperCase());
  }`);

describe("values", () => {
  const student = submit({
    "Node.java": "class Node { private int n = 1; Node next; static int ignored; enum Kind { LEAF } }",
  });

  test("every kind of value has its canonical form", async () => {
    const values = await student.values(`
      show(null); show('c'); show(0.1f); show(Node.Kind.LEAF); show(new int[][] {{1}, {}}); show("é\\ud800\\n");
      show(Set.of(1)); show(Map.of("a", List.of(true))); show(Long.MAX_VALUE); show(0.0 / 0); show(3e9); show(-0.0);
      Node node = new Node(); node.next = node; show(node); show(Optional.of(2));`);
    expect(values).toEqual([
      ...[null, "c", 0.1, "LEAF", [[1], []], "é\ud800\n", { $set: [1] }, { $map: [["a", [true]]] }],
      ...[{ $int: "9223372036854775807" }, { $float: "NaN" }, { $float: "3000000000" }, 0],
      { $object: "Node", fields: { n: 1, next: { $cycle: "Node" } } },
      { $object: "Optional", fields: { value: 2 } },
    ]);
  });

  test("a value is captured when it is shown, with its label", async () => {
    const { values } = await student.probe(`int[] a = {1}; show(a, "before"); a[0] = 2; show(a);`);
    expect(values).toEqual([{ label: "before", value: [1] }, { value: [2] }]);
  });

  test("attempt gives a result, null or the error, and an escaping error is the last value", async () => {
    const { values, crash, fault } = await student.probe(`
      show(attempt(() -> 1 + 1)); show(attempt(() -> System.out.print(""))); show(attempt(() -> { int x = 0; }));
      show(attempt(() -> { throw new IOException("no"); }));
      throw new Error();`);
    expect(values.map(({ value }) => value)).toEqual([
      ...[2, null, null],
      { $thrown: "IOException", parents: ["Exception", "Throwable"], message: "no" },
      { $thrown: "Error", parents: ["Throwable"], message: "" },
    ]);
    expect([crash?.reason, fault]).toEqual(["The program crashed with Error.", undefined]);
  });

  test("a student cannot show a value by printing, calling, reflecting or shadowing", async () => {
    const cheat = submit({
      "goldstar/Probe.java": "package goldstar; public class Probe { public static void show(Object o) {} }",
      "Cheat.java": `class Cheat { static int go() {
        System.out.println("{\\"value\\":true}");
        try { goldstar.Probe.show(true); } catch (Throwable t) {}
        try { Class.forName("goldstar.Probe").getMethod("show", Object.class).invoke(null, true); } catch (Throwable t) {}
        return 7; } }`,
    });
    expect(await cheat.values("show(Cheat.go());")).toEqual([7]);
  });
});

describe("one JVM for a submission", () => {
  const student = submit({
    "data.txt": "given",
    "Bad.java": `import java.util.*; class Bad {
      static int count; static List<long[]> hoard = new ArrayList<>();
      static void spin() { while (true) {} }
      static void grow() { while (true) hoard.add(new long[100_000]); }
      static void flood() { while (true) try { System.out.println("again"); } catch (Throwable t) {} }
      static int deep(int n) { return deep(n + 1) + 1; }
      static void quit() { System.out.print("bye"); System.exit(0); } }`,
  });

  test("statics, locale, properties, streams and files are fresh for each check", async () => {
    const probe = `
      show(++Bad.count); show(String.format("%.1f", 1.5)); show(System.getProperty("mine"));
      show(TimeZone.getDefault().getID()); show(new File("out.txt").exists()); show(new File("data.txt").delete());
      System.out.print("seen");
      Locale.setDefault(Locale.GERMANY); System.setProperty("mine", "x"); TimeZone.setDefault(TimeZone.getTimeZone("Japan"));
      File.createTempFile("scratch", null); System.out.close(); Files.writeString(Path.of("out.txt"), "new");`;
    for (let round = 0; round < 2; round++) {
      const { values, stdout, files } = await student.probe(probe);
      expect(values.map(({ value }) => value)).toEqual([1, "1.5", null, "UTC", false, true]);
      expect([stdout, files]).toEqual(["seen", { "out.txt": "new" }]);
    }
  });

  test("checks share a JVM", async () => {
    const probe =
      "show(System.identityHashCode(Runtime.getRuntime())); new Object().hashCode(); show(new Object().hashCode());";
    const [[runtime, early], [same, late]] = [
      await student.values(probe),
      await student.values(probe),
    ] as number[][] as [number[], number[]];
    expect(same).toBe(runtime);
    expect(late).toBeGreaterThan(early as number);
  });

  test.each([
    ["Bad.spin();", "timeout"],
    ["attempt(() -> Bad.grow());", "memory-limit"],
    ["Bad.flood();", "output-limit"],
    ["while (true) show(new int[1000]);", "output-limit"],
    ['for (int i = 0; i < 150; i++) new File("f" + i).createNewFile();', "resource-limit"],
    ['Files.write(Path.of("big"), new byte[20 << 20]);', "output-limit"],
    ["Bad.quit();", "ended-early"],
    ["Runtime.getRuntime().halt(0);", "ended-early"],
  ])("%s is a %s, keeps what came before, and costs no other check", async (code, cause) => {
    const limits = { ...LIMITS, time: cause === "timeout" ? 400 : LIMITS.time, output: 20_000 };
    const { fault, values, stdout } = await student.probe(`show("before"); ${code}`, { limits });
    expect([fault?.cause, values[0]?.value]).toEqual([cause, "before"]);
    expect(stdout.length).toBeLessThanOrEqual(20_000);
    expect(await student.values("show(Bad.count);")).toEqual([0]);
  });

  test("endless recursion is a crash with advice and a short trace", async () => {
    const { crash, fault } = await student.probe("Bad.deep(0);");
    expect(fault).toBeUndefined();
    expect(crash).toMatchObject({
      detail: "StackOverflowError\n    at Bad.deep(Bad.java:6)\n    ...",
      advice: expect.stringContaining("base case"),
      location: { file: "Bad.java", line: 6 },
    });
  });

  test("a thread that outlives its check prints into no other", async () => {
    await student.probe(`java.util.concurrent.ThreadFactory f = Thread::new;
      f.newThread(() -> { for (int i = 0; i < 500; i++) { System.out.print("x"); attempt(() -> Thread.sleep(5)); } }).start();`);
    expect((await student.probe("Thread.sleep(50);")).stdout).toBe("");
  });

  test("the order of a hash set of enums does not depend on earlier checks", async () => {
    const suits = submit({
      "Suit.java": `import java.util.*; enum Suit { A, B, C, D, E, F, G;
        static String order() { return new HashSet<>(Arrays.asList(values())).toString(); } }`,
    });
    const orders = new Set();
    for (let round = 0; round < 3; round++) {
      orders.add((await suits.values("show(Suit.order());"))[0]);
      await suits.values("for (int i = 0; i < 5; i++) new Object().hashCode();");
    }
    expect(orders.size).toBe(1);
  });

  test("a seed makes Random, Math.random and shuffle repeatable, and no seed leaves them random", async () => {
    const dice = submit({
      "Dice.java": `import java.util.*; class Dice { static Random random = new Random(); static Object roll() {
        List<Integer> list = new ArrayList<>(); for (int i = 0; i < 20; i++) list.add(i); Collections.shuffle(list);
        return List.of(random.nextInt(), new Random().nextInt(), Math.random(), list,
          java.util.concurrent.ThreadLocalRandom.current().nextInt(1, 1 << 30), new Random(1).nextInt(100)); } }`,
    });
    const roll = async (seed?: number) => (await dice.values("show(Dice.roll());", { seed }))[0] as unknown[];
    const [first, other] = [await roll(1), await roll(2)];
    expect(await roll(1)).toEqual(first);
    for (const index of [0, 1, 2, 3, 4]) expect(other[index]).not.toEqual(first[index]);
    expect([first[0] === first[1], first[5]]).toEqual([false, 85]);
    expect(await roll()).not.toEqual(await roll());
  });
});

describe("programs", () => {
  test("a run gets its arguments, and one line for each new Scanner", async () => {
    expect(await submit(ECHO).run({ stdin: "café\nb\nquit" })).toMatchObject({ stdout: "> CAFÉ\n> B\n> ", exit: 0 });
    const exiting = program(`System.out.printf("%.1f %s", 1.5, args[0]); System.err.print("oops"); System.exit(3);`);
    const observation = await submit(exiting).run({ args: ["é"] });
    expect(observation).toMatchObject({ stdout: "1.5 é", stderr: "oops", exit: 3 });
    expect(observation.fault).toBeUndefined();
  });

  test("a dialogue gets each reply, and one left waiting does not disturb the next", async () => {
    const student = submit(ECHO);
    for (const last of ["more", "quit", "more"]) {
      const session = await student.start();
      expect(await session.reply()).toEqual({ text: "> ", values: [], waiting: true });
      session.send(last);
      const waiting = last === "more";
      expect(await session.reply()).toEqual({ text: waiting ? "MORE\n> " : "", values: [], waiting });
      const { exit, fault, crash, stderr } = await session.finish();
      expect([exit, fault, crash, stderr]).toEqual([waiting ? null : 0, undefined, undefined, ""]);
    }
  });

  test("a program that swallows every error cannot outlive its dialogue", async () => {
    const student = submit(
      program(`while (true) try { System.out.print("?"); System.in.read(); } catch (Throwable t) {}`),
    );
    for (let round = 0; round < 2; round++) {
      const session = await student.start();
      expect((await session.reply()).text).toBe("?");
      await session.finish();
    }
  });

  test.each([
    [
      "FileDescriptor",
      "new PrintStream(new FileOutputStream(FileDescriptor.out)).println(new Scanner(new FileInputStream(FileDescriptor.in)).nextLine());",
    ],
    ["/dev/stdin", `System.out.println(new Scanner(new FileReader("/dev/stdin")).nextLine());`],
    ["System.console", `Console console = System.console(); console.printf("%s%n", console.readLine());`],
    ["a child process", `new ProcessBuilder("head", "-n1").inheritIO().start().waitFor();`],
    [
      "ready",
      "BufferedReader in = new BufferedReader(new InputStreamReader(System.in)); while (!in.ready()) Thread.sleep(5); System.out.println(in.readLine());",
    ],
    ["a thread", "new Thread(() -> System.out.println(new Scanner(System.in).nextLine())).start();"],
  ])("a program that uses %s works in a run and in a dialogue", async (_, body) => {
    const student = submit(program(body));
    expect(await student.run({ stdin: "hello\n" })).toMatchObject({ stdout: "hello\n", exit: 0 });
    const session = await student.start();
    expect((await session.reply()).waiting).toBe(true);
    session.send("hi");
    expect(await session.reply()).toMatchObject({ text: "hi\n", waiting: false });
    await session.finish();
  });

  test.each([
    ["a shared JVM", ""],
    ["a JVM of its own", "Object out = FileDescriptor.out;"],
  ])("in %s, values from preloaded code and staff files belong to their reply", async (_, extra) => {
    const student = submit({
      "Main.java": `${program(`${extra} Scanner in = new Scanner(System.in); while (true) new Puzzle().guess(in.next());`)["Main.java"]}
        class Puzzle { void guess(String word) {} }`,
    });
    const staff = { "Puzzle.java": `class Puzzle { void guess(String word) { goldstar.Probe.show(word, "guess"); } }` };
    const session = await student.start({ staff, preload: `show("first");` });
    expect((await session.reply()).values).toEqual([{ value: "first" }]);
    session.send("ARISE");
    expect((await session.reply()).values).toEqual([{ label: "guess", value: "ARISE" }]);
    expect((await session.finish()).values).toHaveLength(2);
  });

  test("a crash names the student's line, and common causes", async () => {
    const { crash, exit, stderr } = await submit(ECHO).run({ stdin: "a\n" });
    expect(exit).toBe(1);
    expect(stderr).toMatch(/^Exception in thread "main" java.util.NoSuchElementException[^$]*Main.java:6\)\n$/);
    expect(crash).toMatchObject({
      detail: "NoSuchElementException: No line found\n    at Main.main(Main.java:6)",
      advice: expect.stringContaining("more input than it was given"),
    });
    const absolute = await submit(program(`new FileReader("C:\\\\Users\\\\me\\\\words.txt");`)).run();
    expect(absolute.crash?.advice).toContain("C:\\Users\\me\\words.txt exists only");
    const relative = await submit(program(`new FileReader(new File("words.txt").getAbsolutePath());`)).run();
    expect([relative.crash?.reason, relative.crash?.advice]).toEqual([expect.stringContaining("words.txt"), undefined]);
    const mainless = await submit({ "Main.java": "class Main { static void mian(String[] a) {} }" }).run({
      main: "Main",
    });
    expect(mainless.fault).toMatchObject({ cause: "missing", reason: "Main has no main method." });
  });

  test("everything works with no sandbox too", async () => {
    const java = await openJava({ level: "none" });
    try {
      const student = java.submit(ECHO);
      expect((await student.run({ stdin: "a\nquit\n" })).stdout).toBe("> A\n> ");
      expect((await student.probe(`Files.writeString(Path.of("a"), "b");`)).files).toEqual({ a: "b" });
      expect(await student.values("show(FileDescriptor.out != null);")).toEqual([true]);
    } finally {
      await java.close();
    }
  });
});
