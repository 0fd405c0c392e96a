import { expect, test } from "vitest";
import { hintsFor } from "../../graders/scoring/hints.ts";
import { assignmentOf, failed, PASSED } from "../reports/samples.ts";
import { courseWith } from "../support/assignment.ts";

const crash = (line) => failed({ cause: "crash", reason: "It crashed.", location: { file: "a.py", line } });

function hintOf(check, verdict) {
  const assignment = assignmentOf([{ id: "a", points: 1, checks: [{ id: "b", ...check }] }]);
  return hintsFor(assignment, { "a/b": verdict }).get("a/b");
}

test.each([
  ["run", "wrong-output", true],
  ["run", "crash", true],
  ["run", "timeout", true],
  ["run", "missing", false],
  ["run", "build-failed", false],
  ["source", "missing", false],
  ["structure", "missing", true],
  ["structure", "does-not-compile", false],
  ["build", "build-failed", true],
  ["build", "does-not-compile", false],
])("a plain hint on a %s check that fails as %s is shown: %s", (kind, cause, shown) => {
  expect(hintOf({ hint: "Hint", action: { kind } }, failed({ cause }))).toBe(shown ? "Hint" : undefined);
});

test("a crash that ends every public run in several lines takes no hint, and any other crash does", () => {
  const line = (id, ...more) => ({ id, points: 1, checks: [{ id: "c", hint: id }, ...more] });
  const assignment = assignmentOf([line("a"), line("b", { id: "secret", hidden: true })]);
  const hints = (verdicts) => [...hintsFor(assignment, verdicts).values()];
  expect(hints({ "a/c": crash(1), "b/c": crash(1), "b/secret": PASSED })).toEqual([]);
  expect(hints({ "a/c": crash(1), "b/c": crash(2) })).toEqual(["a", "b"]);
  expect(hints({ "a/c": crash(1), "b/c": { status: "skipped" }, "b/secret": crash(1) })).toContain("a");
});

test("a spec's hints follow the cause and the message, and a check that only waits for another has none", async () => {
  const course = courseWith(`
language: python
files: [a.py]
rubric:
  - id: a
    points: 4
    hint:
      - { when: crash, mentions: [nothing, eoferror], text: At the end }
      - { when: [crash, timeout], text: Another crash }
      - { text: Plain }
    checks:
      - { id: end, run: {}, expect: { stdout: "1" } }
      - { id: word, run: { stdin: "x\\n" }, expect: { stdout: "1" } }
      - { id: wrong, run: { stdin: "2\\n" }, expect: { stdout: "1" } }
      - { id: waits, requires: wrong, run: { stdin: "1\\n" }, expect: { stdout: "1" } }
`);
  const checks = await course.checks({ "a.py": "print(int(input()))\n" });
  expect(Object.values(checks).map(({ hint }) => hint)).toEqual(["At the end", "Another crash", "Plain", undefined]);
});
