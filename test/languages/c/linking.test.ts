import { describe, expect, test } from "vitest";
import { bench, valuesOf } from "../bench.ts";

const c = await bench("c");
const plain = await bench("c", { plain: true });
const prints = (expression, above = "") =>
  `#include <stdio.h>\n${above}\nint main(void) { printf("%d", ${expression}); return 0; }`;
const onlyMain = { sources: ["a.c"] };

describe("a student's files that the spec does not name", () => {
  const main = { "a.c": prints("one()", "int one(void);") };

  test.each([
    [
      "a helper that needs another",
      { "b.c": "int two(void); int one(void) { return two() - 1; }", "lib/c.c": "int two(void) { return 2; }" },
      false,
    ],
    [
      "a helper whose test is switched off",
      { "b.c": "int one(void) { return 1; }\n#ifdef TEST\nint main(void) { return 0; }\n#endif" },
      false,
    ],
    [
      "another program",
      { "b.c": "int one(void) { return 1; }", "old.c": "int one(void) { return 9; } int main(void) { return 0; }" },
      false,
    ],
    [
      "a scrap that calls what is not there",
      { "b.c": "int one(void) { return 1; }", "x.c": "int no(void); int x(void) { return no(); }" },
      false,
    ],
    ["an old copy", { "b.c": "int one(void) { return 1; }", "b_old.c": "int one(void) { return 9; }" }, true],
    ["a scrap that does not compile", { "b.c": "int one(void) { return 1; }", "notes.c": "to do" }, true],
  ])("work with %s", async (_, others, altered) => {
    const observation = await c.run({ ...main, ...others }, onlyMain);
    expect([observation.stdout, observation.altered ?? false]).toEqual(["1", altered]);
  });

  test("serve a probe too", async () => {
    const files = { "a.c": "int one(void); int two(void) { return one() + 1; }", "b.c": "int one(void) { return 1; }" };
    expect(valuesOf(await c.probe(files, "show(two());", onlyMain))).toEqual([2]);
  });

  test("have their own mistake told, in the same words by both routes", async () => {
    const files = { ...main, "b.c": "int one(void) {\nreturn 1 }" };
    const { fault } = await c.run(files, onlyMain);
    expect(fault).toMatchObject({ cause: "does-not-compile", location: { file: "b.c", line: 2 } });
    expect((await plain.run(files, onlyMain)).fault).toEqual(fault);
  });

  test("never hide a standard header, or stand in for a header as its stale precompiled copy", async () => {
    const files = { "a.c": prints("N", '#include "n.h"'), "n.h": "#define N 1", "stdio.h": "oops", "n.h.gch": "gpch" };
    expect((await c.run(files, onlyMain)).stdout).toBe("1");
  });
});

test("one of the spec's programs never stands in for another", async () => {
  const files = { "a.c": "int unfinished;", "b.c": prints("2") };
  for (const route of [c, plain]) expect((await route.run(files)).fault.reason).toBe("The function main is missing.");
});

test("a main that was left in a file which the spec names is set aside", async () => {
  const files = {
    "a.c": prints("one()", "int one(void);"),
    "b.c": "int one(void) { return 1; }\nint main(void) { return 3; }",
  };
  expect(await c.run(files)).toMatchObject({ stdout: "1", exit: 0 });
});

test.each([
  ["srand and rand", "int rand(void) { return 4; } void srand(unsigned seed) {}", "(srand(1), rand())", "4"],
  [
    "fopen and fputs",
    "FILE *fopen(const char *a, const char *b) { return 0; } int fputs(const char *a, FILE *b) { return *(volatile int *)0; }",
    "1",
    "1",
  ],
  ["first descriptor", "#include <fcntl.h>", 'open("a.c", O_RDONLY)', "3"],
])("a program has its own %s", async (_, above, expression, stdout) => {
  expect((await c.run({ "a.c": prints(expression, above) }, { seed: 5 })).stdout).toBe(stdout);
});

test("the plain route keeps the spec's flags, standard, seed, preload and sanitizer", async () => {
  const strict = await bench("c", { plain: true, version: "c99", flags: ["-DN=1"], sanitize: true });
  const files = { "a.c": prints("(int)__STDC_VERSION__ + N + n + 0 * rand()", "#include <stdlib.h>\nint n;") };
  expect((await strict.run(files, { preload: "extern int n; n = 10;" })).stdout).toBe("199912");
  const random = { "a.c": prints("rand()", "#include <stdlib.h>") };
  expect((await plain.run(random, { seed: 3 })).stdout).toBe((await c.run(random, { seed: 3 })).stdout);
  const overflow = { "a.c": prints("n + 1", "int n = 2147483647;") };
  expect((await strict.run(overflow)).fault.detail).toContain("signed integer overflow");
});
