import type { Assignment } from "../model/assignment.ts";
import type { Environment, Result, State, Verdicts } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { adjust, type Override } from "./adjust.ts";
import { hintsFor } from "./hints.ts";
import { type LineStaff, type ScoredLine, scoreLine } from "./line.ts";
import { exactly, notBelowZero, rounded, sum, ZERO } from "./points.ts";
import { withheldNotes } from "./withheld.ts";

export interface Scoring extends LineStaff {
  readonly assignment: Assignment;
  readonly student: string;
  readonly name?: string;
  readonly verdicts: Verdicts;
  readonly work?: Pick<Work, "misnamed" | "notes">;
  readonly environment?: Environment;
  readonly commit?: Result["commit"];
  readonly secondOpinions?: Result["secondOpinions"];
  /** Added to the work's own. The student reads them. */
  readonly notes?: readonly string[];
  readonly daysLate?: number;
  /** Late days that cost nothing. */
  readonly freeDays?: number;
  /** Something beyond the rubric that staff must settle before the score is final. */
  readonly awaits?: string;
  /** An earlier final score, below which a regrade does not go. */
  readonly atLeast?: number;
  readonly override?: Override;
}

export type Unscored = Pick<Scoring, "name" | "notes" | "override">;

interface StateAndReason {
  readonly state: State;
  readonly reason?: string;
}

/** Verdicts, staff marks and lateness in; a result out. It is pure, and the only place where points are added up. */
export function scoreResult(scoring: Scoring): Result {
  const { assignment, verdicts } = scoring;
  const hints = hintsFor(assignment, verdicts);
  const lines = assignment.rubric.map((line) => scoreLine(line, verdicts, scoring, hints));
  return resultOf(scoring, lines, stateOf(lines, scoring.awaits));
}

/** For a student with nothing to judge. Only an override gives them a score. */
export function unscoredResult(
  assignment: Assignment,
  student: string,
  state: Exclude<State, "graded">,
  reason: string,
  more: Unscored = {},
): Result {
  const lines = assignment.rubric.map((line): ScoredLine => {
    const blank = scoreLine(line, {}, {});
    return { ...blank, score: undefined, result: { ...blank.result, score: null, checks: [] } };
  });
  return resultOf({ ...more, assignment, student, verdicts: {} }, lines, { state, reason });
}

function resultOf(scoring: Scoring, lines: readonly ScoredLine[], unlessOverridden: StateAndReason): Result {
  const { assignment, student, name, work, environment, daysLate, freeDays, override } = scoring;
  const { state, reason }: StateAndReason = override ? { state: "graded" } : unlessOverridden;
  const final = state === "graded";
  const misnamed = work?.misnamed ?? [];
  const earned = sum(lines.map((line) => line.score ?? (final ? ZERO : line.autoScore)));
  const atLeast = final ? scoring.atLeast : undefined;
  const { total, adjustments } = adjust(earned, { assignment, misnamed, daysLate, freeDays, atLeast, override });
  return {
    version: 1,
    assignment: assignment.id,
    title: assignment.title,
    student,
    ...(name === undefined ? {} : { name }),
    state,
    ...(reason === undefined ? {} : { reason }),
    score: final ? rounded(total) : null,
    autoScore: rounded(adjust(sum(lines.map((line) => line.autoScore)), { assignment, misnamed }).total),
    maxScore: rounded(exactly(assignment.total)),
    public: {
      score: rounded(notBelowZero(sum(lines.map((line) => line.publicScore)))),
      maxScore: rounded(sum(lines.map((line) => line.publicMax))),
    },
    ...(daysLate === undefined ? {} : { daysLate }),
    ...(scoring.commit && { commit: scoring.commit }),
    // The floor belongs to a final score: points that are still to come may lift the total above it.
    adjustments: adjustments.filter((adjustment) => final || adjustment.kind !== "floor"),
    notes: [...(work?.notes ?? []), ...(scoring.notes ?? []), ...withheldNotes(assignment, scoring.verdicts)],
    rubric: lines.map((line) => line.result),
    ...(environment === undefined ? {} : { environment }),
    ...(scoring.secondOpinions && { secondOpinions: scoring.secondOpinions }),
  };
}

function stateOf(lines: readonly ScoredLine[], awaits: string | undefined): StateAndReason {
  if (lines.length === 0) return { state: "error", reason: "The rubric has no lines." };
  const fault = lines.find((line) => line.fault !== undefined)?.fault;
  if (fault !== undefined) return { state: "error", reason: fault };

  const open = lines.filter((line) => line.score === undefined).map((line) => line.result);
  const keysWith = (status: string): string[] =>
    open.flatMap((line) => line.checks.filter((c) => c.status === status).map((c) => `${line.id}/${c.id}`));
  const forStaff = [...open.filter((line) => line.manual).map((line) => line.id), ...keysWith("review")];
  const skipped = keysWith("skipped").length;
  const reasons = [
    forStaff.length > 0 && `Staff have yet to mark ${forStaff.join(", ")}.`,
    skipped > 0 && `${skipped} ${skipped === 1 ? "check was" : "checks were"} not run.`,
    awaits,
  ].filter(Boolean);
  return reasons.length === 0 ? { state: "graded" } : { state: "pending", reason: reasons.join(" ") };
}
