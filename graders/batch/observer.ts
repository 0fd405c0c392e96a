import { openWholeGrader, refuseUnconfined } from "../grading/grader.ts";
import { defaultJobs } from "../grading/jobs.ts";
import type { Assignment } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import type { Observations } from "../model/observation.ts";
import type { Environment } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import type { KnownObservations } from "../store/observations.ts";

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
  /** Reads the reference solution, for an observer that must test other machines. */
  readonly reference?: () => Promise<Work | undefined>;
}

/** Throws before any student is graded if the job cannot be done. */
export type OpenObserver = (assignment: Assignment, options: ObserverOptions) => Promise<Observer>;

export const openLocalObserver: OpenObserver = async (
  assignment,
  { level, secret, jobs = defaultJobs(assignment) },
) => {
  const grader = await refuseUnconfined(await openWholeGrader(assignment, { level, jobs, secret }), level);
  const { environment } = grader;
  return {
    jobs,
    observe: async (work, known, only) => ({
      observations: await grader.observe(work, { only, known: (hash) => known[hash], capped: true }),
      environment,
    }),
    close: () => grader.close(),
  };
};
