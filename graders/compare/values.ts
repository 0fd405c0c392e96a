import type { Compare } from "../model/check.ts";
import type { Json } from "../model/data.ts";
import { frameDifference } from "./frame.ts";
import { floatsAgree, ratiosAgree, SINGLE_TOLERANCE } from "./numbers.ts";
import { unpaired } from "./pairing.ts";
import { approximate, type Ratio } from "./ratio.ts";
import { textDifference } from "./text.ts";
import { asMap, type Frame, formatValue, isList, parseValue, type Value } from "./value.ts";
import { comparableForms } from "./value-forms.ts";

/** The smallest parts that differ, and the way to them, such as `[3].name`. */
export interface ValueDifference {
  readonly path: string;
  readonly expected: Json;
  readonly actual: Json;
}

/** One step into two values, and what each holds there. */
type Part = readonly [step: string, expected: Json, actual: Json];

/** Undefined when the values agree. `unordered` frees the order of the outermost list only. */
export function valueDifference(
  expected: Json,
  actual: Json,
  compare: Compare,
  path = "",
): ValueDifference | undefined {
  if (typeof expected === "string" && expected === actual) return undefined;
  const [wanted, got] = comparableForms(parseValue(expected), parseValue(actual));
  if (wanted.kind === "frame")
    return frameAgrees(wanted, got, actual, compare) ? undefined : { path, expected, actual };
  const inner = { ...compare, unordered: false };
  const parts = partsOf(wanted, got, compare);
  if (parts !== undefined) return firstDifference(parts, inner, path);
  if (agree(wanted, got, inner)) return undefined;
  const entries = wanted.kind === "map" && got.kind === "map" ? entriesOf(wanted.items, got.items) : undefined;
  return firstDifference(entries ?? [], inner, path) ?? { path, expected, actual };
}

export function valuesAgree(expected: Json, actual: Json, compare: Compare): boolean {
  return expected === actual || valueDifference(expected, actual, compare) === undefined;
}

/** A map with the same content will do, as a list does for an array, where it can hold all that counts. */
function frameAgrees(wanted: Frame, got: Value, actual: Json, compare: Compare): boolean {
  if (got.kind === "frame")
    return got.series === wanted.series && frameDifference(wanted, got, compare, valuesAgree) === undefined;
  if (got.kind !== "map" || compare.rowOrder || compare.columnOrder) return false;
  const labels = new Set(wanted.rows.map((row) => JSON.stringify(row.slice(0, wanted.index.length))));
  return (
    (wanted.index.length === 0 || labels.size === wanted.rows.length) && valuesAgree(asMap(wanted), actual, compare)
  );
}

function firstDifference(parts: readonly Part[], compare: Compare, path: string): ValueDifference | undefined {
  for (const [step, a, b] of parts) {
    const difference = valueDifference(a, b, compare, path + step);
    if (difference !== undefined) return difference;
  }
  return undefined;
}

/** Where both have the same shape, their parts side by side. */
function partsOf(wanted: Value, got: Value, compare: Compare): Part[] | undefined {
  if (wanted.kind === "list" && got.kind === "list" && !compare.unordered && wanted.items.length === got.items.length) {
    return wanted.items.map((item, index) => [`[${index}]`, item, got.items[index] ?? null]);
  }
  if (wanted.kind !== "object" || got.kind !== "object" || wanted.type !== got.type) return undefined;
  const names = Object.keys(wanted.fields).sort();
  if (names.join() !== Object.keys(got.fields).sort().join()) return undefined;
  return names.map((name) => [`.${name}`, wanted.fields[name] ?? null, got.fields[name] ?? null]);
}

/** Undefined unless both maps have the very same keys, once each. */
function entriesOf(wanted: readonly Json[], got: readonly Json[]): Part[] | undefined {
  const byKey = (pairs: readonly Json[]): Map<string, Json> =>
    new Map(
      pairs.flatMap((pair) =>
        isList(pair) && pair.length === 2 ? [[`[${formatValue(pair[0] ?? null)}]`, pair[1] ?? null] as const] : [],
      ),
    );
  const [left, right] = [byKey(wanted), byKey(got)];
  const isAlike = [wanted.length, got.length, right.size].every((size) => size === left.size);
  if (!isAlike || [...left.keys()].some((key) => !right.has(key))) return undefined;
  return [...left].map(([key, value]) => [key, value, right.get(key) ?? null]);
}

function agree(wanted: Value, got: Value, compare: Compare): boolean {
  switch (wanted.kind) {
    case "plain":
      return got.kind === "plain" && got.value === wanted.value;
    case "text":
      return (
        got.kind === "text" &&
        textDifference(wanted.text, got.text, { ...compare, exact: compare.exact ?? true }) === undefined
      );
    case "integer":
    case "float":
    case "exact":
      return (
        (got.kind === "integer" || got.kind === "float" || got.kind === "exact") && numbersAgree(wanted, got, compare)
      );
    case "list":
    case "set":
    case "map":
      return (
        got.kind === wanted.kind &&
        got.items.length === wanted.items.length &&
        unpaired(wanted.items, got.items, (a, b) => valueDifference(a, b, compare) === undefined) === undefined
      );
    case "thrown":
      return got.kind === "thrown" && (got.type === wanted.type || got.parents.includes(wanted.type));
    case "object":
    case "frame":
      return false;
    case "other":
      return got.kind === "other" && got.written === wanted.written;
  }
}

type NumberValue = Extract<Value, { kind: "integer" | "float" | "exact" }>;

/** By value, whatever their types. Rounding is allowed for only where a float may have caused it. */
function numbersAgree(wanted: NumberValue, got: NumberValue, compare: Compare): boolean {
  const [a, b] = [ratioOf(wanted), ratioOf(got)];
  // JSON cannot tell 2.0 from 2, so an expected whole number may have been a float.
  const isExact = a && b && (wanted.kind === "exact" || b.numerator % b.denominator === 0n);
  if (isExact) return ratiosAgree(a, b, compare);
  const isSingle = [wanted, got].some((number) => number.kind === "float" && number.single);
  const rules = isSingle ? { ...compare, relativeTolerance: compare.relativeTolerance ?? SINGLE_TOLERANCE } : compare;
  return floatsAgree(a ? approximate(a) : Number(wanted.value), b ? approximate(b) : Number(got.value), rules);
}

function ratioOf({ kind, value }: NumberValue): Ratio | undefined {
  if (kind === "float") return undefined;
  return kind === "exact" ? value : { numerator: value, denominator: 1n };
}
