// Probes Puzzle with the student's Word, and if that fails, with the staff's. A faulty Word then costs only its own
// line, and a Puzzle that uses extra members of its own Word still works. `staff-files` alone cannot give both.
import type { Fault, Json, Observation, Program, ScriptVerdict } from "../../index.ts";
import { breakdownOf, PASSED } from "../screen.ts";
import { changes, withStandIn } from "./java-source.ts";

export interface Step {
  /** Java that shows one value. */
  readonly code: string;
  /** The calls that lead to it, for the student. */
  readonly tried: string;
  readonly expected: Json;
  readonly reason: string;
}

export interface Probed {
  readonly values: readonly Json[];
  readonly breakdown: Fault | null;
}

export async function probePuzzle(program: Program, steps: readonly Step[]): Promise<Probed> {
  const code = ["Puzzle puzzle;", ...steps.map((step) => step.code)].join("\n");
  const own = probed(await program.probe(code, { tentative: true }));
  if (judgePuzzle(own, steps).status === "passed") return own;
  const helped = probed(
    await program.probe(code, { files: changes(program.files, withStandIn(program.files, "Word")), tentative: true }),
  );
  return helped.breakdown === null ? helped : own;
}

export function judgePuzzle({ values, breakdown }: Probed, steps: readonly Step[]): ScriptVerdict {
  const index = steps.findIndex(({ expected }, at) => values[at] !== expected);
  const step = steps[index];
  const value = values[index];
  if (breakdown !== null && (value === undefined || (value !== null && typeof value === "object"))) {
    const { cause, reason, detail, advice } = breakdown;
    return {
      status: "failed",
      cause,
      reason,
      ...(step && { tried: step.tried }),
      ...(detail && { detail }),
      ...(advice && { advice }),
    };
  }
  if (step === undefined) return PASSED;
  const { reason, tried, expected } = step;
  return { status: "failed", reason, tried, expected: JSON.stringify(expected), actual: JSON.stringify(value ?? null) };
}

function probed(observation: Observation): Probed {
  return { values: observation.values.map(({ value }) => value), breakdown: breakdownOf(observation) };
}
