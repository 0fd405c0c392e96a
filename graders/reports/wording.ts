import type { Location } from "../model/data.ts";
import type { CheckResult, Commit, LineResult, Result, State, Status } from "../model/result.ts";
import { counted } from "../model/wording.ts";

/** A check, with its rubric line and its key. */
export interface KeyedCheck {
  readonly key: string;
  readonly line: LineResult;
  readonly check: CheckResult;
}

/** A line's status: also `manual` while it awaits a mark, and `partial` where a mark is less than full. */
export type LineStatus = Status | "manual" | "partial";

export const SYMBOLS: Readonly<Record<LineStatus, string>> = {
  passed: "✓",
  failed: "✗",
  review: "?",
  skipped: "-",
  error: "!",
  manual: "-",
  partial: "~",
};

export const STATUS_NAMES: Readonly<Record<LineStatus, string>> = {
  passed: "passed",
  failed: "failed",
  review: "awaits staff",
  skipped: "not run",
  error: "grader error",
  manual: "marked by hand",
  partial: "partly earned",
};

const UNSCORED: Readonly<Record<Exclude<State, "graded" | "pending">, string>> = {
  held: "No score: this submission could not be graded as it is.",
  error: "No score: the grader had a fault.",
  absent: "No score: nothing was handed in.",
  excused: "No score: excused.",
};

/** The score in one sentence. It never passes off the public checks as the whole grade. */
export function headline(result: Result): string {
  const { state, maxScore } = result;
  if (state === "graded") return `Score: ${result.score} of ${counted(maxScore, "point")}.`;
  if (state !== "pending") return UNSCORED[state];
  const rest = toHundredths(maxScore - result.public.maxScore);
  const known = `${result.public.score} of ${counted(result.public.maxScore, "public point")}`;
  return rest > 0
    ? `${known}; ${rest} more ${rest === 1 ? "is" : "are"} hidden or marked by hand.`
    : `${known} so far.`;
}

/** What follows the headline of a result that is not final. */
export function caveats(result: Result): string[] {
  if (result.state === "graded") return [];
  if (result.state !== "pending") {
    const { reason = "" } = result;
    const said = UNSCORED[result.state].replace("No score: ", "");
    const rest = reason.toLowerCase().startsWith(said) ? reason.slice(said.length).trim() : reason;
    return rest === "" ? [] : [rest];
  }
  const checks = keyedChecksOf(result).map(({ check }) => check);
  const skipped = checks.filter((check) => check.status === "skipped" && !check.hidden).length;
  const review = checks.filter((check) => check.status === "review").length;
  const hiddenRan = checks.some((check) => check.hidden && check.score !== null);
  return [
    hiddenRan && `With the hidden checks, that is ${result.autoScore} of ${result.maxScore} so far.`,
    skipped > 0 && `${counted(skipped, "public check was", "public checks were")} not run.`,
    review > 0 && `${counted(review, "check awaits", "checks await")} a decision by staff.`,
    "This is not a final grade.",
  ].filter((sentence) => sentence !== false);
}

export function summary(result: Result): string {
  return [headline(result), ...caveats(result)].join(" ");
}

/** Whether the rubric's points mean anything, if only so far. */
export function hasPoints({ state }: Pick<Result, "state">): boolean {
  return state === "graded" || state === "pending";
}

export function keyedChecksOf(result: Result): KeyedCheck[] {
  return result.rubric.flatMap(keyedChecksIn);
}

export function keyedChecksIn(line: LineResult): KeyedCheck[] {
  return line.checks.map((check) => ({ key: `${line.id}/${check.id}`, line, check }));
}

export function lineStatusOf(line: LineResult): LineStatus {
  if (line.score !== null) {
    const earned = line.counts === "deduction" ? line.points + line.score : line.score;
    return earned >= line.points ? "passed" : line.manual && earned > 0 ? "partial" : "failed";
  }
  const worstFirst = ["error", "failed", "review", "skipped"] as const;
  return worstFirst.find((status) => line.checks.some((check) => check.status === status)) ?? "manual";
}

/** Such as `3/4`, `?/4`, `2/4 so far`, `+1/2 extra` or `-2`. */
export function pointsOf({ score, autoScore, points, counts, checks }: LineResult): string {
  const hasBegun = autoScore > 0 || checks.some(({ status }) => status === "failed");
  switch (counts) {
    case "regular":
      return score === null && hasBegun ? `${autoScore}/${points} so far` : `${score ?? "?"}/${points}`;
    case "extra-credit":
      return `+${score ?? "?"}/${points} extra`;
    case "deduction":
      return score === null ? `up to -${points}` : score === 0 ? "no deduction" : String(score);
  }
}

/** A check's title, for a list that does not show its rubric line. */
export function fullTitle({ line, check }: Record<"line" | "check", { readonly title: string }>): string {
  const namesLine = check.title === line.title || check.title.startsWith(`${line.title}: `);
  return namesLine ? check.title : `${line.title}: ${check.title}`;
}

export function signed(points: number): string {
  return points > 0 ? `+${points}` : String(points);
}

/** Takes the binary noise out of a sum of points that are already rounded. */
export function toHundredths(points: number): number {
  return Math.round(points * 100) / 100;
}

/** Where a comment or a failure is, such as "notes.txt, lines 9 to 12". */
export function placeOf({ file, cell, line, lastLine = line }: Partial<Location> & { lastLine?: number }): string {
  if (file === undefined) return "The whole submission";
  const within = cell === undefined ? file : `${file}, cell ${cell}`;
  if (line === undefined) return within;
  return `${within}, ${lastLine === line ? `line ${line}` : `lines ${line} to ${lastLine}`}`;
}

export function percent(share: number): string {
  // Only all is 100%, and only none is 0%.
  return `${share > 0 && share < 1 ? Math.min(99, Math.max(1, Math.round(share * 100))) : Math.round(share * 100)}%`;
}

/** Which commit was graded, and how its time is known. */
export function commitSentence({ repository, ref, id, time, evidence }: Commit): string {
  const when = {
    push: `The host recorded its push at ${time}.`,
    collection: `Its time, ${time}, is from Goldstar's own collections.`,
    "commit-date": `Its own date is ${time}, which is unverified.`,
  }[evidence];
  return `Commit ${id} was graded, from ${ref.replace(/^refs\/\w+\//, "")} in ${repository}. ${when}`;
}
