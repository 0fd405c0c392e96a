import { openGrader } from "../grading/grader.ts";
import { defaultJobs } from "../grading/jobs.ts";
import type { Assignment } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import type { Observations } from "../model/observation.ts";
import type { Environment } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import type { KnownObservations } from "./store.ts";

/** Whatever runs the students' programs for a batch. Judging, scoring and storing stay with the batch. */
export interface Observer {
  /** How many students it is given at once. */
  readonly jobs: number;
  /** Runs only the checks whose hashes `known` lacks. A rejection is the grader's fault, on this student alone. */
  observe(
    work: Work,
    known: KnownObservations,
    only?: readonly string[],
  ): Promise<{ observations: Observations; environment: Environment }>;
  close(): Promise<void>;
}

export interface ObserverOptions {
  /** `none` is used only when it is asked for. */
  readonly level?: SandboxLevel;
  readonly jobs?: number;
  readonly secret: readonly string[];
}

/** Throws before any student is graded if the job cannot be done. */
export type OpenObserver = (assignment: Assignment, options: ObserverOptions) => Promise<Observer>;

export const openLocalObserver: OpenObserver = async (
  assignment,
  { level, secret, jobs = defaultJobs(assignment) },
) => {
  const grader = await openGrader(assignment, { level, jobs, secret });
  const { environment, missing } = grader;
  const refusal =
    missing.length > 0
      ? `${missing.map(({ problem, fix }) => `${problem}. To install it: ${fix}`).join("\n")}\nNothing was graded, and earlier results are as they were.`
      : environment.sandbox === "none" && level !== "none" && NO_SANDBOX;
  if (refusal) {
    await grader.close();
    throw new GraderError(refusal);
  }
  return {
    jobs,
    observe: async (work, known, only) => ({
      observations: await grader.observe(work, { only, known: (hash) => known[hash] }),
      environment,
    }),
    close: () => grader.close(),
  };
};

const NO_SANDBOX =
  "This machine offers no sandbox, so students' programs could read the goldens and change your files. " +
  'Run "goldstar doctor" to see how to get one, or add --no-sandbox to grade without.';
