import type { Reveal } from "../model/assignment.ts";
import type { Observed } from "../model/observation.ts";
import type { Environment, State } from "../model/result.ts";
import type { Student } from "../submissions/student.ts";

/** One command that changed an output folder. A command that is cut short and run again stays one run. */
export interface Run {
  readonly number: number;
  readonly command: "grade" | "marks" | "decide" | "restore";
  readonly started: string;
  /** The hash of the assignment that it graded with. */
  readonly assignment: string;
  /** Absent until every student and the class's own files are written. */
  readonly finished?: {
    readonly at: string;
    /** The hash of the marks, decisions and allowances that it applied. */
    readonly staff: string;
    readonly summary: string;
  };
}

export type GivenKind = "roster" | "times" | "extensions";

/** What was said once, and holds for later runs. */
export interface Settings {
  /** Where these two were last. Only to keep them from a replayed program: nothing is read there. */
  readonly course?: string;
  readonly submissions?: string;
  readonly reveal?: Reveal;
  readonly pattern?: string;
  /** Where each file was when it was given. */
  readonly given?: Readonly<Partial<Record<GivenKind, string>>>;
}

export interface Manifest {
  /** The assignment's id. */
  readonly assignment: string;
  readonly settings: Settings;
  /** Oldest first, and never empty. */
  readonly runs: readonly Run[];
}

/** What the download said about a submission. */
export interface Arrival {
  /** ISO 8601, with an offset only if the LMS gave one. */
  readonly time?: string;
  /** The LMS's own flag. */
  readonly late?: boolean;
}

export interface ObservedSubmission extends Arrival {
  readonly kind: "work";
  /** The hash of the stored work. */
  readonly work: string;
  /** Of the student's files alone, so that it outlives changes to the spec. Marks are tied to it. */
  readonly fingerprint: string;
  readonly misnamed: readonly string[];
  /** The required files that were not found, if any. */
  readonly missing?: readonly string[];
  readonly notes: readonly string[];
  readonly environment?: Environment;
  /** By check key: the hash of its observation, or why it has none. */
  readonly checks: Readonly<Record<string, string | Exclude<Observed, { kind: "observed" }>>>;
}

export type Submission =
  ObservedSubmission | (Arrival & { readonly kind: "held" | "absent" | "excused" | "error"; readonly reason: string });

/** What `--keep-higher` promised: a score, or an earlier rubric to score again as staff's marks come in. */
export type Kept = { readonly score: number } | { readonly assignment: string; readonly submission: number };

/** A student's standing from one run on, until their next entry. */
export interface Entry {
  readonly run: number;
  /** An index into the record's `submissions`. */
  readonly submission: number;
  readonly kept: readonly Kept[];
  readonly state: State;
  readonly score: number | null;
  readonly autoScore: number;
  /** What changed since the entry before. */
  readonly why: readonly string[];
}

/** A student's place in the class. */
export interface Person {
  readonly student: string;
  /** As the download and the roster had them: name, other ids, group. */
  readonly listed: Student;
  /** No longer among the submissions. */
  readonly gone?: boolean;
  /** What the roster's reconciliation had to say. */
  readonly placed: readonly string[];
}

export interface StudentRecord extends Person {
  /** What staff should know. Students never see these. */
  readonly flags: readonly string[];
  readonly submissions: readonly Submission[];
  /** Oldest first, and never empty. */
  readonly history: readonly Entry[];
}

export function lastOf<T>(list: readonly T[]): T {
  return itemOf(list, list.length - 1);
}

export function submissionOf(record: StudentRecord, entry: Pick<Entry, "submission"> = lastOf(record.history)) {
  return itemOf(record.submissions, entry.submission);
}

function itemOf<T>(list: readonly T[], index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`A stored record has no item ${index}: the output folder is damaged.`);
  return item;
}
