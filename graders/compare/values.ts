import type { Compare } from "../model/check.ts";
import type { Json } from "../model/data.ts";
import { floatsAgree, integersAgree } from "./numbers.ts";
import { unpaired } from "./pairing.ts";
import { textDifference } from "./text.ts";
import { parseValue, type Value } from "./value.ts";

/** The smallest parts that differ, and the way to them, such as `[3].name`. */
export interface ValueDifference {
  readonly path: string;
  readonly expected: Json;
  readonly actual: Json;
}

/** Undefined when the values agree. `unordered` frees the order of the outermost list only. */
export function valueDifference(
  expected: Json,
  actual: Json,
  compare: Compare,
  path = "",
): ValueDifference | undefined {
  const [wanted, got] = [parseValue(expected), parseValue(actual)];
  const inner = { ...compare, unordered: false };
  const parts = partsOf(wanted, got, compare);
  if (parts === undefined) return agree(wanted, got, inner) ? undefined : { path, expected, actual };
  for (const [step, a, b] of parts) {
    const difference = valueDifference(a, b, inner, path + step);
    if (difference !== undefined) return difference;
  }
  return undefined;
}

/** Where both have the same shape, their parts side by side. */
function partsOf(wanted: Value, got: Value, compare: Compare): (readonly [string, Json, Json])[] | undefined {
  if (wanted.kind === "list" && got.kind === "list" && !compare.unordered && wanted.items.length === got.items.length) {
    return wanted.items.map((item, index) => [`[${index}]`, item, got.items[index] ?? null]);
  }
  if (wanted.kind !== "object" || got.kind !== "object" || wanted.type !== got.type) return undefined;
  const names = Object.keys(wanted.fields).sort();
  if (names.join() !== Object.keys(got.fields).sort().join()) return undefined;
  return names.map((name) => [`.${name}`, wanted.fields[name] ?? null, got.fields[name] ?? null]);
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
      if (wanted.kind === "integer" && got.kind === "integer") return integersAgree(wanted.value, got.value, compare);
      return (
        (got.kind === "integer" || got.kind === "float") &&
        floatsAgree(Number(wanted.value), Number(got.value), compare)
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
      return false;
    case "other":
      return got.kind === "other" && got.json === wanted.json;
  }
}
