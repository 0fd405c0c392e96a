import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { runSuite } from "../../graders/checks/run-suite.ts";
import { formatValue } from "../../graders/compare/value.ts";
import { findTools } from "../../graders/languages/tools.ts";
import { folder } from "../support/cli.ts";
import { bench, valuesOf } from "./bench.ts";

const node = await bench("javascript");
const plain = await bench("javascript", { plain: true });
const shown = (observation) => valuesOf(observation).map((value) => formatValue(value));

afterEach(() => vi.unstubAllEnvs());

const TALLY = "let calls = 0;\nconst tally = (words) => { calls++; return words.length; };\n";
const STYLES = {
  "a plain script": { "main.js": TALLY, "package.json": '{ "type": "module" }' },
  CommonJS: { "main.js": `${TALLY}module.exports = { other() {} };`, "package.json": "{ broken" },
  "an ES module": { "main.js": `import "node:fs";\n${TALLY}`, "package.json": '{ "type": "commonjs" }' },
  "a module that awaits": { "main.js": `await 1;\n${TALLY}export { tally };` },
};

describe.each(Object.entries(STYLES))("%s", (_style, files) => {
  test("has its top-level names in a probe, live", async () => {
    const probe =
      'calls = 5; show(tally(["a"])); show(calls); import { tally as again } from "./main"; show(again([]));';
    expect(valuesOf(await node.probe(files, probe))).toEqual([1, 6, 0]);
  });

  test("can be imported by a suite", async () => {
    const tests = `import { equal } from "node:assert"; import test from "node:test"; import { tally } from "./main.js";
      test("counts", () => equal(tally(["a"]), 1));`;
    const { values, stderr } = await node.suite(files, { "a.test.js": tests });
    expect([values.at(-1), stderr]).toEqual([{ label: "a.test.js > counts", value: true }, ""]);
  });
});

describe("a program", () => {
  test("is strict only if it says so, and is the main module", async () => {
    const code = "function strict() { return this === undefined; }";
    const files = { "main.js": `${code} total = 1; console.log(strict(), require.main === module);` };
    expect((await node.run({ ...files, "package.json": '{"type":"module"}' })).stdout).toBe("false true\n");
    expect(valuesOf(await node.probe({ "main.js": `"use strict"\n${code}` }, "show((0, strict)())"))).toEqual([true]);
  });

  test("finds files as its author's tools did", async () => {
    const main = 'import { a } from "./lib"; import b from "./B.js"; import c from "./c.json"; console.log(a, b, c);';
    const files = { "main.js": main, "lib/index.js": "exports.a = 1", "b.js": "export default 2", "c.json": "3" };
    expect(await node.run(files)).toMatchObject({ stdout: "1 2 3\n", stderr: "" });
  });

  test("loses no output to process.exit, and may start threads and processes", async () => {
    const main = `const { Worker, isMainThread } = require("node:worker_threads");
      if (process.send) console.log("child");
      else if (isMainThread) new Worker(__filename).on("exit", () => require("node:child_process").fork(__filename)
        .on("exit", () => { console.log("x".repeat(500000)); process.exit(0); }));`;
    expect((await node.run({ "main.js": main })).stdout).toBe(`child\n${"x".repeat(500_000)}\n`);
  });

  test("that makes much garbage stays within its memory", async () => {
    const main = "let kept; for (let n = 0; n < 50; n++) kept = new Array(1e6).fill(n); console.log(kept[0]);";
    expect((await node.run({ "main.js": main })).stdout).toBe("49\n");
  });

  test.each([
    ["Promise.reject(new TypeError('no'));", { reason: expect.stringMatching(/promise was rejected with TypeError/) }],
    ["export {};\nnull.x;", { reason: "The program crashed with TypeError.", location: { file: "main.js", line: 2 } }],
    ["await new Promise(() => {});", { reason: "A promise never settled." }],
    ["\nJSON.parse('{');", { reason: "The program crashed with SyntaxError.", location: { file: "main.js", line: 2 } }],
    ["throw 'oops';", { detail: "a thrown string: 'oops'" }],
    ["prompt('Name?');", { advice: expect.stringMatching(/browser/) }],
  ])("%j is explained", async (code, crash) => {
    expect(await node.run({ "main.js": code })).toMatchObject({ crash });
  });

  test.each([
    ['import "./lib.js";', { cause: "does-not-compile", location: { file: "lib.js", line: 2 } }],
    ['require("./lib");', { cause: "does-not-compile", location: { file: "lib.js", line: 2 } }],
    ['require("left-pad");', { cause: "missing", reason: "The package left-pad is missing." }],
    ['import "./gone.js";', { cause: "missing", reason: "The file gone.js is missing." }],
    ['import { nothing } from "node:fs";', { cause: "missing", reason: "The export nothing is missing." }],
  ])("%j has a fault, by either route", async (code, fault) => {
    const files = { "main.js": code, "lib.js": "export const a = 1;\nconst b = ;\n" };
    for (const route of [node, plain]) expect(await route.run(files)).toMatchObject({ fault });
  });
});

describe("input", () => {
  const ASKERS = {
    callbacks: `const rl = require("readline").createInterface(process.stdin, process.stdout);
      rl.question("A? ", (a) => setTimeout(() => rl.question("B? ", (b) => { console.log(a + b); rl.close(); }), 30));`,
    "an interface for each question": `const { createInterface } = require("node:readline/promises");
      async function ask(text) {
        const rl = createInterface({ input: process.stdin, output: process.stdout });
        try { return await rl.question(text); } finally { rl.close(); }
      }
      (async () => console.log((await ask("A? ")) + (await ask("B? "))))();`,
  };

  test.each(Object.entries(ASKERS))("reaches %s a line at a time, with no guess", async (_way, code) => {
    const files = { "main.js": code };
    expect(await node.run(files, { stdin: "1\n2" })).toMatchObject({ stdout: "A? B? 12\n", exit: 0 });
    const session = await node.start(files);
    const replies = [await session.reply()];
    for (const line of ["1", "2"]) {
      session.send(line);
      replies.push(await session.reply());
    }
    expect(replies.map(({ text }) => text)).toEqual(["A? ", "B? ", "12\n"]);
    expect((await session.finish()).guessed).toBeUndefined();
  });
});

describe("a probe", () => {
  const probe = (code, main = "", scene = {}) => node.probe({ "main.js": main }, code, scene);

  test("keeps values apart, whatever the student has replaced", async () => {
    const main = `Array.prototype.map = null; JSON.stringify = null; function show() {}
      class P { x = 1 } class Q { #x = 2; get x() { return this.#x } }`;
    const values = `undefined, null, NaN, 1n, 1, "1", { a: 1 }, new Map([["a", 1]]), new Set([1]), [1], new P(), new Q(),
      new Date(0), new Error("returned"), attempt(() => { throw "text" }), [1].values(), 2 ** 70`;
    expect(shown(await probe(`for (const value of [${values}]) show(value);`, main))).toEqual([
      ...["undefined", "null", "NaN", "1n", "1", '"1"', '{"a": 1}', 'Map(entries: {"a": 1})', "{1}", "[1]", "P(x: 1)"],
      ...["Q(x: 2)", 'Date(value: "1970-01-01T00:00:00.000Z")', "Error()", "throws String", "[1]"],
      "1.1805916207174113e+21",
    ]);
  });

  const ASYNC = `const later = (n) => new Promise((resolve) => setTimeout(resolve, 5, n));
    const never = () => new Promise(() => {});
    async function refuse() { await later(); throw new RangeError("no"); }`;

  test("waits for promises, in order, and not for a timer that is left", async () => {
    const code = "setInterval(() => {}, 9); show(later(1)); show(2); show([later(3)]); show(await attempt(refuse));";
    const observation = await probe(code, ASYNC);
    expect(shown(observation)).toEqual(["1", "2", "[Promise(value: 3)]", "throws RangeError"]);
    expect(observation.fault).toBeUndefined();
  });

  test.each(["show(await @())", "show(@())"])(
    "%s tells a rejection from a promise that never settles",
    async (code) => {
      expect((await probe(code.replace("@", "never"), ASYNC)).fault.reason).toBe("A promise never settled.");
      const rejected = await probe(code.replace("@", "refuse"), ASYNC);
      expect(shown(rejected)).toEqual(["throws RangeError"]);
      expect(rejected.crash).toMatchObject({ reason: expect.stringMatching(/rejected/), location: { line: 3 } });
    },
  );

  test.each(["attempt(() => psh())", "attempt(() => new Stack().psh())", 'import { psh } from "./main.js"'])(
    "%s does not pass for an error that was expected",
    async (code) => {
      const { fault } = await probe(code, "class Stack {} function push() {}");
      expect(fault).toMatchObject({ cause: "missing", reason: expect.stringContaining("psh") });
    },
  );

  test("that uses only another file is not failed by the main one", async () => {
    const files = { "main.js": "syntax error", "lib.js": "function one() { return 1; }" };
    expect(valuesOf(await node.probe(files, 'import { one } from "./lib.js"; show(Math.abs(one()));'))).toEqual([1]);
  });

  test("with a syntax error is the staff's fault", async () => {
    await expect(probe("show(1")).rejects.toThrow(/spec's own code/);
  });

  test("comes after preloaded code, as a program does", async () => {
    const preload = 'import os from "node:os"; os.hostname = () => show("spied");';
    const files = { "main.js": 'import { hostname } from "node:os"; console.log(hostname());' };
    expect(await node.run(files, { preload })).toMatchObject({ stdout: "spied\n", values: [{ value: "spied" }] });
  });

  test("can load only definitions", async () => {
    const main = `import { createInterface } from "node:readline/promises";
      const WORDS = new Set(), rl = createInterface({ input: process.stdin })
      for (const word of ["a", "b"]) WORDS.add(word)
      const add = (word) => WORDS.add(word), ask = () => rl.question("? ")
      const COMMANDS = { list() { console.log(WORDS) } }
      const answer = await ask(), size = answer.length
      const [first] = answer
      add("c")
      while (true) console.log(await ask())
      function count() { return WORDS.size }`;
    const observation = await probe("show(count()); show(Object.keys(COMMANDS));", main, { definitionsOnly: true });
    expect([valuesOf(observation), observation.stdout, observation.altered]).toEqual([[2, ["list"]], "", true]);
    const filled = { "main.js": "let n = 0; function load() { n = 1; } null.x; load();" };
    expect(valuesOf(await plain.probe(filled, "show(n)", { definitionsOnly: true }))).toEqual([1]);
  });
});

test("each test of a suite has its own limits and its own outcome", async () => {
  const main = "const spin = () => { for (const stop = Date.now() + 30000; Date.now() < stop; ); };";
  const staff = {
    "a.test.js": `const { describe, it, test, before } = require("node:test");
      const assert = require("node:assert");
      describe("group", () => {
        it("passes", () => { setInterval(() => {}, 1000).unref(); });
        it("spins", () => require("./main.js").spin());
        it("passes", () => assert.equal(1, 2));
      });
      test("hangs", () => new Promise(() => {}));
      test("exits", () => process.exit(0));
      test.skip("is skipped", () => {});
      test("has parts", async (t) => { await t.test("one", () => {}); await t.test("two", () => assert.fail()); });
      test("leaves a timer", () => { setInterval(() => {}, 1000); });`,
    "b.test.mjs": 'import test from "node:test"; await null; test("is last", () => {});',
  };
  const runner = { run: ({ entry }) => node.runEntry(entry, { "main.js": main }, { staff, limits: { time: 1000 } }) };
  const { values, parts } = await runSuite(runner, {}, Object.keys(staff));
  expect(values.map(({ label, value }) => `${label}: ${formatValue(value)}`)).toEqual([
    "a.test.js > group > passes: true",
    'a.test.js > group > spins: "stopped"',
    "a.test.js > group > passes (2): throws AssertionError",
    'a.test.js > hangs: "stopped"',
    'a.test.js > exits: "stopped"',
    'a.test.js > is skipped: "skipped"',
    "a.test.js > has parts: throws Error",
    "a.test.js > leaves a timer: true",
    "b.test.mjs > is last: true",
  ]);
  expect(parts.map(({ fault }) => fault.reason)).toEqual([
    expect.stringMatching(/did not finish/),
    "A promise never settled.",
    expect.stringMatching(/exited before/),
  ]);
});

test("a course's packages are found once, and can be read but not changed", async () => {
  const modules = join(folder(), "node_modules");
  const installed = {
    "@course/pad/package.json": '{ "version": "2.1.0" }',
    "@course/pad/index.js": 'exports.pad = require("spaces"); exports.place = __filename;',
    "spaces/index.js": 'module.exports = (text) => " " + text;',
  };
  for (const [name, text] of Object.entries(installed)) {
    mkdirSync(dirname(join(modules, name)), { recursive: true });
    writeFileSync(join(modules, name), text);
  }
  vi.stubEnv("NODE_PATH", modules);
  const withPackage = await bench("javascript", { packages: ["@course/pad@2"] });
  const main = `import { pad, place } from "@course/pad"; import { writeFileSync } from "node:fs";
    try { writeFileSync(place, ""); } catch { console.log(pad("kept")); }`;
  const { stdout, files } = await withPackage.run({ "main.js": main });
  expect([stdout, files]).toEqual([" kept\n", {}]);
  const { missing } = await findTools(["node", "@course/pad@3"], {
    language: "javascript",
    packages: ["@course/pad@3"],
  });
  expect(missing).toMatchObject([{ fix: "npm install --global @course/pad@3" }]);
});

test("a probe's failed assert shows no line of the launcher", async () => {
  const { stderr } = await node.probe({ "main.js": TALLY }, 'require("node:assert").equal(tally([]), 1);');
  expect(stderr).toContain("AssertionError");
  expect(stderr).not.toMatch(/launch\.cjs|throw error/);
});
