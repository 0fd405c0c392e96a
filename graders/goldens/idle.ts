import { goldenUseOf, kindOf } from "../checks/kinds.ts";
import type { Ruling } from "../checks/validator-program.ts";
import { type Assignment, checksOf, type RubricLine } from "../model/assignment.ts";
import type { Action, Check } from "../model/check.ts";
import { NOTHING_OBSERVED, type Observation } from "../model/observation.ts";
import { isBehaviour } from "../spec/requirements.ts";

export interface Guarded {
  readonly rubric: readonly RubricLine[];
  /** The keys of checks whose golden an empty program meets, and that no other check can vouch for. */
  readonly unproven: readonly string[];
}

const SILENT: Observation = { ...NOTHING_OBSERVED, exit: 0, turns: [{ reply: "" }] };
const BROKEN: Observation = { ...SILENT, exit: 1, stderr: "Error\n" };

/**
 * Doing nothing earns nothing. A check that an empty program passes, or one that crashes at once, is made to count
 * only beside a check that takes real work. Which those are depends on the goldens, so the assignment must hold them.
 */
export async function guardAgainstIdle(assignment: Assignment): Promise<Guarded> {
  const silent = await passedBy(SILENT, assignment);
  const idle = new Set([...silent, ...(await passedBy(BROKEN, assignment))]);
  const telling = checksOf(assignment).filter((check) => isBehaviour(check) && !idle.has(check));
  const unproven: string[] = [];
  const guarded = (check: Check, { counts }: RubricLine): Check => {
    const needsGuard = idle.has(check) ? check.requires.length === 0 : check.requiresAny.length > 0;
    if (!needsGuard || counts === "deduction") return check;
    const requiresAny = telling.filter(({ hidden }) => check.hidden || !hidden).map(({ key }) => key);
    if (requiresAny.length > 0) return { ...check, requiresAny };
    if (silent.has(check) && goldenUseOf(check) === "needed") unproven.push(check.key);
    return check;
  };
  const rubric = assignment.rubric.map((line) => ({ ...line, checks: line.checks.map((one) => guarded(one, line)) }));
  return { rubric, unproven };
}

async function passedBy(run: Observation, assignment: Assignment): Promise<Set<Check>> {
  const passed = new Set<Check>();
  for (const check of checksOf(assignment)) {
    const { action, key } = check;
    if (!["run", "dialogue", "probe", "validated", "generated"].includes(action.kind)) continue;
    const golden = assignment.goldens[key];
    const observation = observedAs(run, action, golden);
    const { status } = await kindOf(action).judge({ check, observation, golden, assignment });
    if (status === "passed") passed.add(check);
  }
  return passed;
}

/** No validator runs here. One is known to accept silence only where the reference is silent. */
function observedAs(run: Observation, action: Action, golden: Observation | undefined): Observation {
  if (action.kind === "generated")
    return { ...run, parts: action.cases.map((one, index) => observedAs(run, one, golden?.parts?.[index])) };
  if (action.kind !== "validated") return run;
  const ruling: Ruling = { accepted: !action.validator.interactive && golden?.stdout === "", message: "", share: 1 };
  return { ...run, values: [{ value: ruling }] };
}
