import { observationHasher } from "../grading/identity.ts";
import { observeWork } from "../grading/observe-work.ts";
import type { Assignment } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { inLanguage } from "../model/in-language.ts";
import type { Observations } from "../model/observation.ts";
import type { Work } from "../model/work.ts";
import type { KnownObservations } from "../store/observations.ts";
import { levelsFrom, type WorkerRequirements } from "./requirements.ts";

/** Undefined if anything would have to be run. */
export type Recall = (
  work: Work,
  known: KnownObservations,
  only: readonly string[],
) => Promise<{ readonly observations: Observations; readonly level: SandboxLevel } | undefined>;

/** Settles a submission from what matching workers have already observed, with no worker and no toolchain. */
export function recallFor(whole: Assignment, { build, sandbox, tools }: WorkerRequirements): Recall {
  const hashersOf = (one: Assignment) =>
    levelsFrom(sandbox).map((level) => ({
      level,
      hashOf: observationHasher(one, { build: build.hash, sandbox: level, tools }),
    }));
  const byLanguage = new Map<Assignment, ReturnType<typeof hashersOf>>();
  const make = (): Promise<never> => Promise.reject(new Error("Not yet observed."));
  return async (work, known, only) => {
    const assignment = inLanguage(whole, work.program?.language);
    const hashers = byLanguage.get(assignment) ?? hashersOf(assignment);
    byLanguage.set(assignment, hashers);
    for (const { level, hashOf } of hashers.toReversed()) {
      const observations = await observeWork({ assignment, hashOf, known: (hash) => known[hash], make }, work, {
        only,
      });
      if (Object.values(observations).every(({ kind }) => kind !== "error")) return { observations, level };
    }
    return undefined;
  };
}
