import type { Assignment } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import type { Limits } from "../model/data.ts";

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
