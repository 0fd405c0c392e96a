import { readExtensions } from "../gradebook/allowances.ts";
import { lastOnTimeMoment } from "../gradebook/late.ts";
import { readRoster } from "../gradebook/roster.ts";
import type { LatePolicy } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { Directory } from "../store/directory.ts";
import { claimStem, folded } from "../store/stems.ts";
import { COLLECTION_FILE, type CollectedStudent } from "../submissions/collection.ts";
import { safeId } from "../submissions/entries.ts";
import { listOf } from "../submissions/paths.ts";
import type { Deadline, Student } from "../submissions/student.ts";
import { type Address, addressReader } from "./address.ts";

/** One student whose work is to be collected. */
export interface Member extends Pick<CollectedStudent, "student" | "deadline" | "folder"> {
  /** Text says why they have none. */
  readonly address: Address | string;
  /** The last moment that is on time for them, in milliseconds. */
  readonly until: number;
}

export interface Sheets {
  readonly roster: string;
  readonly url?: string;
  /** False forgets those of earlier collections. */
  readonly extensions?: string | false;
}

/** `earlier` is by student id. Students keep their folders, and their extensions unless a sheet is given. */
export async function membersOf(
  sheets: Sheets,
  policy: Pick<LatePolicy, "due" | "zone" | "grace"> | undefined,
  earlier: ReadonlyMap<string, CollectedStudent>,
): Promise<{ members: Member[]; notes: string[] }> {
  const roster = readRoster(sheets.roster);
  const addressOf = addressReader(roster, sheets.url);
  const students = roster.students.map(
    ({ id, name, aliases, group }): Student => ({ id: safeId(id), rosterId: id, name, aliases, group }),
  );
  const { deadlines, notes } = deadlinesIn(sheets.extensions, policy, students, earlier);
  const taken = new Set([COLLECTION_FILE, ...[...earlier.values()].map(({ folder }) => folder)].map(folded));
  const usual = policy === undefined ? Number.POSITIVE_INFINITY : await lastOnTimeMoment(policy, {});
  const members: Member[] = [];
  for (const [index, row] of roster.students.entries()) {
    const student = students[index] as Student;
    const deadline = deadlines.get(student.id);
    members.push({
      student,
      deadline,
      folder: earlier.get(student.id)?.folder ?? claimStem(student.id, taken),
      address: addressOf(row),
      until: policy && deadline ? await lastOnTimeMoment(policy, deadline) : usual,
    });
  }
  return { members, notes };
}

function deadlinesIn(
  sheet: Sheets["extensions"],
  policy: Pick<LatePolicy, "due"> | undefined,
  students: readonly Student[],
  earlier: ReadonlyMap<string, CollectedStudent>,
): { deadlines: ReadonlyMap<string, Deadline>; notes: string[] } {
  const deadlines = new Map<string, Deadline>();
  if (typeof sheet !== "string") {
    for (const [id, { deadline }] of sheet === false ? [] : earlier) if (deadline) deadlines.set(id, deadline);
    return { deadlines, notes: deadlines.size > 0 ? ["Using the extensions of the last collection."] : [] };
  }
  const directory = new Directory(students);
  const unknown: string[] = [];
  for (const { allowance, where } of readExtensions(sheet, policy).rows) {
    const { student: id, ...deadline } = allowance;
    const student = directory.find(id);
    if (typeof student === "string") throw new UsageError(`${where}: ${student}`);
    if (student === undefined) unknown.push(`${id} (${where})`);
    else if (JSON.stringify(deadlines.get(student.id) ?? deadline) === JSON.stringify(deadline))
      deadlines.set(student.id, deadline);
    else throw new UsageError(`${where}: ${id} has a different row above. Keep one.`);
  }
  const notes =
    unknown.length > 0 ? [`Not on the roster, so their extensions are not used: ${listOf(unknown, 10)}.`] : [];
  return { deadlines, notes };
}
