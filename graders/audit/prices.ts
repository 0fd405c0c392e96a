import type { Verdict } from "../model/result.ts";
import type { Charged, PriceFindings } from "./findings.ts";
import type { Mutant } from "./mutants.ts";

export interface Priced {
  readonly mutant: Mutant;
  readonly score: number;
  readonly failures: ReadonlyMap<string, Verdict>;
  readonly loses: readonly string[];
}

/** From this many, checks that fail through one line of output are reported. */
const MANY_CHECKS = 3;

/** Where one mistake is paid for more than once. The dearest comes first. */
export function pricesOf(trials: readonly Priced[], complete: boolean): PriceFindings {
  const severalLines = new Map<string, { lines: readonly string[]; mutants: Charged[] }>();
  const sharedOutput = new Map<string, { text: string; checks: string[]; mutants: Charged[] }>();
  for (const { mutant, score, failures, loses } of trials.toSorted((a, b) => a.score - b.score)) {
    const { id, file, cell, line, operator, diff } = mutant;
    const charged = { id, file, cell, line, operator, diff, score };
    if (loses.length > 1) {
      const group = severalLines.get(loses.join()) ?? { lines: loses, mutants: [] };
      severalLines.set(loses.join(), { ...group, mutants: [...group.mutants, charged] });
    }
    for (const text of new Set([...failures.values()].flatMap((verdict) => outputLineOf(verdict) ?? []))) {
      const checks = [...failures].filter(([, verdict]) => outputLineOf(verdict) === text).map(([key]) => key);
      if (checks.length < MANY_CHECKS) continue;
      const group = sharedOutput.get(text) ?? { text, checks: [], mutants: [] };
      sharedOutput.set(text, {
        text,
        checks: [...new Set([...group.checks, ...checks])],
        mutants: [...group.mutants, charged],
      });
    }
  }
  return { complete, severalLines: [...severalLines.values()], sharedOutput: [...sharedOutput.values()] };
}

/** The printed text that a failed check wanted, and did not find. */
export function outputLineOf({ cause, texts, difference, reason = "" }: Verdict): string | undefined {
  if (cause !== "wrong-output") return undefined;
  return (texts ? difference?.expected : / should contain "(.+)", but /.exec(reason)?.[1])?.trim() || undefined;
}
