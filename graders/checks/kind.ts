import type { EntryPoint, Runner, RuntimeContext, Task } from "../languages/language.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Action, Check, Validator } from "../model/check.ts";
import type { Observation } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import type { Judgement } from "./verdict.ts";

/** One submission, set up for one check. It holds nothing of what is expected. */
export interface Stage {
  readonly work: Work;
  readonly runner: Runner;
  readonly context: RuntimeContext;
  /** The names and globs of the files that the spec asks for, as it writes them. */
  readonly named: readonly string[];
  readonly blobs: Assignment["blobs"];
  readonly scripts: Assignment["scripts"];
  validatorRunner(validator: Validator): Promise<Runner>;
  /** The check's scene, around this entry. */
  task(entry: EntryPoint): Task;
}

/** `golden` is the reference's observation, where the check has one. */
export interface Judging<A extends Action = Action> {
  readonly check: Check<A>;
  readonly observation: Observation;
  readonly golden?: Observation;
  readonly assignment: Assignment;
}

/** `optional`: a golden sharpens the verdict, and is needed only where there is a reference to record it from. */
export type GoldenUse = "needed" | "optional" | "none";

/** Why grades could not rest on the reference. */
export interface Flaw {
  readonly problem: string;
  readonly verdict?: Verdict;
}

export interface Kind<A extends Action> {
  /** The tools without which it cannot be observed. */
  needs(action: A, assignment: Assignment): readonly string[];
  /** What its observation depends on, where that is not exactly the action. Goldens' fingerprints hash this. */
  inputs?(action: A, assignment: Assignment): unknown;
  goldenUse?(check: Check<A>): GoldenUse;
  /** What it is known to run, for a language that compiles ahead. */
  entries?(action: A): readonly EntryPoint[];
  /** The action as the reference is observed for its golden, where that takes more than a student's run does. */
  forReference?(action: A): A;
  /** What is wrong with a reference, beyond failing its own check. */
  flawIn?(judging: Judging<A>): Promise<Flaw | undefined>;
  observe(action: A, stage: Stage): Promise<Observation>;
  /** Pure. It throws only for a fault of the grader's or the spec's. */
  judge(judging: Judging<A>): Judgement | Promise<Judgement>;
}
