import type { Compare } from "../model/check.ts";
import type { Json } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import { type Table, type TableDifference, type TableRules, tableDifference, tiesBy, withColumns } from "./table.ts";
import { type Frame, formatValue, isRecord } from "./value.ts";

/** How two frames differ, as tables whose first `labels` columns are the index. */
export interface FrameDifference {
  readonly difference: TableDifference;
  readonly expected: Table;
  readonly actual: Table;
  readonly labels: number;
  readonly agree: TableRules["agree"];
}

export type ValuesAgree = (expected: Json, actual: Json, compare: Compare) => boolean;

/** What the one column of a series is called. Its own name depends on how it was made, and on the version of pandas. */
const SERIES_COLUMN = "value";

/** Undefined when they agree. Both are series, or neither is. */
export function frameDifference(
  expected: Frame,
  actual: Frame,
  compare: Compare,
  valuesAgree: ValuesAgree,
): FrameDifference | undefined {
  const order = compare.rowOrder ?? (compare.unordered ? false : undefined);
  const between = (wanted: Table, got: Table, labels: number, rowOrder = order): FrameDifference | undefined => {
    const agree = cellsAgree(labels, compare, valuesAgree);
    const columnsBy = compare.columnOrder ? "both" : "name";
    const difference = tableDifference(wanted, got, { columnsBy, ties: tiesOf(wanted, rowOrder, agree), agree });
    return difference && { difference, expected: wanted, actual: got, labels, agree };
  };
  const hasNoRows = expected.rows.length === 0 && actual.rows.length === 0;
  if (compare.index === false) return between(withoutIndex(expected), withoutIndex(actual), 0);
  if (hasNoRows) return between(dataOf(expected), dataOf(actual), 0);
  const wanted = withIndex(expected, expected);
  const labelled = between(wanted, withIndex(actual, expected), wanted.columns.length - expected.columns.length);
  if (labelled === undefined || expected.index.length > 0 || compare.index) return labelled;
  // Plain row numbers say only which row comes first, so the same rows in the same order are right under any index.
  const placed = between(dataOf(expected), dataOf(actual), 0, order ?? true);
  const isCellByCell = order !== false && actual.index.length === 0 && actual.rows.length === expected.rows.length;
  return placed?.difference.kind === "rows" && isCellByCell && !Array.isArray(order) ? labelled : placed;
}

/** The names of index levels do not count, so they are taken from `like`. */
function withIndex(frame: Frame, like: Frame): Table {
  const isNumbered = frame.index.length === 0;
  const levels = (isNumbered ? [null] : frame.index).map((_, level) => like.index[level] ?? null);
  const rows = isNumbered ? frame.rows.map((row, number) => [number, ...row]) : frame.rows;
  return { columns: [...levels, ...namesOf(frame)], rows };
}

/** A frame's named levels are data that was moved into the index, so they stay, as columns. */
function withoutIndex(frame: Frame): Table {
  return keeping(frame, (name) => name !== null && !frame.series && !frame.columns.includes(name));
}

function dataOf(frame: Frame): Table {
  return keeping(frame, () => false);
}

function keeping(frame: Frame, isKept: (level: Json) => boolean): Table {
  const columns = [...frame.index, ...namesOf(frame)];
  const places = [...columns.keys()].filter((at) => at >= frame.index.length || isKept(columns[at] ?? null));
  return withColumns({ columns, rows: frame.rows }, places);
}

function namesOf({ series, columns }: Frame): readonly Json[] {
  return series ? columns.map(() => SERIES_COLUMN) : columns;
}

function tiesOf(table: Table, order: Compare["rowOrder"], agree: TableRules["agree"]): number[] | undefined {
  if (typeof order !== "object") return order ? table.rows.map(() => 1) : undefined;
  const names = table.columns.map((name) => (typeof name === "string" ? name : formatValue(name)));
  const unknown = order.find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const known = names.filter((_, at) => table.columns[at] !== null).join(", ");
    throw new GraderError(`row-order names "${unknown}", but the columns of the expected table are: ${known}.`);
  }
  // Rows that are merely within the tolerance of each other do not tie.
  const columns = order.map((name) => names.lastIndexOf(name));
  return tiesBy(table, columns, (a, b) => agree(a, b));
}

/** No tolerance reaches a name or a label: 2019 is not nearly 2020. */
function cellsAgree(labels: number, compare: Compare, valuesAgree: ValuesAgree): TableRules["agree"] {
  const ofData = { ...compare, unordered: false };
  const ofNames = { ...ofData, tolerance: undefined, relativeTolerance: undefined };
  return (a, b, column = -1) => valuesAgree(withoutDtype(a), withoutDtype(b), column < labels ? ofNames : ofData);
}

/** A column's dtype decides how it holds a missing value, a truth value or a day, and does not count. */
export function withoutDtype(cell: Json): Json {
  if (typeof cell === "boolean") return Number(cell);
  if (!isRecord(cell)) return cell;
  if (cell.$float === "NaN" || cell.$object === "NAType" || cell.$object === "NaTType") return null;
  const moment = momentOf(cell);
  return moment === undefined ? cell : { $literal: moment };
}

/** A date or a time as text, where midnight is the day itself. */
export function momentOf(cell: Json): string | undefined {
  if (!isRecord(cell) || !["Timestamp", "datetime", "date"].includes(String(cell.$object))) return undefined;
  const text = isRecord(cell.fields) ? cell.fields.value : undefined;
  return typeof text === "string" ? text.replace(/ 00:00:00$/, "") : undefined;
}
