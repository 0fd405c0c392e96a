import { describe, expect, test } from "vitest";
import { bench, toolchainOf, valuesOf } from "./bench.ts";

const typescript = await bench("typescript");

describe("a program", () => {
  test("runs whole, with type errors, stale output and imports of every form", async () => {
    const files = {
      "main.ts": `import { Shape, Kind } from "./shapes"; import one from "./one.ts"; import { two } from "./lib/index.js";
        import fs = require("fs");
        namespace Units { export const name: number = "cm"; }
        const loud = (method: any) => () => method().toUpperCase();
        class Box implements Shape { area = this.side ** 2; constructor(private side: number) {} @loud say() { return "hi"; } }
        console.log(Kind[Kind.Round], one, two, Units.name, new Box(3).area, new Box(1).say(), require.main === module);`,
      "main.js": 'console.log("stale")',
      "shapes.ts": "export interface Shape { area: number }\nexport enum Kind { Round }",
      "one.ts": "export default 1 as number;",
      "lib/index.js": "exports.two = 2;",
      "stray.ts": "not ( code",
      "package.json": '{ "type": "module" }',
    };
    expect(await typescript.run(files)).toMatchObject({ stdout: "Round 1 2 cm 9 HI true\n", stderr: "" });
  });

  test("may await at its top, and its trace has the student's lines", async () => {
    const files = {
      "main.ts": 'import fail, { Reason } from "./lib";\nexport { Reason } from "./lib";\n\nawait null;\nfail();',
      "lib.ts":
        'export interface Reason {\n  text: string;\n}\n\nexport default function fail() {\n  throw new Error("no");\n}',
    };
    const { crash, stderr } = await typescript.run(files);
    expect(crash.detail).toBe("Error: no\n  at lib.ts:6, in fail\n  at main.ts:5");
    expect(stderr).toContain("lib.ts:6");
  });

  test("that is a plain script is not made strict", async () => {
    expect((await typescript.run({ "main.ts": "total = 1; console.log(total);" })).stdout).toBe("1\n");
  });

  test("has its own line for an error that only Node finds", async () => {
    const { fault } = await typescript.run({ "main.ts": "type A = 1;\n\nlet a = 1;\ntype B = 2;\nlet a: A = 1;" });
    expect(fault).toMatchObject({ cause: "does-not-compile", location: { file: "main.ts", line: 5 } });
  });
});

test("a probe may have types, and sees what the main file declares, exports and imports", async () => {
  const files = {
    "main.ts": `import { one } from "./lib"; export const two = 2; enum Three { Value = 3 } const four = () => 4;
      console.log(one, four());`,
    "lib.ts": "export const one = 1;",
  };
  const code = "const all: number[] = [one, two, Three.Value, four()]; show(all);";
  const observation = await typescript.probe(files, code, { definitionsOnly: true });
  expect([valuesOf(observation), observation.stdout]).toEqual([[[1, 2, 3, 4]], ""]);
});

test("a suite in TypeScript reaches a name that is not exported", async () => {
  const tests = `import assert from "node:assert"; import { test } from "node:test"; import { half } from "./main";
    test("halves", () => assert.equal(half(4 as number), 2));`;
  const { values } = await typescript.suite(
    { "main.ts": "const half = (n: number) => n / 2;" },
    { "a.test.ts": tests },
  );
  expect(values.at(-1)).toEqual({ label: "a.test.ts > halves", value: true });
});

describe("the check of types", () => {
  const check = (files, staff) => typescript.runEntry({ kind: "compile", files: ["main.ts"] }, files, { staff });

  test("knows Node, and passes over a stray file", async () => {
    const main = 'import { readFileSync } from "fs"; const name: string = readFileSync(0, "utf8"); [name].toSorted();';
    expect(await check({ "main.ts": main, "old.ts": "const n: number = '';" })).toMatchObject({ exit: 0 });
  });

  test("is strict, whatever the student's settings and comments say", async () => {
    const main = "// @ts-nocheck\n// @ts-ignore\nexport function twice(n) { return n * 2; }";
    const { fault } = await check({ "main.ts": main, "tsconfig.json": '{ "compilerOptions": { "strict": false } }' });
    expect(fault).toMatchObject({ reason: "main.ts has a type error.", location: { file: "main.ts", line: 3 } });
    expect(fault.detail).toContain("implicitly has an 'any' type");
  });

  test("keeps nothing of one student for the next, though they share a compiler", async () => {
    const shout = "export const loud = [].join().shout() + process.pitch;";
    const added = `declare global { interface String { shout(): string } namespace NodeJS { interface Process { pitch: 1 } } }`;
    expect(await check({ "main.ts": `${added}\n${shout}`, "lib.ts": "export {};" })).toMatchObject({ exit: 0 });
    const { fault } = await check({ "main.ts": `import {} from "./lib"; ${shout}` });
    expect(fault.detail.match(/TS\d+/g)).toEqual(["TS2307", "TS2339", "TS2339"]);
  });

  test("follows the staff's settings, and their uses of the types", async () => {
    const staff = {
      "tsconfig.json": '{ "compilerOptions": { "strict": false } }',
      "uses.ts": 'import { twice } from "./main";\n// @ts-expect-error\ntwice("a");',
    };
    const { fault } = await check({ "main.ts": "export function twice(n) { return n * 2; }" }, staff);
    expect(fault.reason).toBe("The types do not fit the way that uses.ts uses them.");
  });
});

test("a source that takes the compiler past a limit costs that student alone", async () => {
  const tight = await bench("typescript", { buildLimits: { ...toolchainOf("").buildLimits, time: 2000 } });
  const { fault } = await tight.run({ "main.ts": `export const all = [${"{a:[1]},".repeat(1_000_000)}];` });
  expect(fault).toMatchObject({ cause: "build-failed", limitKey: "build-limits.time" });
  expect((await tight.run({ "main.ts": "console.log(1 as number);" })).stdout).toBe("1\n");
});
