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
}

export interface UncaughtMutant {
  readonly id: string;
  readonly file: string;
  readonly line: number;
  readonly operator: string;
  readonly diff: string;
  /** What the checks would give it. */
  readonly score: number;
  readonly caughtBy: readonly string[];
  /** The reason that staff gave. */
  readonly dismissed?: string;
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
}
