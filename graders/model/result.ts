import type { Location, SandboxLevel, Text } from "./data.ts";
import type { Cause, SecondOpinion, Turn } from "./observation.ts";

export type Status = "passed" | "failed" | "review" | "skipped" | "error";

/** The reason of a check that `--only` left out. */
export const NOT_CHOSEN = "Not chosen with --only.";

export type State = "graded" | "pending" | "held" | "error" | "absent" | "excused";

/** The few rows and columns that show how two tables differ. */
export interface TableExcerpt {
  readonly columns: readonly Text[];
  readonly rows: readonly {
    readonly side: "expected" | "got" | "missing" | "extra";
    readonly cells: readonly Text[];
    /** The places of the cells that differ. */
    readonly wrong: readonly number[];
  }[];
  /** How many rows that differ, and how many columns, are left out. */
  readonly moreRows: number;
  readonly moreColumns: number;
}

/** What a linter said about one line. */
export interface Finding extends Location {
  readonly message: Text;
}

/** The judgement of one check. Every text in it may hold a student's output, and must be escaped where it is shown. */
export interface Verdict {
  readonly status: Status;
  readonly cause?: Cause;
  /** One plain sentence. Every verdict but a pass has one. */
  readonly reason?: string;
  /** The share that a failed check still earns. */
  readonly credit?: { readonly earned: number; readonly outOf: number };
  /** What was tried: a command line and its input, or a probe's code. */
  readonly tried?: string;
  /** The first line or value that differs, not yet made visible. `column` counts UTF-16 units into both. */
  readonly difference?: { readonly expected: Text; readonly actual: Text; readonly column?: number };
  /** The whole of both texts, up to a bound, for a diff. */
  readonly texts?: { readonly expected: Text; readonly actual: Text };
  readonly table?: TableExcerpt;
  readonly transcript?: readonly Turn[];
  /** The compiler's message, or a stack trace cut down to the student's own lines. */
  readonly detail?: string;
  /** A heading for a detail that is no error message, such as "The output". */
  readonly detailTitle?: string;
  /** What a failing program wrote to stderr, where nothing else in the verdict shows it. */
  readonly stderr?: Text;
  /** The check is not at fault itself: it fails because one that it requires failed. */
  readonly blocked?: true;
  readonly advice?: string;
  readonly location?: Location;
  /** The first findings of a linter, to show at their lines. `detail` lists them too. */
  readonly findings?: readonly Finding[];
  /** For staff: the spec's key for the limit that was passed, such as `limits.memory`. */
  readonly limitKey?: string;
  /** For a public check with hidden tests in it: all that a student reads of the failure. */
  readonly forStudent?: Pick<Verdict, "reason" | "detail">;
  /** The same for all students who went wrong on this check in the same way. */
  readonly group?: string;
  /** A hash of the whole of what was judged: equal only where the answers are. */
  readonly answer?: string;
}

/** By check key, `<line>/<check>`. */
export type Verdicts = Readonly<Record<string, Verdict>>;

export interface CheckResult extends Verdict {
  readonly id: string;
  readonly title: string;
  readonly hidden: boolean;
  readonly hint?: string;
  /** This check's share of its line. Null until it is settled. */
  readonly score: number | null;
  readonly maxScore: number;
  /** From staff, for the student. */
  readonly comment?: string;
}

export interface LineResult {
  readonly id: string;
  readonly title: string;
  /** Null while the line awaits a person, or a check that did not run. Zero or less for a deduction. */
  readonly score: number | null;
  /** What the checks gave so far, whatever staff decided. */
  readonly autoScore: number;
  /** What the line adds to the assignment's total: 0 for extra credit and deductions. */
  readonly maxScore: number;
  /** The spec's points, whichever way they count. */
  readonly points: number;
  readonly counts: "regular" | "extra-credit" | "deduction";
  readonly manual: boolean;
  readonly comment?: string;
  readonly checks: readonly CheckResult[];
}

/** A change to the sum of the rubric lines. The lines and the adjustments add up to the score. */
export interface Adjustment {
  readonly kind: "misnamed" | "late" | "override" | "floor" | "kept-higher";
  readonly points: number;
  /** For the student. */
  readonly reason: string;
  /** Who set an override. */
  readonly marker?: string;
  /** The same, under its older name. */
  readonly author?: string;
}

/** What a grade was worked out with. */
export interface Environment {
  readonly goldstar: string;
  readonly sandbox: SandboxLevel;
  /** Versions, by tool. */
  readonly tools: Readonly<Record<string, string>>;
}

/** The commit that was collected from a student's git repository. */
export interface Commit {
  /** Its address, with no password or token. */
  readonly repository: string;
  /** The full name of the branch or tag. */
  readonly ref: string;
  readonly id: string;
  /** ISO 8601. */
  readonly time: string;
  /** Where the time is from: the host's record, an earlier collection, or the commit itself, which is unverified. */
  readonly evidence: "push" | "collection" | "commit-date";
}

/** One student's grade. Points are worked out exactly, and rounded once, to two decimals, as they are put here. */
export interface Result {
  readonly version: 1;
  readonly assignment: string;
  readonly title: string;
  readonly student: string;
  /** The student's id on the roster, whether or not they handed in, and under whichever id. */
  readonly rosterId?: string;
  /** From the roster or the download. */
  readonly name?: string;
  readonly state: State;
  /** Why the state is not `graded`. */
  readonly reason?: string;
  /** Final, or null. */
  readonly score: number | null;
  readonly autoScore: number;
  readonly maxScore: number;
  /** The points of the public checks, which a student can see before handing in. */
  readonly public: { readonly score: number; readonly maxScore: number };
  readonly daysLate?: number;
  /** For work from a git repository. */
  readonly commit?: Commit;
  readonly adjustments: readonly Adjustment[];
  readonly notes: readonly string[];
  readonly rubric: readonly LineResult[];
  readonly environment?: Environment;
  /** For staff: the failed checks that were run again by the plain route, by check key. */
  readonly secondOpinions?: Readonly<Record<string, SecondOpinion>>;
}
