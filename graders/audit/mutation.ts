import { openWholeGrader } from "../grading/grader.ts";
import { inPool } from "../grading/pool.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Observations } from "../model/observation.ts";
import type { Work } from "../model/work.ts";
import type { SandboxOptions } from "../sandbox/sandbox.ts";
import type { MutationFindings, UncaughtMutant } from "./findings.ts";
import { withLimits } from "./limits.ts";
import type { Mutant } from "./mutants.ts";
import { timeOf } from "./reference.ts";
import { type TrialOutcome, Trials } from "./trial.ts";

export interface MutationRun {
  readonly assignment: Assignment;
  readonly reference: Work;
  readonly baseline: Observations;
  readonly mutants: readonly Mutant[];
  readonly dismissals: ReadonlyMap<string, string>;
}

/** Many mutants loop for ever. One that takes this much longer than the reference is taken to be one of them. */
const SLOWER = 5;
const AND_MILLISECONDS = 400;

export async function auditMutants(
  run: MutationRun,
  options: SandboxOptions,
  onEach: () => void,
): Promise<MutationFindings> {
  const { reference, baseline, mutants, dismissals } = run;
  const hurried = withLimits(run.assignment, ({ key, scene: { limits } }) => ({
    ...limits,
    time: Math.min(limits.time, SLOWER * timeOf(baseline, key) + AND_MILLISECONDS),
  }));
  const grader = await openWholeGrader(
    { ...hurried, toolchain: { ...hurried.toolchain, partialCompile: false } },
    options,
  );
  const trials = new Trials(grader, reference, baseline);
  const outcomes = new Map<Mutant, TrialOutcome>();
  try {
    // By id is as good as shuffled, so every check soon meets a mutant that trips it, and need not run on the rest.
    await inPool(
      mutants.toSorted((a, b) => a.id.localeCompare(b.id)),
      options.jobs,
      async (mutant) => {
        outcomes.set(mutant, await trials.outcomeOf(mutant));
        onEach();
      },
    );
  } finally {
    await grader.close();
  }
  const uncaught = (kind: TrialOutcome["kind"]): UncaughtMutant[] =>
    mutants.flatMap((mutant) => {
      const { text: _, reachedBy: __, ...described } = mutant;
      const outcome = outcomes.get(mutant);
      return outcome?.kind === kind && "score" in outcome
        ? [{ ...described, score: outcome.score, caughtBy: outcome.caughtBy }]
        : [];
    });
  const survivors = uncaught("survived").map((one) => ({ ...one, dismissed: dismissals.get(one.id) }));
  const compiled = [...outcomes.values()].filter(({ kind }) => kind !== "does-not-compile").length;
  return {
    total: mutants.length,
    compiled,
    caught: compiled - survivors.length,
    survived: survivors.length,
    dismissed: survivors.filter(({ dismissed }) => dismissed !== undefined).length,
    survivors,
    onlyHidden: uncaught("only-hidden"),
    neverTripped: compiled === 0 ? [] : trials.neverTripped(),
    staleDismissals: [...dismissals.keys()].filter((id) => !survivors.some((one) => one.id === id)),
  };
}
