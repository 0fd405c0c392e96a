import type { Remark } from "../importer.ts";

/** A test of GitHub Classroom or Classroom 50, whichever file it was written in. */
export interface ClassroomTest {
  readonly name: string;
  readonly place: string;
  readonly points?: number;
  /** Shell lines. All the tests ran in one folder, in order. */
  readonly setup: string;
  readonly run: string;
  readonly input: string;
  readonly output?: ExpectedOutput;
  /** Undefined where the exit status does not count. */
  readonly exit?: number;
  readonly seconds: number;
  /** It runs pytest, and its points are shared among the cases. */
  readonly sharesPoints?: boolean;
  /** What may not be as its author meant. */
  readonly remark?: string;
  /** Why it cannot be imported. */
  readonly obstacle?: string;
}

export interface ExpectedOutput {
  readonly text: string;
  /** `regex` is JavaScript's, and `multiline-regex` is Python's. */
  readonly comparison: "exact" | "included" | "regex" | "multiline-regex";
  /** White space at the start and end counts, on both sides. */
  readonly untrimmed?: boolean;
}

export interface ClassroomTests {
  readonly title?: string;
  /** Shell lines that ran before the first test. */
  readonly preparation: readonly { readonly line: string; readonly place: string }[];
  readonly tests: readonly ClassroomTest[];
  readonly remarks: readonly Remark[];
}
