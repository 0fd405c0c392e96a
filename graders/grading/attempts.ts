import { hashData } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { type Counted, type Observation, withinObservation } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { judgeOnce } from "./judge.ts";
import { secondTryScene } from "./stage.ts";

/** One way to observe a check. Each has a hash of its own, so a regrade repeats none that it has made before. */
export interface Attempt {
  readonly work: Work;
  /** By the ordinary compiler and launcher, and not by Goldstar's own route. */
  readonly plain?: true;
  /** The work ran untouched, and its only failure was a wrong answer. See `Task`. */
  readonly answerInDoubt?: true;
  /** The same again, to see whether the result repeats. */
  readonly repeat?: true;
  readonly patient?: true;
  /** With the staff's `second-try` files in place of the student's own. */
  readonly secondTry?: true;
}

/** Where observations come from. */
export interface ObservationSource {
  readonly assignment: Assignment;
  hashOf(check: Check, work: Work): string;
  known(hash: string): Observation | undefined;
  make(check: Check, attempt: Attempt): Promise<Observation>;
}

/** The observations of one check of one submission. */
export class Attempts {
  readonly check: Check;
  readonly #source: ObservationSource;
  readonly #made = new Map<string, Observation>();

  constructor(source: ObservationSource, check: Check) {
    this.#source = source;
    this.check = check;
  }

  /**
   * Observes the check by one route. What rests on a guess is observed again with more patience, unless it passed.
   * So a golden, which has nothing to pass against yet, is not recorded from a hasty guess.
   */
  async observe(attempt: Attempt): Promise<Counted> {
    const first = await this.#withSecondTry(attempt);
    const isHasty = withinObservation(first.observation).some(({ guessed }) => guessed);
    if (!isHasty || (await this.verdictOn(first)).status === "passed") return first;
    return this.#withSecondTry({ ...attempt, patient: true });
  }

  verdictOn({ observation }: Counted): Promise<Verdict> {
    return judgeOnce(this.#source.assignment, this.check, observation);
  }

  /** The observation that counts, with all that led to it. */
  withOthers(counted: Counted): Counted {
    const others = [...this.#made].filter(([hash]) => hash !== counted.hash);
    return others.length === 0 ? counted : { ...counted, others: Object.fromEntries(others) };
  }

  async #withSecondTry(attempt: Attempt): Promise<Counted> {
    const first = await this.#once(attempt);
    if (secondTryScene(this.check, attempt.work) === undefined) return first;
    if ((await this.verdictOn(first)).status === "passed") return first;
    return this.#once({ ...attempt, secondTry: true }, (secondTry) => ({ ...first.observation, secondTry }));
  }

  async #once(attempt: Attempt, complete = (made: Observation): Observation => made): Promise<Counted> {
    const { work, ...manner } = attempt;
    const usual = this.#source.hashOf(this.check, work);
    const hash = Object.keys(manner).length === 0 ? usual : hashData([usual, manner]);
    const observation =
      this.#made.get(hash) ?? this.#source.known(hash) ?? complete(await this.#source.make(this.check, attempt));
    this.#made.set(hash, observation);
    return { kind: "observed", hash, observation };
  }
}
