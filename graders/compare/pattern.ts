import { RE2JS } from "re2js";
import { messageOf } from "../model/errors.ts";

// Patterns run on students' output, so they are RE2: linear time, whatever is printed.
const compiled = new Map<string, RE2JS>();
const MASKED = "<masked>";

export function matchesPattern(text: string, pattern: string, ignoreCase = false): boolean {
  return compile(pattern, ignoreCase).matcher(text).find();
}

/** The named groups of the first match. */
export function namedGroupsIn(text: string, pattern: string): Record<string, string | undefined> | undefined {
  const expression = compile(pattern, false);
  const matcher = expression.matcher(text);
  if (!matcher.find()) return undefined;
  return Object.fromEntries(
    Object.keys(expression.namedGroups()).map((name) => [name, matcher.group(name) ?? undefined]),
  );
}

export function masked(text: string, patterns: readonly string[]): string {
  if (patterns.length === 0) return text;
  // A program that prints the mark itself has not printed what the mask stands for.
  const unmarked = text.replaceAll(MASKED, `<${MASKED}>`);
  return patterns.reduce((rest, pattern) => compile(pattern, false).matcher(rest).replaceAll(MASKED), unmarked);
}

export function withoutMatches(text: string, pattern: string | undefined): string {
  return pattern === undefined ? text : compile(pattern, false).matcher(text).replaceAll("");
}

export function patternProblem(pattern: string): string | undefined {
  try {
    compile(pattern, false);
    return undefined;
  } catch (error) {
    return messageOf(error)
      .replace(/^error parsing regexp: /, "")
      .replace("(?m)", "");
  }
}

function compile(pattern: string, ignoreCase: boolean): RE2JS {
  const key = `${ignoreCase}:${pattern}`;
  const known =
    compiled.get(key) ?? RE2JS.compile(pattern, RE2JS.MULTILINE | (ignoreCase ? RE2JS.CASE_INSENSITIVE : 0));
  compiled.set(key, known);
  return known;
}
