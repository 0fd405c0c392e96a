// `goldstar marks comment`. Each change may be repeated after a crash, and is then made once.

import { hashData } from "../files/hash.ts";
import { followingSpec } from "../gradebook/deductions.ts";
import { shortId } from "../model/answer.ts";
import { UsageError } from "../model/errors.ts";
import { placeOf } from "../reports/wording.ts";
import { recordOf } from "../store/directory.ts";
import { commentsInForce, marksLogOf } from "../store/marks-log.ts";
import { fingerprintOf, submissionOf } from "../store/record.ts";
import { Store } from "../store/store.ts";
import { changesForComment, changesForCommentRemoval, checkedPlace, type GivenComment } from "./comments.ts";
import { changeMarks, type Marked } from "./marks.ts";

const UNNAMED = "staff";

export interface NewComment extends Omit<GivenComment, "id" | "author"> {
  readonly marker?: string | undefined;
}

/** The id is made from the comment itself, so the same comment on the same work is one comment. */
export function addComment(folder: string, student: string, { marker, ...given }: NewComment): Promise<Marked> {
  return changeMarks(folder, async ({ store }) => {
    const record = recordOf(store, student);
    const place = await checkedPlace(store, record, given);
    const comment = { ...place, text: given.text, author: marker?.trim() || UNNAMED };
    return changesForComment(store, record, {
      ...comment,
      id: hashData([comment, fingerprintOf(submissionOf(record))]),
    });
  });
}

/** `typed` is the start of the comment's id. */
export function removeComment(folder: string, student: string, typed: string, marker?: string): Promise<Marked> {
  return changeMarks(folder, ({ store }) => {
    const record = recordOf(store, student);
    const ids = new Set(marksLogOf(store, record.student).comments.map(({ id }) => id));
    const [id, other] = [...ids].filter((each) => typed !== "" && each.startsWith(typed));
    if (id === undefined || other !== undefined) {
      throw new UsageError(
        `"${typed}" does not name one comment of ${record.student}. List them: goldstar marks comment ${folder} ${student}`,
      );
    }
    return changesForCommentRemoval(store, record, id, marker?.trim() || UNNAMED);
  });
}

/** The comments that stand, as lines to print. */
export function listComments(folder: string, student: string): string[] {
  const store = new Store(folder);
  const record = recordOf(store, student);
  const present = fingerprintOf(submissionOf(record));
  const comments = followingSpec(
    commentsInForce(marksLogOf(store, record.student)),
    store.assignment(record.assignment),
  );
  if (comments.length === 0) return [`${record.student} has no comments.`];
  return comments.flatMap((comment) => [
    `${shortId(comment.id)}  ${placeOf(comment)}, by ${comment.author}${comment.submission === present ? "" : ", on work that has since been replaced"}`,
    ...(comment.deduction ? [`    Its deduction: ${comment.deduction.points} from ${comment.deduction.item}`] : []),
    ...comment.text.split(/\r?\n/).map((line) => `    ${line}`),
  ]);
}
