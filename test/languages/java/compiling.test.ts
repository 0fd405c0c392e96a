import { describe, expect, test } from "vitest";
import { LIMITS, openJava, program, sharedJava } from "./harness.ts";

const submit = await sharedJava();

const WORD = `public class Word {
  private char[] letters;
  public Word(String text) { letters = text.toCharArray(); }
  public char charAt(int at) { return letters[at]; }
  public void setCharAt(int at, char c) { letters[at] = c; }
  int size() { return letters.length; }
}`;

describe("only what a check needs", () => {
  test("stray files cost nothing, and a class is found in any file", async () => {
    const student = submit({
      "Game.java": `class Game { int n() { return new Word("ab").size(); } }\n${WORD}`,
      "Gui.java": "import javafx.stage.Stage; class Gui extends Application { Game game; }",
      "notes.java": "Don't forget: { \"hand in",
      "-v é.java": Buffer.of(0xca, 0xfe, 0, 0),
      "module-info.java": "module homework { requires javafx.controls; }",
      "old/Game.java": "class Game { int n() { return -1; } }",
      "Game.class": "stale",
    });
    expect(
      await student.values(`show(new Game().n()); show(new Word("x").charAt(0));`, { sources: ["Game.java"] }),
    ).toEqual([2, "x"]);
  });

  test.each([
    ["a byte order mark and CRLF", Buffer.from('\ufeffclass A {\r\n String s = "é"; }')],
    ["UTF-16", Buffer.from('\ufeffclass A { String s = "é"; }', "utf16le")],
    ["Windows-1252 and CR", Buffer.from('// ï\rclass A { String s = "é"; }', "latin1")],
  ])("a source saved with %s compiles", async (_, bytes) => {
    expect(await submit({ "A.java": bytes }).values("show(new A().s);")).toEqual(["é"]);
  });

  test("a broken class costs the checks that use it, with the compiler's message", async () => {
    const student = submit({
      "Word.java": WORD.replace("letters;", "letters"),
      "Puzzle.java": "class Puzzle { Word solution; }",
      "Score.java": "class Score { static int one() { return 1; } }\nclass Junk { Nothing field; }",
    });
    const tasks = ["new Puzzle();", `new Word("a");`, "show(Score.one());"].map((code) => student.probeTask(code));
    await student.runner.prepare?.(tasks);
    const [puzzle, word, score] = await Promise.all(tasks.map((task) => student.runner.run(task, "")));
    expect(word?.fault).toEqual({
      cause: "does-not-compile",
      reason: "Word.java does not compile.",
      detail: `Word.java:2: error: ';' expected\n  private char[] letters\n${" ".repeat(24)}^`,
      location: { file: "Word.java", line: 2 },
    });
    expect(puzzle?.fault).toEqual(word?.fault);
    expect(score?.values).toEqual([{ value: 1 }]);
  });

  test("the student's class wins over java.util's, even when it is broken or missing", async () => {
    const probe = "show(new Stack().size());";
    const sources = ["Stack.java"];
    expect(await submit({ "Stack.java": "class Stack { int size() { return 9; } }" }).values(probe)).toEqual([9]);
    expect((await submit({ "Stack.java": "class Stack { int size() {" }).probe(probe)).fault?.cause).toBe(
      "does-not-compile",
    );
    expect((await submit({ "Stack.java": "" }).probe(probe)).fault?.reason).toBe("The class Stack is missing.");
    expect((await submit({}).probe(probe, { sources })).fault?.reason).toBe("The class Stack is missing.");
  });

  test("one student never compiles against another's class", async () => {
    await submit({ "Word.java": WORD }).values(`new Word("a");`);
    expect((await submit({}).probe(`new Word("a");`)).fault?.cause).toBe("missing");
  });

  test("a hidden probe's class is not in the host before its turn", async () => {
    const student = submit({});
    const hidden = student.probeTask("show(getClass().getName());");
    const { values } = await submit({}).runner.run(hidden, "");
    const open = student.probeTask(`show(attempt(() -> Class.forName("${values[0]?.value}")));`);
    await student.runner.prepare?.([open, hidden]);
    expect((await student.runner.run(open, "")).values[0]?.value).toMatchObject({ $thrown: "ClassNotFoundException" });
  });

  test("checks that are compiled together see only their own staff files", async () => {
    const student = submit({
      "A.java": "class A { static int one() { return 1; } static int peek() { return Secret.N; } }",
      "B.java": "class B { static int n() { return 1; } }",
    });
    const helper = { "Helper.java": "class Helper { static int n() { return B.n() + A.one(); } }" };
    const tasks = [
      student.probeTask("show(Helper.n());", { staff: helper }),
      student.probeTask("show(Helper.n());", {
        staff: { "Helper.java": "class Helper { static int n() { return 7; } }" },
      }),
      student.probeTask("show(Helper.n());"),
      student.probeTask("show(A.peek());"),
      student.probeTask("show(A.peek());", { staff: { "Secret.java": "class Secret { static final int N = 42; }" } }),
      student.probeTask("show(B.n());", { staff: { "B.java": "class B { static int n() { return 5; } }" } }),
      student.probeTask("show(B.n());"),
    ];
    await student.runner.prepare?.(tasks);
    const seen = [];
    for (const task of tasks) {
      const { fault, values } = await student.runner.run(task, "");
      seen.push(fault?.cause ?? values[0]?.value);
    }
    expect(seen).toEqual([2, 7, "missing", "does-not-compile", 42, 5, 1]);
  });

  test("code that overwhelms the compiler costs only that student", async () => {
    const bomb = submit({ "A.java": `class A { int n = ${"(".repeat(200_000)}1${")".repeat(200_000)}; }` });
    expect((await bomb.probe("new A();")).fault?.reason).toBe("The code is too large or too complex for the compiler.");
    expect(await submit({}).values("show(1);")).toEqual([1]);
  });
});

describe("packages", () => {
  test("an IDE's package line changes nothing, beside staff files too", async () => {
    const student = submit({
      "A.java":
        "package com.me.hw; import com.me.hw.B; import com.me.util.*; class A { int n = new B().n + com.me.util.C.N; }",
      "B.java": "package com.me.hw; class B { int n = 0; }",
      "C.java": "package com.me.util; public class C { public static int N = 2; }",
    });
    expect(await student.values("show(new A().n);", { staff: { "B.java": "class B { int n = 1; }" } })).toEqual([3]);
  });

  test("a static import from that package works", async () => {
    const student = submit({
      "Main.java": `package hw; import static hw.Side.*; class Main { public static void main(String[] a) { System.out.print(LEFT); } }`,
      "Side.java": "package hw; enum Side { LEFT }",
    });
    expect((await student.run({ main: "Main" })).stdout).toBe("LEFT");
    expect(await student.values("show(Side.LEFT);")).toEqual(["LEFT"]);
  });

  test("packages that the spec names are real", async () => {
    const student = submit({
      "shop/Item.java":
        "package shop; public class Item { public int n = 1; public static void main(String[] a) { System.out.print(new bank.Item().n); } }",
      "bank/Item.java": "package bank; public class Item { public int n = 2; }",
    });
    expect(await student.values("import shop.Item;\nshow(new Item().n); show(new bank.Item().n);")).toEqual([1, 2]);
    expect((await student.run({ main: "shop.Item" })).stdout).toBe("2");
  });
});

describe("a probe that does not fit", () => {
  const student = submit({ "Word.java": WORD });

  test.each([
    [
      "word.setCharAt('S', 0);",
      "Word has no such method: found `setCharAt(int, char)`, expected `setCharAt(char, int)`.",
    ],
    ['attempt(() -> word.length(1, List.of("a")));', "Word has no method `length(int, List<String>)`."],
    ["new Word();", "Word has no such constructor: found `Word(String)`, expected `Word()`."],
    ["show(word.letters);", "`letters` is private in Word, so the check cannot use it."],
    ["show(word.text);", "Word has no field `text`."],
    ["Word.size();", "`size()` is not static, and the check expects it to be."],
    ["new Puzzle();", "The class Puzzle is missing."],
    ["show(Direction.UP);", "The class Direction is missing."],
  ])("%s names what is missing", async (code, reason) => {
    const { fault } = await student.probe(code, { setup: `Word word = new Word("a");` });
    expect(fault).toMatchObject({ cause: "missing", reason });
  });

  test("every overload is named, and a near miss is pointed out", async () => {
    const other = submit({ "A.java": "class A { A(int a) {} A(String[] a, char b) {} void isSolve() {} }" });
    expect((await other.probe("new A(1.5);")).fault?.reason).toBe(
      "A has no such constructor: found `A(int)` and `A(String[], char)`, expected `A(double)`.",
    );
    expect((await other.probe("new A(1).isSolved();")).fault?.advice).toContain("Found isSolve, expected isSolved");
  });

  test("a probe that is not Java is the grader's fault", async () => {
    await expect(student.probe("show(1")).rejects.toThrow("not valid Java");
  });

  const setup = `
    import java.math.BigInteger;
    List<Integer> seen = new ArrayList<>(), spare = null;
    int[] start = {1, 2};
    for (int n : start) { seen.add(n); }
    if (seen.isEmpty()) seen.add(0); else { Files.writeString(Path.of("level"), "x"); }
    Puzzle puzzle = new Puzzle();
    puzzle.reset();
    static final int TEN = BigInteger.TEN.intValue();
    static <T> List<T> twice(T item) { return List.of(item, item); }
    static int total() { int sum = TEN; for (int n : seen) sum += n; return sum; }
    class Spy implements Runnable { public void run() { seen.add(3); } }
    record Pair(int a) {}
    Object broken() { return new Word(1, 2); }
    var last = seen.size();`;

  test("set-up holds statements, fields, methods and classes, and its broken parts cost only their users", async () => {
    const code =
      'new Spy().run(); show(total()); show(twice(last)); show(new Pair(1).a()); show(new File("level").exists());';
    expect(await student.values(code, { setup })).toEqual([16, [2, 2], 1, true]);
    expect((await student.probe("show(puzzle);", { setup })).fault?.reason).toBe("The class Puzzle is missing.");
    expect((await student.probe("broken();", { setup })).fault?.reason).toContain("expected `Word(int, int)`");
  });

  test("a broken set-up statement is never skipped when the probe's values may depend on it", async () => {
    for (const statement of ["word.reset();", "Word.reset();"]) {
      const { fault } = await student.probe("show(word.size());", { setup: `Word word = new Word("a"); ${statement}` });
      expect(fault?.reason).toBe("Word has no method `reset()`.");
    }
  });
});

describe("a method that does not compile", () => {
  const withBody = (body: string) => ({
    "A.java": `class A {\n  int bad(String s) {\n    ${body}\n  }\n  int good() { return 1; }\n  int later() { return 1 / 0; }\n}`,
  });

  test.each([
    ["a type error", "return s;"],
    ["an unknown symbol", "return count;"],
    ["a missing return", "if (s == null) return 1;"],
    ["a missing semicolon", "return 1"],
    ["a missing bracket", "return s.length(;"],
    ["an unclosed string", `if (s.equals("a)) {\n return 1; } return 0;`],
    ["smart quotes", "return “a”.length();"],
    ["an uncaught checked exception", "Thread.sleep(1); return 1;"],
  ])("%s costs only the checks that call it", async (_, body) => {
    const student = submit(withBody(body));
    expect(await student.values("show(new A().good());")).toEqual([1]);
    expect((await student.probe(`new A().bad("");`)).fault).toMatchObject({
      cause: "does-not-compile",
      reason: "`bad` in A.java does not compile.",
      detail: expect.stringMatching(/^A\.java:[34]: error: /),
    });
  });

  test("line numbers stay true, and catching Throwable hides nothing", async () => {
    const student = submit(withBody("return s;"));
    expect((await student.probe("new A().later();")).crash?.location).toEqual({ file: "A.java", line: 6 });
    const { fault } = await student.probe(`try { new A().bad(""); } catch (Throwable t) { show(true); }`);
    expect(fault?.cause).toBe("does-not-compile");
  });

  test("errors of every stage in one file are all repaired, constructors and nested classes included", async () => {
    const student = submit({
      "A.java": `class Base { Base(int n) {} }
        class A extends Base { final int n;
          A() { super(1); n = 1; }
          A(int x) { this(); x = }
          A(String s) { super(2); }
          static class B { B() {} B(int n) { this(nope); } }
          enum E { X; int f() { return "a"; } }
          @Override public String toString() { return nope; } }`,
    });
    expect(await student.values("show(new A().n); show(A.E.X); new A.B();")).toEqual([1, "X"]);
    expect((await student.probe("new A(1);")).fault?.location?.line).toBe(4);
  });

  test("unbalanced braces cost the class", async () => {
    const { fault } = await submit(withBody("if (true) { return 1;")).probe("new A().good();");
    expect(fault?.reason).toBe("A.java does not compile.");
  });

  test("the compile entry repairs nothing", async () => {
    const compile = (files: Record<string, string>, names = Object.keys(files)) => {
      const student = submit(files);
      return student.runner.run(student.task({ kind: "compile", files: names }), "");
    };
    expect((await compile(withBody("return 1"))).fault).toMatchObject({
      cause: "does-not-compile",
      location: { line: 3 },
    });
    expect((await compile({ "word.java": WORD })).fault?.detail).toContain(
      "should be declared in a file named Word.java",
    );
    expect((await compile({}, ["Word.java"])).fault?.cause).toBe("missing");
    const clean = await compile({ "Word.java": WORD, "Stray.java": "class {" }, ["Word.java"]);
    expect([clean.exit, clean.fault]).toEqual([0, undefined]);
  });

  test("the spec can turn partial credit off, and pick the language version and flags", async () => {
    const java = await openJava({ partialCompile: false, version: "11", flags: ["-Xlint:rawtypes", "-Werror"] });
    try {
      expect((await java.submit(withBody("return s;")).probe("new A().good();")).fault?.reason).toBe(
        "A.java does not compile.",
      );
      expect((await java.submit(program(`"".formatted(); List.of().stream().toList();`)).run()).fault?.cause).toBe(
        "does-not-compile",
      );
      const raw = java.submit(program("List raw = new ArrayList();"));
      expect((await raw.run()).exit).toBe(0);
      expect((await raw.runner.run(raw.task({ kind: "compile", files: ["Main.java"] }), "")).fault?.detail).toContain(
        "raw type",
      );
    } finally {
      await java.close();
    }
  });

  test("a build has its own time limit", async () => {
    const java = await openJava({ buildLimits: { ...LIMITS, time: 20 } });
    try {
      expect((await java.submit(program("")).run()).fault?.reason).toBe("The code did not compile within 0.02 s.");
    } finally {
      await java.close();
    }
  });
});

describe("declarations", () => {
  test("they are read even where bodies and other files do not compile", async () => {
    const student = submit({
      "Verifier.java": "package hw;\npublic interface Verifier { boolean check(int[] guess, int... answer); }",
      "Base.java":
        "abstract class Base<T> { protected java.util.Map<String, T> all; private int mine; T get() { return } }",
      "V3.java": "class V3 extends Base<String> implements Verifier, Gone { private static final Lost lost = null; }",
      "Oops.java": "public class Oops extends IllegalStateException { Oops(String s) { super(s) } }",
      "Junk.java": "class Junk { void f( { ",
    });
    const types = await student.runner.declarations?.(
      student.probeTask("", { staff: { "Given.java": "class Given {}" } }),
    );
    const type = (name: string) => types?.find((one) => one.name === name);
    expect(type("Given")).toBeUndefined();
    expect(type("Verifier")).toMatchObject({
      ...{ kind: "interface", visibility: "public", file: "Verifier.java", line: 2 },
      members: [{ name: "check", visibility: "public", type: "boolean", parameters: ["int[]", "int[]"] }],
    });
    expect(type("Oops")?.parents).toEqual(expect.arrayContaining(["RuntimeException", "Exception", "Serializable"]));
    expect(type("V3")?.parents).toEqual(expect.arrayContaining(["Base", "Verifier", "Gone"]));
    expect(type("V3")?.members).toMatchObject([
      { kind: "constructor", name: "V3", visibility: "package", parameters: [] },
      { kind: "field", name: "lost", type: "Lost", visibility: "private", modifiers: ["static", "final"] },
      { name: "all", type: "Map<String, String>" },
      { name: "get", type: "String" },
    ]);
  });
});
