import type { Assignment } from "../model/assignment.ts";
import type { State } from "../model/result.ts";
import { latePenalty } from "../scoring/adjust.ts";
import { exactly, notBelowZero, rounded, sum } from "../scoring/points.ts";
import type { Grade } from "./grades.ts";

export interface TermRules {
  /** One for each assignment. */
  readonly weights: readonly number[];
  readonly drop: number;
  /** Free late days that each student has for the whole term. */
  readonly lateDays: number;
  readonly zeroAbsent: boolean;
  /** The assignments' indexes, in order of deadline. */
  readonly byDeadline: readonly number[];
}

export interface Cell {
  /** `missing` is a student whom that assignment's folder does not have. */
  readonly state: State | "missing";
  readonly score: number | null;
  readonly lateDays: number;
  readonly dropped: boolean;
}

export interface Total {
  readonly cells: readonly Cell[];
  /** Null while any grade is missing or unfinished, or where every assignment is excused. */
  readonly percent: number | null;
}

interface Share {
  readonly index: number;
  readonly weight: number;
  /** From 0, to 1 for full marks. */
  readonly earned: number;
}

/** One student's term. Late days are spent first, and then the lowest scores are dropped. */
export function addUp(
  grades: readonly (Grade | undefined)[],
  assignments: readonly Assignment[],
  rules: TermRules,
): Total {
  const cells = grades.map((grade): Cell => {
    const score = grade?.state === "absent" && rules.zeroAbsent ? 0 : (grade?.score ?? null);
    return { state: grade?.state ?? "missing", score, lateDays: 0, dropped: false };
  });
  let left = rules.lateDays;
  for (const index of rules.byDeadline) {
    const [grade, cell] = [grades[index], cells[index] as Cell];
    const spent = grade && withLateDays(grade, assignments[index] as Assignment, left);
    cells[index] = { ...cell, ...spent };
    left -= spent?.lateDays ?? 0;
  }
  const shares = cells.flatMap(({ state, score }, index): Share[] => {
    const [weight = 0, total = 0] = [rules.weights[index], assignments[index]?.total];
    return state === "excused" || weight === 0
      ? []
      : [{ index, weight, earned: score === null ? Number.NaN : score / total }];
  });
  if (shares.length === 0 || shares.some(({ earned }) => Number.isNaN(earned))) return { cells, percent: null };
  const kept = bestOf(shares, Math.max(1, shares.length - rules.drop));
  const dropped = shares.filter((share) => !kept.includes(share)).map(({ index }) => index);
  return {
    cells: cells.map((cell, index) => ({ ...cell, dropped: dropped.includes(index) })),
    percent: rounded(exactly(Number((meanOf(kept) * 100).toFixed(8)))),
  };
}

/** The fewest days that give the best score within the budget. A score that staff set stands as it is. */
function withLateDays(
  grade: Grade,
  { late, total }: Assignment,
  budget: number,
): Pick<Cell, "score" | "lateDays"> | undefined {
  const { score, adjustments, daysLate = 0, freeDays } = grade;
  if (score === null || late === undefined || adjustments.some(({ kind }) => kind === "override")) return undefined;
  const afterLateness = adjustments.filter(({ kind }) => kind !== "misnamed");
  const onTime = exactly(score).sub(sum(afterLateness.map(({ points }) => exactly(points))));
  const charged = daysLate - freeDays;
  let best = { score, lateDays: 0 };
  for (let lateDays = 1; lateDays <= Math.min(budget, charged); lateDays++) {
    const better = rounded(notBelowZero(onTime.sub(latePenalty(late, charged - lateDays, total))));
    if (better > best.score) best = { score: better, lateDays };
  }
  return best;
}

/**
 * The shares to keep for the highest mean. With unequal weights those are not always the highest scores, so it keeps
 * those that pull furthest above the mean so far, until the mean stops rising.
 */
function bestOf(shares: readonly Share[], count: number): readonly Share[] {
  for (let kept = shares.toSorted((a, b) => b.earned - a.earned).slice(0, count); ; ) {
    const mean = meanOf(kept);
    const pull = ({ weight, earned }: Share): number => weight * (earned - mean);
    const next = shares.toSorted((a, b) => pull(b) - pull(a)).slice(0, count);
    if (meanOf(next) <= mean + 1e-12) return kept;
    kept = next;
  }
}

function meanOf(shares: readonly Share[]): number {
  const total = (of: (share: Share) => number): number => shares.reduce((all, share) => all + of(share), 0);
  return total(({ weight, earned }) => weight * earned) / total(({ weight }) => weight);
}
