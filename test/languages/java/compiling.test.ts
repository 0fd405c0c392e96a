import { describe, expect, test } from "vitest";
import { sharedJava } from "./harness.ts";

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

  test("a helper class that is named like the JDK's gives way to it in staff code, or asks for review", async () => {
    const game = "class Game { int size() { return new Map().size; } }";
    const map = "class Map { int size = 3; }";
    const [probe, sources] = ['show(Map.of("n", new Game().size()).get("n"));', ["Game.java"]];
    expect(await submit({ "Game.java": game, "Map.java": map }).values(probe, { sources })).toEqual([3]);
    expect((await submit({ "Game.java": game + map }).probe(probe)).fault).toMatchObject({ doubtful: true });
    const asked = await submit({ "Game.java": game, "Map.java": map }).probe(probe);
    expect([asked.fault?.cause, asked.fault?.doubtful]).toEqual(["missing", undefined]);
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

  test("a constructor that was given a result type is pointed out", async () => {
    const { fault } = await submit({ "A.java": "class A { void A(int n) {} }" }).probe("new A(1);");
    expect(fault?.advice).toContain("Remove `void`");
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
