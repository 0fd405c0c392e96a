import { isoTime } from "../submissions/downloads/time.ts";
import type { Sheet, SheetRow } from "./sheet.ts";

type DateOrder = "day-first" | "month-first";
type Day = readonly [year: string, month: string | number, day: string];

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const CLOCK =
  /(?:T|,? (?:at )?)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)? ?(?:([ap])\.?m\.?)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?$/i;
const SLASHED = /^(\d{1,2})[/-](\d{1,2})[/-](\d{4})\b/;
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
    const plain = isoTime(text);
    if (plain !== undefined) return plain;
    const clock = CLOCK.exec(text);
    const date = text.slice(0, clock?.index).replace(/^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i, "");
    const day = dayOf(date, order);
    if (day === "ambiguous") throw sheet.problem(row, `in "${text}", the day or the month could come first. ${FIX}`);
    const time = clock ? clockOf(clock) : dayEnds;
    if (day && !time) throw sheet.problem(row, `"${text}" has no time of day. ${FIX}`);
    const read = day && isoTime(`${day.map((part) => String(part).padStart(2, "0")).join("-")}T${time}`);
    if (read === undefined) throw sheet.problem(row, `"${text}" is not a date and time. ${FIX}`);
    return read;
  };
}

function orderOf(texts: readonly string[]): DateOrder | undefined {
  const dates = texts.map((text) => SLASHED.exec(text));
  const [dayFirst, monthFirst] = [1, 2].map((part) => dates.some((date) => Number(date?.[part]) > 12));
  return dayFirst === monthFirst ? undefined : dayFirst ? "day-first" : "month-first";
}

function dayOf(date: string, order: DateOrder | undefined): Day | "ambiguous" | undefined {
  const [a = "", b = "", c = "", ...rest] = date.split(/[-/., ]+/).filter(Boolean);
  const month = (name: string): number => MONTHS.indexOf(name.slice(0, 3).toLowerCase()) + 1;
  if (rest.length > 0) return undefined;
  if (/^\d{4}$/.test(a)) return [a, month(b) || b, c];
  if (!/^\d{4}$/.test(c)) return undefined;
  if (month(a) > 0) return [c, month(a), b];
  if (month(b) > 0) return [c, month(b), a];
  // Wherever dates are written with dots, the day comes first.
  if (date.includes(".") || order === "day-first" || Number(a) === Number(b)) return [c, b, a];
  return order === "month-first" ? [c, a, b] : "ambiguous";
}

function clockOf([, hours = "", minutes, seconds = "00", half, zone = ""]: RegExpExecArray): string {
  const hour = half && Number(hours) <= 12 ? (Number(hours) % 12) + (half.toLowerCase() === "p" ? 12 : 0) : hours;
  return `${String(hour).padStart(2, "0")}:${minutes}:${seconds}${zone.replace(/^[a-z]+$/i, "Z")}`;
}
