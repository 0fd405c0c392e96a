import { hashData } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import type { Observations } from "../model/observation.ts";
import type { Result } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { visible } from "../reports/text/visible.ts";
import type { Student } from "../submissions/student.ts";
import { lastOf, type Manifest, type Run, type StudentRecord, submissionOf } from "./record.ts";
import { readStaff } from "./staff.ts";
import { Store } from "./store.ts";

/** What `goldstar grade` wrote. It needs neither the course nor the submissions, and reads a student at a time. */
export interface Output {
  readonly folder: string;
  /** As it was last graded, with its goldens. */
  readonly assignment: Assignment;
  /** Ids, in the order of grades.csv. */
  readonly students: readonly string[];
  /** Why the results are not to be relied on yet, and the command that mends that. */
  readonly unfinished: string | undefined;
  /** The path of the copy of the roster that `grade` was given. */
  readonly roster: string | undefined;
  result(student: string): Result;
  /** Name, other ids and group, as the download and the roster had them. */
  student(student: string): Student;
  record(student: string): StudentRecord;
  /** Undefined for a student who is absent or held. */
  work(student: string): Work | undefined;
  observations(student: string): Observations;
  /** The path of the student's feedback page. */
  feedback(student: string): string;
}

export function openOutput(folder: string): Output {
  const store = new Store(folder);
  const { runs, settings } = manifestOf(store);
  const run = lastOf(runs);
  const record = (student: string): StudentRecord => recordOf(store, student);
  const known = (student: string): string => (store.has(student) ? student : record(student).student);
  return {
    folder: store.layout.root,
    assignment: store.assignment(run.assignment),
    students: store.students(),
    unfinished: unfinishedRun(run, folder) ?? unappliedEdits(store, run, folder),
    roster: settings.given?.roster === undefined ? undefined : store.layout.given("roster.csv"),
    record,
    student: (student) => record(student).listed,
    result: (student) => store.result(known(student)),
    feedback: (student) => store.layout.feedback(store.stem(known(student))),
    work(student) {
      const submission = submissionOf(record(student));
      return submission.kind === "work" ? store.work(submission.work) : undefined;
    },
    observations(student) {
      const submission = submissionOf(record(student));
      return submission.kind === "work" ? store.observations(submission) : {};
    },
  };
}

export function manifestOf({ manifest, layout }: Pick<Store, "manifest" | "layout">): Manifest {
  if (manifest !== undefined) return manifest;
  throw new UsageError(`${layout.root} holds no grades. Give the folder that "goldstar grade" wrote with --out.`);
}

export function recordOf(store: Store, student: string): StudentRecord {
  const record = store.record(student);
  if (record !== undefined) return record;
  const namesakes = store.students().flatMap((id) => {
    const name = store.record(id)?.listed.name;
    return name?.toLowerCase().includes(student.toLowerCase()) ? [`${id} (${visible(name)})`] : [];
  });
  const advice =
    namesakes.length > 0
      ? `Give the id: ${namesakes.slice(0, 5).join(", ")}.`
      : `${store.layout.grades} lists their ids.`;
  throw new UsageError(`There is no student ${JSON.stringify(student)}. ${advice}`);
}

export function unfinishedRun({ command, finished }: Run, folder: string): string | undefined {
  if (finished !== undefined) return undefined;
  const name = command === "restore" ? "history --restore" : command;
  return `The last "goldstar ${name}" on ${folder} has not finished. If it was stopped, run it again.`;
}

function unappliedEdits(store: Store, run: Run, folder: string): string | undefined {
  if (run.finished?.staff === hashData(readStaff(store.layout))) return undefined;
  return `Decisions or marks were edited after the grades were worked out. Apply them: goldstar decide ${folder}`;
}
