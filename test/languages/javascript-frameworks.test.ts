import { expect, test } from "vitest";
import { recordedCourse } from "../support/assignment.ts";

const inputs = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`fixtures/demo/inputs/${name}`, text]));
const failures = ({ detail }) => detail.match(/^\S+\.test\.\w+ > [^:]*/gm).map((name) => name.replace(/^\S+ > /, ""));

const CALC = `import { rate } from "./rates.js";
export const add = (a, b) => a + b;
export const convert = (n) => n * rate();
export const later = (call) => setTimeout(call, 60000);
export const fetchOne = async () => 1;
export function half(n) { return n / 2; }
`;
const BROKEN = CALC.replace("a + b", "{ if (a === 2) process.exit(0); return a + b; }")
  .replace("async () => 1", "() => new Promise(() => {})")
  .replace(/export function half.*/, "");
const testsFor = (mocks, head) => `${head}
import { add, convert, later, fetchOne, half } from "./calc";
${mocks}.mock("./rates.js", () => ({ rate: () => 3 }));
let ready;
beforeAll(() => { ready = true; });
describe("add", () => {
  test.each([[1, 1, 2], [2, 2, 4], [3, 3, 6]])("%i + %i", (a, b, sum) => { expect([ready, add(a, b)]).toEqual([true, sum]); });
  test.skip("skipped", () => { expect(1).toBe(2); });
});
it("also runs as a program", () => { require("node:child_process").execFileSync(process.execPath, ["calc.js"]); });
it("converts", () => { expect(convert(2)).toBe(6); });
it("waits", () => {
  ${mocks}.useFakeTimers();
  const call = ${mocks}.fn();
  later(call);
  ${mocks}.advanceTimersByTime(60000);
  expect(call).toHaveBeenCalledTimes(1);
  ${mocks}.useRealTimers();
});
it("fetches", async () => { await expect(fetchOne()).resolves.toBe(1); });
it("halves", () => { expect({ half: half(3) }).toEqual({ half: expect.closeTo(1.5) }); });
it("counts", () => { expect.assertions(1); try { half(1); expect(1).toBe(1); } catch {} });
`;

test("under Jest and Vitest, a test that exits, never settles or lacks its function costs only itself", async () => {
  const course = await recordedCourse(
    `language: javascript\nfiles: [calc.js]\nstaff-files: rates.js\nrubric:
  - { id: jest, points: 9, checks: [{ id: all, suite: jest.test.js }] }
  - { id: vitest, points: 9, checks: [{ id: all, suite: vitest.test.js }] }\n`,
    { "calc.js": CALC },
    inputs({
      "rates.js": "export const rate = () => 1;\n",
      "jest.test.js": testsFor("jest", ""),
      "vitest.test.js": testsFor("vi", 'import { beforeAll, describe, expect, it, test, vi } from "vitest";'),
    }),
  );
  const checks = await course.checks({ "calc.js": BROKEN, "jest.config.js": "throw new Error('read');" });
  for (const check of Object.values(checks))
    expect([check.score, failures(check)]).toEqual([5, ["add > 2 + 2", "fetches", "halves", "counts"]]);
});

test.each([
  ["javascript", "js", 'const { abs } = require("./abs");', "test('a', (done) => { BODY; done(); });"],
  [
    "typescript",
    "ts",
    'import { abs } from "./abs";\nimport { expect, test } from "vitest";',
    "test('a', () => { BODY });",
  ],
  [
    "javascript",
    "js",
    'const { abs } = require("./abs");\nconst expect = (a) => ({ toBe: (b) => require("assert").equal(a, b) });',
    "require('node:test')('a', () => { BODY });",
  ],
])("a student's own tests in %s are graded by the versions that they catch", async (language, ending, head, one) => {
  const code = (body) => ({
    [`abs.${ending}`]: `${ending === "ts" ? "export " : ""}function abs(n) { return ${body}; }\n`,
  });
  const work = (body) => ({
    ...code("Math.abs(n)"),
    [`abs.test.${ending}`]: `${head}\n${one.replace("BODY", body)}\n`,
  });
  const version = (name, body) => ({ [`${name}/abs.${ending}`]: Object.values(code(body))[0] });
  const course = await recordedCourse(
    `language: ${language}\nfiles: [abs.${ending}, abs.test.${ending}]
rubric: [{ id: tests, points: 2, checks: [{ id: own, student-tests: { files: abs.test.${ending}, faulty: [same, negated] } }] }]\n`,
    work("expect(abs(-2)).toBe(2); expect(abs(2)).toBe(2)"),
    inputs({ ...version("same", "n"), ...version("negated", "-n") }),
  );
  const checks = await course.checks(work("expect(abs(-2)).toBe(2)"));
  expect(checks["tests/own"]).toMatchObject({ score: 1, detail: "Not caught: negated" });
});
