import { isBinary, withLineFeeds } from "../files/text.ts";
import type { Compare } from "../model/check.ts";
import type { Text } from "../model/data.ts";
import { floatsAgree, hasTolerance, integersAgree } from "./numbers.ts";
import { unpaired } from "./pairing.ts";
import { masked, withoutMatches } from "./pattern.ts";
import { partingLines, singleSpaced } from "./tokens.ts";

/** The first line that differs. A side is undefined where it has no such line. */
export interface TextDifference {
  /** From 1, in the actual text. Undefined where lines may come in any order. */
  readonly line?: number;
  readonly expected?: Text;
  readonly actual?: Text;
}

interface Line {
  readonly number: number;
  readonly text: Text;
}

// In "Thinking...5" and "No.5", the dot is no decimal point.
const NUMBER = /([-+]?(?:\d+(?:\.\d+)?|(?<![.A-Za-z])\.\d+)(?:[eE][-+]?\d{1,4})?)/;

/** Undefined when the texts agree. */
export function textDifference(expected: Text, actual: Text, asked: Compare): TextDifference | undefined {
  if (expected === actual) return undefined;
  const compare = fittedTo(expected, asked);
  const wanted = linesOf(expected, compare);
  const got = linesOf(actual, compare);
  const agree = (a: Text, b: Text): boolean => linesAgree(a, b, compare);
  const texts = (lines: readonly Line[]): Text[] => lines.map((line) => line.text);
  if (compare.unordered) {
    const left = unpaired(texts(wanted), texts(got), agree);
    return left && { expected: left.missing, actual: left.extra };
  }
  if (isByTokens(compare)) {
    const parting = partingLines(texts(wanted), texts(got), compare);
    const [a, b] = [wanted[parting?.[0] ?? -1], got[parting?.[1] ?? -1]];
    return parting && { line: b?.number ?? (got.at(-1)?.number ?? 0) + 1, expected: a?.text, actual: b?.text };
  }
  if (compare.ignoreWhitespace && agree(texts(wanted).join("\n"), texts(got).join("\n"))) return undefined;
  for (let index = 0; index < Math.max(wanted.length, got.length); index++) {
    const [a, b] = [wanted[index], got[index]];
    if (a !== undefined && b !== undefined && agree(a.text, b.text)) continue;
    // A line end is shown only where it is what differs.
    const bare = (text?: Text): Text | undefined => text?.replace(/\n$/, "");
    const shown = bare(a?.text) === bare(b?.text) ? (text?: Text): Text | undefined => text : bare;
    return { line: b?.number ?? (got.at(-1)?.number ?? 0) + 1, expected: shown(a?.text), actual: shown(b?.text) };
  }
  return undefined;
}

/** A number at either end of `part` must be a whole number of the text: 212 is in "212.0 F", and not in "2120". */
export function containsText(whole: Text, part: Text, asked: Compare): boolean {
  const compare = fittedTo(part, asked);
  const keepsBlanks = compare.exact || compare.bytes;
  const plain = (text: Text): Text => masked(compare.bytes ? text : withLineFeeds(text), compare.mask ?? []);
  const tidy = (text: Text): Text => plain(text).split("\n").map(withoutTrailingBlanks).join("\n").replace(/\n$/, "");
  const spaced = (text: Text): Text => singleSpaced(plain(text));
  return [plain, ...(keepsBlanks ? [] : [tidy]), ...(isByTokens(compare) ? [spaced] : [])].some((form) =>
    hasPieces(pieces(form(whole), compare), pieces(form(part), compare), compare),
  );
}

/** In binary data a blank, a line end, a capital or a digit is a byte like any other. Only a mask still applies. */
function fittedTo(expected: Text, compare: Compare): Compare {
  return compare.bytes !== false && isBinary(expected) ? { bytes: true, mask: compare.mask } : compare;
}

/** Of the keys that disagree about white space, `ignore-whitespace` is the most lenient and wins. */
function isByTokens({ tokens, ignoreWhitespace, bytes }: Compare): boolean {
  return tokens === true && !ignoreWhitespace && !bytes;
}

function hasPieces(got: readonly string[], wanted: readonly string[], compare: Compare): boolean {
  if (wanted.length === 1) return got.join("").includes(wanted.join(""));
  const last = wanted.length - 1;
  const fits = (piece: string, index: number, other: string, before: string): boolean => {
    if (index === 0) return other.endsWith(piece);
    if (index === last) return other.startsWith(piece);
    if (hasTolerance(compare) || index % 2 === 0) return piecesAgree(piece, other, index, compare);
    // In "1-5" and "room-5", the dash is no minus sign.
    const unsigned = index === 1 && /[^\s(=:]$/.test(before) ? other.replace(/^[-+]/, "") : other;
    return [other, unsigned].some(
      (one) => one === piece || (index === last - 1 && wanted[last] === "" && one.replace(/\.0+$/, "") === piece),
    );
  };
  return got.some(
    (words, start) =>
      start % 2 === 0 &&
      start + last < got.length &&
      wanted.every((piece, index) => fits(piece, index, got[start + index] ?? "", (got[start - 1] ?? "") + words)),
  );
}

/** Where two texts part, in UTF-16 units. */
export function firstColumn(expected: Text, actual: Text, compare: Compare): number | undefined {
  // Under these options the first unequal character may be one that does not count.
  if (compare.ignoreWhitespace || compare.tokens || compare.ignore !== undefined || hasTolerance(compare))
    return undefined;
  const same = (a = "", b = ""): boolean =>
    a === b || (compare.ignoreCase === true && a.toLowerCase() === b.toLowerCase());
  let column = 0;
  while (column < expected.length && same(expected[column], actual[column])) column++;
  return column;
}

function linesOf(text: Text, compare: Compare): Line[] {
  const whole = masked(compare.bytes ? text : withLineFeeds(text), compare.mask ?? []);
  const dropsBlankLines = compare.ignoreWhitespace || isByTokens(compare);
  const keepsBlanks = (compare.exact || compare.bytes) && !dropsBlankLines;
  const texts = keepsBlanks ? (whole.match(/[^\n]*\n|[^\n]+/g) ?? []) : whole.split("\n").map(withoutTrailingBlanks);
  const lines = texts.map((line, index) => ({ number: index + 1, text: line }));
  if (dropsBlankLines) return lines.filter((line) => line.text.trim() !== "");
  return lines.slice(0, lines.findLastIndex((line) => line.text !== "") + 1);
}

/** By hand, since a pattern anchored at the end takes quadratic time on a long run of blanks. */
function withoutTrailingBlanks(line: Text): Text {
  let end = line.length;
  while (line[end - 1] === " " || line[end - 1] === "\t") end--;
  return line.slice(0, end);
}

function linesAgree(expected: Text, actual: Text, compare: Compare): boolean {
  if (isByTokens(compare)) return partingLines([expected], [actual], compare) === undefined;
  if (!hasTolerance(compare)) return folded(expected, compare) === folded(actual, compare);
  const [wanted, got] = [pieces(expected, compare), pieces(actual, compare)];
  return wanted.length === got.length && wanted.every((piece, i) => piecesAgree(piece, got[i] ?? "", i, compare));
}

/** Words at the even places, and numbers at the odd ones. */
function pieces(text: Text, compare: Compare): string[] {
  return text.split(NUMBER).map((piece) => folded(piece, compare));
}

function piecesAgree(expected: string, actual: string, index: number, compare: Compare): boolean {
  if (expected === actual) return true;
  if (index % 2 === 0 || !Number.isFinite(Number(expected)) || !Number.isFinite(Number(actual))) return false;
  const areIntegers = /^[-+]?\d+$/.test(expected) && /^[-+]?\d+$/.test(actual);
  return areIntegers
    ? integersAgree(BigInt(expected), BigInt(actual), compare)
    : floatsAgree(Number(expected), Number(actual), compare);
}

function folded(text: Text, compare: Compare): Text {
  const kept = withoutMatches(text, compare.ignore);
  const spaced = compare.ignoreWhitespace ? kept.replace(/\s+/g, "") : kept;
  return compare.ignoreCase ? spaced.toLowerCase() : spaced;
}
