import { stringify } from "csv-stringify/sync";

export type CsvValue = string | number | null | undefined;

/** Text that a spreadsheet would take for a formula. */
const FORMULA = /^\s*[=+\-@\uff1d\uff0b\uff0d\uff20]|^[\t\r]/;

/**
 * A CSV file in which text stays text: a name such as `=1+1` gets the leading apostrophe that `readSheet` takes off
 * again. Numbers stay numbers. Excel needs `bom` to read accents.
 */
export function writeCsv(rows: readonly (readonly CsvValue[])[], { bom = false }: { bom?: boolean } = {}): string {
  return stringify(
    rows.map((row) => row.map((value) => (typeof value === "string" && FORMULA.test(value) ? `'${value}` : value))),
    // Where the list separator is a semicolon or a tab, a formula could otherwise begin in the middle of a cell.
    { bom, quoted_match: /[;\t\r]/ },
  );
}
