import { describe, expect, test, vi } from "vitest";
import { CompilerPool } from "../../../graders/languages/java/compiling/compiler-pool.ts";
import { sharedJava } from "./harness.ts";

const submit = await sharedJava();

async function outcomeOf(source: string, probe: string) {
  const student = submit({ "A.java": source });
  const { values, fault, crash } = await student.probe(probe);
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

describe("a probe that was compiled for one student", () => {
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
      "a nested class's modifiers",
      "show(new A.B() != null);",
      "class A { static class B { B() {} } }",
      true,
      "class A { private static class B { B() {} } }",
      "missing",
    ],
  ])("is right for another who differs in %s", async (_, probe, first, firstOutcome, second, secondOutcome) => {
    expect([await outcomeOf(first, probe), await outcomeOf(second, probe)]).toEqual([firstOutcome, secondOutcome]);
  });

  test("is not compiled again for another who differs only in bodies and helpers", async () => {
    const probe = "show(attempt(() -> A.f()));";
    expect(await outcomeOf("class A { static int f() { return 1; } }", probe)).toBe(1);
    const compile = vi.spyOn(CompilerPool.prototype, "compile");
    expect(await outcomeOf("class A { static int f() { return g(); } static int g() { return 2; } }", probe)).toBe(2);
    expect(compile.mock.calls.flatMap(([{ sources }]) => sources.map(({ path }) => path))).toEqual(["A.java"]);
    compile.mockRestore();
  });
});
