import type { Json } from "../model/data.ts";
import { unpaired } from "./pairing.ts";

/** Rows under named columns, such as a data frame or a query's result. Names and cells are canonical JSON. */
export interface Table {
  readonly columns: readonly Json[];
  readonly rows: readonly Row[];
}

export type Row = readonly Json[];

export interface TableRules {
  /** How columns are paired. With `both`, the same names must come in the same order. */
  readonly columnsBy: "name" | "position" | "both";
  /**
   * Where order counts: the expected rows as runs that tie, by their lengths. Rows may come in any order within a run,
   * so all ones is strict order. Without it, the rows are a bag, in which duplicates count.
   */
  readonly ties?: readonly number[];
  /** Whether two cells of a column are the same; or, with no column, two names. */
  agree(expected: Json, actual: Json, column?: number): boolean;
}

/** Rows and columns are given by their positions, from 0. */
export type TableDifference =
  | { readonly kind: "columns"; readonly missing: readonly number[]; readonly extra: readonly number[] }
  | { readonly kind: "column-order" }
  | RowDifference;

/** `expected` and `actual` have their columns in the same order. */
export type RowDifference = { readonly expected: Table; readonly actual: Table } & (
  | { readonly kind: "rows"; readonly missing: readonly number[]; readonly extra: readonly number[] }
  | { readonly kind: "row-order"; readonly at: number }
);

/** After this many rows have no partner, the tables differ for certain, and the search for the rest is cut short. */
const MOST_FULL_SEARCHES = 100;
const SHORT_SEARCH = 20;
/** `unpaired` recurses once for each row that it moves. */
const MOST_RESEATED = 2000;

/** Undefined when the tables agree. */
export function tableDifference(expected: Table, given: Table, rules: TableRules): TableDifference | undefined {
  const { columnsBy, ties, agree } = rules;
  const places = pairColumns(expected.columns, given.columns, rules);
  const missing = places.flatMap((place, column) => (place < 0 ? [column] : []));
  const extra = [...given.columns.keys()].filter((column) => !places.includes(column));
  if (missing.length + extra.length > 0) return { kind: "columns", missing, extra };
  if (columnsBy === "both" && places.some((place, column) => place !== column)) return { kind: "column-order" };
  const actual = withColumns(given, places);
  const same = (a: Row, b: Row): boolean => a.every((cell, at) => cell === b[at] || agree(cell, b[at] ?? null, at));
  const misplaced = ties && firstMisplaced(expected.rows, actual.rows, ties, same);
  if (ties !== undefined && misplaced === undefined) return undefined;
  const left = leftOver(expected.rows, actual.rows, same);
  if (left !== undefined) return { kind: "rows", expected, actual, ...left };
  return misplaced === undefined ? undefined : { kind: "row-order", expected, actual, at: misplaced };
}

/** The `ties` of rows that are sorted by these columns. */
export function tiesBy({ rows }: Table, columns: readonly number[], agree: TableRules["agree"]): number[] {
  const ties: number[] = [];
  for (const [at, row] of rows.entries()) {
    const above = rows[at - 1];
    const isTied = above !== undefined && columns.every((column) => agree(above[column] ?? null, row[column] ?? null));
    ties.push(isTied ? (ties.pop() ?? 0) + 1 : 1);
  }
  return ties;
}

export function withColumns({ columns, rows }: Table, places: readonly number[]): Table {
  const pick = (row: Row): Row => places.map((place) => row[place] ?? null);
  return { columns: pick(columns), rows: rows.map(pick) };
}

/** For each expected column, the place of its partner, or -1. */
function pairColumns(expected: Row, actual: Row, { columnsBy, agree }: TableRules): number[] {
  if (columnsBy === "position") return expected.map((_, column) => (column < actual.length ? column : -1));
  const free = new Set(actual.keys());
  const take = (suits: (name: Json) => boolean): number => {
    const place = [...free].find((column) => suits(actual[column] ?? null)) ?? -1;
    free.delete(place);
    return place;
  };
  return expected
    .map((name) => take((other) => other === name))
    .map((place, column) => (place >= 0 ? place : take((other) => agree(expected[column] ?? null, other))));
}

type SameRow = (expected: Row, actual: Row) => boolean;

function firstMisplaced(
  expected: readonly Row[],
  actual: readonly Row[],
  ties: readonly number[],
  same: SameRow,
): number | undefined {
  let start = 0;
  for (const length of [...ties, Number.POSITIVE_INFINITY]) {
    const left = leftOver(expected.slice(start, start + length), actual.slice(start, start + length), same);
    if (left !== undefined) return start + (left.extra[0] ?? 0);
    start += length;
  }
  return undefined;
}

/** The rows of each side that have no partner. Undefined when all pair off. */
function leftOver(
  expected: readonly Row[],
  actual: readonly Row[],
  same: SameRow,
): { missing: number[]; extra: number[] } | undefined {
  const isAsLong = expected.length === actual.length;
  if (isAsLong && expected.every((row, at) => same(row, actual[at] ?? []))) return undefined;
  // Sorted, partners are near each other, so a long table pairs off in about one pass.
  const [wanted, free] = [sorted(expected), sorted(actual)];
  if (isAsLong && wanted.every(({ row }, at) => same(row, free[at]?.row ?? []))) return undefined;
  const missing: number[] = [];
  let next = 0;
  for (const { row, at } of wanted) {
    while (next < free.length && order(free[next]?.row ?? [], row) < 0) next++;
    const reach = missing.length < MOST_FULL_SEARCHES ? free.length : SHORT_SEARCH;
    const place = nearest(next, reach, (place) => free[place] !== undefined && same(row, free[place].row));
    if (place === undefined) missing.push(at);
    else {
      free.splice(place, 1);
      if (place < next) next--;
    }
  }
  if (missing.length + free.length === 0) return undefined;
  // Under a tolerance a row may suit several partners, and the nearest may have been the wrong choice.
  if (isAsLong && expected.length <= MOST_RESEATED && unpaired(expected, actual, same) === undefined) return undefined;
  return { missing: missing.sort((a, b) => a - b), extra: free.map(({ at }) => at).sort((a, b) => a - b) };
}

function nearest(from: number, reach: number, suits: (place: number) => boolean): number | undefined {
  for (let step = 0; step <= reach; step++) {
    if (suits(from + step)) return from + step;
    if (suits(from - step - 1)) return from - step - 1;
  }
  return undefined;
}

function sorted(rows: readonly Row[]): { row: Row; at: number }[] {
  return rows.map((row, at) => ({ row, at })).sort((a, b) => order(a.row, b.row));
}

function order(left: Row, right: Row): number {
  for (const [at, a] of left.entries()) {
    const b = right[at];
    if (a === b) continue;
    if (typeof a === "number" && typeof b === "number") return a - b;
    if (typeof a === "number" || typeof b === "number") return typeof a === "number" ? -1 : 1;
    const [x, y] = [JSON.stringify(a), JSON.stringify(b)];
    if (x !== y) return x < y ? -1 : 1;
  }
  return 0;
}
