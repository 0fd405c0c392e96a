import type { GivenText } from "../gradebook/deductions.ts";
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
export interface Comment extends GivenText {
  /** The same in each version of one comment. */
  readonly id: string;
  readonly author: string;
  /** A path in the submission as it was handed in. */
  readonly file?: string;
  /** In a notebook. The lines then count within the cell, and with none it is about the whole cell. */
  readonly cell?: number;
  /** Both count from 1, and `lastLine` is included. */
  readonly line?: number;
  readonly lastLine?: number;
  /** The start of those lines, by which it is offered again for like code. */
  readonly code?: string;
  /** The fingerprint of the submission that it is about. */
  readonly submission: string;
  readonly removed?: true;
}

/** Which version to grade, of a submission that holds several. A later choice takes the place of an earlier one. */
export interface VersionChoice {
  readonly author: string;
  /** Files, and folders with a final `/`. */
  readonly leftOut: readonly string[];
  readonly submission: string;
}

export type MarkRecord = Stamp & (Mark | Removal);
export type CommentRecord = Stamp & Comment;

/** All that people have typed about one student, oldest first. A change adds a record, and alters none. */
export interface MarksLog {
  readonly marks: readonly MarkRecord[];
  readonly comments: readonly CommentRecord[];
  /** What a second, blind marker gave. It reaches no score and no page. */
  readonly second?: MarksLog;
  readonly choices?: readonly (Stamp & VersionChoice)[];
}

export interface Additions {
  readonly marks?: readonly (Mark | Removal)[];
  readonly comments?: readonly Comment[];
  readonly second?: Additions;
  readonly choices?: readonly VersionChoice[];
}
