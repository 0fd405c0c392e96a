import { encodeSaved } from "../files/encoding.ts";
import type { Sheet, SheetRow } from "./sheet.ts";

/** The sheet's own bytes, with these cells of one column replaced and nothing else touched. */
export function fillColumn(sheet: Sheet, column: number, values: ReadonlyMap<SheetRow, number | string>): Buffer {
  const { saved, delimiter } = sheet;
  const mark = decimalMarkOf(sheet);
  let text = "";
  let at = 0;
  for (const row of sheet.rows) {
    const value = values.get(row);
    const last = row.cells.at(-1);
    if (value === undefined || last === undefined) continue;
    const written = typeof value === "number" ? String(value).replace(".", mark) : value;
    // A spreadsheet may have left the empty cells off the end of a row.
    const gap = delimiter.repeat(Math.max(column + 1 - row.cells.length, 0));
    const { start, end, quoted } = row.cells[column] ?? { ...last, start: last.end };
    text += saved.text.slice(at, start) + gap + (quoted || written.includes(delimiter) ? `"${written}"` : written);
    at = end;
  }
  return encodeSaved({ ...saved, text: text + saved.text.slice(at) });
}

/** As the sheet's own numbers are written. `1,000` says nothing either way. */
function decimalMarkOf({ header, rows }: Sheet): string {
  const values = rows.flatMap((row) => row.values);
  const count = (mark: string): number => {
    const number = new RegExp(`^-?\\d+[${mark}](?:\\d\\d?|\\d{4,})$`);
    const points = new RegExp(`(?:Pts: |MaxPoints:)\\d+[${mark}]\\d\\d?\\b`);
    return values.filter((value) => number.test(value)).length + header.values.filter((h) => points.test(h)).length;
  };
  return count(",") > count(".") ? "," : ".";
}
