import { describe, expect, test, vi } from "vitest";
import { CompilerPool } from "../../../graders/languages/java/compiling/compiler-pool.ts";
import { sharedJava } from "./harness.ts";

const submit = await sharedJava();

/** With `inHelper`, the code is in a staff file that the probe calls. */
async function outcomeOf(source: string, code: string, inHelper = false) {
  const student = submit({ "A.java": source });
  const helper = `import java.util.function.*; import static goldstar.Probe.*;
    class Helper { static void run() throws Throwable { ${code} } }`;
  const { values, fault, crash } = await (inHelper
    ? student.probe("Helper.run();", { staff: { "Helper.java": helper } })
    : student.probe(code));
  await student.runner.close();
  return fault?.cause ?? crash?.reason ?? values[0]?.value;
}

test("a probe's assert is run, and the student's own is not, as under plain java", async () => {
  const source = "class A { static int f() { assert false; return 2; } }";
  expect(await outcomeOf(source, 'assert A.f() == 1 : "no"; show(1);')).toContain("AssertionError: no");
  const met = `Object o = List.of(2);
    assert o instanceof List<?> ? A.f() == 2 : false : o == null ? "a" : "b";
    if (o == null) assert false; else assert List.of(1).stream().map(String::valueOf).count() == 1;
    show("assert");`;
  expect(await outcomeOf(source, met)).toBe("assert");
});

describe.each([
  ["a probe", false],
  ["a staff file", true],
])("%s that was compiled for one student", (_, inHelper) => {
  const outcome = (source: string, code: string) => outcomeOf(source, code, inHelper);

  test.each([
    ["a constant", "show(A.N);", "class A { static final int N = 1; }", 1, "class A { static final int N = 2; }", 2],
    [
      "a closer overload",
      "show(A.f(1));",
      "class A { static int f(long n) { return 1; } }",
      1,
      "class A { static int f(long n) { return 1; } static int f(int n) { return 2; } }",
      2,
    ],
    [
      "a throws clause",
      "Supplier<Integer> s = () -> A.f(); show(s.get());",
      "class A { static int f() { return 1; } }",
      1,
      "class A { static int f() throws Exception { return 1; } }",
      "missing",
    ],
    [
      "a type argument",
      "show(new A().all.get(0) + 1);",
      "class A { java.util.List<Integer> all = java.util.List.of(1); }",
      2,
      'class A { java.util.List<String> all = java.util.List.of("1"); }',
      "11",
    ],
    [
      "a private field that hides another",
      "show(new A().n);",
      "class B { int n = 1; } class A extends B {}",
      1,
      "class B { int n = 1; } class A extends B { private int n; }",
      "missing",
    ],
    [
      "an interface's other method",
      "A a = () -> 1; show(a.f());",
      "interface A { int f(); }",
      1,
      "interface A { int f(); int g(); }",
      "missing",
    ],
    [
      "a method that the probe's own class inherits",
      "show(new A() {} != null);",
      "abstract class A { void g() {} }",
      true,
      "abstract class A { abstract void g(); }",
      "missing",
    ],
    [
      "a default method of the interface that its own class implements",
      "show(new A() {} != null);",
      "interface A { default void g() {} }",
      true,
      "interface A { void g(); }",
      "missing",
    ],
    [
      "a nested class's modifiers",
      "show(new A.B() != null);",
      "class A { static class B { B() {} } }",
      true,
      "class A { private static class B { B() {} } }",
      "missing",
    ],
  ])("is right for another who differs in %s", async (_, probe, first, firstOutcome, second, secondOutcome) => {
    expect([await outcome(first, probe), await outcome(second, probe)]).toEqual([firstOutcome, secondOutcome]);
  });

  test("is not compiled again for another who differs only in bodies and helpers", async () => {
    const probe = "show(attempt(() -> A.f() + new B() {}.hashCode() * 0));";
    expect(await outcome("interface B {} class A { static int f() { return 1; } }", probe)).toBe(1);
    const compile = vi.spyOn(CompilerPool.prototype, "compile");
    expect(
      await outcome("interface B {} class A { static int f() { return g(); } static int g() { return 2; } }", probe),
    ).toBe(2);
    expect(compile.mock.calls.flatMap(([{ sources }]) => sources.map(({ path }) => path))).toEqual(["A.java"]);
    compile.mockRestore();
  });
});

test("a student's files are compiled once, though two checks have staff files of one name", async () => {
  const student = submit({ "Once.java": "class Once { static int n = 1; }" });
  const compile = vi.spyOn(CompilerPool.prototype, "compile");
  for (const more of [1, 2]) {
    const staff = { "Helper.java": `class Helper { static int n = Once.n + ${more}; }` };
    expect(await student.values("show(Helper.n);", { staff })).toEqual([1 + more]);
  }
  const paths = compile.mock.calls.flatMap(([{ sources }]) => sources.map(({ path }) => path));
  compile.mockRestore();
  expect(paths.filter((path) => path === "Once.java")).toHaveLength(1);
});
