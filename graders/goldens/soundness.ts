import { usesGolden } from "../checks/judge-text.ts";
import { judgeCheck } from "../checks/kinds.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { messageOf } from "../model/errors.ts";
import type { Observation } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";

export interface Flaw {
  readonly problem: string;
  readonly verdict?: Verdict;
}

/** Why grades could not rest on these runs of the reference. `golden` is the first, as it is stored. */
export async function flawIn(
  assignment: Assignment,
  check: Check,
  golden: Observation,
  runs: readonly Observation[],
): Promise<Flaw | undefined> {
  for (const [index, observation] of runs.entries()) {
    const verdict = await judgeCheck({ check, observation, golden, assignment }).catch(
      (error): Verdict => ({ status: "error", reason: messageOf(error) }),
    );
    if (verdict.status === "passed") continue;
    if (index === 0) return { problem: "the reference does not pass this check", verdict };
    return {
      problem: "the reference's output varies from run to run. Give it a `seed`, `mask` what varies, or use a script",
      verdict,
    };
  }
  if (check.requires.length > 0 || !provesNothing(check, golden)) return undefined;
  return {
    problem:
      "the reference shows and prints nothing here, so an empty program would pass. Give the check something to judge, or `requires`",
  };
}

/** The check is judged by the golden alone, and that is empty. */
function provesNothing({ action, expect }: Check, golden: Observation): boolean {
  if (action.kind === "suite") return !golden.values.some(({ value }) => value === true);
  if (action.kind !== "run" && action.kind !== "probe") return false;
  if (expect.exit !== undefined || Object.keys(expect.files ?? {}).length > 0) return false;
  const isSilent = (part: "stdout" | "stderr"): boolean =>
    expect[part] === undefined || (usesGolden(expect[part]) && golden[part].trim() === "");
  return isSilent("stdout") && isSilent("stderr") && (expect.values === undefined || golden.values.length === 0);
}
