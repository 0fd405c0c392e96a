import { hashData } from "../files/hash.ts";
import { type AllowanceRow, readExtensions, readTimes } from "../gradebook/allowances.ts";
import { type Allowance, hasOffset } from "../gradebook/late.ts";
import { reconcile } from "../gradebook/reconcile.ts";
import { readRoster } from "../gradebook/roster.ts";
import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { Directory } from "../store/directory.ts";
import type { GivenFiles } from "../store/given.ts";
import { type Identity, submissionOf } from "../store/record.ts";
import { byStudent, type Store } from "../store/store.ts";
import { type ClassOptions, openClass } from "../submissions/class.ts";
import { safeId } from "../submissions/entries.ts";
import { listOf } from "../submissions/paths.ts";
import type { Class, ClassEntry, Student } from "../submissions/student.ts";
import { withCollected } from "./collected-deadlines.ts";
import { type Recognised, recognise } from "./identity.ts";

export interface ClassMember {
  readonly identity: Identity;
  /** Absent for a student whose submission only the output folder still has. */
  readonly submission?: ClassEntry["submission"];
  /** The ids of further records of this person, which are to be made one with theirs. */
  readonly duplicates?: readonly string[];
}

export interface Enrolment {
  /** In order of id. */
  readonly members: readonly ClassMember[];
  readonly allowances: readonly Allowance[];
  /** For staff, before the grading starts. */
  readonly notes: readonly string[];
  /** The notes that bear on grades. They name no path, so they are the same wherever the sheets are read from. */
  readonly warnings: readonly string[];
}

type Sources = GivenFiles["paths"] & Pick<ClassOptions, "pattern" | "except">;

/** Everyone who gets a result: those who handed in, those on the roster, the excused, and all who ever had one. */
export async function enrol(store: Store, assignment: Assignment, path: string, sources: Sources): Promise<Enrolment> {
  const roster = sources.roster === undefined ? undefined : readRoster(sources.roster);
  const found = await openClass(path, { ...sources, knownIds: roster?.knownIds });
  const { entries, report } = reconcile(found, roster);
  const { students, gone } = recognise(entries, store.records());
  const inDownload = new Set(found.entries.map(({ student }) => student.source));
  const members = students.map((student) => memberOf(student, inDownload));
  const present = new Directory(students.map(({ student }) => student));
  const former = new Directory(gone.map(({ listed }) => listed));

  const { allowances, unknown, notes } = allowancesIn(sources, assignment, {
    present,
    former,
    collected: found.collected,
  });
  const excused = new Set(unknown.filter((row) => row.allowance.excused).map((row) => safeId(row.allowance.student)));
  for (const id of excused) {
    const placed = ["Excused, but known only from the extensions: check the id."];
    members.push({
      identity: { student: id, listed: { id }, placed },
      submission: { kind: "excused", reason: "Excused." },
    });
  }
  for (const { student, listed } of gone) {
    const now = present.find(student);
    const placed = typeof now === "object" ? [`Probably the same person as ${now.id}.`] : [];
    members.push({ identity: { student, listed, placed, gone: true } });
  }
  const joined = students.flatMap(({ student, duplicates }) =>
    duplicates.length > 0
      ? [`${listOf([student.id, ...duplicates])} are one student, whose row is now ${student.id}.`]
      : [],
  );
  const unmatched = unknown.filter((row) => !row.allowance.excused);
  const unused = (nameOf: (row: AllowanceRow) => string): string[] =>
    unmatched.length > 0 ? [`Not in the class, so their rows are not used: ${listOf(unmatched.map(nameOf), 10)}.`] : [];
  const times = [...allowances.map(({ time }) => time), ...entries.map(({ student }) => student.submitted)];
  const zoneless = assignment.late && times.some((time) => time !== undefined && !hasOffset(time));
  return {
    members: members.sort((a, b) => byStudent(a.identity.student, b.identity.student)),
    allowances: [...allowances, ...[...excused].map((student) => ({ student, excused: true }))].sort((a, b) =>
      byStudent(a.student, b.student),
    ),
    warnings: [...notes, ...unused(({ allowance }) => allowance.student)],
    notes: [
      ...report,
      ...joined,
      ...notes,
      ...unused(({ allowance, where }) => `${allowance.student} (${where})`),
      ...(zoneless ? [`Hand-in times that have no zone are read as ${assignment.late?.zone}.`] : []),
    ],
  };
}

/** A student who handed in before is not made absent, unless that very submission is now known to be another's. */
function memberOf(
  { student, submission, flags, record, duplicates }: Recognised,
  inDownload: ReadonlySet<unknown>,
): ClassMember {
  const identity = { student: student.id, listed: student, placed: flags };
  const last = record && submissionOf(record);
  const handedIn = last !== undefined && last.kind !== "absent" && last.kind !== "excused";
  if (!record || !handedIn || submission.kind !== "absent" || inDownload.has(last.origin.file)) {
    return { identity, submission, duplicates };
  }
  const { rosterId, aliases, name } = student;
  return { identity: { ...identity, listed: { ...record.listed, rosterId, aliases, name }, gone: true }, duplicates };
}

interface People extends Pick<Class, "collected"> {
  readonly present: Directory;
  readonly former: Directory;
}

function allowancesIn(sources: Sources, assignment: Assignment, { present, former, collected }: People) {
  const { late } = assignment;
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
  const { extensions, warnings } = withCollected(placed(rows), assignment, present, collected);
  for (const [student, allowance] of extensions) merged.set(student, { ...merged.get(student), ...allowance });
  const idle =
    late === undefined && [...merged.values()].some((each) => each.time ?? each.due ?? each.extraDays ?? each.freeDays);
  const notes = [
    ...warnings,
    ...(ignored.length > 0 ? [`These columns of the extensions are not used: ${ignored.join(", ")}.`] : []),
    ...(idle ? ['The spec has no "late" policy, so times and extensions change no score.'] : []),
  ];
  return { allowances: [...merged.values()], unknown, notes };
}
