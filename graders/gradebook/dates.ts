import { orderOf, readTime } from "../submissions/downloads/written-time.ts";
import type { Sheet, SheetRow } from "./sheet.ts";

const FIX = "Write it as 2026-11-01 19:30, and format the column as text so that a spreadsheet leaves it so.";

/**
 * Reads a column of times as ISO 8601, in the forms that a spreadsheet turns them into. `dayEnds` is the time of day
 * that a bare date stands for; without it, a bare date is refused. 01/11/2026 is read only if another row settles it.
 */
export function timesIn(
  sheet: Sheet,
  column: number | undefined,
  dayEnds?: string,
): (row: SheetRow) => string | undefined {
  const order = orderOf(sheet.rows.map((row) => sheet.text(row, column)));
  return (row) => {
    const text = sheet.text(row, column).replace(/\s+/g, " ");
    if (text === "") return undefined;
    const read = readTime(text, order, dayEnds);
    if ("time" in read) return read.time;
    const problems = {
      ambiguous: `in "${text}", the day or the month could come first`,
      "no-clock": `"${text}" has no time of day`,
      unreadable: `"${text}" is not a date and time`,
    };
    throw sheet.problem(row, `${problems[read.problem]}. ${FIX}`);
  };
}
