import { UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import { listOf } from "../submissions/paths.ts";
import type { Student } from "../submissions/student.ts";
import { type AssignmentName, columnFor } from "./column.ts";
import { fillColumn } from "./fill.ts";
import { matchRoster } from "./match.ts";
import { labelOf } from "./reconcile.ts";
import { type Enrolled, type Roster, readRoster } from "./roster.ts";
import { GRADEBOOKS, type Gradebook } from "./rosters/table.ts";
import { numberIn, type SheetRow } from "./sheet.ts";

/** A student, and where their grade stands. */
export interface StudentGrade extends Student, Pick<Result, "state" | "score" | "reason"> {
  /** They were not in the class when it was last graded, and only their old record is left. */
  readonly gone?: boolean;
}

export interface ExportOptions {
  readonly to: Gradebook;
  /** The path of the LMS's own sheet. */
  readonly roster: string;
  readonly column?: string;
  /** Leave the cells of unfinished students as they are, and do not refuse. */
  readonly skipUnfinished?: boolean;
  /** Write 0 for an absent student whose cell is blank. */
  readonly zeroAbsent?: boolean;
}

export interface FilledSheet {
  readonly sheet: Uint8Array;
  /** The header of the column that was filled. */
  readonly column: string;
  /** The students whose grades are in the sheet. */
  readonly graded: readonly { readonly grade: StudentGrade; readonly row: Enrolled }[];
  /** What became of everyone else. */
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
}

const MOST_NAMED = 20;

/** Fills one column of an LMS's own sheet. Only a finished grade is written, and no cell is ever emptied. */
export function exportGrades(
  assignment: AssignmentName & { readonly total: number },
  everyone: readonly StudentGrade[],
  options: ExportOptions,
): FilledSheet {
  const format = GRADEBOOKS[options.to];
  const roster = readRoster(options.roster, options.to);
  const { sheet } = roster;
  const column = columnFor(sheet, format, assignment, options.column);
  const grades = withoutFormerIds(everyone);
  const { byRow, doubts, strangers } = placed(grades, roster);
  const unfinished = grades.filter(({ state }) => state === "pending" || state === "held" || state === "error");
  const blockers = [...unfinished.map((each) => `${labelOf(each)} is ${each.state}. ${each.reason ?? ""}`), ...doubts];
  if (blockers.length > 0 && !options.skipUnfinished) throw refusal(blockers);

  const values = new Map<SheetRow, number | string>();
  const graded: { grade: StudentGrade; row: Enrolled }[] = [];
  const lists = new Map<Remark, string[]>();
  const remark = (kind: Remark, who: string): void => void lists.set(kind, [...(lists.get(kind) ?? []), who]);
  for (const student of roster.students) {
    const grade = byRow.get(student);
    const { state, score } = grade ?? { state: "absent", score: null };
    const [who, old] = [labelOf(student), sheet.text(student.row, column.index)];
    const write = (value: number | string): void => {
      if (value !== (numberIn(old) ?? old)) values.set(student.row, value);
    };
    if (state === "excused") {
      if (format.excused !== undefined && old === "") write(format.excused);
      remark(format.excused !== undefined && (old === "" || isExcusal(old)) ? "marked" : "excused", who);
    } else if (isExcusal(old)) {
      remark("exempt", who);
    } else if (state === "absent") {
      if (options.zeroAbsent && old === "") write(0);
      remark(options.zeroAbsent && old === "" ? "zeroed" : "absent", who);
    } else if (grade !== undefined && state === "graded" && score !== null) {
      write(score);
      graded.push({ grade, row: student });
      if ((numberIn(old) ?? score) !== score) remark("replaced", `${who}: ${old} to ${score}`);
      if (score > (column.outOf ?? Infinity)) remark("above", who);
      if (sheet.text(student.row, sheet.column("Grade can be changed")) === "No") remark("locked", who);
    } else {
      remark("unfinished", who);
    }
  }
  for (const stranger of strangers) remark("strangers", labelOf(stranger));

  const say = (texts: Readonly<Partial<Record<Remark, string>>>): string[] =>
    Object.entries(texts).flatMap(([kind, text]) => {
      const names = lists.get(kind as Remark);
      return names === undefined ? [] : [`${names.length} ${text}: ${listOf(names, MOST_NAMED)}`];
    });
  const header = sheet.text(sheet.header, column.index);
  const scale = `"${header}" is out of ${column.outOf}, and the assignment out of ${assignment.total}. Scores were not scaled.`;
  return {
    sheet: fillColumn(sheet, column.index, values),
    column: header,
    graded,
    notes: say(NOTES),
    warnings: [...((column.outOf ?? assignment.total) === assignment.total ? [] : [scale]), ...say(WARNINGS)],
  };
}

const NOTES = {
  absent: "absent, left unchanged",
  zeroed: "absent, given 0",
  marked: "excused, marked so",
  excused: "excused, left unchanged (excuse them in the LMS)",
  exempt: "already excused in the sheet, left unchanged",
  unfinished: "unfinished, left unchanged",
} as const;

const WARNINGS = {
  replaced: "already had another grade, which is replaced",
  above: "above the column's maximum, which the LMS may cap or skip",
  locked: "locked in the LMS, which will skip the grade",
  strangers: "not in the sheet, so not exported",
} as const;

type Remark = keyof typeof NOTES | keyof typeof WARNINGS;

/** A student whose id has changed since an earlier run, as when a roster came to name their work, counts once. */
function withoutFormerIds(grades: readonly StudentGrade[]): StudentGrade[] {
  const current = new Set(grades.flatMap(({ gone, aliases = [] }) => (gone ? [] : aliases)));
  return grades.filter(({ id, gone, state }) => !(gone && state !== "graded" && current.has(id)));
}

/** Each row's student. A row that is in doubt counts as held. */
function placed(grades: readonly StudentGrade[], roster: Roster) {
  // A student may have been recorded as absent under one id, and have handed in since under another.
  const present = grades.filter(({ state }) => state !== "absent");
  const matches = matchRoster(present, roster);
  if (matches.size === 0 && present.length > 0) {
    const [ours, theirs] = [present, roster.students].map((some) =>
      listOf(
        some.map(({ id }) => id),
        4,
      ),
    );
    throw new UsageError(
      `None of the graded students (${ours}) is in ${roster.sheet.file} (${theirs}). Is it this course's sheet?`,
    );
  }
  const byRow = new Map<Enrolled, StudentGrade>();
  const doubts: string[] = [];
  for (const [grade, { by, rows }] of matches) {
    for (const row of rows) byRow.set(row, by === "doubt" ? { ...grade, state: "held", score: null } : grade);
    if (by !== "doubt") continue;
    const fix = 'Grade again with a --roster that has a "submission" column.';
    doubts.push(`${labelOf(grade)} may or may not be ${rows.map(labelOf).join(" or ")}. ${fix}`);
  }
  return { byRow, doubts, strangers: present.filter((grade) => !matches.has(grade)) };
}

function isExcusal(cell: string): boolean {
  return /^(?:EX|excused|exempt(?:ed)?)$/i.test(cell);
}

function refusal(blockers: readonly string[]): UsageError {
  const more = blockers.length > MOST_NAMED ? [`and ${blockers.length - MOST_NAMED} more`] : [];
  const lines = [...blockers.slice(0, MOST_NAMED), ...more].map((line) => `  ${line.replace(/\p{C}/gu, " ").trim()}\n`);
  return new UsageError(
    `Nothing was written, because some grades are not final:\n${lines.join("")}` +
      "Settle them, or add --skip-unfinished to leave their cells as they are.",
  );
}
