import { expect, test } from "vitest";
import { judgeAll } from "../../graders/grading/judge.ts";
import { observeWork } from "../../graders/grading/observe-work.ts";
import { NOTHING_OBSERVED } from "../../graders/model/observation.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { courseWith } from "../support/assignment.ts";
import { tree } from "../support/cli.ts";

// No real program can be made to fail on exactly its third run, so the rules are tried on scripted observations.
// The routes themselves are tested through real processes, beside this file and for each language.

const check = (id, hidden) => `{ id: ${id}, hidden: ${hidden}, run: { args: [${id}] }, expect: { stdout: right } }`;
const course = courseWith(`language: python
files: [a.py]
rubric:
  - { id: l, points: 5, checks: [${check("h", true)}, ${["a", "b", "c"].map((id) => check(id, false))}, ${check("i", true)}] }
`);
const { assignment } = await loadSpec(course.spec);
const files = tree({ "a.py": "" });
const work = { files, folder: files, origins: {}, missing: [], misnamed: [], notes: [] };

const says = (stdout, more) => ({ ...NOTHING_OBSERVED, exit: 0, stdout, ...more });
const RIGHT = says("right");
const WRONG = says("wrong");
const crash = (line) => says("", { exit: 1, crash: { reason: "It crashed.", location: { file: "a.py", line } } });
const stopped = (cause, more) => says("", { fault: { cause, reason: "It was stopped.", ...more } });

/** Gives each check's status, and the runs that were made beyond the first of each. */
async function settle(behaviour, known = {}) {
  const runs = [];
  const make = async ({ id }, { work: _work, ...manner }) => {
    runs.push([id, ...Object.keys(manner)].join(" "));
    return behaviour(id, manner);
  };
  const source = { assignment, hashOf: ({ key }) => key, known: (hash) => known[hash], make };
  const observed = await observeWork(source, work, {});
  const verdicts = await judgeAll(assignment, observed);
  const statuses = ["a", "b", "c", "h", "i"].map((id) => verdicts[`l/${id}`].status).join(" ");
  const made = Object.values(observed).flatMap(({ hash, observation, others }) => [
    [hash, observation],
    ...Object.entries(others ?? {}),
  ]);
  return { statuses, runs, again: runs.filter((run) => run.includes(" ")), known: Object.fromEntries(made) };
}

test("wrong answers are asked about once in public and once among the hidden checks", async () => {
  const { statuses, again } = await settle(() => WRONG);
  expect(statuses).toBe("failed failed failed failed failed");
  expect(again).toEqual(["a plain answerInDoubt", "h plain answerInDoubt"]);
});

test("a crash is asked about once for each place", async () => {
  const { again } = await settle((id) => crash(id === "c" ? 9 : 1));
  expect(again).toEqual(["a plain", "c plain"]);
});

test.each([
  ["CPU time", stopped("timeout"), []],
  ["output", stopped("output-limit"), []],
  ["the wall clock", stopped("timeout", { wallClock: true }), ["a plain"]],
  ["memory", stopped("memory-limit"), ["a plain"]],
])("the limit on %s", async (_limit, observation, asked) => {
  expect((await settle(() => observation)).again).toEqual(asked);
});

test("every failure is asked about where code was left out", async () => {
  const { again } = await settle((_id, { plain }) => (plain ? WRONG : { ...WRONG, altered: true }));
  expect(again).toEqual(["a plain", "b plain", "c plain", "h plain", "i plain"]);
});

test("a plain run that fails in another way confirms nothing", async () => {
  const { statuses } = await settle((id, { plain }) => (!plain ? crash(1) : id === "a" ? crash(7) : RIGHT));
  expect(statuses).toBe("failed passed passed passed passed");
});

test("after a disagreement, failures that had been let stand take the plain route too", async () => {
  const own = { a: WRONG, b: WRONG, c: crash(1), h: stopped("timeout"), i: RIGHT };
  const { statuses } = await settle((id, { plain }) => (!plain ? own[id] : id === "a" ? WRONG : RIGHT));
  expect(statuses).toBe("failed passed passed passed passed");
});

test("a disagreement on a hidden check changes no public one, and runs none again", async () => {
  const { statuses, runs } = await settle((id, { plain }) => (plain && id !== "a" ? RIGHT : WRONG));
  expect(statuses).toBe("failed failed failed passed passed");
  expect(runs.slice(runs.indexOf("h")).filter((run) => /^[abc]/.test(run))).toEqual([]);
});

test.each([
  ["Goldstar's own route", ({ plain, repeat }) => (plain || repeat ? RIGHT : WRONG)],
  ["the plain route", ({ plain, repeat }) => (plain && !repeat ? RIGHT : WRONG)],
])("a result that does not repeat by %s goes to a person", async (_route, unsteady) => {
  const { statuses } = await settle((id, manner) => (id === "a" ? unsteady(manner) : RIGHT));
  expect(statuses).toBe("review passed passed passed passed");
});

test("a failure after a guess is tried with more patience, and then goes to a person", async () => {
  const guess = { ...WRONG, guessed: true };
  const patiently = { a: RIGHT, b: guess, c: WRONG };
  const { statuses } = await settle((id, { patient, plain }) => {
    if (!(id in patiently)) return RIGHT;
    return plain ? WRONG : patient ? patiently[id] : guess;
  });
  expect(statuses).toBe("passed review failed passed passed");
});

test("a failure that may be the grader's goes to a person, unless the plain route settles it", async () => {
  const clash = stopped("does-not-compile", { doubtful: true });
  const { statuses } = await settle((id, { plain }) => (plain ? ({ a: RIGHT, b: WRONG }[id] ?? clash) : clash));
  expect(statuses).toBe("passed failed review review review");
});

test("a failure whose second opinion cannot be had is the grader's error, never a zero", async () => {
  const { statuses } = await settle((id, { plain }) => {
    if (plain) throw new Error("The disk is full.");
    return id === "a" ? crash(1) : RIGHT;
  });
  expect(statuses).toBe("error passed passed passed passed");
});

test("a regrade comes to the same verdicts with no run", async () => {
  const behaviour = (id, { plain, repeat }) =>
    id === "b" ? (plain && !repeat ? RIGHT : WRONG) : plain ? RIGHT : crash(1);
  const first = await settle(behaviour);
  expect(first.statuses).toBe("passed review passed passed passed");
  expect(await settle(behaviour, first.known)).toMatchObject({ statuses: first.statuses, runs: [] });
});
