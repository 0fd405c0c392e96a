import type { RubricLine } from "../model/assignment.ts";
import type { CheckResult, LineResult, Verdict, Verdicts } from "../model/result.ts";
import { withQuotedCode } from "../model/wording.ts";
import type { Hints } from "./hints.ts";
import { exactly, type Points, rounded, sum, ZERO } from "./points.ts";

/** What a person gave a rubric line. For a deduction, `points` is what they took away. */
export interface LineMark {
  readonly points?: number;
  readonly comment?: string;
  /** What markers' comments take from the line, once it has a score. */
  readonly deducted?: number;
}

export interface LineStaff {
  /** By line id. Points on a line that has checks replace what the checks gave. */
  readonly marks?: Readonly<Record<string, LineMark>>;
  /** By check key. */
  readonly comments?: Readonly<Record<string, string>>;
}

/** A line's result, with the points that went into it still exact. */
export interface ScoredLine {
  readonly result: LineResult;
  readonly score: Points | undefined;
  readonly autoScore: Points;
  readonly publicScore: Points;
  readonly publicMax: Points;
  /** What the grader got wrong here, unless a person has settled the line. */
  readonly fault?: string;
}

interface JudgedCheck {
  readonly head: Pick<CheckResult, "id" | "title" | "hidden" | "hint" | "comment">;
  readonly verdict: Verdict;
  readonly share: Points;
}

const WHOLE = exactly(1);
const WITHHELD: Verdict = { status: "skipped", reason: "This hidden check runs when your work is graded." };
const totalWeights = new WeakMap<RubricLine, Points>();

export function scoreLine(
  line: RubricLine,
  verdicts: Verdicts,
  staff: LineStaff,
  hints: Hints = new Map(),
): ScoredLine {
  const checks = judgedChecksOf(line, verdicts, staff, hints);
  const scores = scoresOf(line, checks);
  // Worked out from the public checks alone, so that it is the same in a bundle and gives nothing hidden away.
  const open = checks.filter((check) => !check.head.hidden);
  const autoScore = settledSum(scores);
  const mark = staff.marks && Object.hasOwn(staff.marks, line.id) ? staff.marks[line.id] : undefined;
  const fault = mark?.points === undefined ? faultOf(line, checks) : undefined;
  const settled = !line.manual && fault === undefined && !scores.includes(undefined);
  const given = mark?.points === undefined ? (settled ? autoScore : undefined) : signed(line, exactly(mark.points));
  const score = given && less(line, given, mark?.deducted);
  return {
    score,
    autoScore,
    publicScore: settledSum(scoresOf(line, open)),
    publicMax: line.counts === "regular" ? sum(open.map((check) => check.share)) : ZERO,
    fault,
    result: {
      id: line.id,
      title: withQuotedCode(line.title),
      score: score === undefined ? null : rounded(score),
      autoScore: rounded(autoScore),
      maxScore: line.counts === "regular" ? rounded(exactly(line.points)) : 0,
      points: line.points,
      counts: line.counts,
      manual: line.manual,
      ...(mark?.comment ? { comment: mark.comment } : {}),
      checks: checks.map(({ head, verdict, share }, index): CheckResult => {
        const earned = scores[index];
        return {
          ...head,
          ...verdict,
          score: earned === undefined ? null : rounded(earned),
          maxScore: line.counts === "deduction" ? 0 : rounded(share),
        };
      }),
    },
  };
}

/** What a person's mark comes to. */
export function markedScore(line: RubricLine, points: number, deducted: number): number {
  return rounded(less(line, signed(line, exactly(points)), deducted));
}

/** Deductions never take a line below the least that it can score. */
function less(line: RubricLine, score: Points, deducted = 0): Points {
  const least = line.counts === "deduction" ? exactly(line.points).neg() : ZERO;
  const left = score.sub(exactly(deducted));
  return left.lt(least) ? least : left;
}

/** The exact part of its line's points that a check of this weight stands for. */
export function shareOf(line: RubricLine, weight: number): Points {
  const weights =
    totalWeights.get(line) ?? sum([...line.checks, ...line.withheld].map((check) => exactly(check.weight)));
  totalWeights.set(line, weights);
  return weights.equals(ZERO) ? ZERO : exactly(line.points).mul(exactly(weight)).div(weights);
}

function judgedChecksOf(line: RubricLine, verdicts: Verdicts, staff: LineStaff, hints: Hints): readonly JudgedCheck[] {
  const present = line.checks.map((check): JudgedCheck => {
    const { id, key, title, hidden, weight } = check;
    const verdict = trusted(verdicts[key]);
    const hint = hints.get(key);
    const comment = staff.comments?.[key];
    return {
      head: {
        id,
        title: withQuotedCode(title),
        hidden,
        ...(hint === undefined ? {} : { hint }),
        ...(comment ? { comment } : {}),
      },
      verdict,
      share: shareOf(line, weight),
    };
  });
  const withheld = line.withheld.map(
    ({ id, weight }): JudgedCheck => ({
      head: { id, title: "Hidden check", hidden: true },
      verdict: WITHHELD,
      share: shareOf(line, weight),
    }),
  );
  return [...present, ...withheld];
}

/** A verdict that is missing, or whose credit makes no sense, is the grader's fault and never a score. */
function trusted(verdict: Verdict | undefined): Verdict {
  if (verdict === undefined) return { status: "error", reason: "The check was never judged." };
  if (verdict.credit === undefined) return verdict;
  const { earned, outOf } = verdict.credit;
  if (Number.isFinite(outOf) && outOf > 0 && earned >= 0 && earned <= outOf) return verdict;
  return { status: "error", reason: `The check gave a credit of ${earned} out of ${outOf}, which is impossible.` };
}

function scoresOf(line: RubricLine, checks: readonly JudgedCheck[]): readonly (Points | undefined)[] {
  const parts = checks.map((check) => earnedPart(check.verdict));
  const lost = parts.some((part) => part?.lt(WHOLE));
  const together = lost ? ZERO : parts.includes(undefined) ? undefined : WHOLE;
  return checks.map(({ share }, index) => {
    const part = line.allOrNothing ? together : parts[index];
    return part && share.mul(line.counts === "deduction" ? part.sub(WHOLE) : part);
  });
}

function earnedPart({ status, credit }: Verdict): Points | undefined {
  switch (status) {
    case "passed":
      return WHOLE;
    case "failed":
      return credit === undefined ? ZERO : exactly(credit.earned).div(exactly(credit.outOf));
    case "review":
    case "skipped":
    case "error":
      return undefined;
  }
}

function faultOf(line: RubricLine, checks: readonly JudgedCheck[]): string | undefined {
  const broken = checks.find((check) => check.verdict.status === "error");
  if (broken) return `The grader failed on ${line.id}/${broken.head.id}: ${broken.verdict.reason ?? "no reason given"}`;
  const unearnable = !line.manual && line.points > 0 && checks.every((check) => check.share.equals(ZERO));
  return unearnable ? `The rubric line ${line.id} has no check that carries its points.` : undefined;
}

function settledSum(scores: readonly (Points | undefined)[]): Points {
  return sum(scores.map((score) => score ?? ZERO));
}

function signed(line: RubricLine, points: Points): Points {
  return line.counts === "deduction" ? points.neg() : points;
}
