import type { Flaw } from "../checks/kind.ts";
import { judgeCheck, kindOf } from "../checks/kinds.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { messageOf } from "../model/errors.ts";
import type { Observation } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import { likelySlip } from "./slips.ts";

export type { Flaw };

export const PROVES_NOTHING: Flaw = {
  problem:
    "the reference gives nothing that is judged here, so an empty program would pass. Give the check something to judge, or `requires`",
};

/** Why grades could not rest on these runs of the reference. `golden` is the first, as it is stored. */
export async function flawIn(
  assignment: Assignment,
  check: Check,
  golden: Observation,
  runs: readonly Observation[],
): Promise<Flaw | undefined> {
  const ofItsKind = await kindOf(check.action)
    .flawIn?.({ check, observation: runs[0] ?? golden, golden, assignment })
    .catch((error): Flaw => ({ problem: messageOf(error).replace(/\.$/, "") }));
  if (ofItsKind !== undefined) return ofItsKind;
  for (const [index, observation] of runs.entries()) {
    const verdict = await judgeCheck({ check, observation, golden, assignment }).catch(
      (error): Verdict => ({ status: "error", reason: messageOf(error) }),
    );
    if (verdict.status === "passed") continue;
    if (verdict.status === "error" && check.action.kind === "suite") return { problem: verdict.reason ?? "" };
    if (index === 0)
      return { problem: `the reference does not pass this check${likelySlip(check, observation, verdict)}`, verdict };
    return {
      problem: "the reference's output varies from run to run. Give it a `seed`, `mask` what varies, or use a script",
      verdict,
    };
  }
  if (check.requires.length > 0 || !showsNothing(check, golden)) return undefined;
  return { problem: PROVES_NOTHING.problem + likelySlip(check, golden) };
}

/** A run may rightly print nothing. A probe or a suite that shows nothing is a slip. */
function showsNothing({ action, expect }: Check, golden: Observation): boolean {
  if (action.kind === "suite") return !golden.values.some(({ value }) => value === true);
  const { values, stdout, stderr, exit, files = {} } = expect;
  const onlyValues = [stdout, stderr, exit, ...Object.values(files)].every((part) => part === undefined);
  return values === "golden" && onlyValues && (golden.parts ?? [golden]).every((run) => run.values.length === 0);
}
