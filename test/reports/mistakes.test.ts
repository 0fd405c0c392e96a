import { expect, test } from "vitest";
import { decideCommand, talliesOf } from "../../graders/reports/class/class.ts";
import { renderSharedMistakes } from "../../graders/reports/class/terminal.ts";
import { assignmentOf, classOf, failed, resultOf } from "./samples.ts";

const IDS = ["a", "b", "c", "d", "e", "f"];
const ASSIGNMENT = assignmentOf([{ id: "l", points: 6, checks: IDS }]);

/** Each kind is a count of students, and the group in which they fail each check. */
function graded(...kinds) {
  const all = kinds.flatMap(([count, groups]) => Array(count).fill(groups));
  const verdictOf = (group) => (typeof group === "string" ? failed({ group, reason: `Went ${group}.` }) : group);
  const results = all.map((groups, index) => {
    const verdicts = Object.entries(groups).map(([id, group]) => [`l/${id}`, verdictOf(group)]);
    return resultOf(ASSIGNMENT, Object.fromEntries(verdicts), { student: `s${index}` });
  });
  return classOf(ASSIGNMENT, results);
}

const everywhere = (group) => Object.fromEntries(IDS.map((id) => [id, group]));
const suspects = (...kinds) =>
  talliesOf(graded(...kinds)).flatMap(({ mistakes }) =>
    mistakes.filter((m) => m.suspect).map((m) => `${m.key} ${m.group}`),
  );

test("failures and reviews are grouped apart, largest first, and a skipped check is not counted", () => {
  const review = { status: "review", group: "x" };
  const [tally] = talliesOf(
    graded(
      [2, { a: "x" }],
      [4, { a: "y" }],
      [3, { a: review }],
      [2, { a: failed() }],
      [1, { a: { status: "skipped" } }],
      [9, {}],
    ),
  );
  expect(tally).toMatchObject({ passed: 9, judged: 20 });
  expect(tally.mistakes.map(({ status, group, students }) => [status, group, students.length])).toEqual([
    ["failed", "y", 4],
    ["review", "x", 3],
    ["failed", "x", 2],
    ["failed", undefined, 1],
    ["failed", undefined, 1],
  ]);
});

test("a check that most strong students fail in one way is suspect, even when the fault spans two checks", () => {
  expect(suspects([8, { a: "x" }], [2, {}], [10, everywhere("stub")])).toEqual(["l/a x"]);
  expect(suspects([8, { a: "x", b: "y" }], [1, {}])).toEqual(["l/a x", "l/b y"]);
});

test("a hard check, a mistake of weak students, and a tiny class are not suspect", () => {
  expect(suspects([3, { a: "x" }], [3, { a: "y" }], [3, { a: "z" }])).toEqual([]);
  expect(suspects([20, everywhere("stub")], [5, {}])).toEqual([]);
  expect(suspects([2, { a: "x" }])).toEqual([]);
});

test("the terminal names the top few, and students who fail everything take one place", () => {
  expect(
    renderSharedMistakes(graded([8, { a: "x" }], [2, { b: "y" }], [1, { c: "z" }], [10, everywhere("stub")]), false),
  ).toBe(
    `Shared mistakes
  8 students fail l/a
      Went x.
      Likely a fault in the spec: 8 of 11 otherwise strong students fail it in the same way.
      goldstar decide out l/a x
  10 students fail l/a (and 5 other checks)
      Went stub.
      goldstar decide out l/a stub
  2 students fail l/b
      Went y.
      goldstar decide out l/b y
`,
  );
  expect(renderSharedMistakes(graded([3, {}], [1, { a: "x" }]), false)).toBe("");
});

test("the suggested command quotes what a shell would act on", () => {
  expect(decideCommand({ key: "l/a", group: "$(x)'" }, "my out")).toBe(`goldstar decide "my out" l/a '$(x)'\\'''`);
});
