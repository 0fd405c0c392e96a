import type { CheckResult } from "../model/result.ts";
import type { KeyedCheck } from "./wording.ts";

/**
 * For each check that only repeats an earlier one's trouble, such as the same compile error, that earlier check.
 * Reports tell the trouble once, and point to it from the rest.
 */
export function findRepeats(keyedChecks: readonly KeyedCheck[]): ReadonlyMap<string, KeyedCheck> {
  const firsts = new Map<string, KeyedCheck>();
  const repeats = new Map<string, KeyedCheck>();
  for (const keyed of keyedChecks) {
    if (!canRepeat(keyed.check)) continue;
    const trouble = JSON.stringify([keyed.check.cause, keyed.check.reason, keyed.check.detail]);
    const first = firsts.get(trouble);
    if (first === undefined) firsts.set(trouble, keyed);
    else repeats.set(keyed.key, first);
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
