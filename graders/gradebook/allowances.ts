import type { LatePolicy } from "../model/assignment.ts";
import { timesIn } from "./dates.ts";
import type { Allowance } from "./late.ts";
import { looseSpelling, readSheet, type Sheet, type SheetRow } from "./sheet.ts";

/** The names that the column of ids may have in staff's own sheets. */
export const STUDENT_COLUMN = ["student id", "id", "student", "sid", "username", "login", "email"];

const TIME = ["time", "submitted", "submitted at", "handed in", "submission time", "timestamp", "date"];
const DUE = ["due", "due date", "deadline", "new deadline", "until"];
const EXTRA = ["extra days", "extension", "extension days", "days"];
const FREE = ["free days", "free late days", "slip days", "late days"];
const EXCUSED = ["excused", "excuse"];
const UNREAD = ["reason", "name", "note", "notes", "comment", "comments"];

/** A row of a sheet, with the id as it was typed. */
export interface AllowanceRow {
  readonly allowance: Allowance;
  /** The file and line. */
  readonly where: string;
}

/** Columns: `student` and `time`. A blank time says nothing. */
export function readTimes(path: string): readonly AllowanceRow[] {
  const sheet = readSheet(path, { columns: [STUDENT_COLUMN, TIME] });
  const timeOf = timesIn(sheet, sheet.column(...TIME));
  return rowsOf(sheet, (row) => ({ time: timeOf(row) })).filter(({ allowance }) => allowance.time !== undefined);
}

/** Columns: `student`, and any of `due`, `extra days`, `free days` and `excused`. The `reason` is never read. */
export function readExtensions(path: string, policy: Pick<LatePolicy, "due"> | undefined) {
  const sheet = readSheet(path, { columns: [STUDENT_COLUMN, [DUE, EXTRA, FREE, EXCUSED].flat()] });
  const [extra, free, excused] = [EXTRA, FREE, EXCUSED].map((names) => sheet.column(...names));
  const due = sheet.column(...DUE);
  const dueOf = timesIn(sheet, due, policy?.due.split("T")[1] ?? "23:59:59");
  const used = [sheet.column(...STUDENT_COLUMN), due, extra, free, excused];
  const harmless = [...STUDENT_COLUMN, ...UNREAD].map(looseSpelling);
  const ignored = sheet.header.values.filter(
    (name, index) => name && !used.includes(index) && !harmless.includes(looseSpelling(name)),
  );
  const rows = rowsOf(sheet, (row) => ({
    due: dueOf(row),
    extraDays: daysIn(sheet, row, extra),
    freeDays: daysIn(sheet, row, free),
    excused: isYes(sheet, row, excused) || undefined,
  }));
  return { rows, ignored };
}

function rowsOf(sheet: Sheet, read: (row: SheetRow) => Omit<Allowance, "student">): AllowanceRow[] {
  const column = sheet.column(...STUDENT_COLUMN);
  return sheet.rows.map((row) => {
    const student = sheet.id(row, column);
    if (student === "") throw sheet.problem(row, "this row names no student. Fill in the id, or remove the row.");
    return { allowance: { student, ...read(row) }, where: `${sheet.file}:${row.line}` };
  });
}

function daysIn(sheet: Sheet, row: SheetRow, column: number | undefined): number | undefined {
  const days = sheet.number(row, column);
  if (days === undefined || (Number.isInteger(days) && days >= 0 && days <= 366)) return days || undefined;
  throw sheet.problem(
    row,
    `${days} is not a whole number of days, from 0 to 366. For part of a day, give a "due" time.`,
  );
}

function isYes(sheet: Sheet, row: SheetRow, column: number | undefined): boolean {
  const text = sheet.text(row, column);
  if (/^(|no|n|false|0|-)$/i.test(text)) return false;
  if (/^(yes|y|true|1|x|ex|excused)$/i.test(text)) return true;
  throw sheet.problem(row, `"${text}" under "excused" is neither yes nor no.`);
}
