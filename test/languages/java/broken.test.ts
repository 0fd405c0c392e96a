import { describe, expect, test } from "vitest";
import { LIMITS, openJava, program, sharedJava } from "./harness.ts";

const submit = await sharedJava();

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

  test.each([
    ["return “a”.length();", "Curly quotes"],
    ["return\u00a01;", "no-break space"],
  ])("characters from pasted text are explained in %s", async (body, advice) => {
    expect((await submit(withBody(body)).probe(`new A().bad("");`)).fault?.advice).toContain(advice);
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

  const bracesOf = (lost: string, end = "") => ({
    "A.java": `class A {\n  int first() { return 1; }\n  int bad() {\n${lost}\n  public int good() { return 1; }\n  public String toString() { return ""; }\n}${end}`,
  });
  const MISSING = "A closing brace } is missing: `bad` has not ended before `good` begins on line 5.";

  test.each([
    ["a missing brace", bracesOf("if (true) { return 1; }"), MISSING, "does-not-compile"],
    ["one that is made up for at the end", bracesOf("if (true) { return 1; }", "}"), MISSING, undefined],
    ["one too many", bracesOf("int n = 1; } return n; }"), expect.stringContaining("too many"), "does-not-compile"],
    [
      "one that ends the class too soon",
      { "A.java": bracesOf("return 1; } }")["A.java"].slice(0, -1) },
      expect.stringContaining("The brace on line 4 ends A"),
      "does-not-compile",
    ],
  ])("%s is reported as that, and hides no declaration", async (_, files, advice, earlier) => {
    const student = submit(files);
    for (const code of ["new A().good();", 'show("" + new A());']) {
      expect((await student.probe(code)).fault).toMatchObject({ cause: "does-not-compile", advice });
    }
    expect((await student.probe("new A().first();")).fault?.cause).toBe(earlier);
    const [type] = (await student.runner.declarations?.(student.probeTask(""))) ?? [];
    expect(type?.members.filter(({ line }) => line !== undefined && line !== 4)).toMatchObject([
      { name: "first", line: 2 },
      { name: "bad", line: 3 },
      { name: "good", line: 5 },
      { name: "toString", line: 6 },
    ]);
  });

  test("the methods of local and anonymous classes are not taken for a missing brace", async () => {
    const student = submit(
      withBody(`class L { int f() { return 1; } } record R(int n) { int g() { return n; } }
        new Thread(() -> { if (s == null) {} else if (s.isEmpty()) {} }) { public void run() {} };
        return switch (s) { default -> nope; };`),
    );
    const { fault } = await student.probe(`new A().bad("");`);
    expect([fault?.cause, fault?.advice]).toEqual(["does-not-compile", undefined]);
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
    expect((await compile({ "word.java": "public class Word {}" })).fault?.detail).toContain(
      "should be declared in a file named Word.java",
    );
    expect((await compile({}, ["Word.java"])).fault?.cause).toBe("missing");
    const clean = await compile({ "Word.java": "public class Word {}", "Stray.java": "class {" }, ["Word.java"]);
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
  test("they are the same when they come with the classes of the probes", async () => {
    const files = {
      "Shape.java": `package hw;
        public sealed interface Shape permits Box, Dot { double area(); default String name() { return "s"; } }
        record Box(int side, String... tags) implements Shape {
          Box { assert side > 0; }
          public double area() { Runnable r = () -> {}; class Local {} return side; } }
        enum Dot implements Shape { ONE { public double area() { return 0; } };
          static final Object EXTRA = new Object() { int hidden; };
          private static class Inner<T extends Number> extends Thread { T value; } }`,
    };
    const [early, late] = [submit(files), submit(files)];
    expect(await late.values("show(new Box(1).area());")).toEqual([1]);
    const types = await late.runner.declarations?.(late.probeTask(""));
    expect(types?.map(({ name, line }) => `${name} ${line}`)).toEqual(["Shape 2", "Box 3", "Dot 6", "Inner 8"]);
    expect(types).toEqual(await early.runner.declarations?.(early.probeTask("")));
  });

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

test("orNull excuses a throw or a method that does not compile, and only while it runs", async () => {
  const student = submit({
    "A.java": `class A { static int bad() { return "no"; } static int quiet() { try { return bad(); } catch (Throwable t) { return 2; } } }`,
  });
  const probe =
    "show(orNull(() -> A.bad())); show(orNull(() -> A.quiet())); show(orNull(() -> 1 / 0)); show(orNull(() -> 1));";
  expect(await student.values(probe)).toEqual([null, null, null, 1]);
  expect((await student.probe("orNull(() -> A.bad()); attempt(() -> A.bad());")).fault?.cause).toBe("does-not-compile");
});
