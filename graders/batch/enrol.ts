import { hashData } from "../files/hash.ts";
import { type AllowanceRow, readExtensions, readTimes } from "../gradebook/allowances.ts";
import { type Allowance, hasOffset } from "../gradebook/late.ts";
import { reconcile } from "../gradebook/reconcile.ts";
import { readRoster } from "../gradebook/roster.ts";
import { Directory } from "../marking/directory.ts";
import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import type { GivenFiles } from "../store/given.ts";
import { recordOf } from "../store/output.ts";
import type { Person } from "../store/record.ts";
import { byStudent, type Store } from "../store/store.ts";
import { type ClassOptions, openClass } from "../submissions/class.ts";
import { safeId } from "../submissions/entries.ts";
import { listOf } from "../submissions/paths.ts";
import type { ClassEntry, Student } from "../submissions/student.ts";

export interface Enrolled {
  readonly person: Person;
  /** Absent for a student whom only the output folder still knows. */
  readonly submission?: ClassEntry["submission"];
}

export interface Enrolment {
  /** In order of id. */
  readonly students: readonly Enrolled[];
  readonly allowances: readonly Allowance[];
  /** For staff, before the grading starts. */
  readonly notes: readonly string[];
}

type Sources = GivenFiles["paths"] & Pick<ClassOptions, "pattern" | "except">;

/** Everyone who gets a result: those who handed in, those on the roster, the excused, and all who ever had one. */
export async function enrol(store: Store, assignment: Assignment, path: string, sources: Sources): Promise<Enrolment> {
  const roster = sources.roster === undefined ? undefined : readRoster(sources.roster);
  const found = await openClass(path, { ...sources, knownIds: roster?.knownIds });
  const { entries, report } = reconcile(found, roster);
  const students: Enrolled[] = entries.map(({ student, submission, flags }) => ({
    person: { student: student.id, listed: student, placed: flags },
    submission,
  }));
  const present = new Directory(entries.map(({ student }) => student));
  const ids = new Set(entries.map(({ student }) => student.id));
  const gone = store
    .students()
    .filter((id) => !ids.has(id))
    .map((id) => recordOf(store, id).listed);
  const former = new Directory(gone);

  const { allowances, unknown, notes } = allowancesIn(sources, assignment, present, former);
  const excused = new Set(unknown.filter((row) => row.allowance.excused).map((row) => safeId(row.allowance.student)));
  for (const id of excused) {
    const person = {
      student: id,
      listed: { id },
      placed: ["Excused, but known only from the extensions: check the id."],
    };
    students.push({ person, submission: { kind: "excused", reason: "Excused." } });
  }
  for (const listed of gone) {
    const now = present.find(listed.id);
    const placed = typeof now === "object" ? [`Probably the same person as ${now.id}.`] : [];
    students.push({ person: { student: listed.id, listed, placed } });
  }
  const unmatched = unknown
    .filter((row) => !row.allowance.excused)
    .map(({ allowance, where }) => `${allowance.student} (${where})`);
  const times = [...allowances.map(({ time }) => time), ...entries.map(({ student }) => student.submitted)];
  const zoneless = assignment.late && times.some((time) => time !== undefined && !hasOffset(time));
  return {
    students: students.sort((a, b) => byStudent(a.person.student, b.person.student)),
    allowances: [...allowances, ...[...excused].map((student) => ({ student, excused: true }))].sort((a, b) =>
      byStudent(a.student, b.student),
    ),
    notes: [
      ...report,
      ...notes,
      ...(unmatched.length > 0 ? [`Not in the class, so their rows are not used: ${listOf(unmatched, 10)}.`] : []),
      ...(zoneless ? [`Hand-in times that have no zone are read as ${assignment.late?.zone}.`] : []),
    ],
  };
}

function allowancesIn(sources: Sources, { late }: Assignment, present: Directory, former: Directory) {
  const times = sources.times === undefined ? [] : readTimes(sources.times);
  const { rows = [], ignored = [] } = sources.extensions === undefined ? {} : readExtensions(sources.extensions, late);
  const unknown: AllowanceRow[] = [];
  const placed = (all: readonly AllowanceRow[]): Map<Student, Allowance> => {
    const byId = new Map<Student, AllowanceRow>();
    for (const { allowance, where } of all) {
      const student = present.find(allowance.student) ?? former.find(allowance.student);
      if (typeof student === "string") throw new UsageError(`${where}: ${student}`);
      const row = { where, allowance: { ...allowance, student: student?.id ?? allowance.student } };
      const earlier = student && byId.get(student);
      if (earlier && hashData(earlier.allowance) !== hashData(row.allowance)) {
        throw new UsageError(`${where}: ${row.allowance.student} has a different row at ${earlier.where}. Keep one.`);
      }
      if (student === undefined) unknown.push(row);
      else byId.set(student, row);
    }
    return new Map([...byId].map(([student, { allowance }]) => [student, allowance]));
  };
  const merged = placed(times);
  for (const [student, { time }] of [...merged]) {
    for (const mate of present.groupOf(student)) if (!merged.has(mate)) merged.set(mate, { student: mate.id, time });
  }
  for (const [student, allowance] of placed(rows)) merged.set(student, { ...merged.get(student), ...allowance });
  const idle =
    late === undefined && [...merged.values()].some((each) => each.time ?? each.due ?? each.extraDays ?? each.freeDays);
  const notes = [
    ...(ignored.length > 0 ? [`These columns of the extensions are not used: ${ignored.join(", ")}.`] : []),
    ...(idle ? ['The spec has no "late" policy, so times and extensions change no score.'] : []),
  ];
  return { allowances: [...merged.values()], unknown, notes };
}
