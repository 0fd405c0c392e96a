import type { CsvValue } from "../gradebook/csv.ts";
import type { Allowance } from "../gradebook/late.ts";
import type { Reveal } from "../model/assignment.ts";
import type { Counted, Observed } from "../model/observation.ts";
import type { Commit, Environment, State } from "../model/result.ts";
import type { StudentSummary } from "../reports/class/summary.ts";
import type { Student } from "../submissions/student.ts";

/**
 * One command that changed an output folder. A command that is cut short and run again stays one run, and a mark that
 * is given while a run is unfinished joins it.
 */
export interface Run {
  readonly number: number;
  readonly command: "grade" | "marks" | "decide" | "restore";
  readonly started: string;
  /** The hashes of the assignment and the snapshot that it graded with. */
  readonly assignment: string;
  readonly snapshot: string;
  /** Absent until every student and the class's own files are written. */
  readonly finished?: { readonly at: string; readonly summary: string };
}

/** What staff have said about the class as a whole, beyond the spec. */
export interface Snapshot {
  readonly allowances: readonly Allowance[];
  /** The text of decisions.yaml. */
  readonly decisions: string;
  /** What in the sheets of times and extensions had no effect, if anything. */
  readonly warnings?: readonly string[];
}

export const GIVEN_KINDS = ["roster", "times", "extensions"] as const;

export type GivenKind = (typeof GIVEN_KINDS)[number];

/** What was said once, and holds for later runs. */
export interface Settings {
  /** Where these two were last. Only to keep them from a replayed program: nothing is read there. */
  readonly course?: string;
  readonly submissions?: string;
  readonly reveal?: Reveal;
  readonly pattern?: string;
  /** What the relative time limits were worked out from, so that the whole class is graded under the same ones. */
  readonly referenceTimes?: Readonly<Record<string, number>>;
  /** Where each file was when it was given, and the hash that names our copy. */
  readonly given?: Readonly<Partial<Record<GivenKind, { readonly path: string; readonly hash: string }>>>;
}

export interface Manifest {
  /** The assignment's id. */
  readonly assignment: string;
  readonly settings: Settings;
  /** Oldest first, and never empty. */
  readonly runs: readonly Run[];
}

/** Where a submission came from. */
export interface Origin {
  /** What it was called in the class folder or the download. */
  readonly file?: string;
  /** ISO 8601, with an offset only if the LMS gave one. */
  readonly time?: string;
  /** The LMS's own flag. */
  readonly late?: boolean;
  /** For work from a git repository. */
  readonly commit?: Commit;
}

/** A submission whose files are in the output folder. */
export interface KeptFiles {
  /** The hash that they are stored by. */
  readonly stored: string;
  /** Marks are tied to this. The same work keeps it when it is handed in again, however it is packed. */
  readonly fingerprint: string;
}

/** A check that was observed, with each observation named by its id among those of the submission. */
export interface ObservedCheck extends Omit<Counted, "hash" | "observation" | "others"> {
  readonly id: string;
  readonly others?: readonly string[];
}

export interface GradedSubmission extends KeptFiles {
  readonly kind: "work";
  readonly origin: Origin;
  readonly misnamed: readonly string[];
  /** The required files that were not found, if any. */
  readonly missing?: readonly string[];
  readonly notes: readonly string[];
  readonly environment?: Environment;
  /** By check key. */
  readonly checks: Readonly<Record<string, ObservedCheck | Exclude<Observed, Counted>>>;
}

export interface UngradedSubmission extends Partial<KeptFiles> {
  readonly kind: "held" | "absent" | "excused" | "error";
  readonly origin: Origin;
  readonly reason: string;
}

export type StoredSubmission = GradedSubmission | UngradedSubmission;

/** What `--keep-higher` promised: a score, or an earlier rubric to score again as staff's marks come in. */
export type KeptScore = { readonly score: number } | { readonly assignment: string; readonly submission: number };

/** A student's grade from one run on, until their next revision. */
export interface Revision {
  readonly run: number;
  /** An index into the record's `submissions`. */
  readonly submission: number;
  readonly kept: readonly KeptScore[];
  readonly state: State;
  readonly score: number | null;
  readonly autoScore: number;
  /** What changed since the revision before. */
  readonly why: readonly string[];
}

/** Who a student is. */
export interface Identity {
  /** The id that they were first recorded under. It never changes. */
  readonly student: string;
  /** As the download and the roster had them: name, other ids, group. */
  readonly listed: Student;
  /** No longer among the submissions. */
  readonly gone?: boolean;
  /** What the roster's reconciliation had to say. */
  readonly placed: readonly string[];
}

export interface StudentRecord extends Identity {
  /** The hash of the assignment that they were last graded with. Halfway through a regrade, students differ in it. */
  readonly assignment: string;
  /** What staff should know. Students never see these. */
  readonly flags: readonly string[];
  readonly submissions: readonly StoredSubmission[];
  /** Oldest first, and never empty. */
  readonly history: readonly Revision[];
}

/** What the class's own files need of one student. */
export interface ClassRow {
  readonly listed: Student;
  readonly stem: string;
  readonly summary: StudentSummary;
  /** Their row of grades.csv. */
  readonly cells: readonly CsvValue[];
  readonly flags: readonly string[];
  readonly keptHigher?: true;
}

/** The fingerprint of a student who has no files on record. */
export const NO_FILES = "none";

export function fingerprintOf({ fingerprint }: StoredSubmission): string {
  return fingerprint ?? NO_FILES;
}

export function lastOf<T>(list: readonly T[]): T {
  return itemOf(list, list.length - 1);
}

export function submissionOf(
  record: StudentRecord,
  { submission }: Pick<Revision, "submission"> = lastOf(record.history),
): StoredSubmission {
  return itemOf(record.submissions, submission);
}

function itemOf<T>(list: readonly T[], index: number): T {
  const item = list[index];
  if (item === undefined) throw new RangeError(`A stored record has no item ${index}: the output folder is damaged.`);
  return item;
}
