import type { Row, RowDifference, Table, TableDifference, TableRules } from "../compare/table.ts";
import { hashData } from "../files/hash.ts";
import type { Json } from "../model/data.ts";
import type { TableExcerpt } from "../model/result.ts";
import { counted } from "../model/wording.ts";
import { bounded, differenceOf, type Judgement } from "./verdict.ts";

export interface TableFeedback {
  /** A cell as the student would write it. */
  format(cell: Json): string;
  readonly agree: TableRules["agree"];
  /** How many of the first columns name a row, as an index does. */
  readonly labels?: number;
}

/** A row of the excerpt, before its cells are written out. */
type Line = readonly [side: TableExcerpt["rows"][number]["side"], row: Row, wrong?: readonly number[]];

const MOST_ROWS = 4;
const MOST_COLUMNS = 6;
const MOST_NAMES = 12;
const LONGEST_CELL = 32;

/** A difference between tables in a sentence, with a few of the rows that show it. */
export function wrongTable(difference: TableDifference, expected: Table, actual: Table, how: TableFeedback): Judgement {
  const told = "expected" in difference ? wrongRows(difference, how) : wrongColumns(difference, expected, actual, how);
  return { status: "failed", cause: "wrong-output", ...told };
}

type Told = Pick<Judgement, "reason" | "difference" | "table" | "advice">;

function wrongColumns(
  difference: Exclude<TableDifference, RowDifference>,
  expected: Table,
  actual: Table,
  { format, labels = 0 }: TableFeedback,
): Told {
  const names = (columns: Row): string =>
    columns
      .slice(0, MOST_NAMES)
      .map((name) => bounded(format(name), 60))
      .join(", ") + (columns.length > MOST_NAMES ? ", …" : "");
  const these = ({ columns }: Table, places: readonly number[]): string =>
    `the ${places.length === 1 ? "column" : "columns"} ${names(places.map((place) => columns[place] ?? null))}`;
  const sides = differenceOf(names(expected.columns.slice(labels)), names(actual.columns.slice(labels)), undefined);
  if (difference.kind === "column-order")
    return { reason: "The columns are right, but in the wrong order.", difference: sides };
  const { missing, extra } = difference;
  const faults = [
    missing.length > 0 && `lacks ${these(expected, missing)}`,
    extra.length > 0 && `should not have ${these(actual, extra)}`,
  ];
  return { reason: `The result ${faults.filter(Boolean).join(", and ")}.`, difference: sides };
}

function wrongRows(difference: RowDifference, how: TableFeedback): Told {
  const { expected, actual } = difference;
  if (difference.kind === "row-order") {
    const { at } = difference;
    const lines = [
      ...expected.rows.slice(at, at + MOST_ROWS - 1).map((row): Line => ["expected", row]),
      ...actual.rows.slice(at, at + MOST_ROWS - 1).map((row): Line => ["got", row]),
    ];
    return {
      reason: `The rows are right, but in the wrong order from row ${at + 1}.`,
      ...shown(expected, lines, 0, how),
    };
  }
  const missing = difference.missing.map((at) => expected.rows[at] ?? []);
  const extra = difference.extra.map((at) => actual.rows[at] ?? []);
  const pairs = sideBySide(missing, extra, how);
  if (pairs !== undefined) {
    const columns = [...new Set(pairs.flatMap(({ wrong }) => wrong))].sort((a, b) => a - b);
    const names = columns.map((column) => expected.columns[column] ?? null).filter((name) => name !== null);
    const named = names.map((name) => bounded(how.format(name), 60)).join(", ");
    const where = names.length === 0 || names.length > 3 ? "" : ` in the column${names.length > 1 ? "s" : ""} ${named}`;
    const lines = pairs.slice(0, MOST_ROWS).flatMap(({ wanted, got, wrong }): Line[] => [
      ["expected", wanted, wrong],
      ["got", got, wrong],
    ]);
    const reason = `${pairs.length} of ${counted(expected.rows.length, "row")} ${pairs.length === 1 ? "is" : "are"} wrong${where}.`;
    return { reason, ...shown(expected, lines, pairs.length - lines.length / 2, how) };
  }
  const lines = [
    ...missing.slice(0, MOST_ROWS).map((row): Line => ["missing", row]),
    ...extra.slice(0, MOST_ROWS).map((row): Line => ["extra", row]),
  ];
  const faults = [
    missing.length > 0 && `${counted(missing.length, "row is", "rows are")} missing`,
    extra.length > 0 && `${counted(extra.length, "row")} should not be there`,
  ];
  const [has, should] = [actual.rows.length, expected.rows.length];
  const size = has === should ? "" : `The result has ${counted(has, "row")}, and should have ${should}: `;
  const hashes = new Set(missing.length === 0 ? expected.rows.map((row) => hashData(row)) : []);
  return {
    reason: `${size}${faults.filter(Boolean).join(", and ")}.`,
    advice:
      hashes.size > 0 && extra.every((row) => hashes.has(hashData(row)))
        ? "Each extra row repeats another."
        : undefined,
    ...shown(expected, lines, missing.length + extra.length - lines.length, how),
  };
}

interface Pair {
  readonly wanted: Row;
  readonly got: Row;
  readonly wrong: readonly number[];
}

/** Where each missing row has an extra one that is plainly meant for it: by its label, or by cells that all get right. */
function sideBySide(missing: readonly Row[], extra: readonly Row[], how: TableFeedback): Pair[] | undefined {
  if (missing.length !== extra.length) return undefined;
  const all = [...(missing[0] ?? []).keys()];
  const keyOf = (row: Row, columns: readonly number[]): string => JSON.stringify(columns.map((column) => row[column]));
  const bagOf = (rows: readonly Row[], columns: readonly number[]): string =>
    String(rows.map((row) => keyOf(row, columns)).sort());
  const isRight = (columns: readonly number[]): boolean => bagOf(missing, columns) === bagOf(extra, columns);
  const key = how.labels ? all.slice(0, how.labels) : all.filter((column) => isRight([column]));
  if ((key.length === 0 && missing.length > 1) || !isRight(key)) return undefined;
  const byKey = new Map<string, Row[]>();
  for (const row of extra.toReversed()) {
    const name = keyOf(row, key);
    (byKey.get(name) ?? byKey.set(name, []).get(name))?.push(row);
  }
  return missing.map((wanted) => {
    const got = byKey.get(keyOf(wanted, key))?.pop() ?? [];
    return {
      wanted,
      got,
      wrong: all.filter((column) => !how.agree(wanted[column] ?? null, got[column] ?? null, column)),
    };
  });
}

/** A wide table keeps its labels and its wrong columns first. */
function shown(
  { columns }: Table,
  lines: readonly Line[],
  moreRows: number,
  { format, labels = 0 }: TableFeedback,
): Told {
  const all = [...columns.keys()];
  const wanted = [...all.slice(0, Math.max(labels, 1)), ...lines.flatMap(([, , wrong = []]) => wrong), ...all];
  const kept = [...new Set(wanted)].slice(0, MOST_COLUMNS).sort((a, b) => a - b);
  const heading = (name: Json): string => (typeof name === "string" ? name : name === null ? "" : format(name));
  const first = (...sides: Line[0][]): string => {
    const [, row = [], wrong = all] = lines.find(([side]) => sides.includes(side)) ?? [];
    return row.flatMap((cell, column) => (wrong.includes(column) ? [format(cell)] : [])).join(", ");
  };
  return {
    difference: differenceOf(first("expected", "missing"), first("got", "extra"), undefined),
    table: {
      columns: kept.map((column) => bounded(heading(columns[column] ?? null), LONGEST_CELL)),
      rows: lines.map(([side, row, wrong = []]) => ({
        side,
        cells: kept.map((column) => bounded(format(row[column] ?? null), LONGEST_CELL)),
        wrong: kept.flatMap((column, at) => (wrong.includes(column) ? [at] : [])),
      })),
      moreRows,
      moreColumns: columns.length - kept.length,
    },
  };
}
