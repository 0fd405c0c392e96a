import type { Assignment } from "../model/assignment.ts";
import type { LineMark } from "../scoring/line.ts";
import { exactly, rounded, sum } from "../scoring/points.ts";
import type { Item, Mark } from "./marks.ts";

/** A comment that markers give to many students. */
export interface StockComment {
  /** `<line>/<id>` for one that the spec lists. */
  readonly id: string;
  readonly text: string;
  readonly deduction?: Deduction;
}

/** Points that a comment takes from one rubric line. */
export interface Deduction {
  readonly item: string;
  readonly points: number;
}

/** A comment as it was given to one student. It holds a copy of the stock comment that it came from, if any. */
export interface GivenText extends Omit<StockComment, "id"> {
  readonly stock?: string;
}

export function stockInSpec({ rubric }: Pick<Assignment, "rubric">): StockComment[] {
  return rubric.flatMap((line) =>
    (line.comments ?? []).map(({ id, text, deduct }) => ({
      id: `${line.id}/${id}`,
      text,
      ...(deduct ? { deduction: { item: line.id, points: deduct } } : {}),
    })),
  );
}

/** A comment that the spec lists follows the spec, as a level does. If the spec drops it, it stays as it was given. */
export function followingSpec<T extends GivenText>(
  comments: readonly T[],
  assignment: Pick<Assignment, "rubric">,
): T[] {
  const listed = new Map(stockInSpec(assignment).map((each) => [each.id, each]));
  return comments.map((comment) => {
    const stock = listed.get(comment.stock ?? "");
    return stock ? { ...comment, text: stock.text, deduction: stock.deduction } : comment;
  });
}

/** The comments that cost points on one line. A stock comment costs once, at however many places it stands. */
export function deductingFrom(item: string, comments: readonly GivenText[]): GivenText[] {
  const costly = comments.filter(({ deduction }) => deduction?.item === item);
  return [...new Map(costly.map((comment) => [comment.stock ?? comment, comment])).values()];
}

export function deductedBy(comments: readonly GivenText[]): number {
  return rounded(sum(comments.map(({ deduction }) => exactly(deduction?.points ?? 0))));
}

/** A mark from a sheet, the command line or a regrade request is the line's score as it stands. */
export function isExact(mark: Mark | undefined): boolean {
  return mark?.points !== undefined && !mark.lessDeductions;
}

/** The lines' marks with the comments' deductions, and a warning for each line that the rubric no longer has. */
export function withDeductions(
  items: ReadonlyMap<string, Item>,
  lines: Readonly<Record<string, LineMark>>,
  marks: readonly Mark[],
  comments: readonly GivenText[],
): { lines: Readonly<Record<string, LineMark>>; unused: string[] } {
  const all = new Map(Object.entries(lines));
  const unused: string[] = [];
  for (const item of new Set(comments.flatMap(({ deduction }) => deduction?.item ?? []))) {
    if (items.get(item)?.kind !== "line") {
      unused.push(`A comment's deduction from ${item} is kept but not used: the rubric no longer has it.`);
    } else if (!isExact(marks.find((mark) => mark.item === item))) {
      const costly = deductingFrom(item, comments);
      const reasons = costly.map(({ text, deduction }) => `−${deduction?.points}: ${text}`);
      const comment = [all.get(item)?.comment, ...reasons].filter(Boolean).join("\n");
      all.set(item, { ...all.get(item), comment, deducted: deductedBy(costly) });
    }
  }
  return { lines: Object.fromEntries(all), unused };
}
