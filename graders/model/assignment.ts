import type { Check, ScriptCode, StaffFile, Toolchain } from "./check.ts";
import type { Blob } from "./data.ts";
import type { Observation } from "./observation.ts";

export type { Toolchain };

/** What a student hands in. */
export interface HandIn {
  /** Names or globs. */
  readonly files: readonly string[];
  readonly optionalFiles: readonly string[];
  /** The subfolder to prefer, such as `P03/full_credit`. */
  readonly folder?: string;
  /** Whether a file with a near-miss name is graded, and the points that this costs, once. */
  readonly misnamed: { readonly accept: boolean; readonly penalty: number };
}

/** A language that a student may use in place of the spec's own. */
export interface OtherLanguage {
  readonly handIn: HandIn;
  readonly toolchain: Toolchain;
  readonly main?: string;
  /** On top of each check's own. */
  readonly staffFiles: readonly StaffFile[];
  /** A pattern that tells its files from those of a language with the same names. */
  readonly firstLine?: string;
  readonly timeFactor?: number;
}

export interface Level {
  readonly id: string;
  readonly points: number;
  readonly comment?: string;
}

/** A stock comment that the spec lists. `deduct` is the points that it takes from its line. */
export interface ListedComment {
  readonly id: string;
  readonly text: string;
  readonly deduct?: number;
}

export interface RubricLine {
  readonly id: string;
  readonly title: string;
  /** Never negative. `counts` says which way they go. */
  readonly points: number;
  /** Only `regular` points are part of the total. A deduction takes its points away as its checks fail. */
  readonly counts: "regular" | "extra-credit" | "deduction";
  readonly allOrNothing: boolean;
  readonly manual: boolean;
  readonly levels: readonly Level[];
  readonly comments?: readonly ListedComment[];
  readonly checks: readonly Check[];
  /** Hidden checks that were left out of this copy of the assignment. They still take their share of the points. */
  readonly withheld: readonly { readonly id: string; readonly weight: number }[];
}

/** Points, or a percentage of the assignment's total. */
export type Penalty = { readonly points: number } | { readonly percent: number };

export interface LatePolicy {
  /** A wall-clock time in `zone`, such as `2026-10-31T20:00:00`. The spec loader has checked that it exists. */
  readonly due: string;
  readonly zone: string;
  /** Milliseconds. */
  readonly grace: number;
  readonly perDay: Penalty;
  readonly cap?: Penalty;
}

/** How much of a hidden check a student sees: nothing but its points, its title and verdict, or everything. */
export type Reveal = "none" | "verdict" | "all";

/**
 * A spec with every default filled in and every file that it names read. It is plain JSON and needs no course
 * folder, so it is what a bundle holds, what a worker fetches, and what an output folder keeps.
 */
export interface Assignment {
  readonly id: string;
  readonly title: string;
  readonly total: number;
  readonly handIn: HandIn;
  readonly toolchain: Toolchain;
  /** With these, the files that are handed in choose the language. `inLanguage` gives the assignment for one. */
  readonly otherLanguages?: readonly OtherLanguage[];
  /** Of the starter's files, where there are other languages. A file that was left as it is chooses none. */
  readonly starterHashes?: readonly string[];
  readonly rubric: readonly RubricLine[];
  readonly late?: LatePolicy;
  readonly reveal: Reveal;
  /** File contents, by hash. */
  readonly blobs: Readonly<Record<string, Blob>>;
  readonly scripts: Readonly<Record<string, ScriptCode>>;
  /** By check key. Empty until the goldens are loaded. */
  readonly goldens: Readonly<Record<string, Observation>>;
}

/** Where an assignment's files are in its course. All paths are absolute, and only `spec` is sure to exist. */
export interface CoursePaths {
  readonly course: string;
  readonly spec: string;
  readonly reference: string;
  readonly inputs: string;
  readonly golden: string;
  readonly starter: string;
  readonly handout: string;
  readonly submissions: string;
  /** The sample students' expected scores. */
  readonly expected: string;
  /** Mutants that survive an audit, and that staff have found harmless. */
  readonly dismissed: string;
  readonly scripts: string;
}

export function checksOf(assignment: Pick<Assignment, "rubric">): readonly Check[] {
  return assignment.rubric.flatMap((line) => line.checks);
}
