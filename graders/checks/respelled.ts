import { languageOf } from "../languages/table.ts";
import type { Action, Check } from "../model/check.ts";
import type { Text } from "../model/data.ts";
import type { Observation } from "../model/observation.ts";
import type { Judging, Kind } from "./kind.ts";
import type { Judgement } from "./verdict.ts";

/**
 * Versions of a language may print one value differently, and the golden or the spec has only one of these spellings.
 * So output passes if it would have on another version, unless the check is about the very characters.
 */
export async function judgeInAnySpelling(kind: Kind<Action>, judging: Judging): Promise<Judgement> {
  const { check, observation, assignment } = judging;
  const own = await kind.judge(judging);
  if (own.status !== "failed" || isLiteral(check)) return own;
  for (const respell of languageOf(assignment.toolchain).respellings ?? []) {
    const other = respelled(observation, respell);
    if (JSON.stringify(other) === JSON.stringify(observation)) continue;
    const verdict = await kind.judge({ ...judging, observation: other });
    if (verdict.status === "passed" || (verdict.credit?.earned ?? 0) > (own.credit?.earned ?? 0)) return verdict;
  }
  return own;
}

/** A check that forbids some text, such as `=>`, must not be met by spelling that text away. */
function isLiteral({ compare, expect, action }: Check): boolean {
  const steps =
    action.kind === "dialogue" ? action.steps.map((step) => ("expect" in step ? step.expect : undefined)) : [];
  const expectations = [expect.stdout, ...Object.values(expect.files ?? {}), ...steps];
  return compare.exact === true || compare.bytes === true || expectations.some((one) => one?.kind === "not");
}

function respelled(observation: Observation, respell: (text: Text) => Text): Observation {
  const { stdout, files, turns, parts } = observation;
  return {
    ...observation,
    stdout: respell(stdout),
    files: Object.fromEntries(Object.entries(files).map(([name, text]) => [name, respell(text)])),
    turns: turns?.map((turn) => ({ ...turn, reply: respell(turn.reply) })),
    parts: parts?.map((part) => respelled(part, respell)),
  };
}
