import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { faultIn, runSuite as runWhole } from "../../../graders/checks/run-suite.ts";
import { folder } from "../../support/cli.ts";
import { LIMITS, openJava, sharedJava } from "./harness.ts";

const submit = await sharedJava({ junit: true });

const CART = "class Cart { int total(int n) { return n == 2 ? 0 : n; } }";
const TESTS = `import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*; import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
class CartTest {
  @Test void empty() { assertEquals(0, new Cart().total(0)); }
  @Disabled @Test void later() {}
  @ParameterizedTest @ValueSource(ints = {1, 2}) void adds(int n) { assertEquals(n, new Cart().total(n)); }
}
class SetUpTest {
  @BeforeAll static void start() { throw new IllegalStateException("no"); }
  @Test void never() {}
}`;

function runSuite(files: Record<string, string>, staff: Record<string, string>, route?: "plain") {
  const student = submit(files, route);
  const task = student.task({ kind: "suite", files: [] }, { staff, limits: { ...LIMITS, time: 500 } });
  return runWhole(student.runner, task, ["CartTest.java"]);
}

describe("JUnit suites", () => {
  test.each([undefined, "plain"] as const)("a test's assert is run, and the program's is not (%s)", async (route) => {
    const tests = `import org.junit.jupiter.api.*;
      class CartTest { @Test void right() { assert Cart.one() == 1; } @Test void wrong() { assert Cart.one() == 2 : "no"; } }`;
    const cart = "class Cart { static int one() { assert false; return 1; } }";
    const { values } = await runSuite({ "Cart.java": cart }, { "CartTest.java": tests }, route);
    expect(Object.fromEntries(values.map(({ label, value }) => [label, value]))).toMatchObject({
      "CartTest.right": true,
      "CartTest.wrong": { $thrown: "AssertionError", message: "no" },
    });
  });

  test.each([
    ["staff tests on a student's code", { "Cart.java": `package hw; ${CART}` }, { "CartTest.java": TESTS }],
    ["a student's tests on staff code", { "CartTest.java": TESTS }, { "Cart.java": CART }],
  ])("%s give one value for each test", async (_, files, staff) => {
    const { values, fault, crash } = await runSuite(files, staff);
    expect([fault, crash, values.length]).toEqual([undefined, undefined, 5]);
    expect(Object.fromEntries(values.map(({ label, value }) => [label, value]))).toMatchObject({
      "CartTest.empty": true,
      "CartTest.later": "skipped",
      "CartTest.adds[1]": true,
      "CartTest.adds[2]": { $thrown: "AssertionFailedError", message: "expected: <2> but was: <0>" },
      "SetUpTest.never": { $thrown: "IllegalStateException" },
    });
  });

  test("a method that does not compile costs the staff's tests that reach it, caught or not, and no others", async () => {
    const cart = "class Cart { int good() { return 1; } int bad() { return nothing; } }";
    const tests = `import org.junit.jupiter.api.*;
      class CartTest {
        @Test void good() { new Cart().good(); }
        @Test void bad() { new Cart().bad(); }
        @Test void caught() { Assertions.assertThrows(Throwable.class, () -> new Cart().bad()); }
      }
      class EarlyTest {
        @BeforeAll static void start() { try { new Cart().bad(); } catch (Throwable ignored) {} }
        @Test void one() {}
        @Test void two() {}
      }`;
    const { values, fault } = await runSuite({ "Cart.java": cart }, { "CartTest.java": tests });
    const failed = { message: expect.stringContaining("`bad` in Cart.java does not compile.") };
    expect(fault).toBeUndefined();
    expect(Object.fromEntries(values.map(({ label, value }) => [label, value]))).toMatchObject({
      "CartTest.good": true,
      "CartTest.bad": failed,
      "CartTest.caught": failed,
      "EarlyTest.one": failed,
      "EarlyTest.two": failed,
    });
    expect((await runSuite({ "Cart.java": cart, "CartTest.java": tests }, {})).fault?.cause).toBe("does-not-compile");
  });

  test("a test that loops, exits, floods or fills the heap costs that test alone", async () => {
    const cart = `class Cart { static java.util.List<long[]> all = new java.util.ArrayList<>(); static void use(int n) {
      while (n == 1) {}
      if (n == 2) System.exit(0);
      while (n == 3) System.out.println("again");
      while (n == 4) all.add(new long[100_000]); } }`;
    const tests = `import java.util.stream.*; import org.junit.jupiter.api.*;
      import org.junit.jupiter.params.*; import org.junit.jupiter.params.provider.*;
      @TestMethodOrder(MethodOrderer.MethodName.class) class CartTest {
        @Test void a() { Cart.use(1); }
        @Test void b() {}
        @Test void b(TestInfo overload) { Cart.use(3); }
        @ParameterizedTest @ValueSource(ints = {0, 2, 0}) void c(int n) { Cart.use(n); }
        @TestFactory Stream<DynamicTest> d() { return Stream.of(0, 4, 0).map(n -> DynamicTest.dynamicTest("use", () -> Cart.use(n))); }
      }`;
    const observation = await runSuite({ "Cart.java": cart }, { "CartTest.java": tests });
    const outcomes = observation.values.map(({ label, value }) => [label, faultIn(observation, label)?.cause ?? value]);
    expect(outcomes).toEqual([
      ["CartTest.a", "timeout"],
      ["CartTest.b", true],
      ["CartTest.b (2)", "output-limit"],
      ["CartTest.c[1]", true],
      ["CartTest.c[2]", "ended-early"],
      ["CartTest.c[3]", true],
      ["CartTest.d[1]", true],
      ["CartTest.d[2]", "memory-limit"],
      ["CartTest.d[3]", true],
    ]);
  });

  test("the plain route goes on after a JUnit 4 test that halts, whatever settings the student hands in", async () => {
    const files = {
      "Cart.java": "package hw; class Cart { static void quit() { Runtime.getRuntime().halt(0); } }",
      "junit-platform.properties": "junit.jupiter.conditions.deactivate=*",
    };
    const tests = `public class CartTest {
        @org.junit.Test public void a() { Cart.quit(); }
        @org.junit.Test public void b() {}
      }
      class LaterTest { @org.junit.jupiter.api.Disabled @org.junit.jupiter.api.Test void off() {} }`;
    const { values } = await runSuite(files, { "CartTest.java": tests }, "plain");
    expect(Object.fromEntries(values.map(({ label, value }) => [label, value]))).toEqual({
      "CartTest.a": "stopped",
      "CartTest.b": true,
      "LaterTest.off": "skipped",
    });
  });

  test("a student's scratch class named Test does not hide JUnit's", async () => {
    const { values } = await runSuite({ "Cart.java": CART, "Test.java": "class Test {" }, { "CartTest.java": TESTS });
    expect(values).toContainEqual({ label: "CartTest.empty", value: true });
  });

  test("tests that do not fit the code are a fault that names the signature", async () => {
    const { fault } = await runSuite({ "Cart.java": "class Cart {}" }, { "CartTest.java": TESTS });
    expect(fault).toMatchObject({ cause: "missing", reason: "Cart has no method `total(int)`." });
  });
});

test("a library that does not fit the student's classes is refused, as under plain java", async () => {
  const shapes = (parent) =>
    `class Shape { int area() { return 0; } } class Square ${parent} { int area() { return 4; } }`;
  const library = `class Given { static int of(Shape shape) { return shape.area(); }
    static int square() { return of(new Shape()) + of(new Square()); } }`;
  const cwd = folder({ "Given.java": library, "Shape.java": shapes("extends Shape") });
  await execa("javac", ["Given.java", "Shape.java"], { cwd });
  const java = await openJava({ jars: new Map([["Given.class", readFileSync(join(cwd, "Given.class"))]]) });
  try {
    const probe = "new Square(); show(attempt(() -> Given.square()));";
    expect(await java.submit({ "Shape.java": shapes("") }).values(probe)).toMatchObject([{ $thrown: "VerifyError" }]);
  } finally {
    await java.close();
  }
});

test("a library jar is there to compile against and to run", async () => {
  const jars = new Map([["course lib.jar", readFileSync("/usr/share/java/opentest4j.jar")]]);
  const java = await openJava({ jars });
  try {
    const student = java.submit({ "A.java": `class A { Error e = new org.opentest4j.AssertionFailedError("m"); }` });
    expect(await student.values("show(new A().e.getMessage());")).toEqual(["m"]);
  } finally {
    await java.close();
  }
});
