import { describe, expect, test } from "vitest";
import { bench, valuesOf } from "../bench.ts";

const c = await bench("c");
const TWICE = "int twice(int n) { return 2 * n; }";
const PROBE = `#include <math.h>
#include <stdlib.h>
#include <string.h>
int *cell = malloc(sizeof *cell); *cell = strlen("abc"); show(twice(*cell));`;

describe("work that compiles alone compiles beside a probe", () => {
  test.each([
    ["macros with the names of Goldstar's parameters", "#define label 1\n#define value 2\n#define json 3"],
    ["macros with the names of the probe's variables", "#define cell 7"],
    ["a macro with the name of a standard function", "#define abs(x) ((x) < 0 ? -(x) : (x))\n#define rem 5 +"],
    [
      "functions, variables and types with standard names",
      "static int div(int a) { return a; }\nint\ty1, index;\ntypedef char div_t;",
    ],
    ["a macro for int", "#define int long long"],
  ])("with %s", async (_, above) => {
    const observation = await c.probe({ "a.c": `${above}\n${TWICE}` }, PROBE);
    expect([observation.fault, valuesOf(observation)]).toEqual([undefined, [6]]);
  });

  test.each([
    [
      "headers with no guards",
      {
        "a.h": "struct a { int n; };",
        "b.h": '#include "a.h"\nint one(void);',
        "b.c": '#include "b.h"\nint one(void) { return 1; }',
        "c.c": "int other;",
      },
    ],
    [
      "a header that leans on what comes before it",
      {
        "b.h": "FILE *file(void); int one(void);",
        "b.c": '#include <stdio.h>\n#include "b.h"\nint one(void) { return 1; }',
        "c.c": "int other;",
      },
    ],
    [
      "two files with the same private names",
      {
        "b.c": "struct node { int n; };\nstatic int help(void) { return 0; }",
        "c.c": "struct node { char c; };\nstatic int help(void) { return 1; } int one(void) { return help(); }",
      },
    ],
  ])("with %s", async (_, files) => {
    const observation = await c.probe(files, "show(one());");
    expect([observation.fault, valuesOf(observation)]).toEqual([undefined, [1]]);
  });

  test("without the headers that the reference happens to include", async () => {
    const code = "bool yes = true; size_t n = 1; free(malloc(n)); show(twice(yes));";
    expect(valuesOf(await c.probe({ "a.c": TWICE }, code))).toEqual([2]);
  });
});

describe("a probe that cannot be built", () => {
  test("asks a person where the name that it lacks may be a header's or the student's", async () => {
    const { fault } = await c.probe({ "a.c": TWICE }, 'show(strlen("abc"));');
    expect(fault).toMatchObject({ doubtful: true, reason: expect.stringContaining("strlen") });
  });

  test("blames a brace that was left open, and no function", async () => {
    const { fault } = await c.probe({ "a.c": "int twice(int n) {\n  return 2 * n;\n" }, "show(twice(1));");
    expect(fault).toMatchObject({ cause: "does-not-compile", location: { file: "a.c" } });
    expect(fault.doubtful).toBeUndefined();
  });

  test("names a wrong parameter, and not the student's macro that was passed to it", async () => {
    const { fault } = await c.probe({ "a.c": "#define SIZE 3\nint sum(int *all) { return 0; }" }, "show(sum(SIZE));");
    expect(fault).toMatchObject({ cause: "missing", advice: "Found int sum(int *all)." });
  });
});

describe("probes that are built together", () => {
  const files = { "a.c": `${TWICE}\nint later(void);\nint count;` };

  test("each start afresh, and one that does not compile or link costs only itself", async () => {
    const codes = ["show(++count);", "show(thrice(1));", "show(later());", "show(++count + twice(1));"];
    const results = await c.probes(
      files,
      codes.map((code) => ({ code, hidden: false })),
    );
    expect(results.map((one) => one.fault?.reason ?? valuesOf(one))).toEqual([
      [1],
      "The function thrice is missing.",
      "The function later is missing.",
      [3],
    ]);
  });

  test("leave no hidden one where a public check could read it", async () => {
    const spy = `__asm__(".data\\nseen: .incbin \\"../support/probes.c\\"\\n.byte 0\\n.text");\nextern char seen[];`;
    const probes = [
      { code: 'show("secret");', hidden: true },
      { code: 'show("open");', hidden: false },
      { code: "show((char *)seen);", hidden: false },
    ];
    const [seen] = valuesOf((await c.probes({ "a.c": spy }, probes))[2]);
    expect([seen.includes('"open"'), seen.includes("secret")]).toEqual([true, false]);
  });
});
