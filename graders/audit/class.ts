import { resolve } from "node:path";
import { judgeAll } from "../grading/judge.ts";
import { checksOf } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { counted } from "../model/wording.ts";
import type { Loaded } from "../spec/load.ts";
import { remembering } from "./cache.ts";
import { differencesIn } from "./class-differences.ts";
import { gradedClass } from "./class-students.ts";
import type { ClassAudit } from "./findings.ts";
import { openRun, type RunOptions } from "./run.ts";
import { suspectChecks } from "./suspect-checks.ts";

export interface ClassOptions extends RunOptions {
  readonly seed: number;
  readonly tries: number;
}

/** Lets a class test the rubric. `folder` is only read: it is an output folder, or the submissions themselves. */
export async function auditClass(loaded: Loaded, folder: string, options: ClassOptions): Promise<ClassAudit> {
  const { assignment } = loaded;
  const run = await openRun(loaded, options, [resolve(folder)]);
  return run.withGrader(assignment, async (grader) => {
    const baseline = await grader.observe(run.reference, { secondOpinions: false });
    const verdicts = await judgeAll(assignment, baseline);
    const failed = checksOf(assignment).find(({ key }) => verdicts[key]?.status !== "passed");
    if (failed !== undefined)
      throw new UsageError(
        `The reference does not pass ${failed.key}, so no student can be compared with it. ${verdicts[failed.key]?.reason}`,
      );
    const { students, leftOut } = await gradedClass(run, remembering(grader, run.cache), folder);
    const { tries, differences } = await differencesIn(students, run, grader, baseline, options);
    const suspects = suspectChecks(students, assignment);
    run.cache.tidy();
    const differing = new Set(differences.flatMap((each) => each.students)).size;
    const problems = [
      ...(differing > 0
        ? [
            `${counted(differing, "student")} with full marks on a line ${differing === 1 ? "differs" : "differ"} from the reference.`,
          ]
        : []),
      ...new Set(suspects.map(({ check }) => `Strong students fail ${check} in one shared way.`)),
    ];
    return {
      version: 1,
      assignment: assignment.id,
      problems,
      students: students.length,
      leftOut,
      seed: options.seed,
      tries,
      differences,
      suspectChecks: suspects,
    };
  });
}
