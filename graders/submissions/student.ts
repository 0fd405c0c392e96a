import type { Assignment } from "../model/assignment.ts";
import type { Commit } from "../model/result.ts";
import type { Intake } from "../model/work.ts";
import type { HandedIn } from "./intake.ts";

export type Lms = "canvas" | "moodle" | "blackboard" | "brightspace" | "gradescope";

/** Who handed in, and when. Plain JSON: store it with the result, since `export` and the late policy need it. */
export interface Student {
  /** Opaque text, unique in the class. It has no `/` or `\`, and is neither `.` nor `..`. */
  readonly id: string;
  readonly name?: string;
  /** The id that the roster has for them. */
  readonly rosterId?: string;
  /** Other ids of the same person: a login, an e-mail address, a student number. */
  readonly aliases?: readonly string[];
  /** Students with the same group share one submission. */
  readonly group?: string;
  /** ISO 8601. It ends in `Z` or an offset only where the LMS gives one; otherwise it is the LMS's wall clock. */
  readonly submitted?: string;
  /** The LMS's own flag, which does not say how late. */
  readonly late?: boolean;
  readonly lms?: Lms;
  /** For work from a git repository. */
  readonly commit?: Commit;
  /** What the submission is called in the class folder or the download. */
  readonly source?: string;
  /** How the name of a feedback file must begin for the LMS to return it to this student. */
  readonly returnPrefix?: string;
}

export type Submission =
  /** `takeIn` reads the files each time that it is called, and keeps nothing. */
  | { readonly kind: "files"; takeIn(assignment: Assignment, onListed?: (handedIn: HandedIn) => void): Promise<Intake> }
  /** `no-files` is a text entry or a link: something was handed in, so a person should look. */
  | { readonly kind: "held" | "no-files"; readonly reason: string }
  /** Only a roster or a collection gives these. */
  | { readonly kind: "absent" | "excused"; readonly reason: string };

export interface ClassEntry {
  readonly student: Student;
  readonly submission: Submission;
  /** What staff should know of how it was found. */
  readonly flags?: readonly string[];
}

/** What an extension changes for one student. */
export interface Deadline {
  /** Their own deadline: ISO 8601, with or without an offset. */
  readonly due?: string;
  /** Days added to the deadline. */
  readonly extraDays?: number;
  /** Late days that cost nothing. */
  readonly freeDays?: number;
  readonly excused?: boolean;
}

export interface Class {
  /** `folder` is one folder or archive for each student. */
  readonly format: Lms | "pattern" | "folder" | "git";
  /** In order of id. */
  readonly entries: readonly ClassEntry[];
  /** Files and folders that belong to no student. Tell staff. */
  readonly strays: readonly string[];
  /** What `collect` chose the commits by. `deadlines` is by roster id. */
  readonly collected?: {
    readonly assignment: string;
    readonly due?: string;
    readonly deadlines: ReadonlyMap<string, Deadline>;
  };
}
