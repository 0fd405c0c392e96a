import type { SecondOpinion } from "../../model/observation.ts";
import type { Result, Status } from "../../model/result.ts";
import { outcomesOf } from "../second-opinions.ts";
import { cut } from "../text/visible.ts";
import { hasPoints, keyedChecksOf, lineStatusOf } from "../wording.ts";

/** What the class's reports need of one result. It holds no output, so thousands fit in memory. */
export interface StudentSummary
  extends Pick<Result, "student" | "name" | "state" | "reason" | "score" | "autoScore" | "daysLate"> {
  /** Check keys. */
  readonly passed: readonly string[];
  readonly misses: readonly Miss[];
  /** The ids of the rubric lines on which they lost points, and of those that have no score yet. */
  readonly lostOn: readonly string[];
  readonly unscored: readonly string[];
  /** The outcome of each second opinion, where there were any. */
  readonly secondOpinions?: readonly SecondOpinion["outcome"][];
}

/** A check that did not pass. */
export interface Miss {
  readonly key: string;
  readonly status: Exclude<Status, "passed">;
  readonly group?: string | undefined;
  readonly blocked?: true;
}

export function summarise(result: Result): StudentSummary {
  const { student, name, state, reason, score, autoScore, daysLate } = result;
  const keyedChecks = keyedChecksOf(result);
  const lines = hasPoints(result) ? result.rubric : [];
  return {
    student,
    name,
    state,
    reason: reason && cut(reason, 500),
    score,
    autoScore,
    daysLate,
    passed: keyedChecks.filter(({ check }) => check.status === "passed").map(({ key }) => key),
    misses: keyedChecks.flatMap(({ key, check: { status, group, blocked } }) =>
      status === "passed" ? [] : [{ key, status, group, ...(blocked && { blocked }) }],
    ),
    lostOn: lines.filter((line) => ["failed", "partial"].includes(lineStatusOf(line))).map(({ id }) => id),
    unscored: lines.filter((line) => line.score === null && state === "pending").map(({ id }) => id),
    ...(result.secondOpinions && {
      secondOpinions: outcomesOf(result),
    }),
  };
}
