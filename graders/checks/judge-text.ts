import { matchesPattern } from "../compare/pattern.ts";
import { containsText, firstColumn, type TextDifference, textDifference } from "../compare/text.ts";
import { withLineFeeds } from "../files/text.ts";
import type { Compare, FileExpectation, TextExpectation } from "../model/check.ts";
import type { Text } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import type { Verdict } from "../model/result.ts";
import { bounded, differenceOf } from "./verdict.ts";

export interface JudgedText {
  /** Such as "the output" or "the file out.txt". */
  readonly name: string;
  readonly actual: Text;
  readonly golden?: Text;
}

/** Undefined when the text is as expected. */
export function judgeText(expectation: TextExpectation, text: JudgedText, compare: Compare): Verdict | undefined {
  const { name, actual } = text;
  if (expectation.kind === "any-of") {
    const failures = expectation.options.map((option) => judgeText(option, text, compare));
    const [first] = failures;
    if (first === undefined || failures.includes(undefined)) return undefined;
    return { ...first, advice: `Any of these is right: ${expectation.options.map(describe).join("; ")}.` };
  }
  if (expectation.kind === "not") {
    const holds = judgeText(expectation.inner, text, compare) === undefined;
    return holds ? unmet(`${capital(name)} should not ${describe(expectation.inner)}.`, actual) : undefined;
  }
  const options = { ...compare, ignoreCase: expectation.ignoreCase ?? compare.ignoreCase };
  if (expectation.kind === "pattern" || expectation.kind === "contains") {
    const holds =
      expectation.kind === "pattern"
        ? matchesPattern(options.bytes ? actual : withLineFeeds(actual), expectation.pattern, options.ignoreCase)
        : containsText(actual, expectation.text, options);
    if (holds) return undefined;
    const passage = expectation.kind === "contains" ? nearestPassage(expectation.text, actual, options) : undefined;
    if (passage !== undefined)
      return {
        ...differing(passage.expected, passage.actual, name, options),
        status: "failed",
        reason: `${capital(name)} lacks a line, or has it wrong.`,
      };
    return unmet(
      `${capital(name)} should ${describe(expectation)}, but ${actual === "" ? "is empty" : "does not"}.`,
      actual,
    );
  }
  const expected = expectation.kind === "golden" ? text.golden : expectation.text;
  if (expected === undefined)
    throw new GraderError(`The golden does not hold ${name}, so there is nothing to compare with.`);
  return differing(expected, actual, name, options);
}

/** Where a passage of several lines begins right, the student is shown the line at which it goes wrong. */
function nearestPassage(passage: Text, whole: Text, compare: Compare): { expected: Text; actual: Text } | undefined {
  const [first = "", ...rest] = passage.trimEnd().split("\n");
  const lines = withLineFeeds(whole).split("\n");
  const start = rest.length === 0 ? -1 : lines.findIndex((line) => containsText(line, first, compare));
  const actual = [first, ...lines.slice(start + 1, start + 1 + rest.length)].join("\n");
  return start < 0 || textDifference(passage, actual, compare) === undefined
    ? undefined
    : { expected: passage, actual };
}

function differing(expected: Text, actual: Text, name: string, options: Compare): Verdict | undefined {
  const difference = textDifference(expected, actual, options);
  if (difference === undefined) return undefined;
  const [a, b] = [difference.expected ?? "", difference.actual ?? ""];
  return {
    status: "failed",
    cause: "wrong-output",
    reason: actual === "" ? `${capital(name)} is empty.` : reasonFor(difference, name),
    difference: a === b ? differenceOf(...lineEnds(difference), 0) : differenceOf(a, b, firstColumn(a, b, options)),
    texts: { expected: bounded(expected), actual: bounded(actual) },
  };
}

export function usesGolden(expectation: FileExpectation | undefined): boolean {
  if (expectation?.kind === "not") return usesGolden(expectation.inner);
  return expectation?.kind === "any-of" ? expectation.options.some(usesGolden) : expectation?.kind === "golden";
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

function describe(expectation: TextExpectation): string {
  switch (expectation.kind) {
    case "golden":
      return "be the same as the reference's";
    case "equals":
      return expectation.text.trim() === "" ? "be empty" : `be ${JSON.stringify(bounded(expectation.text, 200))}`;
    case "contains":
      return `contain ${JSON.stringify(bounded(expectation.text, 200))}`;
    case "pattern":
      return expectation.description ? `contain ${expectation.description}` : describePattern(expectation.pattern);
    case "not":
      return `not ${describe(expectation.inner)}`;
    case "any-of":
      return expectation.options.map(describe).join(", or ");
  }
}

/** A beginner does not read patterns, so one that is only words is told as words. */
function describePattern(pattern: string): string {
  if (["\\S", ".", ".+"].includes(pattern)) return "say something";
  const words = pattern.replaceAll("\\b", "");
  return /^[\p{L}\p{N} ,:;'!=-]+$/u.test(words) ? `contain ${JSON.stringify(words)}` : `match the pattern /${pattern}/`;
}

function unmet(reason: string, actual: Text): Verdict {
  return { status: "failed", cause: "wrong-output", reason, detail: bounded(actual, 2000) || undefined };
}

function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
