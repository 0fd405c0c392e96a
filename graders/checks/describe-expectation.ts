import type { TextExpectation } from "../model/check.ts";
import { counted } from "../model/wording.ts";
import { ANY_NUMBER, wordsOf } from "./pattern-words.ts";
import { bounded } from "./verdict.ts";

const SAYS_SOMETHING = ["\\S", ".", ".+", "\\S+"];

/** What follows "The output should", for a student. */
export function describe(expectation: TextExpectation): string {
  switch (expectation.kind) {
    case "golden":
      return "be the same as the reference solution's";
    case "equals":
      return expectation.text.trim() === "" ? "be empty" : `be ${quoted(expectation.text)}`;
    case "contains":
      return `contain ${quoted(expectation.text)}`;
    case "pattern":
      return expectation.description ? `contain ${expectation.description}` : describePattern(expectation.pattern);
    case "not":
      return `not ${describe(expectation.inner)}`;
    case "any-of":
      return expectation.options.map(describe).join(", or ");
  }
}

/** The same in the words that a group's id is made from, which must never change. */
export function describeForGroup(expectation: TextExpectation): string {
  const json = (text: string): string => JSON.stringify(bounded(text, 200));
  switch (expectation.kind) {
    case "golden":
      return "be the same as the reference's";
    case "equals":
      return expectation.text.trim() === "" ? "be empty" : `be ${json(expectation.text)}`;
    case "contains":
      return `contain ${json(expectation.text)}`;
    case "pattern": {
      const { pattern } = expectation;
      if (["\\S", ".", ".+"].includes(pattern)) return "say something";
      const words = pattern.replaceAll("\\b", "");
      return /^[\p{L}\p{N} ,:;'!=-]+$/u.test(words) ? `contain "${words}"` : `match the pattern /${pattern}/`;
    }
    case "not":
      return `not ${describeForGroup(expectation.inner)}`;
    case "any-of":
      return expectation.options.map(describeForGroup).join(", or ");
  }
}

/** A passage is named by its first line. Once that is right, the difference shows the line that is not. */
function quoted(text: string): string {
  const [first = "", ...rest] = text.replace(/^\n+|\n+$/g, "").split("\n");
  const line = `"${bounded(first, 200)}"`;
  return rest.length === 0 ? line : `the line ${line} and the ${counted(rest.length, "line")} that should follow it`;
}

function describePattern(pattern: string): string {
  if (SAYS_SOMETHING.includes(pattern)) return "say something";
  const { texts, literal } = wordsOf(pattern);
  if (texts.join() === ANY_NUMBER) return "contain a number in the form that the assignment asks for";
  if (texts.includes("")) return "have the form that the assignment asks for";
  return `contain ${literal ? "" : "something like "}${texts.map(quoted).join(" or ")}`;
}
