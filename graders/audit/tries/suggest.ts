import type { Grader } from "../../grading/grader.ts";
import type { Observations } from "../../model/observation.ts";
import type { Work } from "../../model/work.ts";
import { seeded } from "../../spec/cases.ts";
import type { Suggestions } from "../findings.ts";
import { HARD_CODED } from "../hard-coded.ts";
import { type Mutant, withMutant } from "../mutants.ts";
import type { AuditRun } from "../run.ts";
import { fewest, unseenAnswer } from "./choose.ts";
import { aimAt, closenessIn } from "./closeness.ts";
import type { Judged } from "./expectations.ts";
import { Explorer } from "./explore.ts";
import { groundworkOf } from "./groundwork.ts";
import { type Failures, type SoundTry, TryRunner } from "./runner.ts";
import { type Catch, joined, shrunk } from "./shrink.ts";
import { byPlainness } from "./try.ts";
import { constantsOf } from "./values.ts";
import { newChecks } from "./written.ts";

/** The search stops at whichever comes first. Only the time depends on the machine. */
export interface SearchBounds {
  readonly seed: number;
  readonly tries: number;
  readonly minutes: number;
}

export interface Survivors {
  readonly baseline: Observations;
  readonly mutants: readonly Mutant[];
  /** The ids of those to catch. */
  readonly open: readonly string[];
}

const TRIES_PER_ROUND = 80;
/** A few to choose from, in case a correct sample fails one. */
const CATCHES_WANTED = 4;
/** The rest of the time is for choosing and shrinking. */
const SHARE_FOR_SEARCH = 0.7;

/** Searches for the fewest checks that catch the survivors. */
export async function suggestChecks(
  run: AuditRun,
  grader: Grader,
  survivors: Survivors,
  bounds: SearchBounds,
): Promise<Suggestions> {
  const started = performance.now();
  const groundwork = await groundworkOf(run, survivors.baseline);
  const runner = new TryRunner(run, grader, groundwork);
  const explorer = new Explorer(groundwork, seeded(bounds.seed));
  const mutants = new Map(
    survivors.mutants
      .filter(({ id }) => survivors.open.includes(id))
      .map((mutant) => [withMutant(run.reference, mutant), mutant]),
  );
  const closeness = closenessIn(run);
  const needsHidden = survivors.open.includes(HARD_CODED);
  const sound: SoundTry[] = [];
  const fair = new Map<SoundTry, readonly Judged[]>();
  const open = new Map(mutants);
  let [tries, outOfTime] = [0, false];
  const isLate = (share: number): boolean => {
    const isPast = performance.now() - started > share * bounds.minutes * 60_000;
    outOfTime ||= isPast;
    return isPast;
  };

  for (let round = 0; tries < bounds.tries && (open.size > 0 || (needsHidden && round === 0)); round++) {
    if (round > 0 && isLate(SHARE_FOR_SEARCH)) break;
    const aims =
      open.size > 0
        ? [...open.values()].map((mutant) => aimAt(mutant, groundwork.starts, sound, closeness))
        : [{ parents: groundwork.starts, constants: constantsOf([]) }];
    const made = explorer.next(Math.min(TRIES_PER_ROUND, bounds.tries - tries), aims, Math.min(round + 2, 4));
    if (made.length === 0) break;
    tries += made.length;
    const fresh = await runner.grouped((await runner.sound(made)).sort(byPlainness));
    sound.push(...fresh);
    const found = new Map<Work, ReadonlyMap<SoundTry, Failures>>();
    await run.each([...open], `survivors on ${tries} tries`, async ([work, mutant]) => {
      const closest = fresh.toSorted((a, b) => closeness(b, mutant) - closeness(a, mutant));
      const isEnough = (failed: number): boolean => failed >= CATCHES_WANTED || isLate(SHARE_FOR_SEARCH);
      found.set(work, await runner.failures(work, closest, { hurried: true, isEnough }));
    });
    const catching = fresh.filter((one) => [...found.values()].some((failed) => failed.has(one)));
    for (const [one, options] of await runner.fair(catching)) if (options.length > 0) fair.set(one, options);
    for (const [work, failed] of found) {
      if ([...failed].some(([one, failures]) => fair.get(one)?.some((option) => failures.has(option))))
        open.delete(work);
    }
  }

  const failures = new Map<Work, ReadonlyMap<SoundTry, Failures>>();
  await run.each(fair.size === 0 ? [] : [...mutants.keys()], "survivors on the best tries", async (work) => {
    failures.set(work, await runner.failures(work, [...fair.keys()], { hurried: true }));
  });
  const context = { run, runner, hurried: true, isLate: () => isLate(1) };
  const chosen = await joined(await shrunk(fewest(fair, failures, mutants, closeness), context), context);
  const secret = needsHidden ? await unseenAnswer(sound, groundwork.starts, chosen, runner) : undefined;
  const all = secret && !chosen.includes(secret) ? [...chosen, secret] : chosen;
  const idsOf = (each: Catch): string[] => [
    ...each.works.flatMap((work) => mutants.get(work)?.id ?? []),
    ...(each === secret ? [HARD_CODED] : []),
  ];
  const written = newChecks(
    all.map((each) => ({ ...each, hidden: each === secret })),
    run.assignment,
    groundwork.spec,
  );
  const checks = written.map((check, index) => ({ ...check, catches: idsOf(all[index] as Catch) }));
  const uncaught = survivors.open.filter((id) => !checks.some(({ catches }) => catches.includes(id)));
  return { seed: bounds.seed, tries, outOfTime, samples: groundwork.samples.length, checks, uncaught };
}
