import { inputsOf, kindOf } from "../../checks/kinds.ts";
import { hashBytes, hashData, hashTree } from "../../files/hash.ts";
import { type Assignment, checksOf } from "../../model/assignment.ts";
import type { SandboxLevel } from "../../model/data.ts";
import type { Observed } from "../../model/observation.ts";
import type { Work } from "../../model/work.ts";
import type { KnownObservations } from "../store.ts";
import { levelsFrom, type Reference } from "./reference.ts";

/** By check key. */
export type Recalled = ReadonlyMap<string, { readonly observed: Observed; readonly level: SandboxLevel }>;

export type Recall = (work: Work, known: KnownObservations) => Recalled;

/**
 * Finds what a matching worker has already observed, with no worker and no toolchain. The hashes are those of
 * `openGrader`. Were they to differ, nothing would be found and the checks would run again.
 */
export function recallFor(assignment: Assignment, { build, sandbox, tools }: Reference): Recall {
  const { toolchain, handIn } = assignment;
  const plans = levelsFrom(sandbox).flatMap((level) =>
    checksOf(assignment).map((check) => {
      const common = [build.hash, level, toolchain, handIn.files, handIn.optionalFiles];
      const needs = kindOf(check.action).needs(check.action, assignment);
      const versions = needs.map((name) => tools[name]);
      return { check, level, plan: hashData([common, versions, inputsOf(check, assignment), check.scene.limits]) };
    }),
  );
  return (work, known) =>
    new Map(
      plans.flatMap(({ check, level, plan }) => {
        const folder = check.action.kind === "build" ? hashTree(work.folder) : "";
        const hash = hashBytes(`${plan}${hashTree(work.files)}${folder}`);
        const observation = known[hash];
        return observation ? [[check.key, { observed: { kind: "observed", hash, observation }, level }] as const] : [];
      }),
    );
}
