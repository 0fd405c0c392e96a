import { decisionsInForce } from "../gradebook/decisions.ts";
import { parseDecisions } from "../gradebook/decisions-file.ts";
import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import type { Observations } from "../model/observation.ts";
import type { Result } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { unpublishedStems } from "./class-list.ts";
import { recordOf } from "./directory.ts";
import { observationsOf } from "./observations.ts";
import { type Run, type StudentRecord, submissionOf } from "./record.ts";
import { hasUnappliedEdits } from "./snapshot.ts";
import { Store } from "./store.ts";
import { keptWork } from "./submissions.ts";

/** What `goldstar grade` wrote. It needs neither the course nor the submissions, and reads a student at a time. */
export interface Output {
  readonly folder: string;
  /** As it was last graded, with its goldens. */
  readonly assignment: Assignment;
  /** Ids, in the order of grades.csv. */
  readonly students: readonly string[];
  /** Why the results are not to be relied on yet, and the command that mends that. */
  readonly unfinished: string | undefined;
  /** What staff were warned of at the last run that bears on the whole class. A student's own are `record.flags`. */
  readonly warnings: readonly string[];
  /** Each of these takes any id that the student has. */
  result(student: string): Result;
  record(student: string): StudentRecord;
  /** Undefined for a student who is absent or held. */
  work(student: string): Promise<Work | undefined>;
  observations(student: string): Observations;
  /** The path of the student's feedback page. */
  feedback(student: string): string;
}

export function openOutput(folder: string): Output {
  const store = new Store(folder);
  const record = (student: string): StudentRecord => recordOf(store, student);
  const assignment = store.assignment(store.lastRun.assignment);
  const { decisions, warnings = [] } = store.snapshot(store.lastRun.snapshot);
  const { lapsed } = decisionsInForce(assignment, parseDecisions(decisions, store.paths.decisions));
  return {
    folder: store.paths.root,
    assignment,
    warnings: [...lapsed, ...warnings],
    students: store.records().map(({ student }) => student),
    unfinished: whyUnfinished(store),
    record,
    result: (student) => store.result(record(student).student),
    feedback: (student) => store.paths.feedback(store.stem(record(student).student)),
    work: (student) => workOf(store, record(student)),
    observations(student) {
      const submission = submissionOf(record(student));
      return submission.kind === "work" ? observationsOf(store, submission) : {};
    },
  };
}

/** The files that a student was graded on. */
export async function workOf(store: Store, record: StudentRecord): Promise<Work | undefined> {
  const submission = submissionOf(record);
  if (submission.kind !== "work") return undefined;
  const intake = await keptWork(store, submission.stored, store.assignment(record.assignment));
  return intake.kind === "work" ? intake.work : undefined;
}

export function whyUnfinished(store: Store): string | undefined {
  const { lastRun, folder } = store;
  if (isHalfwayThroughRegrade(store)) return stopped(lastRun, folder);
  const behind = !lastRun.finished || unpublishedStems(store).length > 0 || hasUnappliedEdits(store);
  return behind
    ? `Decisions or marks have changed since the grades were worked out. Apply them: goldstar decide ${folder}`
    : undefined;
}

/** Students may then have been graded with different versions of the assignment. */
export function isHalfwayThroughRegrade({ lastRun: { command, finished } }: Store): boolean {
  return finished === undefined && (command === "grade" || command === "restore");
}

/** The assignment that the whole class was graded with. */
export function assignmentInForce(store: Store): Assignment {
  if (isHalfwayThroughRegrade(store)) throw new UsageError(stopped(store.lastRun, store.folder));
  return store.assignment(store.lastRun.assignment);
}

function stopped({ command }: Run, folder: string): string {
  const name = command === "restore" ? "history --restore" : command;
  return `The last "goldstar ${name}" on ${folder} has not finished. If it was stopped, run it again.`;
}
