import { inPool } from "../grading/pool.ts";
import type { State } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import type { GradedClass } from "../reports/class/class.ts";
import { classRows, notePublished, saveClassRows, unpublishedStems } from "../store/class-list.ts";
import { marksLogIfWhole } from "../store/marks-log.ts";
import { isHalfwayThroughRegrade } from "../store/output.ts";
import type { StudentRecord } from "../store/record.ts";
import { byStudent, type Store } from "../store/store.ts";
import { OpenRun } from "./open-run.ts";
import { gradedClassOf, publishClass } from "./publish.ts";
import { rescoreStudent, type UpdatedStudent } from "./update-student.ts";

/** What one run on an output folder did. */
export interface Outcome {
  /** Its number in the history. Absent from a dry run, and from one that changed nothing. */
  readonly run: number | undefined;
  readonly dry: boolean;
  /** There were results before it. */
  readonly again: boolean;
  /** A regrade is unfinished, and will write the class's own files. `students` has only those who were marked. */
  readonly leftToRegrade?: boolean;
  /** In order of id. */
  readonly students: readonly UpdatedStudent[];
  readonly graded: GradedClass;
  readonly warnings: readonly string[];
}

/**
 * Brings the results, pages and grades.csv into line with the run's plan and everyone's marks. If the rules are as
 * they were, that rescores only the students whose marks changed: those in `marked`, and any that others left behind.
 */
export async function catchUp(run: OpenRun, marked: readonly string[] = [], note?: string): Promise<Outcome> {
  const { store } = run;
  const ofMarked = marked.flatMap((student) => store.record(student) ?? []);
  if (isHalfwayThroughRegrade(store)) return { ...outcomeOf(run, await rescored(run, ofMarked)), leftToRegrade: true };
  const rows = run.keepsRules ? classRows(store) : undefined;
  run.beginIfNewPlan();
  if (rows !== undefined) return conclude(run, rows, note, ofMarked);
  return conclude(run, await rescored(run, store.records()), note);
}

/** Call it before a command of another kind, so that marks that were given earlier stay a run of their own. */
export async function finishMarking(store: Store): Promise<void> {
  const last = store.holdsGrades ? store.lastRun : undefined;
  if (last?.command === "marks" && last.finished === undefined) await catchUp(OpenRun.following(store, "marks"));
}

/** Writes the class's own files, and marks the run as finished. `note` goes into the history. */
export async function conclude(
  run: OpenRun,
  updated: readonly UpdatedStudent[],
  note?: string,
  marked: readonly StudentRecord[] = [],
): Promise<Outcome> {
  const { store, number, previous } = run;
  const unpublished = [...marked, ...unpublishedStems(store).flatMap((stem) => store.recordAt(stem) ?? [])];
  const behind = [...new Map(unpublished.map((record) => [record.student, record])).values()];
  const byId = new Map([...updated, ...(await rescored(run, behind))].map((each) => [each.summary.student, each]));
  const outcome = outcomeOf(run, [...byId.values()]);
  const { students } = outcome;
  publishClass(run, students);
  const rows = students.map(({ isNew: _new, move: _move, ...row }) => row);
  saveClassRows(store, run.isBegun ? number : number - 1, rows);

  const logs = behind.map(({ student }) => marksLogIfWhole(store, student));
  const marks = logs.flatMap((log) => log.marks.filter((mark) => mark.run === number)).length;
  const comments = logs.flatMap((log) => log.comments.filter((comment) => comment.run === number)).length;
  const added = students.filter(({ isNew }) => isNew).length;
  const moved = students.filter(({ move }) => move).length;
  const parts = [
    note,
    marks > 0 && counted(marks, "mark"),
    comments > 0 && counted(comments, "comment"),
    added > 0 && counted(added, "new student"),
  ];
  run.finish([...parts, previous && `${moved} moved`].filter(Boolean).join(", "));
  notePublished(store);
  return outcome;
}

export async function rescored(run: OpenRun, records: readonly StudentRecord[]): Promise<UpdatedStudent[]> {
  const updated: UpdatedStudent[] = [];
  await inPool(records, 1, async (record) => void updated.push(await rescoreStudent(run, record)));
  return updated;
}

export function countOf({ students }: Outcome, state: State): number {
  return students.filter(({ summary }) => summary.state === state).length;
}

function outcomeOf(run: OpenRun, updated: readonly UpdatedStudent[]): Outcome {
  const { dry } = run.store.files;
  const students = updated.toSorted((a, b) => byStudent(a.summary.student, b.summary.student));
  return {
    run: run.isBegun && !dry ? run.number : undefined,
    dry,
    again: run.previous !== undefined,
    students,
    graded: gradedClassOf(run, students),
    warnings: run.rules.warnings,
  };
}
