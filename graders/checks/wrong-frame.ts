import { frameDifference, momentOf } from "../compare/frame.ts";
import type { Row } from "../compare/table.ts";
import { type Frame, formatValue, isList, isRecord, parseValue, type Value } from "../compare/value.ts";
import { valuesAgree } from "../compare/values.ts";
import type { Compare } from "../model/check.ts";
import type { Json } from "../model/data.ts";
import type { TableExcerpt } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import { bounded, differenceOf, type Judgement } from "./verdict.ts";
import { wrongTable } from "./wrong-table.ts";

type Literals = Readonly<Record<string, string>> | undefined;

/** Why a value is not the data frame or series that was expected. */
export function wrongFrame(expected: Frame, actual: Json, compare: Compare, literals: Literals): Judgement {
  const got = parseValue(actual);
  const failure = { status: "failed", cause: "wrong-output" } as const;
  const format = (cell: Json): string => formatCell(cell, literals);
  if (got.kind !== "frame" || got.series !== expected.series) {
    const gave = got.kind === "frame" ? describe(got) : bounded(formatValue(actual, literals), 200);
    return {
      ...failure,
      reason: `It should be ${kindOf(expected)}.`,
      difference: differenceOf(describe(expected), gave, undefined),
      detail: thrownMessage(got),
    };
  }
  const found = frameDifference(expected, got, compare, valuesAgree);
  if (found === undefined) return failure;
  const { difference, labels, agree } = found;
  const [wanted, has] = [expected, got].map(({ index }) => Math.max(1, index.length));
  const told =
    labels > 0 && wanted !== has
      ? { ...failure, reason: `Its index has ${counted(has ?? 1, "level")}, and should have ${wanted}.` }
      : wrongTable(difference, found.expected, found.actual, { format, agree, labels });
  const isOnlyTheIndex =
    compare.index !== false &&
    difference.kind !== "row-order" &&
    frameDifference(expected, got, { ...compare, index: false, rowOrder: true }, valuesAgree) === undefined;
  return { ...told, advice: isOnlyTheIndex ? adviceOnIndex(expected, got, format) : told.advice };
}

function adviceOnIndex(expected: Frame, got: Frame, format: (cell: Json) => string): string {
  const moved = (from: Frame, to: Frame): Json | undefined => from.index.find((name) => to.columns.includes(name));
  const [toIndex, toColumn] = expected.series ? [] : [moved(expected, got), moved(got, expected)];
  if (toIndex != null) return `The values are right, but ${format(toIndex)} should be the index, and not a column.`;
  if (toColumn != null) return `The values are right, but ${format(toColumn)} should be a column, and not the index.`;
  return "The values are right, but the index is not.";
}

/** For two lists of lists that have one shape, such as matrices: the rows that differ. */
export function wrongGrid(
  expected: Json,
  actual: Json,
  compare: Compare,
  literals: Literals,
): TableExcerpt | undefined {
  const [wanted, got] = [gridOf(expected), gridOf(actual)];
  if (!wanted || !got || compare.unordered || shapeOf(wanted) !== shapeOf(got)) return undefined;
  const agree = (a: Json, b: Json): boolean => valuesAgree(a, b, compare);
  const columns = [null, ...(wanted[0] ?? []).keys()];
  const numbered = (rows: readonly Row[]) => ({ columns, rows: rows.map((row, number) => [number, ...row]) });
  const tables = { expected: numbered(wanted), actual: numbered(got) };
  const wrong = [...wanted.keys()].filter((at) => !agree(wanted[at] ?? null, got[at] ?? null));
  const how = { format: (cell: Json) => formatCell(cell, literals), agree, labels: 1 };
  return wrongTable({ kind: "rows", ...tables, missing: wrong, extra: wrong }, tables.expected, tables.actual, how)
    .table;
}

/** For two matrices whose shapes differ. */
export function adviceOnShape(expected: Json, actual: Json): string | undefined {
  const [wanted, got] = [gridOf(expected), gridOf(actual)].map((grid) => grid && shapeOf(grid));
  return wanted && got && wanted !== got ? `It has ${got}, and should have ${wanted}.` : undefined;
}

function gridOf(value: Json): readonly Row[] | undefined {
  if (!isList(value) || value.length < 2 || !value.every(isList)) return undefined;
  const isNumber = (cell: Json): boolean => typeof cell === "number" || (isRecord(cell) && "$float" in cell);
  return value.every((row) => row.length > 0 && row.length === value[0]?.length && row.every(isNumber))
    ? value
    : undefined;
}

function shapeOf(grid: readonly Row[]): string {
  return `${counted(grid.length, "row")} of ${grid[0]?.length}`;
}

function formatCell(cell: Json, literals: Literals): string {
  const missing = isRecord(cell) && (cell.$object === "NAType" ? "<NA>" : cell.$object === "NaTType" && "NaT");
  return missing || (momentOf(cell) ?? formatValue(cell, literals));
}

function thrownMessage(value: Value): string | undefined {
  if (value.kind !== "thrown" || typeof value.message !== "string" || value.message === "") return undefined;
  return `${value.type}: ${bounded(value.message, 500)}`;
}

function kindOf({ series }: Frame): string {
  return series ? "a series" : "a data frame";
}

export function describe(frame: Frame): string {
  const columns = frame.series ? "" : ` and ${counted(frame.columns.length, "column")}`;
  return `${kindOf(frame)} of ${counted(frame.rows.length, "row")}${columns}`;
}
