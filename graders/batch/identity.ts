import { hashData } from "../files/hash.ts";
import { couldBe } from "../gradebook/match.ts";
import type { Reconciled } from "../gradebook/reconcile.ts";
import { foldedId, idsOf } from "../store/directory.ts";
import type { MarksLog, Stamp } from "../store/mark-records.ts";
import { marksLogOf, saveMarksLog, secondLogOf } from "../store/marks-log.ts";
import { type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { groupBy } from "../submissions/paths.ts";
import type { Student } from "../submissions/student.ts";

export interface Recognised extends Reconciled {
  /** What the output folder has of them so far. */
  readonly record?: StudentRecord;
  /** The ids of further records of the same person, as one made while no roster said that they were one. */
  readonly duplicates: readonly string[];
}

/** Gives each of today's students the id that they were first recorded under. `gone` are the records of nobody here. */
export function recognise(
  entries: readonly Reconciled[],
  records: readonly StudentRecord[],
): { students: readonly Recognised[]; gone: readonly StudentRecord[] } {
  const ownerOf = ownersAmong(entries);
  const byOwner = groupBy(records, (record) => ownerOf(record));
  const taken = new Set(records.map(({ student }) => student));
  const ofToday = new Set(entries.map(({ student }) => student.id));
  const rosterIds = new Set(entries.map(({ student }) => student.rosterId));
  const students = entries.map((entry): Recognised => {
    const { student } = entry;
    const [record, ...others] = (byOwner.get(entry) ?? []).toSorted((a, b) => rankOf(b, entry) - rankOf(a, entry));
    let id = record?.student ?? student.id;
    const isTaken = (): boolean => taken.has(id) || (id !== student.id && ofToday.has(id));
    for (let copy = 2; record === undefined && isTaken(); copy++) id = `${student.id}~${copy}`;
    taken.add(id);
    const known = record?.listed.rosterId;
    const rosterId = student.rosterId ?? (rosterIds.has(known) ? undefined : known);
    const aliases = id === student.id ? student.aliases : idsOf(student).filter((each) => each !== id);
    const duplicates = others.map((other) => other.student);
    return { ...entry, student: { ...student, id, rosterId, aliases }, record, duplicates };
  });
  return { students, gone: byOwner.get(undefined) ?? [] };
}

/**
 * Makes two records of one person into one. The duplicate's submissions and marks join the student's own, and its
 * record is put aside last, so a run that dies in between does this again.
 */
export function absorb(store: Store, student: string, duplicate: string): void {
  const { files, paths } = store;
  const [record, other] = [store.record(student), store.record(duplicate)];
  if (record === undefined || other === undefined) return;
  const own = marksLogOf(store, student);
  const joined = joinedLogs(own, marksLogOf(store, duplicate), student);
  if (hashData(joined) !== hashData(own)) saveMarksLog(store, student, joined);
  const isNew = ({ stored }: { stored?: string }): boolean =>
    !record.submissions.some((each) => each.stored === stored);
  const submissions = [...record.submissions, ...other.submissions.filter(isNew)];
  files.writeJson(paths.student(store.stem(student)), { ...record, submissions });
  const stem = store.stem(duplicate);
  files.writeJson(paths.merged(stem), { ...other, into: student }, { flush: true });
  for (const pathOf of [paths.result, paths.feedback, paths.staffPage, paths.marks, paths.student])
    files.remove(pathOf(stem));
}

/** The record that lives on is one with work, then one under today's id, then the newest. */
function rankOf(record: StudentRecord, { student }: Reconciled): number {
  const hasWork = submissionOf(record).stored !== undefined;
  return (hasWork ? 4 : 0) + (record.student === student.id ? 2 : 0) - 1 / (record.history[0]?.run ?? 1);
}

function ownersAmong(entries: readonly Reconciled[]): (record: StudentRecord) => Reconciled | undefined {
  const byId = new Map(entries.map((entry) => [entry.student.id, entry]));
  const byRosterId = groupBy(entries, ({ student }) => student.rosterId);
  const pairs = entries.flatMap((entry) => idsOf(entry.student).map((id) => ({ id: foldedId(id), entry })));
  const byAnyId = groupBy(pairs, ({ id }) => id);
  return ({ listed }) => {
    const couldBeThem = ({ student }: Reconciled): boolean => couldBe(student, listed) || couldBe(listed, student);
    const [enrolled] = listed.rosterId === undefined ? [] : (byRosterId.get(listed.rosterId) ?? []).filter(couldBeThem);
    const namesake = byId.get(listed.id);
    // Where the roster now gives a submission to someone else, its record goes with it.
    if (namesake && (enrolled === undefined || isSameSubmission(listed, namesake.student))) return namesake;
    if (enrolled) return enrolled;
    const sharing = idsOf(listed).flatMap((id) => byAnyId.get(foldedId(id)) ?? []);
    // Only a roster can say that two ids are one person's.
    const isVouched = ({ student }: Reconciled): boolean => (student.rosterId ?? listed.rosterId) !== undefined;
    const [only, other] = new Set(
      sharing.map(({ entry }) => entry).filter((each) => isVouched(each) && couldBeThem(each)),
    );
    return other === undefined ? only : undefined;
  };
}

function isSameSubmission(then: Student, now: Student): boolean {
  return then.source !== undefined && then.source === now.source;
}

/** The student's own records come last, and so prevail. */
function joinedLogs(own: MarksLog, theirs: MarksLog, student: string): MarksLog {
  const ids = new Set([...own.marks, ...own.comments, ...(own.choices ?? [])].map(({ id }) => id));
  const isNew = ({ id }: Stamp): boolean => !ids.has(id);
  const marks = theirs.marks.filter(isNew).map((mark) => ("removed" in mark ? mark : { ...mark, student }));
  return {
    ...own,
    marks: [...marks, ...own.marks],
    comments: [...theirs.comments.filter(isNew), ...own.comments],
    ...(theirs.second && { second: joinedLogs(secondLogOf(own), theirs.second, student) }),
    ...(theirs.choices && { choices: [...theirs.choices.filter(isNew), ...(own.choices ?? [])] }),
  };
}
