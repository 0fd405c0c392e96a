import type { Mark } from "../gradebook/marks.ts";

/** What every record has. */
export interface Stamp {
  readonly id: string;
  /** ISO 8601. */
  readonly time: string;
  /** The run that it belongs to in the history. */
  readonly run: number;
}

/** Takes away every earlier mark for its item. */
export interface Removal extends Pick<Mark, "item" | "author"> {
  readonly removed: true;
}

/** A remark on a submission, or on some lines of one of its files. */
export interface Comment {
  /** The same in each version of one comment. */
  readonly id: string;
  readonly author: string;
  readonly text: string;
  /** A path in the submission as it was handed in. */
  readonly file?: string;
  /** Both count from 1, and `lastLine` is included. */
  readonly line?: number;
  readonly lastLine?: number;
  /** The fingerprint of the submission that it is about. */
  readonly submission: string;
  readonly removed?: true;
}

export type MarkRecord = Stamp & (Mark | Removal);
export type CommentRecord = Stamp & Comment;

/** All that people have typed about one student, oldest first. A change adds a record, and alters none. */
export interface MarksLog {
  readonly marks: readonly MarkRecord[];
  readonly comments: readonly CommentRecord[];
}

export interface Additions {
  readonly marks?: readonly (Mark | Removal)[];
  readonly comments?: readonly Comment[];
}
