import type { Grader } from "../grading/grader.ts";
import { judgeAll, judgeObserved } from "../grading/judge.ts";
import { checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { GraderError } from "../model/errors.ts";
import type { Observations } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { scoreResult } from "../scoring/score.ts";
import { type Mutant, withMutant } from "./mutants.ts";

export type TrialOutcome =
  | { readonly kind: "does-not-compile" | "caught" }
  | { readonly kind: "only-hidden" | "survived"; readonly score: number; readonly caughtBy: readonly string[] };

/**
 * Grades mutants with as few runs as the report needs. Once a public check has caught one, it meets only the checks
 * that no mutant has tripped yet. What is reported does not depend on the order.
 */
export class Trials {
  readonly #grader: Grader;
  readonly #reference: Work;
  /** The reference's own, which stand in for the checks that these mutants cannot change. */
  readonly #baseline: Observations;
  readonly #checks: readonly Check[];
  readonly #catches: { readonly mutant: Mutant; readonly key: string }[] = [];

  constructor(grader: Grader, reference: Work, baseline: Observations) {
    this.#grader = grader;
    this.#reference = reference;
    this.#baseline = baseline;
    this.#checks = checksOf(grader.assignment).filter(
      ({ action }) => !["build", "structure", "student-tests"].includes(action.kind),
    );
  }

  /** The keys of the checks that run the program, and that no mutant has tripped. */
  neverTripped(): string[] {
    return this.#checks
      .filter(({ action, key }) => action.kind !== "source" && !this.#hasTripped(key))
      .map(({ key }) => key);
  }

  async outcomeOf(mutant: Mutant): Promise<TrialOutcome> {
    const { assignment } = this.#grader;
    const verdicts = new Map<Check, Verdict>();
    const failed = (): Check[] => [...verdicts].filter(([, { status }]) => status !== "passed").map(([check]) => check);
    const isBroken = (): boolean =>
      [...verdicts.values()].some(({ cause }) => cause === "does-not-compile" || cause === "build-failed");
    const judgeNew = async (observed: Observations): Promise<void> => {
      for (const check of this.#checks.filter((one) => !verdicts.has(one) && observed[one.key]?.kind !== "skipped")) {
        const verdict = await judgeObserved(assignment, check, observed[check.key]);
        if (verdict.status === "error")
          throw new GraderError(`${check.key}, on the mutant at ${mutant.file}:${mutant.line}: ${verdict.reason}`);
        verdicts.set(check, verdict);
      }
    };
    const observed = await this.#grader.observe(withMutant(this.#reference, mutant), {
      only: this.#likeliestFirst(mutant),
      secondOpinions: false,
      isWanted: async (check, soFar) => {
        await judgeNew(soFar);
        return (
          !isBroken() &&
          (failed().every(({ hidden }) => hidden) || (check.action.kind !== "source" && !this.#hasTripped(check.key)))
        );
      },
    });
    await judgeNew(observed);
    if (isBroken()) return { kind: "does-not-compile" };
    this.#catches.push(...failed().map(({ key }) => ({ mutant, key })));
    if (failed().some(({ hidden }) => !hidden)) return { kind: "caught" };
    const all = {
      ...this.#baseline,
      ...Object.fromEntries(this.#checks.flatMap(({ key }) => (observed[key] ? [[key, observed[key]]] : []))),
    };
    const { autoScore } = scoreResult({ assignment, student: mutant.id, verdicts: await judgeAll(assignment, all) });
    return {
      kind: failed().length > 0 ? "only-hidden" : "survived",
      score: autoScore,
      caughtBy: failed()
        .map(({ key }) => key)
        .sort(),
    };
  }

  #hasTripped(key: string): boolean {
    return this.#catches.some((one) => one.key === key);
  }

  /** What caught a mutant a few lines away will probably catch this one. */
  #likeliestFirst({ file, line }: Mutant): string[] {
    const distance = ({ mutant }: { readonly mutant: Mutant }): number =>
      mutant.file === file ? Math.abs(mutant.line - line) : 1e6;
    const proven = this.#catches.toSorted((a, b) => distance(a) - distance(b)).map(({ key }) => key);
    return [
      ...new Set([...proven.slice(0, 1), ...this.neverTripped(), ...proven, ...this.#checks.map(({ key }) => key)]),
    ];
  }
}
