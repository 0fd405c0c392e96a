import { checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { messageOf } from "../model/errors.ts";
import type { Counted, Observation, Observations, Observed } from "../model/observation.ts";
import { NOT_CHOSEN } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { Attempts, type ObservationSource } from "./attempts.ts";
import { cappingFor } from "./cap.ts";
import { SecondOpinions } from "./second-opinion.ts";

export interface ObserveOptions {
  /** Check keys, in the order in which to run them, though public ones always go first. The rest are skipped. */
  readonly only?: readonly string[];
  /** Earlier observations, which are not made again. */
  readonly known?: (hash: string) => Observation | undefined;
  /** Asked before each check runs, with what has been observed so far. One that is not wanted is skipped. */
  readonly isWanted?: (check: Check, observed: Observations) => Promise<boolean>;
  /** False for staff's own code, where a failure costs nobody points. */
  readonly secondOpinions?: boolean;
  /** For observations that will be stored: each is cut down to the caps as soon as it is made. */
  readonly capped?: boolean;
}

/**
 * Observes one submission. Public checks are settled first, second opinions and all: nothing hidden may enter a
 * process that will still serve a public one.
 */
export async function observeWork(
  source: ObservationSource,
  work: Work,
  { only, isWanted, secondOpinions = true, capped }: ObserveOptions,
): Promise<Observations> {
  const checks = checksOf(source.assignment);
  const skipped = (key: string): Observed => ({
    kind: "skipped",
    reason: only?.includes(key) === false ? NOT_CHOSEN : "Not needed.",
  });
  const observed: Record<string, Observed> = Object.fromEntries(checks.map(({ key }) => [key, skipped(key)]));
  const opinions = secondOpinions ? new SecondOpinions(source.assignment, work) : undefined;
  // Checks that differ only in what they expect share their observations.
  const made = new Map<string, Observation>();
  const cap = cappingFor(source.assignment);
  const sharing: ObservationSource = {
    ...source,
    known: (hash) => made.get(hash) ?? source.known(hash),
    ...(capped && { make: async (check, attempt) => cap(check, await source.make(check, attempt)) }),
  };

  const settle = async (attempts: Attempts): Promise<void> => {
    try {
      const first = await attempts.observe({ work });
      const counted: Counted = attempts.withOthers((await opinions?.consider(attempts, first)) ?? first);
      for (const [hash, other] of Object.entries(counted.others ?? {})) made.set(hash, other);
      made.set(counted.hash, counted.observation);
      observed[attempts.check.key] = counted;
    } catch (error) {
      observed[attempts.check.key] = { kind: "error", reason: messageOf(error) };
    }
  };

  const byKey = new Map(checks.map((check) => [check.key, check]));
  const chosen = only === undefined ? checks : [...new Set(only)].flatMap((key) => byKey.get(key) ?? []);
  for (const hidden of [false, true]) {
    const tried: Attempts[] = [];
    for (const check of chosen.filter((each) => each.hidden === hidden)) {
      if (isWanted !== undefined && !(await isWanted(check, observed))) continue;
      const attempts = new Attempts(sharing, check);
      tried.push(attempts);
      await settle(attempts);
    }
    // After a disagreement, the failures that were let stand before it take the plain route too.
    for (const attempts of opinions?.hasDisagreed ? tried : []) {
      const last = observed[attempts.check.key];
      if (last?.kind === "observed" && last.secondOpinion === undefined) await settle(attempts);
    }
  }
  return observed;
}
