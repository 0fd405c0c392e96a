import { type Frame, formatValue, parseValue } from "../compare/value.ts";
import type { Check } from "../model/check.ts";
import type { Json } from "../model/data.ts";
import { type Observation, withinObservation } from "../model/observation.ts";

const FEWEST_SORTED = 3;

/** Warnings about data frames whose order or index may, or may not, be part of the answer, where the spec does not say. */
export function openChoices({ compare, expect }: Check, observation: Observation): string[] {
  if (expect.values !== "golden") return [];
  const values = withinObservation(observation).flatMap((one) => one.values.map(({ value }) => parseValue(value)));
  const warnings = values.flatMap((frame) => {
    if (frame.kind !== "frame") return [];
    const hasOrder = frame.index.length === 0 && compare.index !== false;
    const sorted = hasOrder || (compare.rowOrder ?? compare.unordered) !== undefined ? undefined : sortedBy(frame);
    return [
      sorted !== undefined &&
        `the reference's rows are sorted by ${sorted}, but their order does not count. Set compare.row-order to ${sorted}, or to false.`,
      compare.index === undefined &&
        hasLeftoverNumbers(frame) &&
        "the reference's index may be only the numbers that its rows once had, and a student who resets it will fail. Set compare.index to false, or to true.",
    ];
  });
  return [...new Set(warnings)].filter((warning) => warning !== false);
}

/** Rows that are in the order of their labels may never have been sorted. */
function sortedBy({ index, columns, rows, series }: Frame): string | undefined {
  const isSorted = (column: number): boolean => {
    const cells = rows.map((row) => sortKey(row[column] ?? null));
    const steps = new Set(
      cells.slice(1).map((cell, at) => (cell === cells[at] ? 0 : cell > (cells[at] ?? 0) ? 1 : -1)),
    );
    return steps.has(1) !== steps.has(-1);
  };
  if (rows.length < FEWEST_SORTED || (index.length > 0 && isSorted(0))) return undefined;
  const name = columns.find((_, at) => isSorted(index.length + at));
  return name === undefined ? undefined : series ? "value" : typeof name === "string" ? name : formatValue(name);
}

function sortKey(cell: Json): number | string {
  return typeof cell === "number" ? cell : formatValue(cell);
}

function hasLeftoverNumbers({ index, rows }: Frame): boolean {
  return index.length === 1 && index[0] === null && rows.length > 0 && rows.every(([label]) => Number.isInteger(label));
}
