import type { Assignment, LatePolicy, Penalty } from "../model/assignment.ts";
import type { Adjustment } from "../model/result.ts";
import { exactly, type Points, rounded, ZERO } from "./points.ts";

/** A final score that a person set. */
export interface Override {
  readonly score: number;
  readonly author: string;
  readonly reason: string;
}

export interface Adjusting {
  readonly assignment: Assignment;
  readonly misnamed: readonly string[];
  readonly daysLate?: number;
  readonly freeDays?: number;
  /** An earlier final score, below which a regrade does not go. */
  readonly atLeast?: number;
  readonly override?: Override;
}

/** The one order of operations: misnamed files, lateness, the floor at 0, a kept higher score, an override. */
export function adjust(lines: Points, input: Adjusting): { total: Points; adjustments: readonly Adjustment[] } {
  const { assignment, misnamed, daysLate = 0, freeDays = 0, atLeast, override } = input;
  const adjustments: Adjustment[] = [];
  let total = lines;
  const add = (kind: Adjustment["kind"], points: Points, reason: string, marker?: string): void => {
    if (points.equals(ZERO) && kind !== "override") return;
    total = total.add(points);
    adjustments.push({
      kind,
      points: rounded(points),
      reason,
      ...(marker === undefined ? {} : { marker, author: marker }),
    });
  };

  if (misnamed.length > 0) {
    const penalty = exactly(assignment.handIn.misnamed.penalty);
    add("misnamed", penalty.neg(), `Handed in under another name: ${misnamed.join(", ")}.`);
  }
  if (assignment.late && daysLate > freeDays) {
    const penalty = latePenalty(assignment.late, daysLate - freeDays, assignment.total);
    const free = freeDays > 0 ? `, ${freeDays} of them free` : "";
    add("late", penalty.neg(), `Handed in ${daysLate} ${daysLate === 1 ? "day" : "days"} late${free}.`);
  }
  if (total.lt(ZERO)) add("floor", total.neg(), "A score is never below 0.");
  if (override) {
    add("override", exactly(override.score).sub(total), override.reason, override.author);
  } else if (atLeast !== undefined && rounded(total) < atLeast) {
    add("kept-higher", exactly(atLeast).sub(total), "The class was regraded, and your earlier, higher score stands.");
  }
  return { total, adjustments };
}

export function latePenalty({ perDay, cap }: LatePolicy, days: number, total: number): Points {
  const pointsOf = (penalty: Penalty): Points =>
    "points" in penalty ? exactly(penalty.points) : exactly(penalty.percent).mul(exactly(total)).div(100);
  const uncapped = pointsOf(perDay).mul(days);
  return cap && uncapped.gt(pointsOf(cap)) ? pointsOf(cap) : uncapped;
}
