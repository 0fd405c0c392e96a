import { judgeCheck } from "../checks/kinds.ts";
import { hashData } from "../files/hash.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { messageOf } from "../model/errors.ts";
import type { Observations, Observed } from "../model/observation.ts";
import type { Status, Verdict, Verdicts } from "../model/result.ts";

/** Changes a verdict by a decision of staff. The checks that require that one follow it. */
export type Settle = (key: string, verdict: Verdict) => Verdict;

/** From the status that least lets a dependent check count, to the one that does. */
const STRENGTH: readonly Status[] = ["failed", "error", "skipped", "review", "passed"];

/** Runs no student code, and needs no toolchain. */
export async function judgeAll(assignment: Assignment, observations: Observations, settle?: Settle): Promise<Verdicts> {
  const checks = new Map(checksOf(assignment).map((check) => [check.key, check]));
  const own = new Map<string, Verdict>();
  for (const [key, check] of checks) {
    const verdict = await judgeObserved(assignment, check, observations[key]);
    own.set(key, settle?.(key, verdict) ?? verdict);
  }
  const final = new Map<string, Verdict>();
  const finalOf = (check: Check): Verdict => {
    const verdict =
      final.get(check.key) ??
      gated(own.get(check.key) as Verdict, check, (key) => finalOf(checks.get(key) as Check).status, checks);
    final.set(check.key, verdict);
    return verdict;
  };
  return Object.fromEntries([...checks].map(([key, check]) => [key, finalOf(check)]));
}

/** The verdict on one check, before what it requires of others. A throw is the grader's fault. */
export async function judgeObserved(
  assignment: Assignment,
  check: Check,
  observed: Observed | undefined,
): Promise<Verdict> {
  if (observed === undefined) return { status: "skipped", reason: "Not run." };
  if (observed.kind !== "observed") return { status: observed.kind, reason: observed.reason };
  try {
    return await judgeCheck({
      check,
      observation: observed.observation,
      golden: assignment.goldens[check.key],
      assignment,
    });
  } catch (error) {
    return { status: "error", reason: messageOf(error) };
  }
}

function gated(
  verdict: Verdict,
  check: Check,
  statusOf: (key: string) => Status,
  checks: ReadonlyMap<string, Check>,
): Verdict {
  if (verdict.status !== "passed" && verdict.status !== "review" && verdict.credit === undefined) return verdict;
  const byStrength = (keys: readonly string[]): string[] =>
    keys.toSorted((a, b) => STRENGTH.indexOf(statusOf(a)) - STRENGTH.indexOf(statusOf(b)));
  const best = byStrength(check.requiresAny).at(-1);
  const [weakest] = byStrength(best === undefined ? check.requires : [...check.requires, best]);
  if (weakest === undefined || statusOf(weakest) === "passed") return verdict;
  const status = statusOf(weakest);
  if (status === "review" && verdict.status === "review") return verdict;
  const other =
    weakest === best ? "a check of the program's behaviour" : `"${checks.get(weakest)?.title}" (${weakest})`;
  const reason = `This counts only once ${other} passes.`;
  if (status !== "failed") return { status, reason, tried: verdict.tried };
  return { status, cause: "requirement-unmet", reason, group: hashData(reason).slice(0, 8) };
}
