import { hashData } from "../files/hash.ts";
import type { Text } from "../model/data.ts";
import type { Fault, Observation, Trouble, Turn } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";

/**
 * A verdict as a kind of check gives it. Its cause, reason, `tried` and difference make its group's id, by which stored
 * decisions name it, so their wording is fixed for good. Better words for the student go in `reworded`.
 */
export interface Judgement extends Verdict {
  readonly reworded?: Pick<Verdict, "reason" | "tried" | "difference">;
}

export const PASSED: Verdict = { status: "passed" };

const TEXT_BOUND = 8000;
const LINE_BOUND = 1000;
const TURN_BOUND = 60;

export function faultVerdict({ cause, reason, detail, advice, location, limitKey }: Fault): Verdict {
  return { status: "failed", cause, reason, detail, advice, location, limitKey };
}

/** Where the program crashed, that is why its answer is wrong, and what its author needs to hear first. */
export function explainedByCrash(verdict: Judgement, crash: Trouble | undefined): Judgement {
  if (crash === undefined || verdict.status !== "failed") return verdict;
  return { ...verdict, ...faultVerdict({ ...crash, cause: "crash" }), detailTitle: undefined, reworded: undefined };
}

export function withCredit(verdict: Judgement, partial: boolean, earned: number, outOf: number): Judgement {
  return partial && earned > 0 && verdict.status === "failed" ? { ...verdict, credit: { earned, outOf } } : verdict;
}

/** A result stays small whatever was printed, and still holds the place where the two part. */
export function differenceOf(expected: Text, actual: Text, column: number | undefined): Verdict["difference"] {
  const start = Math.max(0, (column ?? 0) - LINE_BOUND / 2);
  const window = (text: Text): Text => (start > 0 ? "…" : "") + bounded(text.slice(start), LINE_BOUND);
  return { expected: window(expected), actual: window(actual), column: column && column - start + (start > 0 ? 1 : 0) };
}

export function bounded(text: Text, bound = TEXT_BOUND): Text {
  return text.length > bound ? `${text.slice(0, bound).replace(/[\ud800-\udbff]$/, "")}…` : text;
}

export function transcriptOf(turns: readonly Turn[] | undefined): readonly Turn[] | undefined {
  return turns?.slice(-TURN_BOUND).map((turn) => ({ ...turn, reply: bounded(turn.reply, 2 * LINE_BOUND) }));
}

/** All that a program gave as its answer, for `Verdict.answer`. */
export function answerOf(
  { stdout, stderr, exit, files, values, turns, waiting, fault, parts }: Observation,
  withStderr: boolean,
): string {
  return hashData([
    stdout,
    withStderr && stderr,
    exit,
    files,
    values,
    turns,
    waiting,
    fault?.cause,
    parts?.map((part) => answerOf(part, withStderr)),
  ]);
}
