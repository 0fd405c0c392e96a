import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gradeOne } from "../../graders/grading/grade.ts";
import { openWholeGrader, refuseUnconfined } from "../../graders/grading/grader.ts";
import { inPool } from "../../graders/grading/pool.ts";
import type { Assignment } from "../../graders/model/assignment.ts";
import { NOTHING_OBSERVED } from "../../graders/model/observation.ts";
import type { Result } from "../../graders/model/result.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { takeIn } from "../../graders/submissions/intake.ts";
import type { Baseline } from "./plain.ts";
import type { Program } from "./programs.ts";

/** A program, and the spec that a course would have for it: it names one file, and expects the baseline. */
export interface Exercise {
  readonly program: Program;
  readonly file: string;
  readonly main: string;
  readonly baseline: Baseline;
}

/**
 * Takes each program in and grades it, as a submission. The exercises are the lines of one assignment, so that they
 * share a warm compiler as a class does. Each program is graded on its own line alone.
 */
export async function gradeAll(
  language: string,
  exercises: readonly Exercise[],
  jobs: number,
  graded: (exercise: Exercise, result: Result, line: string) => Promise<void>,
): Promise<void> {
  const assignment = await assignmentOf(language, exercises);
  const grader = await refuseUnconfined(await openWholeGrader(assignment, { jobs, secret: [] }), undefined);
  try {
    await inPool(exercises.entries(), jobs, async ([at, exercise]) => {
      const { program, file } = exercise;
      const handIn = { ...assignment.handIn, files: [file], optionalFiles: [] };
      const intake = await takeIn(program.path, { ...assignment, handIn });
      await graded(exercise, await gradeOne(grader, intake, program.name, [`p${at}/run`]), `p${at}`);
    });
  } finally {
    await grader.close();
  }
}

async function assignmentOf(language: string, exercises: readonly Exercise[]): Promise<Assignment> {
  const files = [...new Set(exercises.map(({ file }) => file))];
  const golden = { golden: true };
  const rubric = exercises.map(({ main, baseline }, at) => {
    const written = Object.keys(baseline.files).map((name) => [name, golden]);
    const expect = {
      stdout: golden,
      exit: "golden",
      ...(written.length > 0 && { files: Object.fromEntries(written) }),
    };
    return { id: `p${at}`, points: 1, main, checks: [{ id: "run", run: { stdin: baseline.stdin }, expect }] };
  });
  const course = mkdtempSync(join(tmpdir(), "goldstar-compare-"));
  try {
    mkdirSync(join(course, "specs"));
    const spec = join(course, "specs", "programs.yaml");
    writeFileSync(spec, JSON.stringify({ id: "programs", language, files, compare: { bytes: true }, rubric }, null, 1));
    const { assignment } = await loadSpec(spec);
    const goldens = exercises.map(({ baseline: { stdin: _, ...did } }, at) => [
      `p${at}/run`,
      { ...NOTHING_OBSERVED, ...did },
    ]);
    // No program lacks the files of the others.
    const handIn = { ...assignment.handIn, files: [], optionalFiles: files };
    return { ...assignment, handIn, goldens: Object.fromEntries(goldens) };
  } finally {
    rmSync(course, { recursive: true, force: true });
  }
}
