import { matchesPattern } from "../compare/pattern.ts";
import { containsText, firstColumn, type TextDifference, textDifference } from "../compare/text.ts";
import { isBinary, textToBytes, withLineFeeds } from "../files/text.ts";
import type { Compare, FileExpectation, TextExpectation } from "../model/check.ts";
import type { Text } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import { literalPattern } from "../model/literal-pattern.ts";
import { counted } from "../model/wording.ts";
import { describe, describeForGroup } from "./describe-expectation.ts";
import { wordsOf } from "./pattern-words.ts";
import { bounded, differenceOf, type Judgement } from "./verdict.ts";

export interface JudgedText {
  /** Such as "the output" or "the file out.txt". */
  readonly name: string;
  readonly actual: Text;
  readonly golden?: Text;
}

const NUMBER = /-?\d{1,20}(?:\.\d{1,20})?/;
const BYTES_SHOWN = 16;

/** Undefined when the text is as expected. */
export function judgeText(expectation: TextExpectation, text: JudgedText, compare: Compare): Judgement | undefined {
  const { name } = text;
  const trimmed = (whole: Text): Text => (compare.trim ? whole.trim() : whole);
  const actual = trimmed(text.actual);
  if (expectation.kind === "any-of") {
    const failures = expectation.options.map((option) => judgeText(option, text, compare));
    const [first] = failures;
    if (first === undefined || failures.includes(undefined)) return undefined;
    return { ...first, advice: `More than one answer is right: ${name} may ${describe(expectation)}.` };
  }
  if (expectation.kind === "not") {
    return judgeText(expectation.inner, text, compare) === undefined ? unmet(expectation, text) : undefined;
  }
  const options = { ...compare, ignoreCase: expectation.ignoreCase ?? compare.ignoreCase };
  if (expectation.kind === "pattern") {
    const plain = options.bytes ? actual : withLineFeeds(actual);
    if (matchesPattern(plain, expectation.pattern, options.ignoreCase)) return undefined;
    const { texts, literal } = wordsOf(expectation.pattern);
    return unmet(expectation, text, literal && texts.length === 1 ? withOtherNumbers(texts.join(), actual) : undefined);
  }
  if (expectation.kind === "contains") {
    if (containsText(actual, expectation.text, options)) return undefined;
    const passage = nearestPassage(expectation.text, actual, options);
    if (passage === undefined) return unmet(expectation, text, withOtherNumbers(expectation.text.trim(), actual));
    const { cause, difference, texts } = differing(expectation.text, passage, name, options) ?? {};
    return { status: "failed", cause, difference, texts, reason: `${capital(name)} lacks a line, or has it wrong.` };
  }
  const expected = expectation.kind === "golden" ? text.golden : expectation.text;
  if (expected === undefined)
    throw new GraderError(`The golden does not hold ${name}, so there is nothing to compare with.`);
  return differing(trimmed(expected), actual, name, options);
}

export function usesGolden(expectation: FileExpectation | undefined): boolean {
  if (expectation?.kind === "not") return usesGolden(expectation.inner);
  return expectation?.kind === "any-of" ? expectation.options.some(usesGolden) : expectation?.kind === "golden";
}

function unmet(
  expectation: TextExpectation,
  { name, actual }: JudgedText,
  nearest?: Judgement["difference"],
): Judgement {
  const isBlank = actual.trim() === "";
  const sentence = (demand: string, isEmpty: boolean): string =>
    `${capital(name)} should ${demand}${expectation.kind === "not" ? "" : `, but ${isEmpty ? "is empty" : "does not"}`}.`;
  return {
    status: "failed",
    cause: "wrong-output",
    reason: sentence(describeForGroup(expectation), actual === ""),
    ...(!isBlank && { detail: bounded(actual, 2000), detailTitle: capital(name) }),
    reworded: { reason: sentence(describe(expectation), isBlank), ...(nearest && { difference: nearest }) },
  };
}

/** Where the words are there but a number among them is not right, the two are shown side by side. */
function withOtherNumbers(wanted: Text, whole: Text): Judgement["difference"] {
  const words = wanted.split(NUMBER);
  if (words.length === 1 || wanted.includes("\n") || !/\p{L}/u.test(wanted)) return undefined;
  const pattern = words.map(literalPattern).join(NUMBER.source);
  const actual = whole.match(new RegExp(pattern, "gi"))?.at(-1);
  const isOther = actual !== undefined && actual.toLowerCase() !== wanted.toLowerCase();
  return isOther ? differenceOf(wanted, actual, firstColumn(wanted, actual, { ignoreCase: true })) : undefined;
}

/** Where a passage of several lines begins right, the student is shown the line at which it goes wrong. */
function nearestPassage(passage: Text, whole: Text, compare: Compare): Text | undefined {
  const [first = "", ...rest] = passage.trimEnd().split("\n");
  const lines = withLineFeeds(whole).split("\n");
  const start = rest.length === 0 ? -1 : lines.findIndex((line) => containsText(line, first, compare));
  const actual = [first, ...lines.slice(start + 1, start + 1 + rest.length)].join("\n");
  return start < 0 || textDifference(passage, actual, compare) === undefined ? undefined : actual;
}

function differing(expected: Text, actual: Text, name: string, options: Compare): Judgement | undefined {
  const difference = textDifference(expected, actual, options);
  if (difference === undefined) return undefined;
  const [a, b] = [difference.expected ?? "", difference.actual ?? ""];
  const failure: Judgement = {
    status: "failed",
    cause: "wrong-output",
    reason: actual === "" ? `${capital(name)} is empty.` : reasonFor(difference, name),
    difference: a === b ? differenceOf(...lineEnds(difference), 0) : differenceOf(a, b, firstColumn(a, b, options)),
  };
  if (options.bytes !== false && isBinary(expected)) return { ...failure, ...byteDifference(expected, actual, name) };
  const [wanted = 0, got = 0] = [expected, actual].map(lineCount);
  const isMiscounted = wanted !== got && wanted > 0 && got > 0 && !options.ignoreWhitespace && !options.tokens;
  return {
    ...failure,
    texts: { expected: bounded(expected), actual: bounded(actual) },
    ...(isMiscounted && { advice: `${capital(name)} has ${counted(got, "line")}, and should have ${wanted}.` }),
    ...(expected === "" && { reworded: { reason: `${capital(name)} should be empty.` } }),
  };
}

function byteDifference(expected: Text, actual: Text, name: string): Pick<Judgement, "reworded" | "advice"> {
  const [wanted, got] = [textToBytes(expected), textToBytes(actual)];
  let at = 0;
  while (at < wanted.length && wanted[at] === got[at]) at++;
  const from = at - (at % BYTES_SHOWN);
  const hex = (bytes: Buffer): string => bytes.toString("hex", from, from + BYTES_SHOWN).replace(/..(?!$)/g, "$& ");
  const sizes = `It has ${counted(got.length, "byte")}, and should have ${wanted.length}. `;
  return {
    reworded: {
      reason: `${capital(name)} is not text, so every byte counts. It differs at byte ${at}, counting from 0.`,
      difference: differenceOf(hex(wanted), hex(got), firstColumn(hex(wanted), hex(got), {})),
    },
    advice: `${got.length === wanted.length ? "" : sizes}The bytes above are in hexadecimal, from byte ${from} on.`,
  };
}

function lineCount(text: Text): number {
  return text.trim() === "" ? 0 : text.trimEnd().split("\n").length;
}

/** An empty line against no line: only the line end tells them apart. */
function lineEnds({ expected, actual }: TextDifference): [Text, Text] {
  return [expected === undefined ? "" : "\n", actual === undefined ? "" : "\n"];
}

function reasonFor({ line, expected, actual }: TextDifference, name: string): string {
  if (line === undefined)
    return expected === undefined ? `${capital(name)} has a line too many.` : `${capital(name)} lacks a line.`;
  if (actual === undefined) return `${capital(name)} stops before line ${line}.`;
  return expected === undefined
    ? `${capital(name)} should stop before line ${line}.`
    : `Line ${line} of ${name} differs.`;
}

function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
