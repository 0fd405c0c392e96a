import { UsageError } from "../model/errors.ts";
import type { GradebookFormat, GradeColumn } from "./rosters/format.ts";
import { looseSpelling, type Sheet } from "./sheet.ts";

export interface AssignmentName {
  readonly id: string;
  readonly title: string;
}

/** The column that was asked for, the only one, or the only one that is named for the assignment. */
export function columnFor(
  sheet: Sheet,
  format: GradebookFormat,
  assignment: AssignmentName,
  asked?: string,
): GradeColumn {
  const columns = format.columns(sheet);
  const header = ({ index }: GradeColumn): string => sheet.text(sheet.header, index);
  const choices = (among: readonly GradeColumn[]): string => among.map((column) => `\n  ${header(column)}`).join("");
  const titled = (name: string): GradeColumn[] => columns.filter(({ title }) => words(title) === words(name));
  if (asked !== undefined) {
    const whole = columns.filter((column) => header(column) === asked.trim());
    const [found, ...others] = whole.length > 0 ? whole : titled(asked);
    if (found !== undefined && others.length === 0) return found;
    if (found !== undefined) {
      throw new UsageError(`--column "${asked}" fits several. Give one in full:${choices([found, ...others])}`);
    }
    // A sheet in a language that is not known has no columns that are recognised.
    const index = columns.length === 0 ? sheet.column(asked) : undefined;
    if (index !== undefined && index !== sheet.column(...format.ids)) return { index, title: asked };
    throw new UsageError(
      `${sheet.file} has no grade column "${asked}".${columns[0] ? ` It has:${choices(columns)}` : ""}`,
    );
  }
  const names = [assignment.title, assignment.id];
  const containing = columns.filter(({ title }) => names.some((name) => words(title).includes(words(name))));
  const named = [...new Set(names.flatMap(titled))];
  const likely = [named, containing, columns].find((some) => some.length > 0) ?? [];
  if (likely.length === 1 && likely[0] !== undefined) return likely[0];
  throw new UsageError(
    likely.length === 0
      ? `No column of ${sheet.file} is known to take grades. Make the assignment in ${format.name} and fetch the sheet again, or name the column with --column.`
      : `Which column of ${sheet.file} is for ${assignment.title}? Name it with --column:${choices(likely)}`,
  );
}

/** Each word between spaces, so that `lab 1` is not found in `lab 12`, and `lab1` is `Lab 1`. */
function words(text: string): string {
  return ` ${(text.match(/\p{L}+|\d+/gu) ?? []).map(looseSpelling).join(" ")} `;
}
