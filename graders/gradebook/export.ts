import { UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import { studentLabel } from "../model/wording.ts";
import { listOf } from "../submissions/paths.ts";
import type { Student } from "../submissions/student.ts";
import { type AssignmentName, columnFor } from "./column.ts";
import { ExportNotes, MOST_NAMED } from "./export-notes.ts";
import { fillColumn } from "./fill.ts";
import { matchRoster } from "./match.ts";
import { bearsOnGrade, NOT_DOWNLOADED } from "./reconcile.ts";
import { type Enrolled, type Roster, readRoster } from "./roster.ts";
import { GRADEBOOKS, type Gradebook } from "./rosters/table.ts";
import { looseSpelling, numberIn, type SheetRow } from "./sheet.ts";

/** A student, and where their grade stands. */
export interface StudentGrade extends Student, Pick<Result, "state" | "score" | "reason"> {
  /** They were not in the class when it was last graded, and only their old record is left. */
  readonly gone?: boolean;
  /** What `grade` told staff about this student. */
  readonly flags?: readonly string[];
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

/** A grade that is in the sheet. `byGroup` says that the row was found by the name of its group. */
export interface ExportedGrade {
  readonly grade: StudentGrade;
  readonly row: Enrolled;
  readonly byGroup: boolean;
}

export interface FilledSheet {
  readonly sheet: Uint8Array;
  /** The header of the column that was filled. */
  readonly column: string;
  readonly graded: readonly ExportedGrade[];
  /** What became of everyone else. */
  readonly notes: readonly string[];
  readonly warnings: readonly string[];
}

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
  const blockers = [
    ...unfinished.map((each) => `${studentLabel(each)} is ${each.state}. ${each.reason ?? ""}`),
    ...doubts,
  ];
  if (blockers.length > 0 && !options.skipUnfinished) throw refusal(blockers);

  const values = new Map<SheetRow, number | string>();
  const graded: ExportedGrade[] = [];
  const said = new ExportNotes();
  const discarded = format.discarding?.(sheet, column);
  const hasAbsent = roster.students.some((student) => !byRow.has(student));
  for (const student of roster.students) {
    const { grade, byGroup = false } = byRow.get(student) ?? {};
    const { state, score } = grade ?? { state: "absent", score: null };
    const [who, old] = [studentLabel(student), sheet.text(student.row, column.index)];
    const write = (value: number | string): void => {
      if (value !== (numberIn(old) ?? old)) values.set(student.row, value);
    };
    const discard = discarded?.(student.row, score ?? 0);
    if (state === "excused") {
      if (format.excused !== undefined && old === "") write(format.excused);
      said.remark(format.excused !== undefined && (old === "" || isExcusal(old)) ? "marked" : "excused", who);
    } else if (isExcusal(old)) {
      said.remark("exempt", who);
    } else if (state === "absent") {
      const isZeroed = options.zeroAbsent && old === "" && discard === undefined;
      if (isZeroed) write(0);
      said.remark(isZeroed ? "zeroed" : "absent", who);
      said.flag([...(student.flags ?? []), ...(student.submitted === undefined ? [] : [NOT_DOWNLOADED])], who);
    } else if (grade === undefined || state !== "graded" || score === null) {
      said.remark("unfinished", who);
    } else if (discard !== undefined) {
      said.discard(discard, `${who}, who has ${score}`);
    } else {
      write(score);
      graded.push({ grade, row: student, byGroup });
      if (isGrade(old) && numberIn(old) !== score) said.remark("replaced", `${who}: ${old} to ${score}`);
      if (score > (column.outOf ?? Infinity)) said.remark("above", who);
      if (grade.submitted && student.submitted && grade.submitted < student.submitted) said.remark("resubmitted", who);
      if (hasAbsent && isUnderGroupName(grade, student)) said.remark("group", `${who}, as ${grade.source}`);
      said.flag([...(grade.flags ?? []), ...(student.flags ?? [])].filter(bearsOnGrade), who);
    }
  }
  for (const stranger of strangers) said.remark("strangers", studentLabel(stranger));

  const header = sheet.text(sheet.header, column.index);
  const scale = `"${header}" is out of ${column.outOf}, and the assignment out of ${assignment.total}. Scores were not scaled.`;
  return {
    sheet: fillColumn(sheet, column.index, values),
    column: header,
    graded,
    notes: said.notes(),
    warnings: [
      ...((column.outOf ?? assignment.total) === assignment.total ? [] : [scale]),
      ...(column.caution === undefined ? [] : [`"${header}" holds points, but ${column.caution}.`]),
      ...said.warnings(),
    ],
  };
}

/** Canvas names a group's work for the group, under the id of one member, and does not say who the others are. */
function isUnderGroupName({ lms, group, source = "" }: StudentGrade, { name }: Enrolled): boolean {
  if (lms !== "canvas" || group !== undefined || name === undefined || /^(?:LATE_)?anon_/.test(source)) return false;
  const owner = looseSpelling(source.split(/_(?:LATE_)?\d+_/)[0] ?? "");
  return owner !== "" && !name.split(/[\s,]+/).some((word) => word !== "" && owner.includes(looseSpelling(word)));
}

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
  const byRow = new Map<Enrolled, Omit<ExportedGrade, "row">>();
  const doubts: string[] = [];
  for (const [grade, { by, rows }] of matches) {
    const placedGrade = by === "doubt" ? { ...grade, state: "held" as const, score: null } : grade;
    for (const row of rows)
      byRow.set(row, { grade: placedGrade, byGroup: by === "group" && row.submission === undefined });
    if (by !== "doubt") continue;
    const fix = 'Grade again with a --roster that has a "submission" column.';
    doubts.push(`${studentLabel(grade)} may or may not be ${rows.map(studentLabel).join(" or ")}. ${fix}`);
  }
  return { byRow, doubts, strangers: present.filter((grade) => !matches.has(grade)) };
}

/** A letter is a grade too. What an LMS writes in a cell that awaits one is not. */
function isGrade(cell: string): boolean {
  return !/^(?:-*|needs (?:grading|marking).*|in progress.*)$/i.test(cell);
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
