import { UsageError } from "../model/errors.ts";
import type { Enrolled } from "./rosters/format.ts";
import { PLAIN_IDS, plain } from "./rosters/plain.ts";
import { GRADEBOOKS, type Gradebook } from "./rosters/table.ts";
import { readSheet, type Sheet } from "./sheet.ts";

export type { Enrolled } from "./rosters/format.ts";

export interface Roster {
  /** Undefined for a plain CSV file. */
  readonly lms?: Gradebook;
  readonly students: readonly Enrolled[];
  /** Every id and alias, for `openClass`. */
  readonly knownIds: ReadonlySet<string>;
  readonly sheet: Sheet;
}

const KEYS = [...PLAIN_IDS, ...Object.values(GRADEBOOKS).flatMap(({ ids }) => ids), "name", "full name", "last name"];

/** Reads an LMS's own gradebook export, or a plain CSV file. With `lms`, it must be that system's. */
export function readRoster(path: string, lms?: Gradebook): Roster {
  const sheet = readSheet(path, { columns: [KEYS] });
  const found = (Object.keys(GRADEBOOKS) as Gradebook[]).find((each) => GRADEBOOKS[each].recognises(sheet));
  if (lms !== undefined) insistOn(lms, found, sheet);
  const kind = lms ?? found;
  const read = (kind === undefined ? plain : GRADEBOOKS[kind]).reader(sheet);
  const submission = sheet.column("Submission");
  const byId = new Map<string, Enrolled>();
  for (const row of sheet.rows) {
    const student = read(row);
    if (student === undefined) continue;
    if (student.id === "") throw sheet.problem(row, "this row has no student id. Fill it in, or remove the row.");
    const earlier = byId.get(student.id);
    if (earlier !== undefined) {
      throw sheet.problem(
        row,
        `the id ${student.id} is on line ${earlier.row.line} too. Keep one row for each student.`,
      );
    }
    byId.set(student.id, { ...student, submission: sheet.id(row, submission) || undefined, row });
  }
  const students = [...byId.values()];
  if (students.length === 0) throw new UsageError(`${path} lists no students below its header.`);
  return { lms: kind, students, knownIds: new Set(students.flatMap(({ id, aliases }) => [id, ...aliases])), sheet };
}

function insistOn(lms: Gradebook, found: Gradebook | undefined, sheet: Sheet): void {
  const format = GRADEBOOKS[lms];
  if (format.recognises(sheet) || (found === undefined && sheet.column(...format.ids) !== undefined)) return;
  const cause = found === undefined ? `has no "${format.ids[0]}" column` : `looks like ${GRADEBOOKS[found].name}'s`;
  throw new UsageError(`${sheet.file} ${cause}. Give the sheet that ${format.name} writes (${format.origin}).`);
}
