import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import { foldedId, idsOf } from "../store/directory.ts";
import { assignmentInForce, whyUnfinished } from "../store/output.ts";
import { Store } from "../store/store.ts";
import { groupBy, inOrder } from "../submissions/paths.ts";
import type { Student } from "../submissions/student.ts";

/** One student's result for one assignment, without its checks. */
export interface Grade extends Pick<Result, "state" | "score" | "daysLate" | "adjustments"> {
  /** Late days that their own extension made free. */
  readonly freeDays: number;
}

export interface TermStudent {
  /** The roster's id, where any folder was graded with a roster. */
  readonly id: string;
  readonly name?: string;
  /** One for each assignment. Undefined where its folder does not have the student. */
  readonly grades: readonly (Grade | undefined)[];
}

/** Reads the folders, and puts each student's grades together, whichever of their ids each folder uses. */
export function readTerm(
  folders: readonly string[],
  enrolled: readonly Student[],
): { assignments: Assignment[]; students: TermStudent[] } {
  const stores = folders.map((folder) => new Store(folder));
  const assignments = stores.map((store) => {
    const unfinished = whyUnfinished(store);
    if (unfinished !== undefined) throw new UsageError(unfinished);
    return assignmentInForce(store);
  });
  for (const [index, { id }] of assignments.entries()) {
    const first = assignments.findIndex((other) => other.id === id);
    if (first < index) throw new UsageError(`Both ${folders[first]} and ${folders[index]} hold ${id}. Give only one.`);
  }
  const entries = stores.flatMap((store, index) => {
    const freeDays = new Map(
      store.snapshot(store.lastRun.snapshot).allowances.map((each) => [each.student, each.freeDays]),
    );
    return store.records().map(({ student, listed }) => {
      const { state, score, daysLate, adjustments } = store.result(student);
      return { index, listed, grade: { state, score, daysLate, adjustments, freeDays: freeDays.get(student) ?? 0 } };
    });
  });
  const idOf = rosterIdFinder(
    enrolled,
    entries.map(({ listed }) => listed),
  );
  const byId = groupBy(entries, ({ listed }) => idOf(listed));
  const names = new Map(enrolled.map((student) => [idOf(student), student.name]));
  const students = [...new Set([...names.keys(), ...byId.keys()])].sort(inOrder).map((id): TermStudent => {
    const own = byId.get(id) ?? [];
    const grades = folders.map((folder, index) => {
      const [first, second] = own.filter((entry) => entry.index === index);
      if (first === undefined || second === undefined) return first?.grade;
      throw new UsageError(
        `In ${folder}, ${first.listed.id} and ${second.listed.id} are both ${id}. Grade it again with --roster to make them one.`,
      );
    });
    return { id, name: names.get(id) ?? own.find(({ listed }) => listed.name)?.listed.name, grades };
  });
  return { assignments, students };
}

/** The term's own roster has the first word. An id that two people have is never used to join anyone. */
function rosterIdFinder(enrolled: readonly Student[], graded: readonly Student[]): (student: Student) => string {
  const finderIn = (known: readonly Student[]): ((student: Student) => string | undefined) => {
    const exact = new Set(known.flatMap(({ rosterId }) => rosterId ?? []));
    const pairs = known.flatMap(({ rosterId, ...rest }) =>
      rosterId === undefined ? [] : idsOf({ ...rest, rosterId }).map((id) => ({ id: foldedId(id), rosterId })),
    );
    const owners = groupBy(pairs, ({ id }) => id);
    return (student) => {
      if (exact.has(student.rosterId ?? student.id)) return student.rosterId ?? student.id;
      const found = new Set(
        idsOf(student).flatMap((id) => owners.get(foldedId(id))?.map(({ rosterId }) => rosterId) ?? []),
      );
      return found.size === 1 ? [...found][0] : undefined;
    };
  };
  const [onRoster, inFolders] = [finderIn(enrolled), finderIn(graded)];
  return (student) => onRoster(student) ?? inFolders(student) ?? student.rosterId ?? student.id;
}
