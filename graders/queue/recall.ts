import { observationHasher } from "../grading/identity.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import type { Observed } from "../model/observation.ts";
import type { Work } from "../model/work.ts";
import type { KnownObservations } from "../store/store.ts";
import { levelsFrom, type WorkerRequirements } from "./requirements.ts";

/** By check key. */
export type Recalled = ReadonlyMap<string, { readonly observed: Observed; readonly level: SandboxLevel }>;

export type Recall = (work: Work, known: KnownObservations) => Recalled;

/** Finds what a matching worker has already observed, with no worker and no toolchain. */
export function recallFor(assignment: Assignment, { build, sandbox, tools }: WorkerRequirements): Recall {
  const plans = levelsFrom(sandbox).flatMap((level) =>
    checksOf(assignment).map((check) => ({
      check,
      level,
      hashOf: observationHasher(assignment, check, { build: build.hash, sandbox: level, tools }),
    })),
  );
  return (work, known) =>
    new Map(
      plans.flatMap(({ check, level, hashOf }) => {
        const hash = hashOf(work);
        const observation = known[hash];
        return observation ? [[check.key, { observed: { kind: "observed", hash, observation }, level }] as const] : [];
      }),
    );
}
