import { NEVER_RAN } from "../checks/kinds.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Verdict } from "../model/result.ts";
import type { GradedStudent } from "./class-students.ts";
import type { SuspectCheck } from "./findings.ts";

/** A strong student passes at least this share of the other checks, and no fewer than the median student. */
const STRONG = 0.6;
/** One shared failure is suspect from this many strong students, if they are also this share of the strong. */
const FEWEST_STUDENTS = 3;
const SMALLEST_SHARE = 1 / 3;

export function suspectChecks(students: readonly GradedStudent[], assignment: Assignment): SuspectCheck[] {
  const keys = checksOf(assignment).map(({ key }) => key);
  return keys.flatMap((key) => {
    const others = keys.filter((other) => other !== key);
    const shareOf = ({ verdicts }: GradedStudent): number => {
      const passed = others.filter((other) => verdicts[other]?.status === "passed" || verdicts[other]?.blocked);
      return others.length === 0 ? 1 : passed.length / others.length;
    };
    const median = students.map(shareOf).sort((a, b) => a - b)[Math.floor((students.length - 1) / 2)] ?? 0;
    const strong = students.filter((student) => shareOf(student) >= Math.max(STRONG, median));
    const failing = strong.filter(({ verdicts }) => isOwnFailure(verdicts[key]));
    return [...new Set(failing.map(({ verdicts }) => verdicts[key]?.group))].flatMap((group) => {
      const alike = failing.filter(({ verdicts }) => verdicts[key]?.group === group);
      // A team hands in one piece of work, and so makes one mistake.
      const works = new Set(alike.map(({ work }) => work)).size;
      if (works < FEWEST_STUDENTS || alike.length < SMALLEST_SHARE * strong.length) return [];
      return {
        check: key,
        students: alike.map(({ id }) => id),
        outOf: strong.length,
        ...wordsFor(alike[0]?.verdicts[key]),
      };
    });
  });
}

export function wordsFor(verdict: Verdict | undefined): Pick<SuspectCheck, "reason" | "expected" | "actual"> {
  return {
    reason: verdict?.reason ?? "",
    expected: verdict?.difference?.expected,
    actual: verdict?.difference?.actual,
  };
}

/** A missing name can be a check's fault too, where the handout gives another. Code that does not build cannot. */
function isOwnFailure(verdict: Verdict | undefined): boolean {
  return (
    verdict?.status === "failed" &&
    !verdict.blocked &&
    (verdict.cause === "missing" || !NEVER_RAN.includes(verdict.cause))
  );
}
