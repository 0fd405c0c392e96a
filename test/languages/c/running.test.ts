import { describe, expect, test } from "vitest";
import { bench, valuesOf } from "../bench.ts";

const c = await bench("c");
const main = (body) => ({
  "a.c": `#include <assert.h>\n#include <stdlib.h>\nint main(int n, char **v) {\n${body}\n}\n`,
});

describe("a C program", () => {
  test.each([
    ["return *(volatile int *)0;", /segmentation fault/],
    ["assert(n == 5);", /abort.*a\.c:4: Assertion `n == 5' failed/s],
  ])("that does %s has its crash named", async (body, words) => {
    const { fault } = await c.run(main(body));
    expect(fault.cause).toBe("crash");
    expect(`${fault.reason} ${fault.detail}`).toMatch(words);
  });

  test("is built from the files that it needs, with the spec's standard, flags and libraries", async () => {
    const libraries = { "course.h": "int bonus(void);", "course.c": "int bonus(void) { return 10; }" };
    const strict = await bench("c", { version: "c99", flags: ["-DEXTRA=100", "-Wall", "-Werror"], libraries });
    const files = {
      "a.c": `#include <math.h>\n#include <stdio.h>\n#include <course.h>\nint one(void);
int main(int n, char **v) { printf("%ld %g", __STDC_VERSION__, one() + bonus() + EXTRA + sqrt(n)); }`,
      "-v.c": "int one(void) { return 1; }",
      "other-program.c": "int one(void) { return 2; }\nint main(void) { return 0; }",
      "unused-and-broken.c": "oops",
    };
    expect((await strict.run(files)).stdout).toBe("199901 112");
    const warned = { "a.c": "int f(void) { int unused; return 1; }\nint main(void) { return f(); }" };
    expect((await strict.run(warned)).fault.cause).toBe("does-not-compile");
    expect(valuesOf(await strict.probe(warned, "show(f());"))).toEqual([1]);
  });

  test("may give its own things the names of system calls", async () => {
    const source = `int open, write, read, time, raise;\nvoid srand(unsigned);
int sum(void) { srand(1); return open + write + read + time + raise; }\nint main(void) { return *(volatile int *)0; }`;
    expect(await c.probe({ "a.c": source }, "show(sum());")).toMatchObject({ values: [{ value: 0 }], exit: 0 });
    expect((await c.run({ "a.c": source })).fault.reason).toContain("segmentation fault");
  });

  test("is built again when a file that it includes differs", async () => {
    const run = async (table) => (await c.run({ ...main('return\n#include "n.txt"\n;'), "n.txt": table })).exit;
    expect([await run("1"), await run("2")]).toEqual([1, 2]);
  });

  test("with no main says so", async () => {
    expect((await c.run({ "a.c": "int mian(void) { return 0; }" })).fault.reason).toBe("The function main is missing.");
  });

  test("runs preloaded code first", async () => {
    const observation = await c.run(
      { "a.c": "int n = 1; int main(void) { return n; }" },
      { preload: "extern int n; show(n++);" },
    );
    expect([valuesOf(observation), observation.exit]).toEqual([[1], 2]);
  });

  test("is not blamed for a flag that the compiler does not know", async () => {
    const wrong = await bench("c", { flags: ["-fno-such-flag"] });
    await expect(wrong.run(main(""))).rejects.toThrow(/cannot do what the spec asks/);
  });

  test.each([
    ["int *p = malloc(4);\nreturn p[n];", "AddressSanitizer: heap-buffer-overflow\n  at a.c:5, in main"],
    ["int big = 2147483647;\nreturn big + n;", expect.stringContaining("a.c:5: signed integer overflow")],
  ])("that does %j has the sanitizer's finding", async (body, detail) => {
    const { fault, stderr } = await (await bench("c", { sanitize: true })).run(main(body));
    expect(fault).toMatchObject({ cause: "crash", detail, location: { file: "a.c", line: 5 } });
    expect(stderr).toBe("");
  });
});

describe("a C probe", () => {
  test("shows every kind of scalar, and arrays", async () => {
    const code = `#include <math.h>
int numbers[] = {1, -2}; const char *words[] = {"a", NULL}; char text[] = "\\"\\xe0";
show((_Bool)1); show((char)'x'); show(-9007199254740993LL); show(0.1f); show(1e20); show(NAN); show(text);
show((int *)NULL); show_array(numbers, 2, "numbers"); show_array(words, 2); show(hidden());`;
    const observation = await c.probe({ "a.c": "void show(int n) {}\nstatic int hidden(void) { return 7; }" }, code);
    expect(valuesOf(observation)).toEqual([
      ...[true, "x", { $int: "-9007199254740993" }, 0.1, { $float: "1e+20" }, { $float: "NaN" }, '"\udce0'],
      ...[null, [1, -2], ["a", null], 7],
    ]);
    expect(observation.values[8].label).toBe("numbers");
  });

  test("stands alone: a function that only main calls may be missing", async () => {
    const files = { "a.c": "int one(void) { return 1; }\nint two(void);\nint main(void) { return two(); }" };
    expect(valuesOf(await c.probe(files, "show(one());"))).toEqual([1]);
    expect((await c.probe(files, "show(two());")).fault.reason).toBe("The function two is missing.");
  });

  test("sees the headers of several files, and is failed only by a broken one that it needs", async () => {
    const files = {
      "main.c": '#include "all.h"\nint main(void) { return two(); }',
      "one.c": "int one(void) { return 1; }",
      "two.c": "int two(void) { return 2 }",
      "all.h": "int one(void);\nint two(void);",
    };
    expect(valuesOf(await c.probe(files, "show(one());"))).toEqual([1]);
    const { fault } = await c.probe(files, "show(two());");
    expect(fault).toMatchObject({ cause: "does-not-compile", location: { file: "two.c", line: 1 } });
  });

  test("says that a function returns nothing", async () => {
    const { fault } = await c.probe({ "a.c": "void f(void) {}" }, "show(f());");
    expect(fault.reason).toBe("A function that must return a value is declared void.");
  });

  test("names a parameter of the wrong type, where C would only warn", async () => {
    const { fault } = await c.probe(
      { "a.c": "int sum(int first) { return first; }" },
      "int all[] = {1}; show(sum(all));",
    );
    expect(fault).toMatchObject({ cause: "missing", advice: "Found int sum(int first)." });
  });
});

// On GCC 12 this passes by itself. It is for the runs on newer compilers.
test("C that GCC 12 only warns of is built, unless the spec makes warnings errors", async () => {
  const files = {
    "a.c": `int index = 1;\nvoid nothing() { return 0; }\ntwice(n) { return 2 * n; }
main() { char *text = 0; long number = text; int *wrong = &number; printf("%d", twice(atoi("3")) + index); }`,
  };
  expect((await c.run(files)).stdout).toBe("7");
  expect((await (await bench("c", { flags: ["-Werror"] })).run(files)).fault.cause).toBe("does-not-compile");
});
