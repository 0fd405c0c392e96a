import { floatsAgree, hasTolerance } from "../../compare/numbers.ts";
import { type Table, type TableRules, tableDifference, tiesBy, withColumns } from "../../compare/table.ts";
import { formatValue } from "../../compare/value.ts";
import { valueDifference } from "../../compare/values.ts";
import type { Compare } from "../../model/check.ts";
import type { Json } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import type { Rows } from "../../model/query.ts";
import { counted } from "../../model/wording.ts";
import { differenceOf, type Judgement } from "../verdict.ts";
import { wrongTable } from "../wrong-table.ts";

/** Columns that hold the same values can be arranged in very many ways. */
const MOST_ARRANGEMENTS = 200;

export const TOO_MANY_ROWS: Judgement = {
  status: "failed",
  cause: "output-limit",
  reason: "The result has too many rows.",
  advice: "Look for a join that has no condition, or a recursive query that never ends.",
  limitKey: "limits.output",
};

/** Undefined where the rows agree. Columns go by their position, unless `compare` says otherwise. */
export function wrongRows(golden: Rows, given: Rows, compare: Compare): Judgement | undefined {
  if (golden.tooMany || given.tooMany) return TOO_MANY_ROWS;
  const [expected, actual] = [comparable(golden, compare), comparable(given, compare)];
  const agree = agreeing(compare);
  const rules: TableRules = { columnsBy: "position", ties: tiesOf(golden, compare, agree), agree };
  const names = (table: Table): string => table.columns.join(", ");
  const wrongColumns = (reason: string): Judgement => ({
    status: "failed",
    cause: "wrong-output",
    reason,
    difference: differenceOf(names(golden), names(given), undefined),
  });
  if (actual.columns.length !== expected.columns.length)
    return wrongColumns(
      `The result has ${counted(actual.columns.length, "column")}, and should have ${expected.columns.length}.`,
    );
  const byName = placesByName(golden.columns, given.columns);
  if (compare.columnNames && byName === undefined) return wrongColumns("The columns do not have the right names.");
  const differenceIn = (order: readonly number[]) => tableDifference(expected, withColumns(actual, order), rules);
  const isMoved = (order: readonly number[]): boolean => order.some((place, column) => place !== column);
  let places = (compare.columnNames ? byName : undefined) ?? [...expected.columns.keys()];
  let difference = differenceIn(places);
  const others = difference?.kind === "rows" && !compare.columnNames ? arrangementsOf(expected, actual, agree) : [];
  for (const other of others.filter(isMoved)) {
    const left = differenceIn(other);
    if (left?.kind === "rows") continue;
    [places, difference] = [other, left];
    break;
  }
  if (compare.columnOrder !== false && isMoved(places)) return wrongColumns("The columns are in the wrong order.");
  return difference && wrongTable(difference, expected, actual, { format: formatCell, agree });
}

/** For each of the names, its place among the others, if those are the same names in any order and any capitals. */
export function placesByName(names: readonly string[], others: readonly string[]): number[] | undefined {
  const free: (string | undefined)[] = others.map((name) => name.toLowerCase());
  const places = names.map((name) => {
    const place = free.indexOf(name.toLowerCase());
    if (place >= 0) free[place] = undefined;
    return place;
  });
  return names.length === others.length && !places.includes(-1) ? places : undefined;
}

/** Tables that differ have very many cells compared, so the plain cases are settled at once. */
function agreeing(compare: Compare): TableRules["agree"] {
  const { ignoreCase, ignoreWhitespace, ignore, mask, exact } = compare;
  const isTextExact = !ignoreCase && !ignoreWhitespace && !ignore && !mask && exact !== false && !hasTolerance(compare);
  return (a, b) => {
    if (a === b) return true;
    if (a === null || b === null || (isTextExact && (typeof a === "string" || typeof b === "string"))) return false;
    if (typeof a === "number" && typeof b === "number" && !floatsAgree(a, b, compare)) return false;
    return valueDifference(a, b, compare) === undefined;
  };
}

function formatCell(cell: Json): string {
  return typeof cell === "string" ? `'${cell.replaceAll("'", "''")}'` : formatValue(cell, { null: "NULL" });
}

/** A shell prints the text '2019' just as it prints the number, so a student cannot tell the two apart. */
function comparable(table: Rows, { exact }: Compare): Table {
  const isNumeral = (cell: Json): boolean =>
    typeof cell === "string" && /^-?\d/.test(cell) && cell.length < 16 && String(Number(cell)) === cell;
  if (exact) return table;
  return { ...table, rows: table.rows.map((row) => row.map((cell) => (isNumeral(cell) ? Number(cell) : cell))) };
}

function tiesOf(golden: Rows, { rowOrder, unordered }: Compare, agree: TableRules["agree"]): TableRules["ties"] {
  if (rowOrder === true) return golden.ties ?? golden.rows.map(() => 1);
  if (rowOrder === false || unordered) return undefined;
  if (rowOrder === undefined) return golden.ties;
  const places = rowOrder.map((name) => {
    const place = golden.columns.findIndex((column) => column.toLowerCase() === name.toLowerCase());
    if (place >= 0) return place;
    throw new GraderError(`"row-order" names ${name}, and the reference's columns are ${golden.columns.join(", ")}.`);
  });
  return tiesBy(golden, places, agree);
}

/** The orders of the actual columns in which each holds the same values as the expected one in its place. */
function arrangementsOf(expected: Table, actual: Table, agree: TableRules["agree"]): number[][] {
  if (expected.rows.length !== actual.rows.length) return [];
  const all = [...expected.columns.keys()];
  let arrangements: number[][] = [[]];
  const given = all.map((place) => sortedColumn(actual, place));
  for (const column of all) {
    const wanted = sortedColumn(expected, column);
    const suitable = all.filter((place) => wanted.every((cell, at) => agree(cell, given[place]?.[at] ?? null)));
    arrangements = arrangements
      .flatMap((start) => suitable.filter((place) => !start.includes(place)).map((place) => [...start, place]))
      .slice(0, MOST_ARRANGEMENTS);
    if (arrangements.length === 0) break;
  }
  return arrangements;
}

function sortedColumn({ rows }: Table, column: number): Json[] {
  const cells = rows.map((row) => row[column] ?? null);
  const others = cells.flatMap((cell) =>
    typeof cell === "number" ? [] : { cell, key: JSON.stringify(cell).toLowerCase() },
  );
  return [
    ...cells.filter((cell) => typeof cell === "number").sort((a, b) => a - b),
    ...others.sort((a, b) => (a.key < b.key ? -1 : Number(a.key > b.key))).map(({ cell }) => cell),
  ];
}
