import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { renderTerminal } from "../../graders/reports/terminal.ts";
import { wantsColour } from "../../graders/reports/text/colour.ts";
import { assignmentOf, CONTEXT, FINAL, failed, QUINT, resultOf, SELF_CHECK, soakedIn } from "./samples.ts";

test("a final result shows comments and the late penalty", async () => {
  await expect(renderTerminal(FINAL, CONTEXT)).toMatchFileSnapshot("goldens/final.txt");
});

test("passing every public check is not called full marks", () => {
  const bundle = assignmentOf([
    { id: "a", points: 15, checks: [{ id: "b", weight: 11 }], withheld: [{ id: "c", weight: 4 }] },
    { id: "style", points: 3, manual: true },
  ]);
  const text = renderTerminal(resultOf(bundle), CONTEXT);
  expect(text).toContain("11 of 11 public points; 7 more are hidden or marked by hand.");
  expect(text).toMatch(/11\/15 so far\n +✓ 1 check passed.\n +- 1 hidden check not run here./);
  expect(text).not.toContain("%");
});

test("one compile error that fails twenty checks is told once", () => {
  const lines = ["a", "b"].map((id) => ({
    id,
    points: 10,
    checks: Array.from({ length: 10 }, (_, n) => ({ id: `c${n}`, hint: "Mind the case." })),
  }));
  const assignment = assignmentOf(lines);
  const broken = failed({ cause: "does-not-compile", reason: "Puzzle.java does not compile.", detail: "';' expected" });
  const verdicts = Object.fromEntries(assignment.rubric.flatMap((line) => line.checks.map(({ key }) => [key, broken])));
  const text = renderTerminal(resultOf(assignment, verdicts), CONTEXT);
  expect(text.match(/';' expected/g)).toHaveLength(1);
  expect(text).not.toContain("Mind the case.");
  expect(text).toContain("it also fails 19 other checks");
  expect(text.split("\n").length).toBeLessThan(20);
});

test("a flood of output is cut to a screenful", () => {
  const flood = soakedIn(`${"x".repeat(5000)}\n`.repeat(200), {
    reason: "Too much.",
    advice: undefined,
    location: undefined,
  });
  expect(renderTerminal(resultOf(QUINT, { "game/win": flood }), CONTEXT).split("\n").length).toBeLessThan(110);
});

test("colour changes no word", () => {
  const coloured = renderTerminal(SELF_CHECK, { ...CONTEXT, colour: true });
  expect(coloured).toContain("\x1b[31m");
  expect(stripVTControlCharacters(coloured)).toBe(renderTerminal(SELF_CHECK, CONTEXT));
});

test.each([
  [true, {}, true],
  [false, {}, false],
  [true, { NO_COLOR: "1" }, false],
  [true, { NO_COLOR: "" }, true],
  [true, { TERM: "dumb" }, false],
  [true, { FORCE_COLOR: "0" }, false],
  [false, { FORCE_COLOR: "1" }, true],
])("on a terminal: %s, with %j, colour is %s", (isTTY, env, wanted) => {
  expect(wantsColour({ isTTY }, env)).toBe(wanted);
});
