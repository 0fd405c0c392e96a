// An answer is all that a program did, and a verdict shows only what was wrong with it. So two answers can have the
// same verdict, and staff need to be told how they differ.

import type { Observation } from "../model/observation.ts";
import { cut } from "../reports/text/visible.ts";

/** Each text of an answer, by its name for staff. */
export type AnswerParts = ReadonlyMap<string, string>;

const CONTEXT = 30;

export function partsOfAnswer({
  stdout,
  stderr,
  exit,
  files,
  values,
  turns,
  waiting,
  parts = [],
}: Observation): AnswerParts {
  return new Map<string, string>([
    ["the output", stdout],
    ["the exit status", String(exit ?? "none")],
    ...Object.entries(files).map(([name, text]) => [`the file ${name}`, text] as const),
    ...values.map(
      ({ label, value }, index) => [`value ${index + 1}${label ? ` (${label})` : ""}`, JSON.stringify(value)] as const,
    ),
    ...(turns ?? []).map(({ reply }, index) => [`reply ${index + 1}`, reply] as const),
    ["how it ended", waiting ? "waiting for input" : "not waiting for input"],
    ...parts.flatMap((part, index) =>
      [...partsOfAnswer(part)].map(([name, text]) => [`${name} of case ${index + 1}`, text] as const),
    ),
    // Last, since it is part of the answer only where the check looks at it.
    ["stderr", stderr],
  ]);
}

/** The first place at which one answer differs from another, with both texts. */
export function firstDifference(own: AnswerParts, other: AnswerParts): string | undefined {
  const name = [...own.keys(), ...other.keys()].find((each) => own.get(each) !== other.get(each));
  if (name === undefined) return undefined;
  const [here, there] = [own.get(name), other.get(name)];
  let at = 0;
  while (here !== undefined && at < here.length && here[at] === there?.[at]) at++;
  const start = Math.max(0, at - CONTEXT);
  const quoted = (text: string | undefined): string =>
    text === undefined ? "nothing" : JSON.stringify((start > 0 ? "…" : "") + cut(text.slice(start), 4 * CONTEXT));
  return `${name}: ${quoted(here)} here, and ${quoted(there)} there`;
}
