import type { Json } from "./data.ts";
import type { Cause, Observation, Shown, Turn } from "./observation.ts";

/** Changes to the check's own settings, for one run. */
export interface ScriptRun {
  readonly args?: readonly string[];
  /** Text files to lay over the student's, by name. */
  readonly files?: Readonly<Record<string, string>>;
  /** Code to load before the program, in place of the check's `preload`. */
  readonly preload?: string;
  readonly seed?: number;
  /** If the program is missing or does not compile, the observation says so and `play` goes on, to try other files. */
  readonly tentative?: boolean;
}

/** What the program did up to the moment when it waited for input, or ended. */
export interface Reply {
  readonly text: string;
  /** What was shown in the same stretch. */
  readonly values: readonly Shown[];
  /** False once the program has ended. */
  readonly waiting: boolean;
}

export interface Conversation {
  /** What came before the first line was typed. */
  readonly opening: Reply;
  /** Types a line. A program that has ended gives an empty reply. */
  send(line: string): Promise<Reply>;
  /** Stops the program if it still waits, and tells all that it did. */
  finish(): Promise<Observation>;
}

/**
 * The student's program, as `play` gets it. If it is missing or does not compile, the check fails at once and
 * `judge` is not asked. Any other fault, such as a timeout, is in the observation for `judge` to weigh.
 */
export interface Program {
  /** The text of the work folder's files, by name: the student's, and the check's staff files. */
  readonly files: Readonly<Record<string, string>>;
  start(options?: ScriptRun): Promise<Conversation>;
  run(options?: ScriptRun & { readonly stdin?: string }): Promise<Observation>;
  probe(code: string, options?: ScriptRun): Promise<Observation>;
}

export interface ScriptVerdict {
  /** `review` asks a person. */
  readonly status: "passed" | "failed" | "review";
  /** One plain sentence; needed unless the check passed. Students who get the same one are grouped together. */
  readonly reason?: string;
  /** `wrong-output` unless given. */
  readonly cause?: Cause;
  /** The share that a failed check still earns. */
  readonly credit?: { readonly earned: number; readonly outOf: number };
  readonly tried?: string;
  readonly expected?: string;
  readonly actual?: string;
  readonly transcript?: readonly Turn[];
  readonly detail?: string;
  readonly advice?: string;
}

/** Drives the program and returns plain data. Checks with the same `play`, settings and parameters share one call. */
export type Play<Played = Json, Params = Json> = (program: Program, params: Params) => Promise<Played>;

/** Decides from that data alone, so that a regrade runs nothing. */
export type Judge<Played = Json, Params = Json> = (played: Played, params: Params) => ScriptVerdict;

/** Seeded, so that the same rows come on every machine. */
export interface Random {
  /** From 0 up to, but not including, 1. */
  float(): number;
  /** From `low` to `high`, both included. */
  int(low: number, high: number): number;
  pick<T>(items: readonly T[]): T;
}

/** Makes one row of a generated check. Growing the rows with `index` gives students a small case to look at. */
export type Generate = (random: Random, index: number) => Readonly<Record<string, Json>>;
