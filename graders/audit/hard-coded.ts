import { inputsOf } from "../checks/kinds.ts";
import { hashData } from "../files/hash.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import type { Verdict } from "../model/result.ts";
import { scoreResult } from "../scoring/score.ts";
import { isBehaviour } from "../spec/requirements.ts";
import type { Mutant } from "./mutants.ts";
import { meetsMutants, type Trial } from "./trial.ts";

export const HARD_CODED = hashData("hard-coded").slice(0, 8);

const WRONG: Verdict = { status: "failed", cause: "wrong-output", reason: "Its input is in no public check." };

/**
 * The program that gives the right answer to the inputs of the public checks, and to nothing else. What it earns
 * follows from the spec, so it is never written or run. A script may choose new inputs each time, and so catches it.
 */
export function hardCodedTrial(assignment: Assignment, file: string): readonly [Mutant, Trial] | undefined {
  const checks = checksOf(assignment);
  const running = checks.filter((check) => isBehaviour(check) && meetsMutants(check));
  const inputOf = (check: Check): string => hashData(inputsOf(check, assignment));
  const shown = new Set(running.filter(({ hidden, action }) => !hidden && action.kind !== "script").map(inputOf));
  if (shown.size === 0) return undefined;
  const failed = running.filter((check) => !shown.has(inputOf(check)));
  const verdicts = Object.fromEntries(
    checks.map((check): [string, Verdict] => [check.key, failed.includes(check) ? WRONG : { status: "passed" }]),
  );
  const diff = "+ the right answer to each public check's input, and no other";
  return [
    { id: HARD_CODED, file, line: 1, operator: "hard-coded", diff, text: "", reachedBy: [] },
    {
      kind: failed.length === 0 ? "survived" : failed.every(({ hidden }) => hidden) ? "only-hidden" : "caught",
      score: scoreResult({ assignment, student: HARD_CODED, verdicts }).autoScore,
      failures: new Map(failed.map(({ key }) => [key, WRONG])),
      loses: [],
    },
  ];
}
