import type { Observer } from "../grading/grader.ts";
import type { Observations } from "../model/observation.ts";
import { NO_MUTANTS } from "./dismissals.ts";
import type { MutationFindings, UncaughtMutant } from "./findings.ts";
import { hardCodedTrial } from "./hard-coded.ts";
import type { Mutant } from "./mutants.ts";
import { pricesOf } from "./prices.ts";
import type { AuditRun } from "./run.ts";
import { type Trial, Trials } from "./trial.ts";

export interface MutationPlan {
  readonly baseline: Observations;
  readonly mutants: readonly Mutant[];
  readonly dismissals: ReadonlyMap<string, string>;
  readonly allChecks: boolean;
}

const LAST_SURVIVORS = "survivors";

export async function auditMutants(run: AuditRun, observer: Observer, plan: MutationPlan): Promise<MutationFindings> {
  const { baseline, mutants, dismissals, allChecks } = plan;
  const trials = new Trials(observer, run.reference, baseline, allChecks);
  const outcomes = new Map<Mutant, Trial | undefined>();
  // Once a check has been tripped, it need not run on the other mutants. A new check is likely to be for one of the
  // last audit's survivors, and the order of ids is as good as shuffled.
  const before = new Set(run.cache.get<string[]>(LAST_SURVIVORS));
  const order = mutants.toSorted(
    (a, b) => Number(before.has(b.id)) - Number(before.has(a.id)) || a.id.localeCompare(b.id),
  );
  await run.each(order, "mutants", async (mutant) => {
    outcomes.set(mutant, await trials.of(mutant));
  });
  const graded = mutants.flatMap((mutant) => {
    const trial = outcomes.get(mutant);
    return trial === undefined ? [] : [[mutant, trial] as const];
  });
  const hardCoded = graded[0] && hardCodedTrial(run.assignment, graded[0][0].file);
  const compiled = hardCoded ? [...graded, hardCoded] : graded;
  const uncaught = (kind: Trial["kind"]): UncaughtMutant[] =>
    compiled
      .filter(([, trial]) => trial.kind === kind)
      .map(([{ text: _, reachedBy: __, ...mutant }, { score, failures }]) => ({
        ...mutant,
        score,
        caughtBy: [...failures.keys()].sort(),
      }));
  const survivors = uncaught("survived").map((one) => ({ ...one, dismissed: dismissals.get(one.id) }));
  run.cache.set(
    LAST_SURVIVORS,
    survivors.map(({ id }) => id),
  );
  const isStale = (id: string): boolean =>
    id === NO_MUTANTS ? graded.length > 0 : !survivors.some((one) => one.id === id);
  return {
    total: mutants.length + (hardCoded ? 1 : 0),
    compiled: compiled.length,
    caught: compiled.length - survivors.length,
    survived: survivors.length,
    dismissed: survivors.filter(({ dismissed }) => dismissed !== undefined).length,
    survivors,
    onlyHidden: uncaught("only-hidden"),
    neverTripped: graded.length === 0 ? [] : trials.neverTripped(),
    staleDismissals: [...dismissals.keys()].filter(isStale),
    prices: pricesOf(
      graded.map(([mutant, trial]) => ({ mutant, ...trial })),
      trials.meetsEveryCheck,
    ),
  };
}
