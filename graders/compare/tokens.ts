import type { Compare } from "../model/check.ts";
import type { Text } from "../model/data.ts";
import { floatsAgree, hasTolerance, integersAgree } from "./numbers.ts";
import { withoutMatches } from "./pattern.ts";

/** Only ASCII blanks separate tokens, so a no-break space is part of one. */
const TOKEN = /[^ \t\n\v\f\r]+/g;
const NUMBER = /^[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?$/;
const INTEGER = /^[-+]?\d+$/;

/**
 * For each text, the index of the line with the first token that differs, or undefined where that text has run out.
 * The whole is undefined when the two have the same tokens, however they are spread over lines.
 */
export function partingLines(
  expected: readonly Text[],
  actual: readonly Text[],
  compare: Compare,
): [expected: number | undefined, actual: number | undefined] | undefined {
  const [wanted, got] = [tokensIn(expected, compare), tokensIn(actual, compare)];
  for (;;) {
    const [a, b] = [wanted.next().value, got.next().value];
    if (a === undefined && b === undefined) return undefined;
    if (a === undefined || b === undefined || !tokensAgree(a.token, b.token, compare)) return [a?.line, b?.line];
  }
}

/** The same tokens, with one space between them. */
export function singleSpaced(text: Text): Text {
  return (text.match(TOKEN) ?? []).join(" ");
}

function* tokensIn(lines: readonly Text[], { ignore }: Compare): Generator<{ token: Text; line: number }, undefined> {
  for (const [line, text] of lines.entries()) {
    for (const token of withoutMatches(text, ignore).match(TOKEN) ?? []) yield { token, line };
  }
}

function tokensAgree(expected: Text, actual: Text, compare: Compare): boolean {
  if (expected === actual || (compare.ignoreCase && expected.toLowerCase() === actual.toLowerCase())) return true;
  const isNumber = (token: Text): boolean => NUMBER.test(token) && Number.isFinite(Number(token));
  if (!hasTolerance(compare) || !isNumber(expected) || !isNumber(actual)) return false;
  return INTEGER.test(expected) && INTEGER.test(actual)
    ? integersAgree(BigInt(expected), BigInt(actual), compare)
    : floatsAgree(Number(expected), Number(actual), compare);
}
