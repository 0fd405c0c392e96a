import { basename, dirname, resolve } from "node:path";
import { findToolsFor } from "../graders/checks/tools.ts";
import { isFolder } from "../graders/files/disk.ts";
import { typedWord } from "../graders/files/shell.ts";
import { gradeOne } from "../graders/grading/grade.ts";
import { describeMissing, type Grader, openGrader } from "../graders/grading/grader.ts";
import { selectChecks } from "../graders/grading/selection.ts";
import { type Assignment, checksOf } from "../graders/model/assignment.ts";
import type { Check } from "../graders/model/check.ts";
import type { SandboxLevel } from "../graders/model/data.ts";
import { UsageError } from "../graders/model/errors.ts";
import { inLanguage } from "../graders/model/in-language.ts";
import type { Result } from "../graders/model/result.ts";
import { counted } from "../graders/model/wording.ts";
import type { Intake } from "../graders/model/work.ts";
import { parseFormats, writeReports } from "../graders/reports/formats.ts";
import { visible } from "../graders/reports/text/visible.ts";
import { unreachableAsUser } from "../graders/sandbox/user.ts";
import { installHook } from "../graders/selfcheck/hook.ts";
import { uncommittedWarnings } from "../graders/selfcheck/uncommitted.ts";
import { watchFrom } from "../graders/selfcheck/watch.ts";
import { isBehaviour } from "../graders/spec/requirements.ts";
import { takeIn } from "../graders/submissions/intake.ts";
import { listOf } from "../graders/submissions/paths.ts";
import type { CheckFlags, PackFlags } from "./checking.ts";

export interface CheckRequest<Flags = CheckFlags> {
  readonly assignment: Assignment;
  readonly path: string;
  readonly flags: Flags;
  /** Undefined leaves the choice to the host. */
  readonly level: SandboxLevel | undefined;
  /** The command that checks this work, as the user would type it, for "Run only this check". */
  readonly typed: readonly string[];
  /** The same command with absolute paths, and without the path of the work, for a hook. */
  readonly program?: readonly string[];
  /** Folders that the student's code must not read. */
  readonly secret: readonly string[];
}

/** Grades one submission, writes its reports, and gives the exit status. */
export async function checkWork(request: CheckRequest): Promise<number> {
  const { assignment, path, flags, typed, program = typed } = request;
  const { format = [], reveal = assignment.reveal } = flags;
  const reportFiles = parseFormats(format).flatMap(({ file }) => file ?? []);
  const only = flags.only && selectChecks(assignment, flags.only);
  const firstSave = flags.watch ? watchFrom(path, reportFiles) : undefined;
  const first = await takeIn(path, assignment);
  if (flags.installHook) {
    const { level } = request;
    const command = [...program, resolve(path), ...(level === undefined ? [] : ["--sandbox", level])];
    console.log(await installHook(isFolder(path) ? path : dirname(path), command));
    return 0;
  }
  // Only the tools of the language that the student uses are looked for.
  const graders = new Map<Assignment, Grader>();
  const check = async (intake: Intake): Promise<number> => {
    const own = inLanguage(assignment, intake.kind === "work" ? intake.work.program?.language : undefined);
    const grader = graders.get(own) ?? (await openForCheck({ ...request, assignment: own }));
    graders.set(own, grader);
    const result = await gradeOne(grader, intake, studentAt(path), only);
    const rerun = (key: string): string => [...typed.map(typedWord), "--only", key].join(" ");
    await writeReports(result, format, { reveal, rerun, origins: intake.kind === "work" ? intake.work.origins : {} });
    const status = exitStatusOf(result, grader, only);
    if (status === 3) for (const line of new Set(grader.missing.map(describeMissing))) console.error(line);
    const warnings = intake.kind === "work" && isFolder(path) ? await uncommittedWarnings(path, intake.work) : [];
    if (warnings.length > 0) console.error(`\n${warnings.join("\n")}`);
    return status;
  };
  try {
    let status = await check(first);
    for (let save = firstSave; save !== undefined && (await waitFor(save)); ) {
      save = watchFrom(path, reportFiles);
      console.clear();
      status = await takeIn(path, assignment).then(check, reportVanished);
    }
    return status;
  } finally {
    for (const grader of graders.values()) await grader.close();
  }
}

/** Makes the zip, and gives the exit status of checking it. */
export async function packAndCheck(request: CheckRequest<PackFlags>): Promise<number> {
  const { packWork } = await import("../graders/selfcheck/pack.ts");
  const { zip, files, missing } = await packWork(request.assignment, request.path, request.flags.out);
  const status = await checkWork({ ...request, path: zip });
  console.log(`\nPacked ${counted(files.length, "file")}: ${visible(listOf(files, 20))}.`);
  if (status === 1) console.log("Some checks fail. If you fix them, pack again: the zip does not change by itself.");
  if (missing.length > 0) console.log(`It lacks ${listOf(missing, 20)}.`);
  console.log(`The checks above ran on the zip itself. Hand in ${resolve(zip)}`);
  return status;
}

/** Root in a container is offered the level `user`, which is of no use where the toolchain lies below /root. */
async function openForCheck({ assignment, level, secret }: CheckRequest): Promise<Grader> {
  const options = { level, jobs: 1, secret };
  const grader = await openGrader(assignment, options);
  if (options.level !== undefined || grader.environment.sandbox !== "user") return grader;
  const { found } = await findToolsFor(assignment);
  const obstacle = unreachableAsUser([...found.values()].flatMap(({ path, readable }) => [path, ...readable]));
  if (obstacle === undefined) return grader;
  await grader.close();
  console.error(`The code runs with no sandbox: ${obstacle.problem}.`);
  return openGrader(assignment, { ...options, level: "none" });
}

/** False once the user has pressed Ctrl+C. */
async function waitFor(save: (signal: AbortSignal) => Promise<void>): Promise<boolean> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  process.once("SIGINT", abort);
  console.error("\nWatching. Save a file to check again, or press Ctrl+C to stop.");
  await save(stop.signal);
  process.off("SIGINT", abort);
  return !stop.signal.aborted;
}

function reportVanished(error: unknown): number {
  if (!(error instanceof UsageError)) throw error;
  console.error(error.message);
  return 2;
}

/** A laptop that lacks one tool still gets the other checks' verdict. If the program itself could not be run, there is none. */
function exitStatusOf({ state, rubric }: Result, { assignment, missing }: Grader, only?: readonly string[]): number {
  if (state === "held") return 1;
  const statuses = new Map(rubric.flatMap((line) => line.checks.map(({ id, status }) => [`${line.id}/${id}`, status])));
  const allSkipped = (checks: readonly Check[]): boolean =>
    checks.length > 0 && checks.every(({ key }) => statuses.get(key) === "skipped");
  const chosen = checksOf(assignment).filter(({ key }) => only?.includes(key) ?? true);
  if (state === "error" || allSkipped(chosen) || (missing.length > 0 && allSkipped(chosen.filter(isBehaviour))))
    return 3;
  return [...statuses.values()].includes("failed") ? 1 : 0;
}

function studentAt(path: string): string {
  const name = basename(resolve(path));
  return isFolder(path) ? name : name.replace(/(\.tar)?\.\w+$/i, "");
}
