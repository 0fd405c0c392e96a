import type { Check } from "../../model/check.ts";
import { type Mutant, wordsOf } from "../mutants.ts";
import type { AuditRun } from "../run.ts";
import type { Aim } from "./explore.ts";
import { literalsIn } from "./probe-text.ts";
import type { Try } from "./try.ts";
import { constantsOf } from "./values.ts";

export type Closeness = (one: Try, mutant: Mutant) => number;

/** By closeness: how often a try is started from, against the others. */
const WEIGHTS = [1, 6, 12, 24];

/** 3 if the try itself names the mutant's function, 2 if its settings do, 1 if it may reach it, and otherwise 0. */
export function closenessIn({ assignment }: AuditRun): Closeness {
  const around = new Map<Check, ReadonlySet<string>>();
  return ({ origin, kind, parts }, { reachedBy }) => {
    const [own] = reachedBy;
    if (kind !== "probe") return own === undefined || own === "main" ? 3 : 1;
    if (own === undefined) return 1;
    const words = around.get(origin) ?? wordsOf(origin, assignment);
    around.set(origin, words);
    if (words.has(own)) return parts.some((part) => part.includes(own)) ? 3 : 2;
    return reachedBy.some((name) => words.has(name)) ? 1 : 0;
  };
}

/** Starts from the inputs that come closest to the mutant: the spec's own, and as often the tries that ran well. */
export function aimAt(mutant: Mutant, starts: readonly Try[], sound: readonly Try[], closeness: Closeness): Aim {
  const weighted = (tries: readonly Try[], times: number): Try[] =>
    tries.flatMap((one) => Array<Try>(times * (WEIGHTS[closeness(one, mutant)] ?? 1)).fill(one));
  const copies = Math.max(1, Math.round(sound.length / Math.max(1, starts.length)));
  return {
    parents: [...weighted(starts, copies), ...weighted(sound, 1)],
    constants: constantsOf(mutant.diff.split("\n").flatMap(literalsIn)),
    target: mutant.reachedBy[0],
  };
}
