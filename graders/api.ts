import { basename, resolve } from "node:path";
import { gradeOne } from "./grading/grade.ts";
import { openWholeGrader, refuseUnconfined } from "./grading/grader.ts";
import { defaultJobs } from "./grading/jobs.ts";
import { selectChecks } from "./grading/selection.ts";
import { loadTimed } from "./grading/timed-here.ts";
import type { SandboxLevel } from "./model/data.ts";
import type { Result } from "./model/result.ts";
import { takeIn } from "./submissions/intake.ts";

export interface OpenOptions {
  /** The strongest level that the host allows, unless given. `none` is used only when it is asked for. */
  readonly sandbox?: SandboxLevel;
  /** How many calls of `check` will be under way at once, so that the wall clock allows for the load. */
  readonly jobs?: number;
}

export interface CheckOptions {
  /** The result's `student`. By default, the last part of the path. */
  readonly student?: string;
  /** Rubric lines, or `line/check` keys. */
  readonly only?: readonly string[];
}

/** Keeps compilers warm between submissions, so open one for many. */
export interface OpenAssignment {
  /** Grades a folder, an archive or a file. The result is the staff's, with hidden checks in full: see `forStudent`. */
  check(path: string, options?: CheckOptions): Promise<Result>;
  close(): Promise<void>;
}

/** `assignment` is a spec's path or an id, as on the command line. Throws `UsageError` or `GraderError`. */
export async function openAssignment(assignment: string, options: OpenOptions = {}): Promise<OpenAssignment> {
  const { assignment: loaded, paths } = await loadTimed(assignment, { level: options.sandbox });
  const { sandbox: level, jobs = defaultJobs(loaded) } = options;
  const grader = await refuseUnconfined(await openWholeGrader(loaded, { level, jobs, secret: [paths.course] }), level);
  return {
    check: async (path, { student = basename(resolve(path)), only } = {}) =>
      gradeOne(grader, await takeIn(path, loaded), student, only && selectChecks(loaded, only)),
    close: () => grader.close(),
  };
}
