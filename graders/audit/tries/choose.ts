import { hashData } from "../../files/hash.ts";
import type { Work } from "../../model/work.ts";
import type { Mutant } from "../mutants.ts";
import type { Closeness } from "./closeness.ts";
import type { Judged } from "./expectations.ts";
import type { Failures, SoundTry, TryRunner } from "./runner.ts";
import type { Catch } from "./shrink.ts";
import { actionOf, byPlainness, type Try } from "./try.ts";

/** In case a correct sample fails the first. */
const TO_CHOOSE_FROM = 4;

/** Takes the try that catches the most of what is left, until nothing is. A mutant counts only for the tries closest to it. */
export function fewest(
  fair: ReadonlyMap<SoundTry, readonly Judged[]>,
  failures: ReadonlyMap<Work, ReadonlyMap<SoundTry, Failures>>,
  mutants: ReadonlyMap<Work, Mutant>,
  closeness: Closeness,
): Catch[] {
  const every = [...fair].flatMap(([one, options]) =>
    options.map((option) => ({
      one,
      option,
      works: [...mutants.keys()].filter((work) => failures.get(work)?.get(one)?.has(option)),
    })),
  );
  const near = (one: Try, work: Work): number => closeness(one, mutants.get(work) as Mutant);
  const best = new Map(
    [...mutants.keys()].map((work) => [
      work,
      Math.max(...every.filter(({ works }) => works.includes(work)).map(({ one }) => near(one, work))),
    ]),
  );
  let left: Catch[] = every.map((each) => ({
    ...each,
    works: each.works.filter((work) => near(each.one, work) === best.get(work)),
  }));
  const chosen: Catch[] = [];
  for (;;) {
    const [next] = left.toSorted((a, b) => b.works.length - a.works.length || byPlainness(a.one, b.one));
    if (!next?.works.length) return chosen;
    chosen.push(next);
    left = left.map((each) => ({ ...each, works: each.works.filter((work) => !next.works.includes(work)) }));
  }
}

/** A check to hide, so that hard-coded answers fail it: one that is wanted anyway, or else a short one with a new answer. */
export async function unseenAnswer(
  sound: readonly SoundTry[],
  starts: readonly Try[],
  chosen: readonly Catch[],
  runner: TryRunner,
): Promise<Catch | undefined> {
  const inputs = new Set(starts.map((one) => hashData(actionOf(one))));
  const wanted = chosen.findLast(({ one }) => !inputs.has(hashData(actionOf(one))));
  if (wanted !== undefined) return wanted;
  const answers = new Set((await runner.sound(starts)).map(({ golden }) => hashData(golden)));
  const isNew = (one: SoundTry): number => Number(!answers.has(hashData(one.golden)));
  const few = sound.toSorted((a, b) => isNew(b) - isNew(a)).slice(0, TO_CHOOSE_FROM);
  const [one, [option] = []] = [...(await runner.fair(few))].find(([, options]) => options.length > 0) ?? [];
  return one && option && { one, option, works: [] };
}
