import { describe, expect, test } from "vitest";
import { openJava, sharedJava } from "./harness.ts";

const FILES = {
  "Shapes.java": `import java.util.function.*;
    public class Shapes {
      public interface Sized { long size(long by, double scale); static int none() { return 0; } }
      public static Sized square() { return (by, scale) -> (long) (by * by * scale); }
      public static String apply(Function<String, String> step) { return step.apply("x"); }
      @SuppressWarnings({"unchecked", "rawtypes"}) public static Object misuse(Function step) { return step.apply(1); }
      public static void trace(Runnable step) { try { step.run(); } catch (RuntimeException e) { e.printStackTrace(); } }
    }`,
};
const STAFF = {
  "Parent.java": `import java.util.function.*;
    class Parent { String name = "parent"; Supplier<String> ask() { return () -> name; }
      private static String secret() { return "secret"; }
      static class Inner { static Supplier<String> peek() { return Parent::secret; } } }
    class Child extends Parent { Supplier<String> ask() { Supplier<String> mine = () -> name + " and child";
      return () -> super.ask().get() + ", " + mine.get(); } }
    interface Greeter { default Supplier<String> greet() { return () -> "hello " + hashCode() * 0; } }`,
};

/** Each shape of lambda and method reference, with what Java makes of it. */
const CASES: [string, unknown][] = [
  ["long a = 2; double b = 0.5; char c = 'c'; float d = 1.5f; boolean e = true; int[] f = {7};", undefined],
  ['attempt(() -> "" + a + b + c + d + e + f[0])', "20.5c1.5true7"],
  ["((Shapes.Sized) (by, scale) -> a + by + (long) scale).size(10, 100.0)", 112],
  ["((Shapes.Sized) Shapes.square()::size).size(3, 2.0)", 18],
  ["((IntSupplier) Shapes.Sized::none).getAsInt()", 0],
  ["((DoubleUnaryOperator) Math::abs).applyAsDouble(-b)", 0.5],
  ["((ToIntFunction<List<?>>) List::size).applyAsInt(List.of(1, 2))", 2],
  ["Shapes.apply(String::toUpperCase)", "X"],
  ["((Function<int[], int[]>) int[]::clone).apply(f)", [7]],
  ["attempt((goldstar.Probe.Block) new Random()::nextLong)", null],
  ['((Function<String, Integer>) String::length).apply("boxed")', 5],
  ["((IntToLongFunction) Long::reverse).applyAsLong(0)", 0],
  ["((Supplier<List<String>>) ArrayList::new).get()", []],
  ["Serializable.class.isInstance((Runnable & Serializable) () -> {})", true],
  ['attempt(() -> Shapes.misuse((Function<String, String>) text -> "no cast")) instanceof ClassCastException', true],
  ["new Child().ask().get()", "parent, parent and child"],
  ["Parent.Inner.peek().get()", "secret"],
  ["new Greeter() {}.greet().get()", "hello 0"],
  [
    "Supplier<Runnable> listener = () -> () -> {}; Runnable one = System::lineSeparator, two = System::lineSeparator;",
    undefined,
  ],
  ["listener.get() == listener.get()", true],
  ["one == two", false],
  ["((Exception) attempt(() -> ((ToIntFunction<String>) String::length).applyAsInt(null))).getMessage()", null],
  ["(Runnable) () -> {}", { $object: "Runnable", fields: {} }],
];
const PROBE = CASES.map(([code, value]) => (value === undefined ? code : `show(${code});`)).join("\n");
const VALUES = CASES.flatMap(([, value]) => (value === undefined ? [] : [value]));

describe("the lambdas of staff code, which Goldstar links ahead", async () => {
  const submit = await sharedJava();

  test.each(["fast", "plain"] as const)("mean the same on the %s route", async (route) => {
    expect(await submit(FILES, route).values(PROBE, { staff: STAFF })).toEqual(VALUES);
  });

  test("mean the same when compiled for Java 8", async () => {
    const java = await openJava({ version: "8" });
    try {
      const probe =
        'String s = "a"; show(attempt(() -> s + getClass().getName().isEmpty())); show(new Child().ask().get());';
      expect(await java.submit(FILES).values(probe, { staff: STAFF })).toEqual(["afalse", "parent, parent and child"]);
    } finally {
      await java.close();
    }
  });

  test("are found behind every kind of instruction, and nowhere else", async () => {
    // The block ends at byte 0xBA, so its row in the table of handlers looks like an invokedynamic.
    const staff = {
      "Odd.java": `class Odd { static int n; static void go(Runnable r) { r.run(); }
        static void many(int k) { k += 1000; switch (k) { case 1: case 2: case 3: n--; } switch (k) { case 0xBA00: case -5: n--; }
          ${"go(() -> n++); ".repeat(200)} }
        static void boom() { throw new Error(); }
        static void f(int k) { try { ${"k++; ".repeat(61)} boom(); } finally { n++; } } }`,
    };
    const probe = "Odd.many(0); attempt(() -> Odd.f(0)); show(Odd.n);";
    expect(await submit(FILES).values(probe, { staff })).toEqual([201]);
  });

  test("are ordinary classes, and a student's are left to the JVM", async () => {
    const isHidden = (lambda) => `show(${lambda}.getClass().getName().contains("/"));`;
    const probe = isHidden("((Runnable) () -> {})") + isHidden("Shapes.square()");
    expect(await submit(FILES).values(probe)).toEqual([false, true]);
  });

  test("show what they captured, as on the plain route", async () => {
    const probe = "int n = 3; show((IntSupplier) () -> n);";
    expect(await submit(FILES).values(probe)).toEqual(await submit(FILES, "plain").values(probe));
  });

  test("add no line to a stack trace", async () => {
    const { stderr } = await submit(FILES).probe("Shapes.trace(() -> { throw new IllegalStateException(); });");
    expect(stderr).toBe("java.lang.IllegalStateException\n\tat Shapes.trace(Shapes.java:7)\n");
  });
});
