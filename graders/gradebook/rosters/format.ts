import type { Sheet, SheetRow } from "../sheet.ts";

/** One student on a roster. */
export interface Enrolled {
  readonly id: string;
  readonly name?: string;
  readonly aliases: readonly string[];
  readonly group?: string;
  /** A wall-clock time in ISO 8601, where the sheet says when the work came. */
  readonly submitted?: string;
  /** The id of the student's submission, where staff have written it in. */
  readonly submission?: string;
  /** What the sheet says of the work that staff should know, such as that it is a draft. */
  readonly flags?: readonly string[];
  readonly row: SheetRow;
}

/** A column that can take grades. */
export interface GradeColumn {
  readonly index: number;
  /** The header, less what the LMS adds to it. */
  readonly title: string;
  readonly outOf?: number;
  /** Why the LMS might not take a number in it as points. */
  readonly caution?: string;
}

/** How one kind of sheet names its students and its grades. */
export interface RosterFormat {
  /** Whether a sheet of unknown origin is of this kind. */
  recognises(sheet: Sheet): boolean;
  /** Nothing for a row that is no student's. */
  reader(sheet: Sheet): (row: SheetRow) => Omit<Enrolled, "row" | "submission"> | undefined;
}

export interface GradebookFormat extends RosterFormat {
  readonly name: string;
  /** The names that the column of ids may have. */
  readonly ids: readonly string[];
  /** Where an instructor gets the sheet. */
  readonly origin: string;
  columns(sheet: Sheet): GradeColumn[];
  /** For a column, why the LMS would throw away a grade in one of its rows. */
  discarding?(sheet: Sheet, column: GradeColumn): (row: SheetRow, score: number) => string | undefined;
  /** What the LMS imports as "excused", if anything. */
  readonly excused?: string;
}

export const EMAILS = ["Email", "Email address", "Mail"];

/** `Last, First` where the sheet keeps them apart. */
export function nameReader(sheet: Sheet, ...whole: readonly string[]): (row: SheetRow) => string | undefined {
  const full = sheet.column(...whole, "Name", "Full name", "Student name");
  const parts = [sheet.column("Last name", "Surname", "Family name"), sheet.column("First name", "Given name")];
  return (row) =>
    sheet.text(row, full) ||
    parts
      .map((part) => sheet.text(row, part))
      .filter(Boolean)
      .join(", ") ||
    undefined;
}

/** The cells that are not blank, from those of these columns that the sheet has. */
export function idsReader(sheet: Sheet, names: readonly string[]): (row: SheetRow) => string[] {
  const [first, ...others] = names.flatMap((name) => sheet.column(name) ?? []);
  return (row) => [sheet.id(row, first), ...others.map((column) => sheet.text(row, column))].filter(Boolean);
}

export function groupReader(sheet: Sheet, ...translated: readonly string[]): (row: SheetRow) => string | undefined {
  const column = sheet.column("Group", "Team", "Group name", "Team name", ...translated);
  return (row) => sheet.text(row, column).replace(/^(?:-+|–|—|none|null|#?n\/?a)$/i, "") || undefined;
}
