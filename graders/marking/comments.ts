import { randomUUID } from "node:crypto";
import { UsageError } from "../model/errors.ts";
import { didYouMean } from "../spec/spelling.ts";
import type { Comment } from "../store/mark-records.ts";
import { commentsInForce, marksLogOf } from "../store/marks-log.ts";
import { fingerprintOf, type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { keptSubmission } from "../store/submissions.ts";
import { withArchivesOpened } from "../submissions/same-work.ts";
import type { Changes } from "./changes.ts";
import { sharersOf } from "./mark-checker.ts";

/** With the `id` of a comment that stands, it is that comment's next version. */
export type GivenComment = Omit<Comment, "id" | "submission" | "removed"> & { readonly id?: string };

/** A group shares a comment, under one id. */
export async function changesForComment(
  store: Store,
  record: StudentRecord,
  { id = randomUUID(), author, text, file, line, lastLine }: GivenComment,
): Promise<Changes> {
  const { stored } = submissionOf(record);
  if (stored === undefined) throw new UsageError(`${record.student} has no work on record to comment on.`);
  if (text.trim() === "" || author.trim() === "") throw new UsageError("A comment needs a text and an author.");
  if (line !== undefined || lastLine !== undefined) {
    const [first = 0, last = first] = [line, lastLine];
    if (file === undefined || !Number.isInteger(first) || !Number.isInteger(last) || first < 1 || last < first) {
      throw new UsageError("A comment on lines needs a file, a first line from 1 up, and no last line before it.");
    }
  }
  if (file !== undefined) {
    const paths = (await withArchivesOpened(keptSubmission(store, stored).files)).map(({ path }) => path);
    if (!paths.includes(file))
      throw new UsageError(`${record.student} handed in no ${file}.${didYouMean(file, paths)}`);
  }
  return new Map(
    sharersOf(store, record).map((member) => {
      const submission = fingerprintOf(submissionOf(member));
      return [member.student, { comments: [{ id, author, text, file, line, lastLine, submission }] }];
    }),
  );
}

/** Taking away a comment that was taken away already is no error. */
export function changesForCommentRemoval(store: Store, record: StudentRecord, id: string, author: string): Changes {
  if (!marksLogOf(store, record.student).comments.some((comment) => comment.id === id)) {
    throw new UsageError(`${record.student} has no comment ${id}.`);
  }
  return new Map(
    sharersOf(store, record).flatMap(({ student }) => {
      const comment = commentsInForce(marksLogOf(store, student)).find((each) => each.id === id);
      return comment ? [[student, { comments: [{ ...comment, author, removed: true }] }] as const] : [];
    }),
  );
}
