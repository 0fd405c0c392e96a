import type { Random } from "../../model/script.ts";
import type { ProbeSyntax } from "../../syntax/grammar.ts";
import { declaredBy, masked, replaced, spansOf, statementsOf } from "./probe-text.ts";

/** The statements about one variable are repeated for a second, with other values, before the first is shown. */
export function withSecondObject(
  parts: readonly string[],
  random: Random,
  change: (code: string) => string,
): readonly string[] {
  const name = random.pick(parts.flatMap((part) => declaredBy(part) ?? []));
  if (name === undefined) return parts;
  const second = parts
    .map((part) => renamed(part, name))
    .filter((part, at) => part !== parts[at])
    .map((part) => (random.float() < 0.6 ? change(part) : part));
  const shown = parts.filter((part) => /^show\b/.test(part));
  return [...parts, ...second.slice(0, random.int(1, second.length)), ...shown];
}

/**
 * Straight after a call makes an object, the same call makes another from other values, and the probe goes on with the
 * first. That holds inside a loop too, and whether the call is a constructor or a staff helper.
 */
export function withObjectMadeBetween(
  parts: readonly string[],
  random: Random,
  syntax: ProbeSyntax,
  change: (code: string) => string,
): readonly string[] {
  const made = parts.flatMap((part, at) =>
    spansOf(part, /^.*\)[; ]*$/gm).flatMap((line) => {
      const name = declaredBy(line.text.trim());
      return name === undefined ? [] : { at, part, line, name };
    }),
  );
  if (made.length === 0) return parts;
  const { at, part, line, name } = random.pick(made);
  const both = replaced(part, line, `${line.text}\n${change(renamed(line.text, name))}`);
  return parts.toSpliced(at, 1, ...statementsOf(both, syntax));
}

function renamed(code: string, name: string): string {
  const uses = spansOf(masked(code), new RegExp(`(?<![\\w.])${name}\\b`, "g"));
  return uses.reduceRight((text, use) => replaced(text, use, `${name}2`), code);
}
