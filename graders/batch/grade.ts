import { hashData } from "../files/hash.ts";
import { loadAssignment } from "../goldens/load.ts";
import { inPool } from "../grading/pool.ts";
import type { Progress } from "../grading/progress.ts";
import type { Assignment, Reveal } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { messageOf } from "../model/errors.ts";
import type { Intake } from "../model/work.ts";
import { conclude, type Outcome } from "../rescoring/outcome.ts";
import { Session } from "../rescoring/session.ts";
import { type Settled, settle } from "../rescoring/settle.ts";
import { keepApart, realPath, refuseOtherAssignment } from "../store/folders.ts";
import { type Giving, givenFiles, keepCopies } from "../store/given.ts";
import { type Arrival, type StudentRecord, type Submission, submissionOf } from "../store/record.ts";
import { readStaff } from "../store/staff.ts";
import { withWriter } from "../store/writer.ts";
import { findWork } from "../submissions/intake.ts";
import { type Enrolled, enrol } from "./enrol.ts";
import { observingFor } from "./observe.ts";
import { type Observer, type OpenObserver, openLocalObserver } from "./observer.ts";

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
  /** The local pool unless given. */
  readonly openObserver?: OpenObserver;
  /** Told what staff should read before the grading starts. */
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
  const { assignment, paths } = await loadAssignment(options.assignment, { outside: submissions });
  const except = keepApart(submissions, out);
  return withWriter(out, { create: true, dry: dryRun }, async (writer) => {
    const { store } = writer;
    refuseOtherAssignment(store, assignment);
    const before = store.manifest?.settings;
    const given = givenFiles(store, options);
    const source = realPath(submissions);
    const pattern = options.pattern ?? (before?.submissions === source ? before.pattern : undefined);
    const { students, allowances, notes } = await enrol(store, assignment, submissions, {
      ...given.paths,
      pattern,
      except,
    });
    const reveal = options.reveal ?? before?.reveal;
    const revealed =
      reveal && !options.reveal && reveal !== assignment.reveal ? [`Using --reveal ${reveal}, as before.`] : [];
    options.announce?.([...given.notes, ...revealed, ...notes]);

    const secret = [paths.course, submissions, out, ...Object.values(given.paths)].map(realPath);
    const staff = { ...readStaff(store.layout), allowances };
    const observer = await openObserver(assignment, { level, jobs, secret });
    try {
      const settings = {
        course: realPath(paths.course),
        submissions: source,
        reveal,
        pattern,
        given: given.remembered,
      };
      const session = new Session(writer, { command: "grade", assignment, staff, settings });
      keepCopies(writer, given);
      const { settled, checksRun } = await gradeAll(session, observer, students, options);
      return { ...conclude(session, settled, out), checksRun };
    } finally {
      await observer.close();
    }
  });
}

async function gradeAll(session: Session, observer: Observer, students: readonly Enrolled[], options: GradeOptions) {
  const { store } = session.writer;
  const observe = observingFor(session, observer);
  const progress = options.progress?.(students.length);
  const settled: Settled[] = [];
  let checksRun = 0;
  // File names are given out in order of id, so that they do not depend on who finishes first.
  for (const { person } of students) store.stem(person.student);
  try {
    await inPool(students, observer.jobs, async (enrolled) => {
      const record = store.record(enrolled.person.student);
      const { person, arrival, found } = await lookFor(session, enrolled, record);
      const work = found.kind === "work" ? found.work : undefined;
      const seen =
        found.kind === "work"
          ? await observe(found.work, record && submissionOf(record))
          : { submission: found, ran: 0 };
      const submission = { ...seen.submission, ...arrival };
      settled.push(await settle(session, record, { ...seen, person, submission, work, keep: options.keepHigher }));
      checksRun += seen.ran;
      progress?.advance(seen.ran > 0);
    });
  } finally {
    progress?.end();
  }
  return { settled, checksRun };
}

type Found = Intake | Exclude<Submission, { kind: "work" }>;

/** A student whose submission has gone is graded from our copy of it. They are never dropped, nor made absent. */
async function lookFor(session: Session, { person, submission }: Enrolled, record: StudentRecord | undefined) {
  const { assignment } = session.plan;
  const last = record && submissionOf(record);
  const handedIn = last !== undefined && last.kind !== "absent" && last.kind !== "excused";
  if (record && last && (submission === undefined || (submission.kind === "absent" && handedIn))) {
    const found: Found = last.kind === "work" ? keptWork(session, last.work) : last;
    const arrival: Arrival = { time: last.time, late: last.late };
    return { person: { ...person, listed: record.listed, gone: true }, arrival, found };
  }
  const arrival: Arrival = { time: person.listed.submitted, late: person.listed.late };
  return { person, arrival, found: await takenIn(submission, assignment) };
}

async function takenIn(submission: Enrolled["submission"], assignment: Assignment): Promise<Found> {
  switch (submission?.kind) {
    case undefined:
      return { kind: "absent", reason: "Nothing was handed in." };
    case "files":
      return submission.takeIn(assignment).catch((error) => ({ kind: "error", reason: messageOf(error) }));
    case "held":
    case "no-files":
      return { kind: "held", reason: submission.reason };
    case "absent":
    case "excused":
      return { kind: submission.kind, reason: submission.reason };
  }
}

/** If the spec now asks for other files, they are looked for again. */
function keptWork({ writer, plan, previous }: Session, hash: string): Intake {
  const work = writer.store.work(hash);
  const asked = ({ handIn, toolchain }: Assignment): string => hashData([handIn, toolchain.language]);
  const same = previous === undefined || asked(writer.store.assignment(previous.assignment)) === asked(plan.assignment);
  return same ? { kind: "work", work } : findWork(work.folder, plan.assignment);
}
