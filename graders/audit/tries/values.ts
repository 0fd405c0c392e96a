import type { Random } from "../../model/script.ts";
import type { Span } from "./probe-text.ts";

/** Values that a literal may move to. Texts are as they are written, less their quotes. */
export interface Constants {
  readonly numbers: readonly number[];
  readonly texts: readonly string[];
}

/** Where new values come from. */
export interface Sources {
  readonly random: Random;
  /** The likeliest first: the mutant's own lines, the try's other values, the reference, and the rest of the spec. */
  readonly constants: readonly Constants[];
}

const LONGEST_CONSTANT = 30;

export function constantsOf(literals: readonly Span[]): Constants {
  const written = [...new Set(literals.map(({ text }) => text))];
  return {
    numbers: written.map(Number).filter(Number.isFinite),
    texts: written
      .filter((text) => /^["'`]/.test(text) && text.length <= LONGEST_CONSTANT)
      .map((text) => text.slice(1, -1)),
  };
}

/** A whole number stays whole, and a real one real, since their types may matter. */
export function nearNumber(written: string, sources: Sources): string {
  const { random } = sources;
  const value = Number(written);
  const isReal = written.includes(".");
  const constant = (): number => pickFrom(sources, ({ numbers }) => numbers) ?? value;
  const step = random.pick(isReal ? [-1, 1, -0.5, 0.5, -0.01, 0.01] : [-1, 1]);
  const moved = random.pick([
    () => value + step,
    () => value + random.int(-5, 5),
    constant,
    constant,
    () => constant() + step,
    () => constant() + step,
    () => constant() * random.pick([2, 3, constant()]),
    () => random.pick([0, 1, -1, -value, value * 2, value / 2, value * 10]),
  ])();
  const bounded = Math.abs(moved) < 2 ** 31 ? moved : value;
  return isReal ? String(Number(bounded.toFixed(6))).replace(/^-?\d+$/, "$&.0") : String(Math.trunc(bounded));
}

/** An escape such as `\n` counts as one character, and is never cut in two. */
export function nearText(written: string, sources: Sources, keepLength = false): string {
  const { random } = sources;
  const characters = charactersOf(written);
  const constant = (): string => pickFrom(sources, ({ texts }) => texts) ?? written;
  const other = (): string =>
    random.pick([
      ...charactersOf(random.float() < 0.7 ? constant() : written),
      ...(random.float() < 0.1 || written === "" ? [" "] : []),
    ]) ?? "a";
  const at = random.int(0, Math.max(0, characters.length - 1));
  const changed = (change: (character: string) => string): string =>
    characters.map((one, index) => (index === at && !one.startsWith("\\") ? change(one) : one)).join("");
  const sameLength = [
    () => changed(other),
    () => changed(other),
    () => changed(neighbourOf(random.pick([-1, 1]))),
    () => changed((one) => (one === one.toLowerCase() ? one.toUpperCase() : one.toLowerCase())),
    () => shuffled(characters, random).join(""),
  ];
  if (keepLength) return random.pick(sameLength)();
  return random.pick([
    ...sameLength,
    constant,
    constant,
    () => nearList(characters, random, other).join(""),
    () => nearList(characters, random, other).join(""),
    () => nearList(written.split(" "), random, constant).join(" "),
    () =>
      written.replace(random.pick(written.match(/[\p{L}\d]+/gu) ?? [""]), (word) =>
        written.includes("\\") ? word : nearText(word, sources, true),
      ),
    () => random.pick(["", ` ${written} `, written + written, written + constant(), constant() + written]),
  ])();
}

/** `fresh` gives an item that may be added. */
export function nearList<T>(items: readonly T[], random: Random, fresh: () => T): T[] {
  const at = random.int(0, Math.max(0, items.length - 1));
  return random.pick([
    () => items.toSpliced(at, 1),
    () => items.toSpliced(random.int(0, items.length), 0, ...items.slice(at, at + 1)),
    () => items.toSpliced(random.int(0, items.length), 0, fresh()),
    () => [...items, fresh()],
    () => [fresh(), ...items],
    () => shuffled(items, random),
    () => items.toReversed(),
    () => items.slice(at, at + random.int(0, 2)),
  ])();
}

export function shuffled<T>(items: readonly T[], random: Random): T[] {
  const left = [...items];
  return items.flatMap(() => left.splice(random.int(0, left.length - 1), 1));
}

export function charactersOf(written: string): string[] {
  return written.match(/\\(?:u\{?[\da-f]{4}\}?|x[\da-f]{2}|.)|./gisu) ?? [];
}

/** Each source is half as likely as the one before it. */
function pickFrom<T>({ random, constants }: Sources, kind: (constants: Constants) => readonly T[]): T | undefined {
  const filled = constants.map(kind).filter((values) => values.length > 0);
  const chosen = filled.find(() => random.float() < 0.45) ?? filled.at(-1);
  return chosen && random.pick(chosen);
}

function neighbourOf(step: number): (character: string) => string {
  return (character) => {
    const next = String.fromCodePoint(Math.max(0, (character.codePointAt(0) ?? 0) + step));
    return /[\w@]/.test(next) ? next : character;
  };
}
