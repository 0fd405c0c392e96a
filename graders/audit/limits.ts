import { inputsOf } from "../checks/kinds.ts";
import { hashData, hashTree } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import type { Limits } from "../model/data.ts";
import type { Observations } from "../model/observation.ts";
import type { Work } from "../model/work.ts";
import type { AuditCache } from "./cache.ts";

export function withLimits(assignment: Assignment, limitsOf: (check: Check) => Limits): Assignment {
  const rubric = assignment.rubric.map((line) => ({
    ...line,
    checks: line.checks.map((check) => ({ ...check, scene: { ...check.scene, limits: limitsOf(check) } })),
  }));
  return { ...assignment, rubric };
}

export function halved({ time, memory, output, processes, disk, files }: Limits): Limits {
  const half = (amount: number): number => Math.ceil(amount / 2);
  return {
    time: half(time),
    memory: half(memory),
    output: half(output),
    processes,
    disk: half(disk),
    files: half(files),
  };
}

/** Many mutants loop for ever. One that takes this much longer than the reference is taken to be one of them. */
const SLOWER = 5;
const AND_MILLISECONDS = 400;

/**
 * The limits under which a mutant meets a check. They are part of an observation's hash, so the reference's time is
 * measured once and remembered.
 */
export function hurriedLimits(
  assignment: Assignment,
  reference: Work,
  baseline: Observations,
  cache: AuditCache,
): (check: Check) => Limits {
  return (check) => {
    const { limits } = check.scene;
    const key = hashData(["time", hashTree(reference.files), assignment.toolchain, inputsOf(check, assignment)]);
    const time = cache.get<number>(key) ?? timeOf(baseline, check.key);
    cache.set(key, time);
    return { ...limits, time: Math.min(limits.time, SLOWER * time + AND_MILLISECONDS) };
  };
}

export function timeOf(observations: Observations, key: string): number {
  const observed = observations[key];
  const { time = 0, parts = [] } = observed?.kind === "observed" ? observed.observation : {};
  return Math.round(Math.max(time, ...parts.map((part) => part.time ?? 0)));
}
