import type { State } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import type { GradedClass } from "../reports/class/class.ts";
import { byStudent } from "../store/store.ts";
import { publishClass } from "./publish.ts";
import type { Session } from "./session.ts";
import type { Settled } from "./settle.ts";

/** What one run on an output folder did. */
export interface Outcome {
  /** Its number in the history. Absent from a dry run, and from one that changed nothing. */
  readonly run: number | undefined;
  readonly dry: boolean;
  /** There were results before it. */
  readonly again: boolean;
  /** In order of id. */
  readonly students: readonly Settled[];
  readonly graded: GradedClass;
  readonly warnings: readonly string[];
}

/** Writes the class's own files, and marks the run as finished. `note` goes into the history. */
export function conclude(session: Session, settled: readonly Settled[], folder: string, note?: string): Outcome {
  const { writer, run, previous, rules } = session;
  const students = [...settled].sort((a, b) => byStudent(a.summary.student, b.summary.student));
  const graded = publishClass(session, students, folder);
  const added = students.filter(({ isNew }) => isNew).length;
  const moved = students.filter(({ move }) => move).length;
  const parts = [note, added > 0 && counted(added, "new student"), previous && `${moved} moved`];
  session.finish(parts.filter(Boolean).join(", "));
  return {
    run: session.begun && !writer.dry ? run.number : undefined,
    dry: writer.dry,
    again: previous !== undefined,
    students,
    graded,
    warnings: rules.warnings,
  };
}

export function countOf({ students }: Outcome, state: State): number {
  return students.filter(({ summary }) => summary.state === state).length;
}
