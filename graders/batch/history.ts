import { isFile } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { inPool } from "../grading/pool.ts";
import { saveChanges } from "../marking/changes.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { OpenRun } from "../rescoring/open-run.ts";
import { conclude, finishMarking, type Outcome } from "../rescoring/outcome.ts";
import { type UpdatedStudent, updateStudent } from "../rescoring/update-student.ts";
import { saveDecisions } from "../store/decisions-text.ts";
import { refuseWhileGrading } from "../store/lock.ts";
import { changesBackTo, marksLogOf } from "../store/marks-log.ts";
import { fingerprintOf, type Run, type StoredSubmission, type StudentRecord, submissionOf } from "../store/record.ts";
import { snapshotToday } from "../store/snapshot.ts";
import { Store } from "../store/store.ts";
import { changeOutput } from "../store/writer.ts";

export interface RestoreOptions {
  /** Put staff's marks, decisions and extensions back too. Otherwise today's stand. */
  readonly withMarks?: boolean;
  readonly dryRun?: boolean;
}

export function runsIn(folder: string): readonly Run[] {
  return new Store(folder).manifest.runs;
}

/** Goes back to the assignment and the submissions of an earlier run. It is a new run, so it can be undone. */
export function restoreRun(
  folder: string,
  number: number,
  { withMarks, dryRun }: RestoreOptions = {},
): Promise<Outcome> {
  return changeOutput(folder, { dryRun }, async (store) => {
    refuseWhileGrading(store.paths);
    await finishMarking(store);
    const { runs, settings } = store.manifest;
    const goal = runs.find((each) => each.number === number);
    if (goal?.finished === undefined) {
      throw new UsageError(`${folder} has no finished run ${number}. See its runs: goldstar history ${folder}`);
    }
    const { decisions } = store.paths;
    const today = snapshotToday(store);
    const isOnRecord = ({ snapshot }: Run): boolean => store.snapshot(snapshot).decisions === today.decisions;
    if (withMarks && !runs.toReversed().some(isOnRecord)) {
      throw new UsageError(`Edits to ${decisions} would be lost. Put them on record first: goldstar decide ${folder}`);
    }
    const snapshot = withMarks ? store.snapshot(goal.snapshot) : today;
    const assignment = store.assignment(goal.assignment);
    const run = new OpenRun(
      store,
      { command: "restore", assignment, snapshot, settings },
      { assignment: goal.assignment },
    );
    run.beginIfNewPlan();
    if (withMarks && (snapshot.decisions !== "" || isFile(decisions))) saveDecisions(store.files, snapshot.decisions);

    const updated: UpdatedStudent[] = [];
    await inPool(store.records(), 1, async (record) => {
      const { student } = record;
      const then = record.history.findLast((revision) => revision.run <= number);
      const submission = then ? submissionOf(record, then) : carriedBack(store, record, assignment);
      const changes = withMarks && changesBackTo(marksLogOf(store, student), number, fingerprintOf(submission));
      if (changes) saveChanges(run, new Map([[student, changes]]));
      const update = { identity: record, submission, assignment: run.assignment, keep: then?.kept ?? [] };
      updated.push(await updateStudent(run, record, update));
    });
    return conclude(run, updated, `back to run ${number}`);
  });
}

/** For a student who came after the run: an observation counts only if the check tried the same then. */
function carriedBack(store: Store, record: StudentRecord, to: Assignment): StoredSubmission {
  const finished = store.manifest.runs.filter((run) => run.finished);
  const revision = record.history.findLast(({ run }) => finished.some(({ number }) => number === run));
  const from = finished.find(({ number }) => number === revision?.run);
  const submission = submissionOf(record, revision);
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
  const { handIn, toolchain, otherLanguages, scripts } = assignment;
  const common = hashData([handIn, toolchain, otherLanguages, scripts]);
  return new Map(
    checksOf(assignment).map(({ key, action, scene, keep, expect }) => [
      key,
      hashData([common, action, scene, keep, Object.keys(expect.files ?? {})]),
    ]),
  );
}

export function runText({ number, started, command }: Run): string {
  return `Run ${number}  ${localTime(started)}  ${command.padEnd(7)}`;
}

/** To the minute, on this machine's clock. */
export function localTime(time: string): string {
  return new Date(time).toLocaleString("sv-SE").slice(0, 16);
}
