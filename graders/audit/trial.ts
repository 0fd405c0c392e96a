import type { Observer } from "../grading/grader.ts";
import { judgeAll, judgeObserved } from "../grading/judge.ts";
import { checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { GraderError } from "../model/errors.ts";
import type { Observations } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { scoreResult } from "../scoring/score.ts";
import { isBehaviour } from "../spec/requirements.ts";
import { type Mutant, withMutant, wordsOf } from "./mutants.ts";
import { outputLineOf } from "./prices.ts";

/** What became of a mutant that compiles. Where it did not meet every check, it may lose more. */
export interface Trial {
  readonly kind: "caught" | "only-hidden" | "survived";
  readonly score: number;
  /** By check key. */
  readonly failures: ReadonlyMap<string, Verdict>;
  /** The rubric lines on which it loses points. */
  readonly loses: readonly string[];
}

/** Up to this many checks, it is cheap enough for every mutant to meet them all. */
const FEW_CHECKS = 12;

/**
 * Grades mutants with as few runs as the report needs. Each meets the first check of every rubric line, and then the
 * likeliest of the others until a public one fails. After that it meets only the checks that print a line which it got
 * wrong, and those that no mutant has tripped yet. What is reported does not depend on the order of the mutants.
 */
export class Trials {
  readonly #observer: Observer;
  readonly #reference: Work;
  /** The reference's own, which stand in for the checks that a mutant does not meet. */
  readonly #baseline: Observations;
  readonly #checks: readonly Check[];
  /** Those that every mutant meets. */
  readonly #always: ReadonlySet<Check>;
  readonly #words: ReadonlyMap<Check, ReadonlySet<string>>;
  readonly #tripped = new Set<string>();

  constructor(observer: Observer, reference: Work, baseline: Observations, allChecks: boolean) {
    const { assignment } = observer;
    this.#observer = observer;
    this.#reference = reference;
    this.#baseline = baseline;
    this.#checks = checksOf(assignment).filter(meetsMutants);
    const firsts = assignment.rubric.flatMap(
      ({ checks }) => checks.filter((check) => meetsMutants(check) && isBehaviour(check) && !check.hidden)[0] ?? [],
    );
    this.#always = new Set(allChecks || this.#checks.length <= FEW_CHECKS ? this.#checks : firsts);
    this.#words = new Map(this.#checks.map((check) => [check, wordsOf(check, assignment)]));
  }

  get meetsEveryCheck(): boolean {
    return this.#always.size === this.#checks.length;
  }

  /** The keys of the checks that run the program, and that no mutant has tripped. */
  neverTripped(): string[] {
    return this.#checks.filter((check) => this.#isUntripped(check)).map(({ key }) => key);
  }

  /** Undefined for a mutant that does not compile. */
  async of(mutant: Mutant): Promise<Trial | undefined> {
    const { assignment } = this.#observer;
    const failures = new Map<Check, Verdict>();
    // Which checks are untripped depends on the other mutants, so what only they show is left out of the trial.
    const counted = new Set<Check>();
    let [last, isBroken]: [Check | undefined, boolean] = [undefined, false];
    const judgeLast = async (observed: Observations): Promise<void> => {
      if (last === undefined) return;
      const verdict = await judgeObserved(assignment, last, observed[last.key]);
      if (verdict.status === "error")
        throw new GraderError(`${last.key}, on the mutant at ${mutant.file}:${mutant.line}: ${verdict.reason}`);
      isBroken ||= verdict.cause === "does-not-compile" || verdict.cause === "build-failed";
      if (verdict.status !== "passed" && verdict.status !== "skipped") failures.set(last, verdict);
      last = undefined;
    };
    const failed = (): [Check, Verdict][] => [...failures].filter(([check]) => counted.has(check));
    const observed = await this.#observer.observe(withMutant(this.#reference, mutant), {
      only: this.#likeliestFirst(mutant),
      secondOpinions: false,
      isWanted: async (check, soFar) => {
        await judgeLast(soFar);
        if (isBroken) return false;
        if (this.#isNeeded(check, failed())) counted.add(check);
        else if (!this.#isUntripped(check)) return false;
        last = check;
        return true;
      },
    });
    await judgeLast(observed);
    if (isBroken) return undefined;
    for (const { key } of failures.keys()) this.#tripped.add(key);
    const own = Object.entries(observed).filter(([key]) => failed().some(([check]) => check.key === key));
    const verdicts = await judgeAll(assignment, { ...this.#baseline, ...Object.fromEntries(own) });
    const { autoScore, rubric } = scoreResult({ assignment, student: mutant.id, verdicts });
    return {
      kind: failed().some(([{ hidden }]) => !hidden) ? "caught" : failed().length > 0 ? "only-hidden" : "survived",
      score: autoScore,
      failures: new Map(failed().map(([{ key }, verdict]) => [key, verdict])),
      loses: rubric.filter(({ checks }) => checks.some(({ status }) => status === "failed")).map(({ id }) => id),
    };
  }

  #isNeeded(check: Check, failed: readonly (readonly [Check, Verdict])[]): boolean {
    if (this.#always.has(check) || failed.every(([{ hidden }]) => hidden)) return true;
    const observed = this.#baseline[check.key];
    const printed = observed?.kind === "observed" ? observed.observation.stdout : "";
    return failed.flatMap(([, verdict]) => outputLineOf(verdict) ?? []).some((line) => printed.includes(line));
  }

  #isUntripped(check: Check): boolean {
    return isBehaviour(check) && !this.#tripped.has(check.key);
  }

  /** Checks that name the mutant's function, then those that name a caller or run the whole program, then the rest. */
  #likeliestFirst({ file, reachedBy }: Mutant): string[] {
    const rankOf = (check: Check): number => {
      const words = this.#words.get(check) ?? new Set();
      if (this.#always.has(check)) return 0;
      if (!isBehaviour(check)) return 4;
      if (words.has(reachedBy[0] ?? "")) return 1;
      return words.size === 0 || reachedBy.some((name) => words.has(name)) ? 2 : 3;
    };
    return this.#checks
      .filter(({ action }) => !("file" in action) || action.file === file)
      .sort((a, b) => rankOf(a) - rankOf(b))
      .map(({ key }) => key);
  }
}

export function meetsMutants({ action }: Check): boolean {
  return !["build", "structure", "student-tests", "lint"].includes(action.kind);
}
