import type { Assignment, RubricLine } from "../model/assignment.ts";
import type { Verdict } from "../model/result.ts";
import type { Override } from "../scoring/adjust.ts";
import { type LineMark, shareOf } from "../scoring/line.ts";
import { exactly, rounded, sum } from "../scoring/points.ts";

/** The item of a mark that sets the final score. No rubric line can have this id. */
export const FINAL_SCORE = "(score)";

/** What one person said about one item of one student's work. */
export interface Mark {
  readonly student: string;
  /** A rubric line's id, a check's key, or `FINAL_SCORE`. */
  readonly item: string;
  /** Absent from a bare comment. For a deduction line, the points taken away. */
  readonly points?: number;
  /** What the item was worth when it was marked. */
  readonly outOf: number;
  /** The level that was picked. It follows the spec if the level's points change. */
  readonly level?: string;
  readonly comment?: string;
  readonly author?: string;
  /** Why it was given or changed. The student reads only an override's. */
  readonly reason?: string;
  /** It takes the place of an automatic score. */
  readonly overrides?: true;
  /** The deductions of the student's comments come off it. Any other mark is the line's score as it stands. */
  readonly lessDeductions?: true;
  /** The fingerprint of the submission that was marked. */
  readonly submission: string;
}

/** Something that a person can mark. */
export interface Item {
  readonly id: string;
  readonly kind: "line" | "check" | "score";
  readonly title: string;
  readonly outOf: number;
  /** The highest mark there can be: for the score, with all extra credit. */
  readonly most?: number;
  readonly line?: RubricLine;
}

/** One student's marks, as scoring takes them. */
export interface AppliedMarks {
  readonly lines: Readonly<Record<string, LineMark>>;
  /** By check key. */
  readonly checks: ReadonlyMap<string, Mark>;
  readonly override?: Override;
  /** Marks that are kept, but that someone must confirm before the score is final. By item. */
  readonly doubts: ReadonlyMap<string, string>;
  /** Marks for items that the rubric no longer has. */
  readonly unused: readonly string[];
}

export function itemsOf({ rubric, total }: Assignment): ReadonlyMap<string, Item> {
  const items = rubric.flatMap((line): Item[] => [
    { id: line.id, kind: "line", title: line.title, outOf: line.points, line },
    ...line.checks.map(
      ({ key, title, weight }): Item => ({
        id: key,
        kind: "check",
        title,
        outOf: rounded(shareOf(line, weight)),
        line,
      }),
    ),
  ]);
  const extra = rubric.filter(({ counts }) => counts === "extra-credit").map(({ points }) => exactly(points));
  const most = rounded(sum([exactly(total), ...extra]));
  items.push({ id: FINAL_SCORE, kind: "score", title: "Final score", outOf: total, most });
  return new Map(items.map((item) => [item.id, item]));
}

export function applyMarks(items: ReadonlyMap<string, Item>, marks: readonly Mark[], submission: string): AppliedMarks {
  const lines: Record<string, LineMark> = {};
  const checks = new Map<string, Mark>();
  const doubts = new Map<string, string>();
  const unused: string[] = [];
  let override: Override | undefined;
  for (const mark of marks) {
    const item = items.get(mark.item);
    if (item === undefined) {
      unused.push(`The mark for ${mark.item} is kept but not used: the rubric no longer has it.`);
      continue;
    }
    const doubt = doubtAbout(mark, item, submission);
    if (doubt !== undefined && mark.points === undefined) {
      unused.push(`The comment on ${item.id} is kept but not shown: the submission has since been replaced.`);
      continue;
    }
    if (doubt !== undefined) doubts.set(item.id, doubt);
    if (item.kind === "check") checks.set(item.id, mark);
    else if (item.kind === "line") lines[item.id] = lineMark(mark, item);
    else if (doubt === undefined && mark.points !== undefined) {
      override = { score: mark.points, author: mark.author ?? "", reason: mark.reason ?? "" };
    }
  }
  return { lines, checks, override, doubts, unused };
}

/** Why a mark may no longer mean what its marker meant. */
export function doubtAbout(mark: Mark, item: Item, submission: string): string | undefined {
  const what = item.kind === "score" ? "The override of the score" : `The mark for ${item.id}`;
  if (mark.submission !== submission) return `${what} was given to a submission that has since been replaced.`;
  const rescaled = item.kind !== "check" && mark.outOf !== item.outOf && levelOf(mark, item) === undefined;
  if (!rescaled || mark.points === undefined) return undefined;
  return `${what} was given out of ${mark.outOf}, and is now out of ${item.outOf}.`;
}

/** A person's word in place of a check's own. */
export function awarded(verdict: Verdict, earned: number, outOf: number): Verdict {
  const { tried, transcript, answer } = verdict;
  if (earned >= outOf) return { status: "passed", tried, transcript, answer };
  return { ...verdict, status: "failed", cause: verdict.cause ?? "wrong-output", credit: { earned, outOf } };
}

function lineMark(mark: Mark, item: Item): LineMark {
  const level = levelOf(mark, item);
  const signed = mark.overrides && `Set by ${mark.author}: ${mark.reason}`;
  const comment = [level?.comment, mark.comment, signed].filter(Boolean).join("\n");
  const points = level?.points ?? mark.points;
  return { points: points === undefined ? undefined : Math.min(points, item.outOf), comment };
}

export function levelOf({ level }: Mark, { line }: Item) {
  return line?.levels.find(({ id }) => id === level);
}
