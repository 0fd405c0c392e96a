import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { withTimeLimits } from "../../graders/grading/time-limits.ts";
import { checksOf } from "../../graders/model/assignment.ts";
import { NOTHING_OBSERVED } from "../../graders/model/observation.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { courseWith } from "../support/assignment.ts";
import { write } from "../support/cli.ts";
import { course, RIGHT } from "../support/course.ts";

const check = (id) => `{ id: ${id}, run: { args: [${id}] }, expect: { exit: 0 } }`;
const SPEC = `language: sh
files: a.sh
command: sh a.sh
limits: { time: { times-reference: 3, at-least: 500ms } }
rubric:
  - { id: all, points: 1, checks: [${check("a")}, ${check("b")}] }
  - { id: quick, points: 1, limits: { time: { times-reference: 2 } }, checks: [${check("c")}] }
  - { id: fixed, points: 1, limits: { time: 7s }, checks: [${check("d")}] }
  - { id: wide, points: 1, limits: { time: { times-reference: 2, also: "slow*" } }, checks: [${check("e")}] }
`;

describe("a relative time limit", () => {
  /** Each program is a list of the times that it takes, run after run, by check. */
  const timerFor = () => {
    const runs = new Map();
    const timeOf = (work, key) => {
      const text = Buffer.from(work.files.get("a.sh")).toString();
      runs.set(text + key, (runs.get(text + key) ?? -1) + 1);
      return JSON.parse(text)[key][runs.get(text + key)];
    };
    const observed = (time) => ({ kind: "observed", hash: "", observation: { ...NOTHING_OBSERVED, exit: 0, time } });
    return async () => ({
      observe: async (work, only) => Object.fromEntries(only.map((key) => [key, observed(timeOf(work, key))])),
      close: async () => {},
    });
  };
  const reference = {
    "a.sh": JSON.stringify({ "all/a": [100], "all/b": [900, 410], "quick/c": [20], "wide/e": [30] }),
  };
  const slow = { "fixtures/demo/submissions/slow/a.sh": JSON.stringify({ "wide/e": [2000, 2500] }) };
  const limitsIn = ({ assignment }) => checksOf(assignment).map(({ scene }) => scene.limits.time);

  test("is a multiple of the slowest run of the checks that share it, and is measured only once", async () => {
    const loaded = await loadSpec(courseWith(SPEC, reference, slow).spec);
    const timed = await withTimeLimits(loaded, {}, timerFor());
    expect(limitsIn(timed)).toEqual([1300, 1300, 1000, 7000, 4000]);
    const again = await withTimeLimits(loaded, timed.times, () => Promise.reject(new Error("measured again")));
    expect(again).toEqual(timed);
  });

  test.each([
    [{}, slow, "there is none in reference/demo"],
    [reference, {}, 'names "slow*", which is not in fixtures/demo/submissions'],
  ])("needs the solutions that it names", async (solution, samples, message) => {
    const loaded = await loadSpec(courseWith(SPEC, solution, samples).spec);
    await expect(withTimeLimits(loaded, {}, timerFor())).rejects.toThrow(message);
  });
});

test("a class keeps its measurement, until --retime", async () => {
  const limits = { time: { "times-reference": 1, "at-least": "700ms" } };
  const graded = course({ ana: RIGHT, ben: "while :; do :; done" }, { limits });
  const log = `${graded.root}/timed.log`;
  write(graded.root, { "course/reference/double/main.sh": `echo >> ${log}; ${RIGHT}` });
  const timings = async (options) => {
    write(graded.root, { "timed.log": "" });
    await graded.grade(options);
    return readFileSync(log, "utf8").length;
  };
  expect([await timings({}), await timings({}), await timings({ retime: true })]).toEqual([2, 0, 2]);
  expect(graded.scores()).toEqual({ ana: 10, ben: 0 });
  expect(graded.result("ben").rubric[0].checks[0].reason).toBe("The program did not finish within 0.7 s.");
});
