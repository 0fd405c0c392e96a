import { expect, test } from "vitest";
import { renderFeedbackPage } from "../../graders/reports/pages/feedback.tsx";
import { forStudent } from "../../graders/reports/redact.ts";
import { assignmentOf, resultOf, soakedIn } from "./samples.ts";

const ASSIGNMENT = assignmentOf([
  { id: "a", points: 2, checks: ["open", { id: "named", title: "Named title", hint: "MARKER", hidden: true }] },
]);
const hiddenOf = (result) => result.rubric[0].checks[1];

test.each(["failed", "review", "skipped", "error", "passed"])(
  "nothing of a hidden check passes when it is %s",
  (status) => {
    const result = resultOf(ASSIGNMENT, { "a/named": soakedIn("MARKER", { status, addedLater: "MARKER" }) });
    expect(renderFeedbackPage(result, "all").includes("MARKER")).toBe(status !== "passed");
    for (const reveal of ["verdict", "none"]) {
      expect(JSON.stringify(forStudent(result, reveal))).not.toContain("MARKER");
      expect(renderFeedbackPage(result, reveal)).not.toContain("MARKER");
    }
  },
);

test("verdict keeps the title, status, cause and points", () => {
  const result = resultOf(ASSIGNMENT, { "a/named": soakedIn("MARKER", { cause: "timeout" }) });
  expect(hiddenOf(forStudent(result, "verdict"))).toEqual({
    id: "named",
    title: "Named title",
    hidden: true,
    status: "failed",
    cause: "timeout",
    reason: "The program took too long. The details of this check are hidden.",
    score: 0,
    maxScore: 1,
  });
});

test.each([
  ["This line of the check failed: assert f(MARKER)", undefined, "The result is wrong."],
  ["The program crashed with AssertionError: MARKER.", undefined, "The result is wrong."],
  ["The program crashed with AssertionError.", { file: "a.py", line: 2 }, "The program crashed."],
  ["The program crashed with TypeError.", undefined, "The program crashed."],
])("only the check's own assertion is told as a wrong result: %s", (reason, location, told) => {
  const result = resultOf(ASSIGNMENT, { "a/named": { status: "failed", cause: "crash", reason, location } });
  expect(hiddenOf(forStudent(result, "verdict")).reason).toBe(`${told} The details of this check are hidden.`);
});

test.each(["failed", "review", "error"])("none hides the title, id and cause of a check that is %s", (status) => {
  const result = resultOf(ASSIGNMENT, { "a/named": { status, cause: "timeout", reason: "x" } });
  expect(JSON.stringify(forStudent(result, "none"))).not.toMatch(/named|timeout/i);
});

test("public checks, and a result with nothing hidden, come through whole", () => {
  const result = resultOf(assignmentOf([{ id: "a", points: 1, checks: ["b"] }]), {
    "a/b": soakedIn("x", { status: "error" }),
  });
  expect(forStudent(result, "none")).toEqual(result);
});
