import type { Expected } from "./expected.ts";

export interface ReferenceFindings {
  /** The points that checks can give: the total less manual lines, with extra credit. */
  readonly maxScore: number;
  /** One for each run. The last ran under half of every limit. */
  readonly scores: readonly number[];
  /** The check that came nearest to its time limit, in milliseconds. */
  readonly slowest?: { readonly check: string; readonly time: number; readonly limit: number };
}

export interface IdleFindings {
  readonly score: number;
  /** The checks that run the program, and that it earned something on. */
  readonly behaviour: readonly string[];
}

export interface SampleFindings {
  readonly student: string;
  readonly expected?: Omit<Expected, "why">;
  readonly actual?: Omit<Expected, "why">;
  readonly agrees: boolean;
  /** Why it has no result, where its language is one of several and cannot run here. */
  readonly error?: string;
}

export interface Charged {
  readonly id: string;
  readonly file: string;
  /** In a notebook, the cell in which `line` counts. */
  readonly cell?: number;
  readonly line: number;
  readonly operator: string;
  readonly diff: string;
  /** What the checks would give it. */
  readonly score: number;
}

export interface UncaughtMutant extends Charged {
  readonly caughtBy: readonly string[];
  /** The reason that staff gave. */
  readonly dismissed?: string;
}

/** Mutants that are charged more than once. */
export interface PriceFindings {
  /** Every mutant met every check. Otherwise there may be more, and a score is the most that its mutant earns. */
  readonly complete: boolean;
  readonly severalLines: readonly { readonly lines: readonly string[]; readonly mutants: readonly Charged[] }[];
  /** `text` is the line of output through which the checks all fail. */
  readonly sharedOutput: readonly {
    readonly text: string;
    readonly checks: readonly string[];
    readonly mutants: readonly Charged[];
  }[];
}

/** A check that the spec does not have. */
export interface NewCheck {
  /** The id of the rubric line that it belongs in. */
  readonly line: string;
  readonly id: string;
  /** An item for that line's `checks`. */
  readonly yaml: string;
}

export interface Suggestions {
  readonly seed: number;
  readonly tries: number;
  /** The time ran out before the tries did, so a faster or idler machine may find more. */
  readonly outOfTime: boolean;
  /** How many correct samples every one of the checks has passed. */
  readonly samples: number;
  /** `catches` holds mutants' ids. */
  readonly checks: readonly (NewCheck & { readonly catches: readonly string[] })[];
  /** The ids of the survivors that no try caught. */
  readonly uncaught: readonly string[];
}

export interface MutationFindings {
  readonly total: number;
  readonly compiled: number;
  /** By any check, hidden ones included. */
  readonly caught: number;
  /** Dismissed ones included. */
  readonly survived: number;
  readonly dismissed: number;
  readonly survivors: readonly UncaughtMutant[];
  readonly onlyHidden: readonly UncaughtMutant[];
  readonly neverTripped: readonly string[];
  /** Ids in the dismissals that no survivor has. */
  readonly staleDismissals: readonly string[];
  readonly prices: PriceFindings;
}

/** What `goldstar audit --format json` prints. */
export interface Audit {
  readonly version: 1;
  readonly assignment: string;
  /** Empty when the audit passes. */
  readonly problems: readonly string[];
  readonly reference: ReferenceFindings;
  readonly empty: IdleFindings;
  readonly starter: IdleFindings | null;
  readonly samples: readonly SampleFindings[];
  /** Null for a language with no grammar, or where the reference does not pass, so that no mutant could be told from it. */
  readonly mutants: MutationFindings | null;
  /** With `--suggest`. */
  readonly suggestions?: Suggestions;
}

/** Students with full marks on a line, who all differ from the reference on one try. */
export interface ClassDifference {
  readonly students: readonly string[];
  /** How many students have full marks on the line. */
  readonly outOf: number;
  readonly reason: string;
  readonly expected?: string;
  readonly actual?: string;
  readonly check: NewCheck;
}

/** A check that many strong students fail in one way. */
export interface SuspectCheck {
  readonly check: string;
  readonly students: readonly string[];
  /** How many students are strong on the other checks. */
  readonly outOf: number;
  readonly reason: string;
  readonly expected?: string;
  readonly actual?: string;
}

/** What `goldstar audit --class <folder> --format json` prints. */
export interface ClassAudit {
  readonly version: 1;
  readonly assignment: string;
  readonly problems: readonly string[];
  readonly students: number;
  /** Those whose work could not be graded. */
  readonly leftOut: readonly { readonly student: string; readonly reason: string }[];
  readonly seed: number;
  /** The tries on which the reference ran well. */
  readonly tries: number;
  readonly differences: readonly ClassDifference[];
  readonly suspectChecks: readonly SuspectCheck[];
}
