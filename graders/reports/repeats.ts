import type { CheckResult } from "../model/result.ts";
import type { Entry } from "./wording.ts";

/**
 * For each check that only repeats an earlier one's trouble, such as the same compile error, that earlier check.
 * Reports tell the trouble once, and point to it from the rest.
 */
export function findRepeats(entries: readonly Entry[]): ReadonlyMap<string, Entry> {
  const firsts = new Map<string, Entry>();
  const repeats = new Map<string, Entry>();
  for (const entry of entries) {
    if (!canRepeat(entry.check)) continue;
    const trouble = JSON.stringify([entry.check.cause, entry.check.reason, entry.check.detail]);
    const first = firsts.get(trouble);
    if (first === undefined) firsts.set(trouble, entry);
    else repeats.set(entry.key, first);
  }
  return repeats;
}

function canRepeat({ status, cause, hidden, detail, group, location }: CheckResult): boolean {
  // The generic reason of a redacted check says nothing about whether two troubles are one.
  if (status !== "failed" || (hidden && detail === undefined && group === undefined)) return false;
  // The same error, by the same trace through the student's code.
  if (cause === "crash") return location !== undefined && detail !== undefined;
  return cause === "does-not-compile" || cause === "build-failed" || cause === "missing";
}
