import type { Judging } from "../checks/kind.ts";
import { judgeCheck } from "../checks/kinds.ts";
import { floatsAgree, hasTolerance } from "../compare/numbers.ts";
import type { Observation } from "../model/observation.ts";

const NUMBER = /(?<![\w.])-?\d{1,15}(?:\.\d+)?(?!\w|\.\d)/g;
const MOST_TRIED = 6;

/**
 * A warning if the check's tolerance would let a wrong whole number through: a count that is off by one, or a quotient
 * that has lost its fraction. Each suspect is put into the reference's own answer, and judged.
 */
export async function looseTolerance(judging: Judging): Promise<string | undefined> {
  const { check, observation } = judging;
  if (!hasTolerance(check.compare)) return undefined;
  const numbers = new Set<number>();
  withNumbers(observation, (number) => {
    numbers.add(number);
    return number;
  });
  const suspects = [...numbers].flatMap((right) => {
    const wrong = Number.isInteger(right) ? right + 1 : Math.trunc(right);
    // A relative tolerance is meant to take in the fraction of a large measure.
    const compare = Number.isInteger(right) ? check.compare : { tolerance: check.compare.tolerance };
    return Math.abs(wrong - right) >= 0.25 && floatsAgree(right, wrong, compare) ? [{ right, wrong }] : [];
  });
  const strict = { ...check, compare: { ...check.compare, tolerance: undefined, relativeTolerance: undefined } };
  for (const { right, wrong } of suspects.length > 2 * MOST_TRIED
    ? [...suspects.slice(0, MOST_TRIED), ...suspects.slice(-MOST_TRIED)]
    : suspects) {
    const changed = {
      ...judging,
      observation: withNumbers(observation, (number) => (number === right ? wrong : number)),
    };
    const [loosely, strictly] = [await judgeCheck(changed), await judgeCheck({ ...changed, check: strict })];
    if (loosely.status !== "passed" || strictly.status === "passed") continue;
    return `the tolerance would also accept ${wrong} in place of ${right}. If that is wrong, lower it, or judge that number in a check with none.`;
  }
  return undefined;
}

/** The observation with each number that the program gave, in text or in a value, passed through `change`. */
function withNumbers(observation: Observation, change: (number: number) => number): Observation {
  const changed = <T>(value: T): T => {
    if (typeof value === "number") return change(value) as T;
    if (typeof value === "string")
      return value.replace(NUMBER, (text) =>
        change(Number(text)) === Number(text) ? text : String(change(Number(text))),
      ) as T;
    if (Array.isArray(value)) return value.map(changed) as T;
    if (value === null || typeof value !== "object") return value;
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, changed(item)])) as T;
  };
  const { stdout, stderr, files, values, turns, parts } = observation;
  return {
    ...observation,
    ...changed({ stdout, stderr, files }),
    values: values.map((shown) => ({ ...shown, value: changed(shown.value) })),
    turns: turns?.map((turn) => ({ ...turn, reply: changed(turn.reply) })),
    parts: parts?.map((part) => withNumbers(part, change)),
  };
}
