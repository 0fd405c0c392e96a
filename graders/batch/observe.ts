import { isEnoughFor } from "../grading/cap.ts";
import { inTurns } from "../grading/pool.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import { messageOf } from "../model/errors.ts";
import type { Counted, Observations } from "../model/observation.ts";
import type { Environment } from "../model/result.ts";
import { type KnownObservations, keepObservations, knownObservations } from "../store/observations.ts";
import type { GradedSubmission } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import type { Observer } from "./observer.ts";
import type { Rerun } from "./rerun.ts";
import type { TakenIn } from "./take-in.ts";

export interface Seen {
  readonly submission: GradedSubmission;
  readonly observations: Observations;
  /** How many checks had to run. */
  readonly ran: number;
}

/** `earlier` is the hash of the student's submission before this one, whose observations may serve again. */
export type Observe = (taken: Extract<TakenIn, { kind: "work" }>, earlier: string | undefined) => Promise<Seen>;

/** Observes what is not yet known of a submission, and stores it. Identical submissions are observed only once. */
export function observingFor(store: Store, assignment: Assignment, observer: Observer, rerun?: Rerun): Observe {
  const oneAtATime = inTurns();
  const rerunAlready = new Set<string>();
  const failed = (error: unknown): { observations: Observations; environment?: Environment } => {
    const observed = { kind: "error", reason: messageOf(error) } as const;
    return { observations: Object.fromEntries(checksOf(assignment).map(({ key }) => [key, observed])) };
  };

  return ({ work, ...kept }, earlier) =>
    oneAtATime(kept.stored, async () => {
      const own = knownObservations(store, kept.stored);
      const stored = earlier && earlier !== kept.stored ? { ...knownObservations(store, earlier), ...own } : own;
      const known = Object.fromEntries(Object.entries(stored).filter(([, each]) => isEnoughFor(assignment, each)));
      let { observations, environment } = await observer.observe(work, known).catch(failed);
      const chosen = rerun && !rerunAlready.has(kept.stored) ? await rerun(kept.stored, observations) : [];
      rerunAlready.add(kept.stored);
      const forgotten = new Set(chosen.flatMap(hashesOf).filter((hash) => hash in known));
      if (forgotten.size > 0) {
        const rest = Object.entries({ ...known, ...byHash(observations) }).filter(([hash]) => !forgotten.has(hash));
        ({ observations, environment } = await observer.observe(work, Object.fromEntries(rest)).catch(failed));
      }
      const checks = keepObservations(store, kept.stored, observations, own);
      const { misnamed, missing, notes } = work;
      const isFresh = (hash: string): boolean => !(hash in known) || forgotten.has(hash);
      return {
        submission: { ...kept, misnamed, ...(missing.length > 0 && { missing }), notes, environment, checks },
        observations,
        ran: countedIn(observations).filter((each) => hashesOf(each).some(isFresh)).length,
      };
    });
}

function countedIn(observations: Observations): Counted[] {
  return Object.values(observations).filter((each) => each.kind === "observed");
}

function hashesOf({ hash, others = {} }: Counted): string[] {
  return [hash, ...Object.keys(others)];
}

function byHash(observations: Observations): KnownObservations {
  return Object.fromEntries(
    countedIn(observations).flatMap(({ hash, observation, others = {} }) => [
      ...Object.entries(others),
      [hash, observation],
    ]),
  );
}
