import type { Text } from "../model/data.ts";
import type { Verdict } from "../model/result.ts";
import { withQuotedCode } from "../model/wording.ts";
import { withoutBoxPaths } from "../sandbox/paths.ts";
import { errorOutputOf } from "./error-output.ts";
import type { Judging } from "./kind.ts";
import type { Judgement } from "./verdict.ts";

/** A judgement as a student reads it. It comes after grouping, so no change of wording here moves a group's id. */
export function readable({ reworded, ...judged }: Judgement, judging: Judging): Verdict {
  const { check, observation, assignment } = judging;
  const verdict = { ...judged, ...reworded };
  const { status, cause, reason, detail, detailTitle, transcript, texts } = verdict;
  // What a program would have been given has no bearing on why it never started.
  const neverStarted = cause === "does-not-compile" || (cause === "missing" && check.action.kind !== "probe");
  const tried = neverStarted && check.action.kind !== "build" ? undefined : (check.tried ?? verdict.tried);
  if (status === "passed") return { status, tried };
  const stderr = "stderr" in verdict ? verdict.stderr : errorOutputOf(observation, verdict, assignment.handIn.files);
  const advice =
    [unexpectedExit(verdict, judging), verdict.advice, observation.background].filter(Boolean).join(" ") || undefined;
  return {
    ...verdict,
    tried,
    reason: reason && withQuotedCode(withoutBoxPaths(reason)),
    advice: advice && withQuotedCode(withoutBoxPaths(advice)),
    detail: detail?.trim() ? (detailTitle === undefined ? message(detail) : withoutBoxPaths(detail)) : undefined,
    stderr: stderr && message(stderr),
    transcript: transcript?.map((turn) => ({ ...turn, reply: withoutBoxPaths(turn.reply) })),
    difference: verdict.difference && withoutPathsInActual(verdict.difference),
    texts: texts && withoutPathsInActual(texts),
  };
}

/** A program that gave up says so by its exit status, even where the check does not judge that. */
function unexpectedExit({ cause }: Verdict, { check, observation: { exit }, golden }: Judging): string | undefined {
  const isNews = exit && !golden?.exit && check.expect.exit === undefined;
  if (!isNews || !["run", "dialogue"].includes(check.action.kind)) return undefined;
  if (cause !== "wrong-output" && cause !== "ended-early") return undefined;
  return `The program ended with exit status ${exit}${exit === 127 ? ", which means that a command was not found" : ""}.`;
}

/** Older tools quote a name `like this'. */
function message(text: Text): Text {
  return withoutBoxPaths(text).replace(/`([^`'\n]+)'/g, "'$1'");
}

/** Where the path is all that is wrong, it has to be shown. */
function withoutPathsInActual(pair: NonNullable<Verdict["difference"]>): NonNullable<Verdict["difference"]> {
  const actual = withoutBoxPaths(pair.actual);
  return actual === pair.actual || actual === pair.expected ? pair : { expected: pair.expected, actual };
}
