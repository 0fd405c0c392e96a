import { isFile, isOutOfSpace, readIfThere } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { messageOf, UsageError } from "../model/errors.ts";
import type { Observations } from "../model/observation.ts";
import type { Result } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { summarise } from "../reports/class/summary.ts";
import { resultIn, resultText } from "../store/format.ts";
import type { MarksLog } from "../store/mark-records.ts";
import { commentsInForce, commentsOnWork, marksInForce, marksLogOf } from "../store/marks-log.ts";
import { observationsOf } from "../store/observations.ts";
import {
  type ClassRow,
  fingerprintOf,
  type Identity,
  type KeptScore,
  lastOf,
  type Revision,
  type StoredSubmission,
  type StudentRecord,
  submissionOf,
} from "../store/record.ts";
import { type Assessed, assess } from "./assess.ts";
import { gradesCells } from "./grades-sheet.ts";
import { floorOf, keptNow } from "./keep-higher.ts";
import { differences, type Move } from "./moves.ts";
import type { OpenRun } from "./open-run.ts";
import { pagesOf } from "./publish.ts";

export interface Update {
  readonly identity: Identity;
  readonly submission: StoredSubmission;
  /** The hash of the assignment that the submission was observed with. */
  readonly assignment: string;
  /** These two are read from the store unless given. */
  readonly observations?: Observations;
  readonly work?: Work;
  /** `--keep-higher`, `--no-keep-higher`, or exactly what is to be kept. */
  readonly keep?: boolean | readonly KeptScore[];
  /** The pages are written again only if the student's result or record has changed. */
  readonly keepsPages?: boolean;
}

/** All that a run remembers of a student, so that its memory does not grow with their work. */
export interface UpdatedStudent extends ClassRow {
  readonly isNew?: boolean;
  readonly move?: Move;
}

interface Worked extends Assessed {
  readonly observations: Observations;
  readonly kept: readonly KeptScore[];
}

/** Works out a student's grade again from what is stored. No student code runs. */
export function rescoreStudent(run: OpenRun, record: StudentRecord): Promise<UpdatedStudent> {
  const { assignment, history } = record;
  const update = { identity: record, submission: submissionOf(record), assignment, keep: lastOf(history).kept };
  return updateStudent(run, record, update);
}

/** Works out one student's result and stores it. If that fails, the student is in error, and the class goes on. */
export async function updateStudent(
  run: OpenRun,
  record: StudentRecord | undefined,
  update: Update,
): Promise<UpdatedStudent> {
  try {
    return await save(run, record, update, await workedOut(run, record, update));
  } catch (error) {
    const { origin, stored, fingerprint } = update.submission;
    const submission = { kind: "error", reason: reasonFor(error), origin, stored, fingerprint } as const;
    const assessed = await assess(run.rulesFor(update.assignment), update.identity, {
      submission,
      observations: {},
      marks: [],
    });
    const kept = keptThroughError(record, update.keep);
    return save(run, record, { ...update, submission }, { ...assessed, observations: {}, kept });
  }
}

/** Why one student is in error. A full disk, or a file from a later Goldstar, stops everyone, and is thrown on. */
export function reasonFor(error: unknown): string {
  if (error instanceof UsageError || isOutOfSpace(error)) throw error;
  return messageOf(error);
}

/** A promise that is made while a student is in error must still hold once they are graded. */
function keptThroughError(record: StudentRecord | undefined, keep: Update["keep"]): readonly KeptScore[] {
  if (record === undefined || keep === false) return [];
  const { kept, score } = lastOf(record.history);
  return keep === true && score !== null ? [...kept, { score }] : kept;
}

async function workedOut(run: OpenRun, record: StudentRecord | undefined, update: Update): Promise<Worked> {
  const { store } = run;
  const { identity, submission, keep } = update;
  const earlier = record?.history.findLast((revision) => revision.run < run.number);
  const observations = update.observations ?? (submission.kind === "work" ? observationsOf(store, submission) : {});
  const log = marksLogOf(store, identity.student);
  const wished = async (wish: boolean | undefined): Promise<readonly KeptScore[]> =>
    record && earlier ? keptNow(run, record, log, earlier, { submission, wish }) : [];
  const kept = typeof keep === "object" ? keep : await wished(keep);
  const atLeast = record && (await floorOf(run, record, log, kept));
  const marks = marksInForce(log, fingerprintOf(submission));
  const assessed = await assess(
    run.rulesFor(update.assignment),
    identity,
    { submission, observations, marks, comments: commentsOnWork(log, fingerprintOf(submission)) },
    atLeast,
  );
  return { ...assessed, flags: [...assessed.flags, ...commentFlags(log, submission)], observations, kept };
}

/** A comment on replaced work costs nothing, so unlike a mark, it does not make the student pending. */
function commentFlags(log: MarksLog, submission: StoredSubmission): string[] {
  const behind = commentsInForce(log).filter((comment) => comment.submission !== fingerprintOf(submission));
  const costs = behind.some(({ deduction }) => deduction) ? " Their deductions no longer count." : "";
  return behind.length > 0
    ? [`Comments were written on work that has since been replaced. They are kept, apart from the new source.${costs}`]
    : [];
}

/**
 * The old result is put aside first, and the new one is written last, so a run that dies anywhere in between does this
 * again and arrives at the same files.
 */
async function save(
  run: OpenRun,
  record: StudentRecord | undefined,
  update: Update,
  worked: Worked,
): Promise<UpdatedStudent> {
  const { store, number } = run;
  const { files, paths } = store;
  const { identity, submission, assignment } = update;
  const { result, flags, kept, observations } = worked;
  const { student, listed, gone, placed } = identity;
  const stem = store.stem(student);
  const history = record?.history.filter((revision) => revision.run < number) ?? [];
  const earlier = history.at(-1);

  const text = Buffer.from(resultText(result));
  const onDisk = readIfThere(paths.result(stem));
  const isOnDisk = onDisk?.equals(text);
  const replaced = paths.replaced(number, stem);
  const putAside = files.bytes(replaced);
  const old = earlier && (putAside ?? onDisk);
  // A result that is missing or damaged cannot be compared, and is not a change by itself.
  const before = old?.equals(text) === false ? resultIn(old, paths.result(stem)) : undefined;

  const submissions = [...(record?.submissions ?? [])];
  const known = submissions.map(hashData).indexOf(hashData(submission));
  const { state, score, autoScore } = result;
  const grade = { submission: known >= 0 ? known : submissions.push(submission) - 1, kept, state, score, autoScore };
  const why = [
    ...(record && earlier && isOtherWork(submissionOf(record, earlier), submission) ? ["a different submission"] : []),
    ...(before ? differences(before, result, run.changes) : []),
  ];
  const revision: Revision = { run: number, ...grade, why };
  const same = earlier && before === undefined && hashData({ ...earlier, ...grade }) === hashData(earlier);
  const next: StudentRecord = {
    ...{ student, listed, gone: gone || undefined, placed, assignment, flags, submissions },
    history: same ? history : [...history, revision],
  };

  const changed = (before !== undefined && !isOnDisk) || hashData(next) !== hashData(record);
  const keepsPages = update.keepsPages && !changed && isFile(paths.feedback(stem)) && isFile(paths.staffPage(stem));
  const pages = keepsPages || files.dry ? [] : await pagesOf(run, next, { result, observations, work: update.work });
  if (changed) {
    run.begin();
    if (before && old && !putAside) files.write(replaced, old);
    // A promised score is the one thing here that grading cannot work out again.
    files.writeJson(paths.student(stem), next, { flush: kept.length > 0 });
  }
  for (const [path, page] of pages) files.writeDerived(path, page);
  if (!isOnDisk) files.writeDerived(paths.result(stem), text);

  const moved = earlier && (earlier.state !== state || earlier.score !== score || earlier.autoScore !== autoScore);
  return {
    ...rowOf(identity, stem, result, flags),
    isNew: earlier === undefined,
    move: moved ? { student, from: earlier, to: revision, why } : undefined,
  };
}

function rowOf({ listed }: Identity, stem: string, result: Result, flags: readonly string[]): ClassRow {
  const keptHigher = result.adjustments.some(({ kind }) => kind === "kept-higher") || undefined;
  return { listed, stem, summary: summarise(result), cells: gradesCells(result, flags), flags, keptHigher };
}

function isOtherWork(then: StoredSubmission, now: StoredSubmission): boolean {
  return now.kind === "work" && then.kind !== "error" && fingerprintOf(then) !== fingerprintOf(now);
}
