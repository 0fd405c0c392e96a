import { bytesToText } from "../files/text.ts";
import type { Json } from "../model/data.ts";
import type { Shown } from "../model/observation.ts";

/** Deeper than any launcher writes, and shallow enough for code that walks a value recursively. */
const MAX_DEPTH = 1000;

export type JsonObject = { readonly [key: string]: Json };

export function parseShown(lines: Uint8Array): Shown[] {
  return parseRecords(lines).flatMap(({ label, value }) => {
    if (value === undefined || !isShallow(value, MAX_DEPTH)) return [];
    return [typeof label === "string" ? { label, value } : { value }];
  });
}

/** One JSON object a line. The student's process can write here too, so anything else is passed over. */
export function parseRecords(lines: Uint8Array): JsonObject[] {
  return bytesToText(lines)
    .split("\n")
    .flatMap((line) => {
      if (!line.startsWith("{")) return [];
      try {
        return [JSON.parse(line) as JsonObject];
      } catch {
        return [];
      }
    });
}

function isShallow(value: Json, depth: number): boolean {
  if (value === null || typeof value !== "object") return true;
  return depth > 0 && Object.values(value).every((inner) => isShallow(inner, depth - 1));
}
