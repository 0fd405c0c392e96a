import type { Json } from "../model/data.ts";
import { parseRatio, type Ratio } from "./ratio.ts";

/** Canonical JSON, taken apart. Its tags are described at `Shown`. */
export type Value =
  | { readonly kind: "plain"; readonly value: null | boolean }
  | { readonly kind: "text"; readonly text: string }
  | { readonly kind: "integer"; readonly value: bigint }
  /** `single`: it was held in 32 bits or fewer. */
  | { readonly kind: "float"; readonly value: number; readonly single?: boolean }
  | { readonly kind: "exact"; readonly value: Ratio; readonly text: string }
  | { readonly kind: "list" | "set"; readonly items: readonly Json[] }
  /** Each item is a pair. */
  | { readonly kind: "map"; readonly items: readonly Json[] }
  | { readonly kind: "object"; readonly type: string; readonly fields: Readonly<Record<string, Json>> }
  | { readonly kind: "thrown"; readonly type: string; readonly parents: readonly Json[]; readonly message?: Json }
  | Frame
  /** It equals only what is written the same. */
  | { readonly kind: "other"; readonly written: string };

/** A data frame, or a series. Each row starts with its labels, one for each level of the index. */
export interface Frame {
  readonly kind: "frame";
  readonly series: boolean;
  /** The names of the index's levels. There are none where the rows are plainly numbered from 0. */
  readonly index: readonly Json[];
  readonly columns: readonly Json[];
  readonly rows: readonly (readonly Json[])[];
}

/** A student's process wrote the JSON, so any shape may come, and one that is not canonical equals only itself. */
export function parseValue(json: Json): Value {
  if (typeof json === "string") return { kind: "text", text: json };
  if (typeof json === "number")
    return Number.isSafeInteger(json) ? { kind: "integer", value: BigInt(json) } : { kind: "float", value: json };
  if (json === null || typeof json === "boolean") return { kind: "plain", value: json };
  if (isList(json)) return { kind: "list", items: json };
  const { $set, $map, $int, $float, $exact, $literal, $object, $thrown, fields, parents, message } = json;
  if (isList($set)) return { kind: "set", items: $set };
  if (isList($map)) return { kind: "map", items: $map };
  if (typeof $int === "string" && /^-?\d{1,100000}$/.test($int)) return { kind: "integer", value: BigInt($int) };
  if (typeof $float === "string" || typeof $float === "number")
    return { kind: "float", value: Number($float), ...(json.single === true && { single: true }) };
  const frame = frameOf(json);
  if (frame !== undefined) return frame;
  const ratio = typeof $exact === "string" && parseRatio($exact);
  if (ratio) return { kind: "exact", value: ratio, text: $exact };
  if (typeof $thrown === "string")
    return { kind: "thrown", type: $thrown, parents: isList(parents) ? parents : [], message };
  if (typeof $object === "string" && isRecord(fields)) return { kind: "object", type: $object, fields };
  return { kind: "other", written: typeof $literal === "string" ? $literal : JSON.stringify(json) };
}

function frameOf({ $frame, index, columns, rows }: Readonly<Record<string, Json>>): Frame | undefined {
  if (typeof $frame !== "string" || !isList(index) || !isList(columns) || !isList(rows)) return undefined;
  const isWhole = rows.every(isList) && rows.every((row) => row.length === index.length + columns.length);
  return isWhole ? { kind: "frame", series: $frame === "series", index, columns, rows } : undefined;
}

/** A series as a map by label, and a frame as a map of those by column. Of those with one name, the last is kept. */
export function asMap({ series, index, columns, rows }: Frame): Json {
  const mapOf = (pairs: readonly (readonly [Json, Json])[]): Json => ({
    $map: [...new Map(pairs.map((pair) => [JSON.stringify(pair[0]), pair])).values()],
  });
  const labels = rows.map((row, at) => (index.length > 1 ? row.slice(0, index.length) : index.length ? row[0] : at));
  const byLabel = (column: number): Json =>
    mapOf(rows.map((row, at) => [labels[at] ?? null, row[index.length + column] ?? null]));
  return series ? byLabel(0) : mapOf(columns.map((name, column) => [name, byLabel(column)]));
}

/** A value as a spec states it, where a mapping with no tag is a map. */
export function canonical(stated: Json): Json {
  if (isList(stated)) return stated.map(canonical);
  if (!isRecord(stated) || Object.keys(stated).some((key) => key.startsWith("$"))) return stated;
  return { $map: Object.entries(stated).map(([key, value]) => [key, canonical(value)]) };
}

/** The value as a student would write it. Strings are left as they are, for a report to make visible. */
export function formatValue(json: Json, literals: Readonly<Record<string, string>> = {}): string {
  const value = parseValue(json);
  const one = (item: Json): string => formatValue(item, literals);
  const each = (items: readonly Json[]): string[] => items.map(one);
  switch (value.kind) {
    case "text":
      return JSON.stringify(value.text);
    case "plain":
      return literals[String(value.value)] ?? String(value.value);
    case "integer":
    case "float":
      return String(value.value);
    case "exact":
      return value.text;
    case "list":
      return `[${each(value.items).join(", ")}]`;
    case "set":
      return value.items.length === 0 ? "an empty set" : `{${each(value.items).sort().join(", ")}}`;
    case "map":
      return `{${value.items
        .map((pair) => (isList(pair) ? each(pair).join(": ") : one(pair)))
        .sort()
        .join(", ")}}`;
    case "object":
      return `${value.type}(${Object.entries(value.fields)
        .map(([name, field]) => `${name}: ${one(field)}`)
        .sort()
        .join(", ")})`;
    case "frame":
      return one(asMap(value));
    case "thrown":
      return `throws ${value.type}`;
    case "other":
      return value.written;
  }
}

export function isList(json: Json | undefined): json is readonly Json[] {
  return Array.isArray(json);
}

export function isRecord(json: Json | undefined): json is Readonly<Record<string, Json>> {
  return typeof json === "object" && json !== null && !Array.isArray(json);
}
