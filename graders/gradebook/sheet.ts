import { readFileSync } from "node:fs";
import { isFile } from "../files/disk.ts";
import { decodeSaved, type SavedText } from "../files/encoding.ts";
import { UsageError } from "../model/errors.ts";
import { type Cell, type ParsedLine, parseLines } from "./cells.ts";

export interface SheetRow {
  readonly line: number;
  /** Trimmed, and without what a spreadsheet adds to keep a cell as text. */
  readonly values: readonly string[];
  readonly cells: readonly Cell[];
}

/** What tells the header from a title above it. */
export interface RequiredColumns {
  /** Each column that must be there, by the names that it may have. */
  readonly columns: readonly (readonly string[])[];
}

const DELIMITERS = [",", ";", "\t", "|"];
const LONGEST_TITLE = 30;

/** Reads a CSV file as people save it. What could be misread is a `UsageError` with the line and the cause. */
export function readSheet(path: string, expected: RequiredColumns): Sheet {
  if (!isFile(path)) throw new UsageError(`There is no file at ${path}.`);
  return parseSheet(path, readFileSync(path), expected);
}

/** `file` names the sheet in messages. */
export function parseSheet(file: string, bytes: Uint8Array, { columns }: RequiredColumns): Sheet {
  const saved = textIn(file, bytes);
  const stated = /^"?sep=([,;\t|])/i.exec(saved.text)?.[1];
  const isHeader = ({ cells }: ParsedLine): boolean => {
    const keys = cells.map(({ text }) => looseSpelling(text));
    return columns.every((names) => names.some((name) => keys.includes(looseSpelling(name))));
  };
  const readings = (stated === undefined ? DELIMITERS : [stated]).flatMap((delimiter) =>
    headersIn(saved.text, delimiter, isHeader).map((header) => ({ delimiter, header })),
  );
  // A title may hold a column's name too, but in fewer cells than the header has.
  const isTitle = ({ header }: (typeof readings)[number]): boolean => widthOf(header) === 1;
  const [best] = readings.sort(
    (a, b) =>
      Number(isTitle(a)) - Number(isTitle(b)) || widthOf(b.header) - widthOf(a.header) || a.header.line - b.header.line,
  );
  if (best === undefined) {
    const wanted = columns.map((names) => names.slice(0, 4).map(quote).join(" or ")).join(", and ");
    const first = /\S.{0,70}/.exec(saved.text)?.[0];
    const found = first === undefined ? "It is empty." : `It begins: ${first}`;
    throw new UsageError(`${file} has no header row with a column named ${wanted}. ${found}`);
  }
  return new Sheet(file, saved, best.delimiter, best.header);
}

export class Sheet {
  readonly file: string;
  readonly saved: SavedText;
  readonly delimiter: string;
  readonly header: SheetRow;
  /** Those below the header, less empty ones, repeats of the header and the fence round a pasted table. */
  readonly rows: readonly SheetRow[];

  constructor(file: string, saved: SavedText, delimiter: string, header: ParsedLine) {
    this.file = file;
    this.saved = saved;
    this.delimiter = delimiter;
    this.header = rowOf(header);
    const keys = (row: SheetRow): string => row.values.map(looseSpelling).join();
    const headerKeys = keys(this.header);
    this.rows = [...parseLines(saved.text, delimiter)]
      .filter(({ line }) => line > header.line)
      .map((line) => this.#checked(line))
      .filter((row) => !/^(?:```)?$/.test(row.values.join("")) && keys(row) !== headerKeys);
  }

  /** The first of these names that a column has, whatever its case, spacing and punctuation. */
  column(...names: readonly string[]): number | undefined {
    const keys = this.header.values.map(looseSpelling);
    const key = names.map(looseSpelling).find((each) => keys.includes(each));
    if (key === undefined) return undefined;
    const index = keys.indexOf(key);
    if (keys.lastIndexOf(key) === index) return index;
    throw this.problem(this.header, `two columns are named ${quote(this.text(this.header, index))}. Remove one.`);
  }

  /** Empty where the cell is blank or the sheet has no such column. */
  text(row: SheetRow, column: number | undefined): string {
    return (column === undefined ? undefined : row.values[column]) ?? "";
  }

  /** An id is opaque text. One that a spreadsheet has turned into `1.23E+08` has lost digits, and is refused. */
  id(row: SheetRow, column: number | undefined): string {
    const text = this.text(row, column);
    if (!/^\d(?:[.,]\d+)?E\+\d+$/i.test(text)) return text;
    throw this.problem(row, `a spreadsheet has rounded the id ${text}. Use the original file, or format ids as text.`);
  }

  /** With a decimal point or a decimal comma. Blank is undefined, which is not 0. */
  number(row: SheetRow, column: number | undefined): number | undefined {
    const text = this.text(row, column);
    if (text === "") return undefined;
    const where = `${quote(text)} under ${quote(this.text(this.header, column))}`;
    const value = numberIn(text);
    if (value === undefined) throw this.problem(row, `${where} is not a number.`);
    const mark = /^[+-]?[1-9]\d{0,2}([.,])\d{3}$/.exec(text)?.[1];
    if (mark === undefined || (mark === "." && this.delimiter === ",")) return value;
    throw this.problem(row, `${where} could be ${value} or ${Math.round(value * 1000)}. Use at most two decimals.`);
  }

  problem({ line }: Pick<SheetRow, "line">, message: string): UsageError {
    return new UsageError(`${this.file}:${line}: ${message}`);
  }

  #checked(line: ParsedLine): SheetRow {
    if (line.unclosed) throw this.problem(line, 'a quote (") opens here and is never closed. Close it or remove it.');
    const row = rowOf(line);
    const [width, most] = [row.values.findLastIndex((value) => value !== "") + 1, this.header.values.length];
    const other = DELIMITERS.find((each) => each !== this.delimiter && row.values[0]?.split(each).length === most);
    if (most > 1 && row.values.length === 1 && other !== undefined) {
      throw this.problem(row, `this row is separated by ${quote(other)}, and the header by ${quote(this.delimiter)}.`);
    }
    if (width <= most) return row;
    const fix = `Put quotes round any cell that holds ${quote(this.delimiter)}.`;
    throw this.problem(row, `this row has ${width} cells, and the header has ${most}. ${fix}`);
  }
}

export function numberIn(text: string): number | undefined {
  const plain = text.replace(",", ".").replace("\u2212", "-");
  return /^[+-]?(?:\d+\.?\d*|\.\d+)$/.test(plain) ? Number(plain) : undefined;
}

/** Equal for `Student ID`, `student_id` and `STUDENT-ID`. */
export function looseSpelling(name: string): string {
  return name
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\d]/gu, "");
}

function textIn(file: string, bytes: Uint8Array): SavedText {
  const magic = Buffer.from(bytes.subarray(0, 4)).toString("hex");
  if (magic === "504b0304" || magic === "d0cf11e0") {
    throw new UsageError(`${file} is a workbook (such as .xlsx) or a zip. Save the sheet as CSV, and give that file.`);
  }
  const saved = decodeSaved(bytes);
  if (saved === undefined) throw new UsageError(`${file} is not a text file. Save the sheet as CSV.`);
  return saved;
}

function headersIn(text: string, delimiter: string, isHeader: (line: ParsedLine) => boolean): ParsedLine[] {
  const found: ParsedLine[] = [];
  for (const line of parseLines(text, delimiter)) {
    if (line.line > LONGEST_TITLE) break;
    if (!line.unclosed && isHeader(line)) found.push(line);
    if (found.some((header) => widthOf(header) > 1)) break;
  }
  return found;
}

function widthOf({ cells }: ParsedLine): number {
  return cells.filter(({ text }) => text.trim() !== "").length;
}

function rowOf({ line, cells }: ParsedLine): SheetRow {
  return { line, cells, values: cells.map(({ text }) => cleaned(text)) };
}

function cleaned(text: string): string {
  const trimmed = text
    .normalize("NFC")
    .replace(/[\u200b\u200e\u200f\ufeff]|\cZ/g, "")
    .replace(/\r\n?/g, "\n")
    .replaceAll("\u00a0", " ")
    .trim();
  return /^="([^"]*)"$/.exec(trimmed)?.[1] ?? trimmed.replace(/^'(?=[=+\-@\uff1d\uff0b\uff0d\uff20]|\d+$)/, "");
}

function quote(text: string): string {
  return JSON.stringify(text);
}
