import { basename, resolve } from "node:path";
import { isFolder } from "../graders/files/disk.ts";
import { gradeOne } from "../graders/grading/grade.ts";
import { describeMissing, openGrader } from "../graders/grading/grader.ts";
import { selectChecks } from "../graders/grading/selection.ts";
import type { Assignment } from "../graders/model/assignment.ts";
import type { Result } from "../graders/model/result.ts";
import { parseFormats, writeReports } from "../graders/reports/formats.ts";
import { takeIn } from "../graders/submissions/intake.ts";
import type { CheckFlags } from "./checking.ts";
import { levelFrom } from "./options.ts";

export interface CheckRequest {
  readonly assignment: Assignment;
  readonly path: string;
  readonly flags: CheckFlags;
  /** The command as it was typed, without options, for "Run only this check". */
  readonly typed: readonly string[];
  /** Folders that the student's code must not read. */
  readonly secret: readonly string[];
}

/** Grades one submission, writes its reports, and gives the exit status. */
export async function checkWork({ assignment, path, flags, typed, secret }: CheckRequest): Promise<number> {
  const { format = [], reveal = assignment.reveal } = flags;
  parseFormats(format);
  const only = flags.only && selectChecks(assignment, flags.only);
  const intake = await takeIn(path, assignment);
  const grader = await openGrader(assignment, { level: levelFrom(flags), jobs: 1, secret });
  try {
    const result = await gradeOne(grader, intake, studentAt(path), only);
    const rerun = (key: string): string => [...typed.map(quoted), "--only", key].join(" ");
    await writeReports(result, format, { reveal, rerun, origins: intake.kind === "work" ? intake.work.origins : {} });
    const status = exitStatusOf(result);
    if (status === 3) for (const tool of grader.missing) console.error(describeMissing(tool));
    return status;
  } finally {
    await grader.close();
  }
}

/** A laptop that lacks one tool still gets the other checks' verdict. With nothing run, there is no verdict to give. */
function exitStatusOf({ state, rubric }: Result): number {
  const statuses = rubric.flatMap((line) => line.checks.map(({ status }) => status));
  if (state === "held") return 1;
  if (state === "error" || (statuses.length > 0 && statuses.every((status) => status === "skipped"))) return 3;
  return statuses.includes("failed") ? 1 : 0;
}

function studentAt(path: string): string {
  const name = basename(resolve(path));
  return isFolder(path) ? name : name.replace(/(\.tar)?\.\w+$/i, "");
}

/** Double quotes are the one kind that every shell, cmd.exe included, understands. */
function quoted(word: string): string {
  if (/^[\p{L}\p{N}_@+=:,./\\-]+$/u.test(word)) return word;
  return /["$`!%]/.test(word) ? `'${word.replaceAll("'", "'\\''")}'` : `"${word}"`;
}
