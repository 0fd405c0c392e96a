import { STUDENT_COLUMN } from "./allowances.ts";
import { writeCsv } from "./csv.ts";
import type { Item } from "./marks.ts";
import { readSheet } from "./sheet.ts";

/** One item of one student's work that awaits a person. */
export interface Question {
  readonly student: string;
  readonly item: Item;
  /** What the marker needs to know: what the check saw, or why an earlier mark is in doubt. */
  readonly about: string;
  readonly ref: string;
}

/** A row that a marker filled in, as it was typed. */
export interface MarkRow {
  readonly where: string;
  readonly student: string;
  readonly item: string;
  readonly mark: string;
  readonly outOf?: number;
  readonly comment?: string;
  readonly marker?: string;
  readonly reason?: string;
  readonly ref?: string;
  readonly lessDeductions?: true;
}

const ITEM = ["item", "line", "check"];
const MARK = ["mark", "points", "score"];
const LONGEST_CELL = 4000;

/** With a byte order mark, which Excel needs to show accents. */
export function writeMarkSheet(questions: readonly Question[], marker: string | undefined): string {
  const header = ["student", "item", "out of", "mark", "comment", "title", "levels", "about", "marker", "ref"];
  const rows = questions.map(({ student, item, about, ref }) => {
    const levels = (item.kind === "line" ? item.line?.levels : undefined)?.map(({ id, points }) => `${id} = ${points}`);
    const title =
      item.kind === "line" && item.line?.counts === "deduction" ? `${item.title} (points to take away)` : item.title;
    return [student, item.id, item.outOf, "", "", title, levels?.join(", "), about.slice(0, LONGEST_CELL), marker, ref];
  });
  return writeCsv([header, ...rows], { bom: true });
}

/** Only `student`, `item` and `mark` must be there. A row with neither a mark nor a comment is counted as `blank`. */
export function readMarkSheet(path: string): { readonly rows: readonly MarkRow[]; readonly blank: number } {
  const sheet = readSheet(path, { columns: [STUDENT_COLUMN, ITEM, MARK] });
  const [student, item, mark, outOf, comment, marker, reason, ref] = [
    ...[STUDENT_COLUMN, ITEM, MARK, ["out of"], ["comment", "comments", "feedback"]],
    ...[["marker", "author", "by"], ["reason"], ["ref"]],
  ].map((names) => sheet.column(...names));
  const filled = sheet.rows.filter((row) => sheet.text(row, mark) !== "" || sheet.text(row, comment) !== "");
  const rows = filled.map((row): MarkRow => {
    const optional = (column: number | undefined): string | undefined => sheet.text(row, column) || undefined;
    return {
      where: `${path}:${row.line}`,
      student: optional(ref) ? sheet.text(row, student) : sheet.id(row, student),
      item: sheet.text(row, item),
      mark: sheet.text(row, mark),
      outOf: optional(ref) ? sheet.number(row, outOf) : undefined,
      comment: optional(comment),
      marker: optional(marker),
      reason: optional(reason),
      ref: optional(ref)?.toLowerCase(),
    };
  });
  return { rows, blank: sheet.rows.length - filled.length };
}
