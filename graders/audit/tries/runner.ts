import { judgeCheck } from "../../checks/kinds.ts";
import { hashData } from "../../files/hash.ts";
import { essenceOf } from "../../goldens/file.ts";
import type { Grader } from "../../grading/grader.ts";
import { judgeAll } from "../../grading/judge.ts";
import type { ObserveOptions } from "../../grading/observe-work.ts";
import type { Assignment, RubricLine } from "../../model/assignment.ts";
import type { Check, Expect } from "../../model/check.ts";
import type { Limits } from "../../model/data.ts";
import type { Observation, Observations } from "../../model/observation.ts";
import type { Verdict } from "../../model/result.ts";
import type { Work } from "../../model/work.ts";
import { remembering } from "../cache.ts";
import type { AuditRun } from "../run.ts";
import type { Judged } from "./expectations.ts";
import type { Groundwork } from "./groundwork.ts";
import { withShown } from "./probe-text.ts";
import { actionOf, distinct, idOf, type Try } from "./try.ts";

/** A try on which the reference runs well. */
export interface SoundTry extends Try {
  readonly golden: Observation;
  /** The ways in which it may be judged. */
  readonly options: readonly Judged[];
  /** Several probes as one, this among them. A program that passes them together need not run each. */
  readonly together?: SoundTry;
}

/** The verdicts on the options of one try that a program fails. */
export type Failures = ReadonlyMap<Judged, Verdict>;

export interface FailureOptions {
  /** Under the short limits that mutants have. */
  readonly hurried?: boolean;
  /** Asked before each try, with the number that have failed so far. */
  readonly isEnough?: (failed: number) => boolean;
  readonly secondOpinions?: boolean;
}

const PROBES_TOGETHER = 12;
const REPEATS = [1, 2, 3];
/** These say that a try does not fit the program, and nothing of what the program does. */
const NOT_RUN: readonly Verdict["cause"][] = ["missing", "does-not-compile", "build-failed"];

/** Runs tries on the reference and on other programs. Each program is built once for all the tries of a call. */
export class TryRunner {
  readonly #run: AuditRun;
  readonly #grader: Grader;
  readonly #groundwork: Groundwork;

  constructor(run: AuditRun, grader: Grader, groundwork: Groundwork) {
    this.#run = run;
    this.#grader = grader;
    this.#groundwork = groundwork;
  }

  /** Those on which the reference runs well. One that it refuses on purpose comes back inside `attempt`. */
  async sound(tries: readonly Try[]): Promise<SoundTry[]> {
    const { syntax, isSound, isRefusal, expectations } = this.#groundwork;
    const first = await this.#ofReference(distinct(tries));
    const refused = first.flatMap(([one, observation]) => {
      if (syntax?.attempt === undefined || one.kind !== "probe" || !isRefusal(observation)) return [];
      const attempted = (subject: string, label: string | undefined): string =>
        [/^attempt\b/.test(subject) ? subject : syntax.attempt?.(subject), ...(label ? [label] : [])].join(", ");
      return { ...one, parts: one.parts.map((part) => withShown(part, attempted)) };
    });
    return [...first, ...(await this.#ofReference(distinct(refused)))].flatMap(([whole, observation]) => {
      // The lines after the program has ended are never typed.
      const one = observation.turns ? { ...whole, parts: whole.parts.slice(0, observation.turns.length - 1) } : whole;
      const options = isSound(one, observation) ? expectations.of(one, observation) : [];
      const { origin, kind, args, parts } = one;
      return options.length === 0 ? [] : { origin, kind, args, parts, golden: essenceOf(observation), options };
    });
  }

  /** Where each probe costs a process, gives each a group to run in first. */
  async grouped(tries: readonly SoundTry[]): Promise<SoundTry[]> {
    const enclose = this.#groundwork.syntax?.enclose;
    if (enclose === undefined) return [...tries];
    const groups = new Map<string, SoundTry[]>();
    const counts = new Map<string, number>();
    for (const one of tries.filter(({ kind }) => kind === "probe")) {
      const count = counts.get(one.origin.key) ?? 0;
      const key = `${one.origin.key} ${Math.floor(count / PROBES_TOGETHER)}`;
      counts.set(one.origin.key, count + 1);
      groups.set(key, [...(groups.get(key) ?? []), one]);
    }
    const joined = [...groups.values()].flatMap((members) =>
      members[0] && members.length > 2
        ? { members, whole: { ...members[0], parts: members.map(({ parts }) => enclose(parts.join("\n"))) } }
        : [],
    );
    const sound = new Map((await this.sound(joined.map(({ whole }) => whole))).map((one) => [idOf(one), one]));
    const together = new Map(
      joined.flatMap(({ members, whole }) => members.map((one) => [one, sound.get(idOf(whole))] as const)),
    );
    return tries.map((one) => ({ ...one, together: together.get(one) }));
  }

  /** The tries that the program fails, in their order. */
  async failures(
    work: Work,
    tries: readonly SoundTry[],
    options: FailureOptions = {},
  ): Promise<Map<SoundTry, Failures>> {
    const { hurried = false, isEnough, secondOpinions = false } = options;
    const order = [...new Set(tries.flatMap((one) => (one.together ? [one.together, one] : [one])))];
    const asked = new Set(tries);
    const byCheck = new Map(order.map((one, index) => [this.#checkOf(one, index, this.#limitsOf(one, hurried)), one]));
    const failed = new Map<SoundTry, Failures>();
    const count = (): number => [...failed.keys()].filter((one) => asked.has(one)).length;
    let last: Check | undefined;
    const judgeLast = async (observed: Observations): Promise<void> => {
      const [one, made] = [last && byCheck.get(last), observed[last?.key ?? ""]];
      const failures = one && made?.kind === "observed" ? await this.#judge(one, made.observation) : undefined;
      if (one && failures?.size) failed.set(one, failures);
      last = undefined;
    };
    const goldens = Object.fromEntries([...byCheck].map(([{ key }, { golden }]) => [key, golden]));
    const observed = await this.#observe(work, [...byCheck.keys()], goldens, {
      secondOpinions,
      isWanted: async (check, soFar) => {
        await judgeLast(soFar);
        const { together } = byCheck.get(check) ?? {};
        if (isEnough?.(count()) || (together !== undefined && !failed.has(together))) return false;
        last = check;
        return true;
      },
    });
    await judgeLast(observed);
    return new Map([...failed].filter(([one]) => asked.has(one)));
  }

  /** For each try, the options that the reference meets time after time, and that every correct sample meets. */
  async fair(tries: readonly SoundTry[]): Promise<Map<SoundTry, Judged[]>> {
    const unfair = new Set<Judged>();
    const dropFailed = async (work: Work, runs: readonly (readonly [SoundTry, Limits])[]): Promise<void> => {
      const checks = runs.map(([one, limits], index) => this.#checkOf(one, index, limits));
      const goldens = Object.fromEntries(runs.map(([{ golden }], index) => [keyOf(index), golden]));
      // A second try would give a reference that varies another chance.
      const observed = await this.#observe(
        work,
        work === this.#run.reference ? checks.map(withoutSecondTry) : checks,
        goldens,
      );
      for (const [index, [one]] of runs.entries()) {
        const made = observed[keyOf(index)];
        const failed =
          made?.kind === "observed" ? (await this.#judge(one, made.observation, true)).keys() : one.options;
        for (const option of failed) unfair.add(option);
      }
    };
    // Checks with the same limits share an observation, so each repeat has a millisecond more.
    const withMoreTime = (one: SoundTry, more: number): readonly [SoundTry, Limits] => {
      const { limits } = one.origin.scene;
      return [one, { ...limits, time: limits.time + more }];
    };
    await dropFailed(
      this.#run.reference,
      tries.flatMap((one) => REPEATS.map((more) => withMoreTime(one, more))),
    );
    await this.#run.each(tries.length === 0 ? [] : this.#groundwork.samples, "correct samples", async (work) => {
      const unearned = await this.#extraCreditFailedBy(work);
      const left = tries.filter(
        ({ origin, options }) => !unearned.includes(origin.key) && options.some((option) => !unfair.has(option)),
      );
      return dropFailed(
        work,
        left.map((one) => withMoreTime(one, 0)),
      );
    });
    return new Map(tries.map((one) => [one, one.options.filter((option) => !unfair.has(option))]));
  }

  /** Check keys. A correct sample may leave extra credit out, and then says nothing of the tries that begin there. */
  async #extraCreditFailedBy(sample: Work): Promise<string[]> {
    const { assignment, cache } = this.#run;
    const only = assignment.rubric
      .filter(({ counts }) => counts === "extra-credit")
      .flatMap(({ checks }) => checks.map(({ key }) => key));
    if (only.length === 0) return [];
    const observed = await remembering(this.#grader.varied(assignment), cache).observe(sample, { only });
    const verdicts = await judgeAll(assignment, observed);
    return only.filter((key) => verdicts[key]?.status === "failed");
  }

  async #ofReference(tries: readonly Try[]): Promise<(readonly [Try, Observation])[]> {
    // Under half of a mutant's time, so that no mutant is caught only because the try is slow.
    const checks = tries.map((one, index) => {
      const limits = this.#limitsOf(one, true);
      return withoutSecondTry(this.#checkOf(one, index, { ...limits, time: Math.ceil(limits.time / 2) }));
    });
    const observed = await this.#observe(this.#run.reference, checks, {});
    return tries.flatMap((one, index) => {
      const made = observed[keyOf(index)];
      return made?.kind === "observed" ? [[one, made.observation] as const] : [];
    });
  }

  /** With `strictly`, anything short of a pass is a failure. Otherwise only what the program surely did wrong is. */
  async #judge({ origin, options, golden }: SoundTry, observation: Observation, strictly = false): Promise<Failures> {
    const failures = new Map<Judged, Verdict>();
    if (hashData(essenceOf(observation)) === hashData(golden) && !observation.fault && !observation.crash)
      return failures;
    for (const option of options) {
      const check = { ...origin, ...option, partial: false };
      const verdict = await judgeCheck({ check, observation, golden, assignment: this.#run.assignment });
      const isSure =
        verdict.status === "failed" &&
        !NOT_RUN.includes(verdict.cause) &&
        !observation.guessed &&
        !observation.fault?.doubtful;
      if (strictly ? verdict.status !== "passed" : isSure) failures.set(option, verdict);
    }
    return failures;
  }

  #limitsOf({ origin }: Try, hurried: boolean): Limits {
    return hurried ? this.#groundwork.hurried(origin) : origin.scene.limits;
  }

  /** It expects all that the reference did, so that any difference gets its second try. */
  #checkOf(one: Try, index: number, limits: Limits): Check {
    const expect: Expect = { stdout: { kind: "golden" }, exit: "golden", values: "golden" };
    const { origin } = one;
    const alone = { id: `${index}`, key: keyOf(index), hidden: false, requires: [], requiresAny: [] };
    return { ...origin, ...alone, action: actionOf(one), expect, scene: { ...origin.scene, limits } };
  }

  async #observe(
    work: Work,
    checks: readonly Check[],
    goldens: Assignment["goldens"],
    options: ObserveOptions = {},
  ): Promise<Observations> {
    if (checks.length === 0) return {};
    const { assignment } = this.#grader;
    const line = { ...(assignment.rubric[0] as RubricLine), id: "try", checks };
    const observer = this.#grader.varied({ ...assignment, rubric: [line], goldens });
    return remembering(observer, this.#run.cache).observe(work, { secondOpinions: false, ...options });
  }
}

function keyOf(index: number): string {
  return `try/${index}`;
}

function withoutSecondTry(check: Check): Check {
  return { ...check, scene: { ...check.scene, hiddenFiles: undefined } };
}
