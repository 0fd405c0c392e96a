import { patternProblem } from "../../../compare/pattern.ts";
import { withLineFeeds } from "../../../files/text.ts";
import { literalPattern } from "../../../model/literal-pattern.ts";
import type { SpecData } from "../importer.ts";
import type { ExpectedOutput } from "./classroom-test.ts";

/** What `expect.stdout` says, under `compare: { exact: true, trim: true }`. Undefined if any output will do. */
export function expectationOf({ text, comparison, untrimmed }: ExpectedOutput): SpecData | string | undefined {
  const wanted = untrimmed ? withLineFeeds(text) : withLineFeeds(text).trim();
  if (comparison === "exact") return wanted;
  if (wanted === "") return undefined;
  if (comparison !== "included") return { pattern: patternOf({ text, comparison }) };
  // `contains` takes only whole numbers, where Classroom found 3.1 in 3.14 and 5 in -5.
  if (!/^[-+.]?\d|\d\.?$/.test(wanted)) return { contains: wanted };
  return { pattern: literalPattern(wanted).replaceAll("\n", "\\n") };
}

export function obstacleInOutput(output: ExpectedOutput | undefined): string | undefined {
  const problem = output?.comparison.endsWith("regex") ? patternProblem(patternOf(output)) : undefined;
  return problem && `its pattern is beyond RE2, which has no lookaround or back-references (${problem})`;
}

function patternOf({ text, comparison }: ExpectedOutput): string {
  const pattern = withLineFeeds(text).replace(/\\u([\da-f]{4})|\\.|\[\^\]/gi, (token, code?: string) => {
    if (code !== undefined) return `\\x{${code}}`;
    if (comparison === "regex") return token === "[^]" ? "[\\s\\S]" : token;
    return token === "\\Z" ? "\\z" : token;
  });
  const isAnchored = /[$^]/.test(pattern.replace(/\\.|\[\^/g, ""));
  return comparison === "regex" && isAnchored ? `(?-m)${pattern}` : pattern;
}
