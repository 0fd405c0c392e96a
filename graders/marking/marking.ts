import type { Mark } from "../gradebook/marks.ts";
import { UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import { OpenRun } from "../rescoring/open-run.ts";
import { catchUp, type Outcome, rescored } from "../rescoring/outcome.ts";
import { recordOf } from "../store/directory.ts";
import type { CommentRecord, MarksLog } from "../store/mark-records.ts";
import { commentsInForce, marksInForce, marksLogOf } from "../store/marks-log.ts";
import { fingerprintOf, type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { keptSubmission } from "../store/submissions.ts";
import { changeOutput, inTurn } from "../store/writer.ts";
import type { Listing } from "../submissions/listing.ts";
import { withArchivesOpened } from "../submissions/same-work.ts";
import { type Changes, changesForMark, changesForRemoval, type OneMark, saveChanges } from "./changes.ts";
import { changesForComment, changesForCommentRemoval, type GivenComment } from "./comments.ts";

export interface MarkedStudent {
  readonly record: StudentRecord;
  readonly result: Result;
  /** The fingerprint of their present submission. A mark or comment with another was given to earlier work. */
  readonly submission: string;
  readonly marks: readonly Mark[];
  readonly comments: readonly CommentRecord[];
  /** Every version of both, each with its id, author and time. */
  readonly log: MarksLog;
}

/** Whom a change is about. */
export interface Subject {
  /** Any of their ids. */
  readonly student: string;
  /** The fingerprint of the work that the marker saw. The change is refused if a regrade has replaced it since. */
  readonly submission?: string;
}

/**
 * Marking for a process that stays up, such as a server. Other markers and `goldstar grade` may write to the folder
 * meanwhile. A change resolves once it is flushed and that student's result and pages show it, and it costs the same
 * in a class of any size. Bad input is a `UsageError`, and changes nothing.
 */
export class Marking {
  private constructor(readonly store: Store) {}

  static open(folder: string): Promise<Marking> {
    return changeOutput(folder, {}, async (store) => new Marking(store));
  }

  student(id: string): MarkedStudent {
    const record = recordOf(this.store, id);
    const log = marksLogOf(this.store, record.student);
    const submission = fingerprintOf(submissionOf(record));
    const result = this.store.result(record.student);
    return { record, result, submission, marks: marksInForce(log, submission), comments: commentsInForce(log), log };
  }

  /** The student's files as they were handed in, with archives opened. A held student has them too. */
  async files(id: string): Promise<Listing> {
    const { stored } = submissionOf(recordOf(this.store, id));
    return stored === undefined ? [] : withArchivesOpened(keptSubmission(this.store, stored).files);
  }

  /** `mark` is points, or one of the line's levels. */
  setMark(subject: Subject, mark: string, given: OneMark & { readonly marker: string }): Promise<MarkedStudent> {
    return this.change(subject, (run, { student }) => changesForMark(run, student, mark, given));
  }

  unsetMark(subject: Subject, which: { readonly item: string; readonly marker: string }): Promise<MarkedStudent> {
    return this.change(subject, (run, { student }) => changesForRemoval(run, student, which));
  }

  saveComment(subject: Subject, comment: GivenComment): Promise<MarkedStudent> {
    return this.change(subject, (_, record) => changesForComment(this.store, record, comment));
  }

  removeComment(subject: Subject, id: string, author: string): Promise<MarkedStudent> {
    return this.change(subject, (_, record) => changesForCommentRemoval(this.store, record, id, author));
  }

  /**
   * Writes grades.csv and index.html, and makes the changes since the last call one run of the history. Call it when
   * markers pause, and before leaving. Until then `export` refuses, and any other command that writes does it instead.
   */
  publish(): Promise<Outcome> {
    return inTurn(this.store, () => catchUp(OpenRun.following(this.store, "marks")));
  }

  /** Any other change. `changesIn` is called in the turn, so what it reads still holds when its changes are saved. */
  change(
    { student, submission }: Subject,
    changesIn: (run: OpenRun, record: StudentRecord) => Changes | Promise<Changes>,
  ): Promise<MarkedStudent> {
    const { store } = this;
    return inTurn(store, async () => {
      const record = recordOf(store, student);
      if (submission !== undefined && submission !== fingerprintOf(submissionOf(record))) {
        throw new UsageError(`The work of ${record.student} has been replaced. Look at the new work, and mark that.`);
      }
      const run = OpenRun.following(store, "marks");
      const changed = saveChanges(run, await changesIn(run, record));
      const records = [...new Set([record.student, ...changed])].map((each) => recordOf(store, each));
      await rescored(run, records);
      return this.student(record.student);
    });
  }
}
