import { isFile } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { inPool } from "../grading/pool.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { conclude, type Outcome } from "../rescoring/outcome.ts";
import { Session } from "../rescoring/session.ts";
import { type Settled, settle } from "../rescoring/settle.ts";
import { manifestOf, recordOf } from "../store/output.ts";
import { lastOf, type Run, type StudentRecord, type Submission, submissionOf } from "../store/record.ts";
import { readStaff, type Staff } from "../store/staff.ts";
import { Store } from "../store/store.ts";
import { mustReadStored } from "../store/stored.ts";
import { withWriter } from "../store/writer.ts";

export interface RestoreOptions {
  /** Put staff's marks, decisions and extensions back too. Otherwise today's stand. */
  readonly withMarks?: boolean;
  readonly dryRun?: boolean;
}

export function runsIn(folder: string): readonly Run[] {
  return manifestOf(new Store(folder)).runs;
}

/** Goes back to the assignment and the submissions of an earlier run. It is a new run, so it can be undone. */
export function restoreRun(
  folder: string,
  number: number,
  { withMarks, dryRun }: RestoreOptions = {},
): Promise<Outcome> {
  return withWriter(folder, { dry: dryRun }, async (writer) => {
    const { store } = writer;
    const { layout } = store;
    const { runs, settings } = manifestOf(store);
    const run = runs.find((each) => each.number === number);
    if (run?.finished === undefined) {
      throw new UsageError(`${folder} has no finished run ${number}. See its runs: goldstar history ${folder}`);
    }
    const today = readStaff(layout);
    const recorded = runs.some(({ finished }) => finished?.staff === hashData(today)) || !lastOf(runs).finished;
    if (withMarks && !recorded) {
      throw new UsageError(
        `Edits to ${layout.decisions} would be lost. Put them on record first: goldstar decide ${folder}`,
      );
    }
    const staff = withMarks ? mustReadStored<Staff>(layout.snapshot(run.finished.staff)) : today;
    const assignment = store.assignment(run.assignment);
    const session = new Session(writer, { command: "restore", assignment, staff, settings });
    if (withMarks && (staff.decisions !== "" || isFile(layout.decisions)))
      writer.write(layout.decisions, staff.decisions);

    const settled: Settled[] = [];
    await inPool(store.students(), 1, async (student) => {
      const record = recordOf(store, student);
      const then = record.history.findLast((entry) => entry.run <= number);
      const submission = then ? submissionOf(record, then) : carriedBack(store, record, assignment);
      settled.push(await settle(session, record, { person: record, submission, keep: then?.kept ?? [] }));
    });
    return conclude(session, settled, folder, `back to run ${number}`);
  });
}

/** For a student who came after the run: an observation counts only if the check tried the same then. */
function carriedBack(store: Store, record: StudentRecord, to: Assignment): Submission {
  const finished = manifestOf(store).runs.filter((run) => run.finished);
  const entry = record.history.findLast(({ run }) => run <= finished.length);
  const from = entry && finished[entry.run - 1];
  const submission = submissionOf(record, entry);
  if (submission.kind !== "work") return submission;
  const observed = from && trialsOf(store.assignment(from.assignment));
  const skipped = { kind: "skipped", reason: "This check has not been run on this work. Grade again." } as const;
  const checks = [...trialsOf(to)].map(([key, trial]) => [
    key,
    (observed?.get(key) === trial && submission.checks[key]) || skipped,
  ]);
  return { ...submission, checks: Object.fromEntries(checks) };
}

function trialsOf(assignment: Assignment): ReadonlyMap<string, string> {
  const { handIn, toolchain, scripts } = assignment;
  const common = hashData([handIn, toolchain, scripts]);
  return new Map(
    checksOf(assignment).map(({ key, action, scene, keep, expect }) => [
      key,
      hashData([common, action, scene, keep, Object.keys(expect.files ?? {})]),
    ]),
  );
}

/** A run's number, its time on this machine's clock, and its command. */
export function runText({ number, started, command }: Run): string {
  return `Run ${number}  ${new Date(started).toLocaleString("sv-SE").slice(0, 16)}  ${command.padEnd(7)}`;
}
