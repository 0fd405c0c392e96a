import { judgeCheck } from "../checks/kinds.ts";
import { hashData } from "../files/hash.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { messageOf } from "../model/errors.ts";
import type { Observations, Observed } from "../model/observation.ts";
import type { Status, Verdict, Verdicts } from "../model/result.ts";

/** Changes a verdict by a decision of staff. The checks that require that one follow it. */
export type Settle = (key: string, verdict: Verdict) => Verdict;

interface Condition {
  readonly name: string;
  readonly status: Status;
}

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
  // A check that vouches for another may in turn require it, so what it is worth is worked out by `requires` alone.
  const vouching = following(checks, own, () => undefined);
  const finalOf = following(checks, own, ({ key, requiresAny }) => {
    if (requiresAny.length === 0 || hasAnswered(observations[key])) return undefined;
    return STRENGTH.findLast((status) => requiresAny.some((other) => vouching(other).status === status));
  });
  return Object.fromEntries([...checks.keys()].map((key) => [key, finalOf(key)]));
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

/** Each check's verdict, once those that it requires have had their say. `vouched` is the best of `requiresAny`. */
function following(
  checks: ReadonlyMap<string, Check>,
  own: ReadonlyMap<string, Verdict>,
  vouched: (check: Check) => Status | undefined,
): (key: string) => Verdict {
  const final = new Map<string, Verdict>();
  const conditionsOf = (check: Check): Condition[] => {
    const status = vouched(check);
    return [
      ...check.requires.map((key) => ({ name: `"${checks.get(key)?.title}" (${key})`, status: finalOf(key).status })),
      ...(status === undefined ? [] : [{ name: "a check of the program's behaviour", status }]),
    ];
  };
  const finalOf = (key: string): Verdict => {
    const verdict = final.get(key) ?? gated(own.get(key) as Verdict, conditionsOf(checks.get(key) as Check));
    final.set(key, verdict);
    return verdict;
  };
  return finalOf;
}

/** A program that printed something and did not crash has done more than nothing, and needs no check to vouch for it. */
function hasAnswered(observed: Observed | undefined): boolean {
  if (observed?.kind !== "observed") return false;
  const { stdout, stderr, crash } = observed.observation;
  return crash === undefined && /\S/.test(stdout + stderr);
}

function gated(verdict: Verdict, conditions: readonly Condition[]): Verdict {
  if (verdict.status !== "passed" && verdict.status !== "review" && verdict.credit === undefined) return verdict;
  const [weakest] = conditions.toSorted((a, b) => STRENGTH.indexOf(a.status) - STRENGTH.indexOf(b.status));
  if (weakest === undefined || weakest.status === "passed") return verdict;
  const { name, status } = weakest;
  if (status === "review" && verdict.status === "review") return verdict;
  const reason = `This counts only once ${name} passes.`;
  if (status !== "failed") return { status, reason, tried: verdict.tried };
  return { status, cause: "requirement-unmet", reason, blocked: true, group: hashData(reason).slice(0, 8) };
}
