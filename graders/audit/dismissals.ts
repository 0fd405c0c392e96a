import { readFileSync } from "node:fs";
import { parse } from "yaml";
import { isFile } from "../files/disk.ts";
import { decodeSaved } from "../files/encoding.ts";
import { messageOf, UsageError } from "../model/errors.ts";

/** In the place of an id, it accepts an audit in which no mutant could be tried. */
export const NO_MUTANTS = "no-mutants";

/** The reason for each dismissed mutant, by its id. */
export function readDismissals(path: string): ReadonlyMap<string, string> {
  if (!isFile(path)) return new Map();
  const form = "Write one mutant a line, with its reason: 3fa9c2d1: The banner is the student's choice.";
  let data: unknown;
  try {
    // The failsafe schema keeps an id such as 1234e567 as text.
    data = parse(decodeSaved(readFileSync(path))?.text ?? "", { schema: "failsafe" }) || {};
  } catch (error) {
    throw new UsageError(`${path}: ${messageOf(error).split("\n")[0]} ${form}`);
  }
  if (typeof data !== "object" || Array.isArray(data))
    throw new UsageError(`${path} is not a list of dismissals. ${form}`);
  const entries = Object.entries(data ?? {});
  const [bare] = entries.find(([, reason]) => typeof reason !== "string" || reason.trim() === "") ?? [];
  if (bare !== undefined) throw new UsageError(`${path}: ${bare} has no reason. ${form}`);
  return new Map(entries.map(([id, reason]) => [id.toLowerCase(), reason]));
}
