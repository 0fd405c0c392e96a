import type { Stage } from "../checks/kind.ts";
import { kindOf } from "../checks/kinds.ts";
import type { Check } from "../model/check.ts";
import type { Observation } from "../model/observation.ts";
import type { Gate } from "./gate.ts";

/** Observes a check once. What the machine's load may have caused is confirmed by a rerun alone. */
export async function observeOn(check: Check, stage: Stage, gate: Gate): Promise<Observation> {
  const once = (): Promise<Observation> => kindOf(check.action).observe(check.action, stage);
  const { value, hadCompany } = await gate.together(once);
  return hadCompany && hitWallClock(value) ? gate.alone(once) : value;
}

function hitWallClock({ fault, parts = [] }: Observation): boolean {
  return fault?.wallClock === true || parts.some(hitWallClock);
}
