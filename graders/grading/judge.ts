import { judgeCheck } from "../checks/kinds.ts";
import { hashData } from "../files/hash.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { messageOf } from "../model/errors.ts";
import {
  type Counted,
  type Observation,
  type Observations,
  type Observed,
  withinObservation,
} from "../model/observation.ts";
import type { Result, Status, Verdict, Verdicts } from "../model/result.ts";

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
  const verdict = await judgeOnce(assignment, check, observed.observation);
  const doubt = verdict.status === "failed" ? doubtAbout(observed) : undefined;
  if (doubt === undefined) return verdict;
  return { ...verdict, status: "review", cause: undefined, credit: undefined, reason: `${doubt} ${verdict.reason}` };
}

const judged = new WeakMap<Assignment, WeakMap<Observation, Map<Check, Promise<Verdict>>>>();

/** What an observation shows, taken at face value. It is asked while observing and again when scoring, so it is kept. */
export function judgeOnce(assignment: Assignment, check: Check, observation: Observation): Promise<Verdict> {
  const tooLarge = withinObservation(observation).find(({ capped }) => capped?.tooLarge)?.capped?.tooLarge;
  if (tooLarge !== undefined) {
    const amount = `${(tooLarge / 2 ** 20).toFixed(1)} MB`;
    const reason = `The program printed and wrote ${amount}, which is more than the grader keeps, so staff will look at it.`;
    return Promise.resolve({ status: "review", reason, group: hashData("too large").slice(0, 8) });
  }
  const observations = judged.get(assignment) ?? new WeakMap<Observation, Map<Check, Promise<Verdict>>>();
  const verdicts = observations.get(observation) ?? new Map<Check, Promise<Verdict>>();
  const verdict =
    verdicts.get(check) ??
    judgeCheck({ check, observation, golden: assignment.goldens[check.key], assignment }).catch(
      (error: unknown): Verdict => ({ status: "error", reason: messageOf(error) }),
    );
  judged.set(assignment, observations.set(observation, verdicts.set(check, verdict)));
  return verdict;
}

/** Why a failure may not be the student's. Doubt is not a zero. */
function doubtAbout({ observation, secondOpinion }: Counted): string | undefined {
  if (secondOpinion?.outcome === "unrepeatable")
    return "The program does not give the same result on every run, so staff will look at it. On the first run:";
  const within = withinObservation(observation);
  if (within.some(({ fault }) => fault?.doubtful)) return "This may be the grader's fault, so staff will look at it.";
  if (within.some(({ guessed }) => guessed))
    return "The grader had to guess when the program was waiting for input, so staff will look at it.";
  return undefined;
}

/** By check key, for a result. Undefined where there were none. */
export function secondOpinionsIn(observations: Observations): Result["secondOpinions"] {
  const opinions = Object.entries(observations).flatMap(([key, one]) =>
    one.kind === "observed" && one.secondOpinion ? [[key, one.secondOpinion] as const] : [],
  );
  return opinions.length === 0 ? undefined : Object.fromEntries(opinions);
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
  const shown = reason.replaceAll("`", "");
  if (status !== "failed") return { status, reason: shown, tried: verdict.tried };
  return { status, cause: "requirement-unmet", reason: shown, blocked: true, group: hashData(reason).slice(0, 8) };
}
