import { loadAssignment } from "../goldens/load.ts";
import { readReference } from "../goldens/reference.ts";
import { inPool } from "../grading/pool.ts";
import type { Progress } from "../grading/progress.ts";
import { withTimeLimits } from "../grading/time-limits.ts";
import type { Reveal } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { OpenRun } from "../rescoring/open-run.ts";
import { conclude, finishMarking, type Outcome, rescored } from "../rescoring/outcome.ts";
import { reasonFor, type Update, type UpdatedStudent, updateStudent } from "../rescoring/update-student.ts";
import { readDecisions } from "../store/decisions-text.ts";
import { keepApart, realPath, refuseOtherAssignment } from "../store/folders.ts";
import { type GivenFiles, type Giving, givenFiles, keepCopies, removeOldCopies } from "../store/given.ts";
import { mend, mendWhatWasRead, removePartialFiles } from "../store/mend.ts";
import { submissionOf } from "../store/record.ts";
import { inTurn, whileGrading } from "../store/writer.ts";
import { type ClassMember, enrol } from "./enrol.ts";
import { absorb } from "./identity.ts";
import { type Observe, observingFor } from "./observe.ts";
import { type OpenObserver, openLocalObserver } from "./observer.ts";
import { rerunOf } from "./rerun.ts";
import { takeIn } from "./take-in.ts";

export interface GradeOptions extends Giving {
  /** A spec's path, or an assignment's id. */
  readonly assignment: string;
  readonly submissions: string;
  readonly out: string;
  readonly jobs?: number;
  readonly level?: SandboxLevel;
  readonly pattern?: string;
  readonly reveal?: Reveal;
  readonly dryRun?: boolean;
  /** `false` ends what earlier runs promised. */
  readonly keepHigher?: boolean;
  /** Stored checks to run again: `all`, `failed`, students' ids and checks' keys. */
  readonly rerun?: readonly string[];
  /** Measures the reference again, for time limits that are a multiple of its time. */
  readonly retime?: boolean;
  /** The local pool unless given. */
  readonly openObserver?: OpenObserver;
  /** Told what staff should read: most of it before the grading starts. */
  readonly announce?: (lines: readonly string[]) => void;
  readonly progress?: (students: number) => Progress;
}

export interface Graded extends Outcome {
  /** How many checks had to run, over the whole class. */
  readonly checksRun: number;
}

/** Grades a class into an output folder. Run again, it resumes or regrades, and runs only what changed. */
export async function gradeClass(options: GradeOptions): Promise<Graded> {
  const { submissions, out, jobs, level, dryRun, openObserver = openLocalObserver } = options;
  const loaded = await loadAssignment(options.assignment, { outside: submissions });
  const { paths } = loaded;
  const except = keepApart(submissions, out);
  return whileGrading(out, { dryRun }, async (store) => {
    refuseOtherAssignment(store, loaded.assignment);
    const mended = await inTurn(store, async () => {
      const lines = mend(store);
      removePartialFiles(store);
      await finishMarking(store);
      return lines;
    });
    options.announce?.(mended);
    const before = store.holdsGrades ? store.manifest.settings : undefined;
    const given = givenFiles(store, options);
    const secret = [paths.course, submissions, out, ...Object.values(given.paths)].map(realPath);
    const observing = { level, jobs, secret, reference: () => readReference(loaded) };
    const timed = await withTimeLimits(loaded, (!options.retime && before?.referenceTimes) || {}, async () => {
      const timer = await openObserver(loaded.assignment, observing);
      return { observe: async (work, only) => (await timer.observe(work, {}, only)).observations, close: timer.close };
    });
    const { assignment, times: referenceTimes } = timed;
    const source = realPath(submissions);
    const pattern = options.pattern ?? (before?.submissions === source ? before.pattern : undefined);
    const sources = { ...given.paths, pattern, except };
    const { members, allowances, notes, warnings } = await enrol(store, assignment, submissions, sources);
    const rerun = options.rerun && rerunOf(options.rerun, store, assignment);
    const reveal = options.reveal ?? before?.reveal;
    const revealed =
      reveal && !options.reveal && reveal !== assignment.reveal ? [`Using --reveal ${reveal}, as before.`] : [];
    options.announce?.([...given.notes, ...revealed, ...timed.notes, ...notes]);

    const settings = {
      course: realPath(paths.course),
      submissions: source,
      reveal,
      pattern,
      referenceTimes,
      given: given.remembered,
    };
    const snapshot = { allowances, decisions: readDecisions(store.files), ...(warnings.length > 0 && { warnings }) };
    const run = new OpenRun(store, { command: "grade", assignment, snapshot, settings });
    const observer = await openObserver(assignment, observing);
    try {
      const start = await inTurn(store, async () => begin(run, members, given));
      const observe = observingFor(store, assignment, observer, rerun);
      const grading = { run, observe, jobs: observer.jobs, keepsPages: start.keepsPages };
      const { updated, checksRun } = await gradeAll(grading, members, options);
      return await inTurn(store, async () => {
        // A grade that had changed nothing yet did not keep markers from finishing runs of their own.
        const outcome = await conclude(
          run,
          run.number === start.number ? updated : await rescored(run, store.records()),
        );
        removeOldCopies(store);
        options.announce?.(mendWhatWasRead(store));
        return { ...outcome, checksRun };
      });
    } finally {
      await observer.close();
    }
  });
}

interface Grading {
  readonly run: OpenRun;
  readonly observe: Observe;
  readonly jobs: number;
  readonly keepsPages: boolean;
}

function begin(
  run: OpenRun,
  members: readonly ClassMember[],
  given: GivenFiles,
): { number: number; keepsPages: boolean } {
  const { store } = run;
  const keepsPages = store.holdsGrades && run.keepsRules;
  // File names are given out in order of id, so that they do not depend on who finishes first.
  store.claimStems(members.map(({ identity }) => identity.student));
  keepCopies(store, given);
  // Even with no new run: this makes the plan's files again if they were lost.
  run.keepPlan();
  run.beginIfNewPlan();
  for (const { identity, duplicates = [] } of members) {
    for (const duplicate of duplicates) {
      run.begin();
      absorb(store, identity.student, duplicate);
    }
  }
  return { number: run.number, keepsPages };
}

async function gradeAll(grading: Grading, members: readonly ClassMember[], options: GradeOptions) {
  const { run, jobs, keepsPages } = grading;
  const { store } = run;
  const progress = options.progress?.(members.length);
  const updated: UpdatedStudent[] = [];
  let checksRun = 0;
  try {
    await inPool(members, jobs, async (member) => {
      const { identity } = member;
      const { ran, ...seen } = await takeInAndObserve(grading, member);
      const update = { ...seen, identity, assignment: run.assignment, keep: options.keepHigher, keepsPages };
      // A marker may have changed the record while the programs ran, so it is read again in the turn.
      updated.push(await inTurn(store, () => updateStudent(run, store.record(identity.student), update)));
      checksRun += ran;
      progress?.advance(ran > 0);
    });
  } finally {
    progress?.end();
  }
  return { updated, checksRun };
}

async function takeInAndObserve(
  { run, observe }: Grading,
  member: ClassMember,
): Promise<Pick<Update, "submission" | "observations" | "work"> & { readonly ran: number }> {
  const record = run.store.record(member.identity.student);
  const last = record && submissionOf(record);
  try {
    const taken = await takeIn(run.store, run.plan.assignment, member, record);
    return taken.kind === "work"
      ? { ...(await observe(taken, last?.stored)), work: taken.work }
      : { submission: taken, ran: 0 };
  } catch (error) {
    // The files that were kept stay on record, for the next run to try again if the submission has gone by then.
    const { origin = {}, stored, fingerprint } = last ?? {};
    return { submission: { kind: "error", reason: reasonFor(error), origin, stored, fingerprint }, ran: 0 };
  }
}
