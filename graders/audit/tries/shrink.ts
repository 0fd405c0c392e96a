import type { Work } from "../../model/work.ts";
import type { AuditRun } from "../run.ts";
import type { Judged } from "./expectations.ts";
import { bracketsIn, literalsIn, replaced } from "./probe-text.ts";
import type { SoundTry, TryRunner } from "./runner.ts";
import { distinct, idOf, sizeOf, type Try } from "./try.ts";
import { charactersOf } from "./values.ts";
import { isList } from "./vary.ts";

/** A try, a fair way to judge it, and the programs that fail it. */
export interface Catch {
  readonly one: SoundTry;
  readonly option: Judged;
  readonly works: readonly Work[];
}

export interface ShrinkContext {
  readonly run: AuditRun;
  readonly runner: TryRunner;
  readonly hurried: boolean;
  isLate(): boolean;
}

/** Each round builds every program once more. */
const ROUNDS = 3;
const MOST_PROPOSALS = 24;

/** Each catch with as much taken out of its try as leaves all its programs failing. */
export async function shrunk(catches: readonly Catch[], context: ShrinkContext): Promise<Catch[]> {
  const steps = catches.map((): Proven[] => []);
  for (let round = 0; round < ROUNDS && !context.isLate(); round++) {
    const goals = catches.map(({ one, works }, index) => {
      const own = steps[index] ?? [];
      return { works, proposals: own.length < round ? [] : smallerThan(own.at(-1)?.one ?? one) };
    });
    for (const [index, proven] of (await firstProven(goals, context)).entries()) if (proven) steps[index]?.push(proven);
  }
  const fair = await context.runner.fair(steps.flat().map(({ one }) => one));
  return catches.map((original, index) => {
    const smaller = (steps[index] ?? []).flatMap(({ one, options }) => {
      const option = options.find((each) => fair.get(one)?.includes(each));
      return option === undefined ? [] : { ...original, one, option };
    });
    return smaller.at(-1) ?? original;
  });
}

/** Probes that began from the same check become one, where that one is fair and catches as much. */
export async function joined(catches: readonly Catch[], context: ShrinkContext): Promise<Catch[]> {
  const origins = new Set(catches.flatMap(({ one }) => (one.kind === "probe" ? one.origin : [])));
  const groups = [...origins]
    .map((origin) => catches.filter(({ one }) => one.origin === origin))
    .filter(({ length }) => length > 1);
  const goals = groups.map((group) => {
    const parts = group.flatMap(({ one }) => one.parts);
    const first = group[0]?.one as SoundTry;
    // An import or a declaration that they share may stand only once.
    const once = parts.filter((part, at) => /\bshow/.test(part) || parts.indexOf(part) === at);
    return {
      works: group.flatMap(({ works }) => works),
      proposals: [
        { ...first, parts: once },
        { ...first, parts },
      ],
    };
  });
  const proven = context.isLate() ? [] : await firstProven(goals, context);
  const fair = await context.runner.fair(proven.flatMap((each) => each?.one ?? []));
  return catches.flatMap((own) => {
    const index = groups.findIndex((group) => group.includes(own));
    const { one, options } = proven[index] ?? {};
    const option = one && options?.find((each) => fair.get(one)?.includes(each));
    if (one === undefined || option === undefined) return own;
    return groups[index]?.[0] === own ? { one, option, works: goals[index]?.works ?? [] } : [];
  });
}

interface Proven {
  readonly one: SoundTry;
  /** Those that every program of the goal fails. */
  readonly options: readonly Judged[];
}

/** For each goal, the smallest proposal that all its programs fail. */
async function firstProven(
  goals: readonly { readonly works: readonly Work[]; readonly proposals: readonly Try[] }[],
  { run, runner, hurried }: ShrinkContext,
): Promise<(Proven | undefined)[]> {
  const sound = new Map(
    (await runner.sound(goals.flatMap(({ proposals }) => proposals))).map((one) => [idOf(one), one]),
  );
  const standing = goals.map(
    ({ proposals }) =>
      new Map(proposals.flatMap((each) => sound.get(idOf(each)) ?? []).map((one) => [one, one.options])),
  );
  const works = [...new Set(goals.flatMap((goal, index) => (standing[index]?.size ? goal.works : [])))];
  await run.each(works, "programs on shorter tries", async (work) => {
    const own = standing.filter((_, index) => goals[index]?.works.includes(work));
    const failed = await runner.failures(work, [...new Set(own.flatMap((tries) => [...tries.keys()]))], { hurried });
    for (const tries of own) {
      for (const [one, options] of tries) {
        const left = options.filter((option) => failed.get(one)?.has(option));
        if (left.length > 0) tries.set(one, left);
        else tries.delete(one);
      }
    }
  });
  return standing.map((tries) => {
    const [best] = [...tries].sort(([a], [b]) => sizeOf(a) - sizeOf(b));
    return best && { one: best[0], options: best[1] };
  });
}

/** Whole statements or lines go first. Once few are left, so do the items of lists and the characters of texts. */
function smallerThan(one: Try): Try[] {
  const { parts, kind } = one;
  const inside = (part: string): string[] => {
    if (kind !== "probe") return shorter(part.split(" ")).map((words) => words.join(" "));
    const lists = bracketsIn(part)
      .filter(isList)
      .flatMap(({ start, end, items }) =>
        shorter(items).map((left) =>
          replaced(part, { start: start + 1, end: end - 1 }, left.map(({ text }) => text).join(", ")),
        ),
      );
    const texts = literalsIn(part)
      .filter(({ text }) => text.startsWith('"') && text.length > 10)
      .flatMap(({ start, end, text }) =>
        shorter(charactersOf(text.slice(1, -1)))
          .slice(0, 4)
          .map((left) => replaced(part, { start: start + 1, end: end - 1 }, left.join(""))),
      );
    return [...lists, ...texts];
  };
  const all = [...shorter(parts), ...parts.flatMap((part, at) => inside(part).map((less) => parts.with(at, less)))];
  return distinct(all.map((less) => ({ ...one, parts: less }))).slice(0, MOST_PROPOSALS);
}

/** The list less its end, less all but one item after the first, and less ever smaller stretches. */
function shorter<T>(items: readonly T[]): T[][] {
  const { length } = items;
  const found: T[][] = [];
  if (length > 2 && length <= 6)
    for (const [at, item] of items.entries()) found.push(at === 0 ? [item] : [items[0] as T, item], [item]);
  for (let size = Math.ceil(length / 2); size >= 1 && length > 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let end = length; end > 0; end -= size)
      found.push(items.toSpliced(Math.max(0, end - size), Math.min(size, end)));
  }
  return found;
}
