// Stock comments: those that the spec lists, and those that markers make.

import { hashData } from "../files/hash.ts";
import { type StockComment, stockInSpec } from "../gradebook/deductions.ts";
import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import type { Additions, Comment, MarksLog } from "../store/mark-records.ts";
import { type MadeComment, madeCommentsOf, saveMadeComments } from "../store/marking-files.ts";
import { commentsInForce, secondLogOf } from "../store/marks-log.ts";
import type { Store } from "../store/store.ts";

/** One from the spec has no author. */
export interface KeyedComment extends StockComment, Partial<Pick<MadeComment, "author" | "retired">> {
  readonly key: string;
}

const LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXY";

/** Keys run from A to Y, then ZA to ZY, and so on. A retired comment keeps its key, so that no other one's moves. */
export function stockOf(store: Store, assignment: Assignment): KeyedComment[] {
  return [...stockInSpec(assignment), ...madeCommentsOf(store)].map((comment, index) => ({
    ...comment,
    key: "Z".repeat(index / LETTERS.length) + LETTERS[index % LETTERS.length],
  }));
}

export function checkStock({ text, deduction }: Omit<StockComment, "id">, { rubric }: Assignment): void {
  if (text.trim() === "") throw new UsageError("A stock comment needs a text.");
  if (deduction === undefined) return;
  const line = rubric.find(({ id }) => id === deduction.item);
  if (line === undefined) throw new UsageError(`The rubric has no line "${deduction.item}".`);
  if (!(deduction.points > 0 && deduction.points <= line.points)) {
    throw new UsageError(`A deduction from ${line.title} must be more than 0, and at most ${line.points}.`);
  }
}

/** Adds it, or puts it in the place of its earlier version. Call it in a turn. */
export function saveStock(store: Store, comment: MadeComment): void {
  const all = new Map(madeCommentsOf(store).map((each) => [each.id, each]));
  saveMadeComments(store, [...all.set(comment.id, comment).values()]);
}

/** What brings one student's copies of a stock comment into line with it. Undefined if they are, or there are none. */
export function updatedCopies(log: MarksLog, { id, text, deduction }: StockComment): Additions | undefined {
  const outdated = (from: MarksLog): Comment[] =>
    commentsInForce(from)
      .filter((copy) => copy.stock === id && hashData([copy.text, copy.deduction]) !== hashData([text, deduction]))
      .map((copy) => ({ ...copy, text, deduction }));
  const [comments, second] = [outdated(log), outdated(secondLogOf(log))];
  if (comments.length + second.length === 0) return undefined;
  return { comments, ...(second.length > 0 && { second: { comments: second } }) };
}
