// Which of a suite's tests a check counts, and for how much. All of it is read from the golden, never from a student's run.

import type { ActionOf } from "../model/check.ts";
import { GraderError } from "../model/errors.ts";
import { literalPattern } from "../model/literal-pattern.ts";
import type { Observation, Shown, TestNotes } from "../model/observation.ts";

type Suite = ActionOf<"suite">;

export interface CountedTest extends Omit<TestNotes, "weight" | "score"> {
  readonly label: string;
  readonly weight: number;
  /** What a score that it gives itself is out of, where that counts. */
  readonly scoredOutOf?: number;
}

/** What the runners put between a file, a group and a test in a name. */
const SEPARATOR = "::| > |[.#/]";

/** Throws where the spec chooses tests that the suite does not have. */
export function countedTests(action: Suite, golden: Observation): CountedTest[] {
  const all = golden.values.filter(({ value }) => value !== "skipped");
  const { tests = [], except = [] } = action.part ?? {};
  const unused = [...tests, ...except].find((pattern) => !golden.values.some((test) => isNamedBy(pattern, test)));
  if (unused !== undefined) {
    const names = all.slice(0, 5).map(({ label }) => label);
    throw new GraderError(`No test of the suite is called "${unused}". Its tests have names like ${names.join(", ")}.`);
  }
  const chosen = all.filter((test) => isInPart(action, test));
  if (chosen.length === 0 && action.part !== undefined) throw new GraderError("None of the suite's tests is chosen.");
  const notesOf = ({ notes }: Shown): TestNotes => (notesApply(action, notes) ? notes : {});
  const isWeighted = chosen.some((test) => notesOf(test).weight);
  return chosen.map((test) => {
    const { label = "" } = test;
    const { weight = 0, score: _score, ...notes } = notesOf(test);
    if (weight < 0) throw new GraderError(`${label} has a negative weight. Give it a rubric line with "deduction".`);
    // Under equal shares too, since such a test may assert nothing, and pass whatever its score.
    const isScored = action.weights !== undefined || !test.notes?.supplied;
    return { ...notes, label, weight: isWeighted ? weight : 1, scoredOutOf: isScored ? test.notes?.weight : undefined };
  });
}

export function isInPart({ part }: Suite, test: Shown): boolean {
  if (part === undefined) return true;
  const isAmong = (patterns: readonly string[]): boolean => patterns.some((pattern) => isNamedBy(pattern, test));
  if (part.visibility !== undefined && (part.visibility === "hidden") !== (test.notes?.hidden === true)) return false;
  return (part.tests.length === 0 || isAmong(part.tests)) && !isAmong(part.except);
}

/** Decorators that a course supplies itself had no effect in release 1, and have none until its spec asks. */
export function notesApply({ weights }: Suite, notes: TestNotes | undefined): notes is TestNotes {
  return notes !== undefined && (weights ?? !notes.supplied);
}

/** By whole parts of its name, by its number or the start of that, or by a tag. */
export function isNamedBy(pattern: string, { label = "", notes }: Shown): boolean {
  const text = pattern.split(/\*+/).map(literalPattern).join(".*");
  const isNumber = notes?.number !== undefined && new RegExp(`^${text}($|\\.)`).test(notes.number);
  const isTag = notes?.tags?.some((tag) => new RegExp(`^${text}$`).test(tag)) === true;
  return isNumber || isTag || new RegExp(`(^|${SEPARATOR})${text}($|${SEPARATOR}|\\[| \\(\\d+\\)$)`).test(label);
}
