import { setTimeout as sleep } from "node:timers/promises";
import type { Grader } from "../grading/grader.ts";
import { judgeObserved } from "../grading/judge.ts";
import { checksOf } from "../model/assignment.ts";
import { messageOf } from "../model/errors.ts";
import type { Observations } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import type { Work } from "../model/work.ts";

/** A run of the reference is followed by a pause this many times as long, up to `LONGEST_PAUSE` milliseconds. */
const PAUSE_FACTOR = 4;
const LONGEST_PAUSE = 10_000;
const MAX_ERRORS_IN_A_ROW = 3;

/** Finds out whether a worker is sound, by running the reference solution on it. */
export class SelfTest {
  /** Why the worker must take no more jobs, once that is known. */
  problem: string | undefined;
  readonly #grader: Grader;
  readonly #reference: Work | undefined;
  /** The run that has not begun yet. All who ask meanwhile share it. */
  #next: { readonly keys: Set<string>; readonly done: Promise<void> } | undefined;
  #last: Promise<void> = Promise.resolve();
  #notBefore = 0;
  #errorsInARow = 0;

  constructor(grader: Grader, reference: Work | undefined) {
    this.#grader = grader;
    this.#reference = reference;
  }

  async passesAll(): Promise<boolean> {
    if (this.#reference !== undefined) await this.#run(this.#reference, this.#allKeys());
    return this.problem === undefined;
  }

  /**
   * Whether a submission's failures are its own: the reference must pass the same checks afterwards, since a worker
   * can break at any moment. `observations` is undefined if the submission could not be run at all.
   */
  async confirms(observations: Observations | undefined): Promise<boolean> {
    const failures = observations && (await this.#failuresIn(observations));
    const keys = failures === undefined ? this.#allKeys() : [...failures.keys()];
    if (this.#reference === undefined) this.#countErrors(failures);
    else if (keys.length > 0) await this.#runSoon(this.#reference, keys);
    return keys.length === 0 || this.problem === undefined;
  }

  /** With no reference, a run of errors is the only sign of a broken worker. */
  #countErrors(failures: ReadonlyMap<string, Verdict> | undefined): void {
    const error = [...(failures?.values() ?? [])].find(({ status }) => status === "error");
    this.#errorsInARow = failures === undefined || error !== undefined ? this.#errorsInARow + 1 : 0;
    if (this.#errorsInARow < MAX_ERRORS_IN_A_ROW) return;
    this.problem ??= `${MAX_ERRORS_IN_A_ROW} submissions in a row ended in an error on it${error ? `: ${error.reason}` : ""}`;
  }

  #runSoon(reference: Work, keys: readonly string[]): Promise<void> {
    if (this.#next === undefined) {
      const all = new Set<string>();
      this.#last = this.#last.then(async () => {
        await sleep(Math.max(0, this.#notBefore - performance.now()));
        this.#next = undefined;
        const from = performance.now();
        await this.#run(reference, [...all]);
        const now = performance.now();
        this.#notBefore = now + Math.min(LONGEST_PAUSE, PAUSE_FACTOR * (now - from));
      });
      this.#next = { keys: all, done: this.#last };
    }
    for (const key of keys) this.#next.keys.add(key);
    return this.#next.done;
  }

  async #run(reference: Work, only: readonly string[]): Promise<void> {
    if (this.problem !== undefined) return;
    try {
      const failures = await this.#failuresIn(await this.#grader.observe(reference, { only, secondOpinions: false }));
      const [key, verdict] = [...failures][0] ?? [];
      if (verdict !== undefined) this.problem = `the reference solution fails ${key} on it: ${verdict.reason}`;
    } catch (error) {
      this.problem = `it cannot run the reference solution: ${messageOf(error)}`;
    }
  }

  /** By check key, the verdicts of the checks that ran and did not pass. */
  async #failuresIn(observations: Observations): Promise<ReadonlyMap<string, Verdict>> {
    const { assignment } = this.#grader;
    const failures = new Map<string, Verdict>();
    for (const check of checksOf(assignment)) {
      const verdict = await judgeObserved(assignment, check, observations[check.key]);
      if (verdict.status !== "passed" && verdict.status !== "skipped") failures.set(check.key, verdict);
    }
    return failures;
  }

  #allKeys(): string[] {
    return checksOf(this.#grader.assignment).map(({ key }) => key);
  }
}
