import { firstColumn } from "../compare/text.ts";
import { isList, isRecord } from "../compare/value.ts";
import { hashData } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { ActionOf, ScriptCode } from "../model/check.ts";
import type { Json } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import { CAUSES, type Observation } from "../model/observation.ts";
import type { Verdict } from "../model/result.ts";
import type { ScriptVerdict } from "../model/script.ts";
import { errorOutputOf } from "./error-output.ts";
import { toolsFor } from "./invocation.ts";
import type { Kind } from "./kind.ts";
import { play } from "./script-play.ts";
import { runScript } from "./script-threads.ts";
import { bounded, differenceOf, faultVerdict, transcriptOf } from "./verdict.ts";

type Script = ActionOf<"script">;

const TEXT_KEYS = ["reason", "tried", "expected", "actual", "detail", "advice"];
const KEYS = ["status", "cause", "credit", "transcript", ...TEXT_KEYS];

export const script: Kind<Script> = {
  needs: (_action, assignment) => toolsFor("main", assignment),
  inputs: (action, { scripts }) => ({
    kind: action.kind,
    code: codeOf(action, scripts),
    play: action.play,
    params: action.params,
  }),
  observe: (action, stage) => play(action, codeOf(action, stage.scripts), stage),
  async judge({ check: { action }, observation, assignment }) {
    if (observation.fault !== undefined) return faultVerdict(observation.fault);
    const code = codeOf(action, assignment.scripts);
    const played = observation.values[0]?.value ?? null;
    const returned = await runScript({ role: "judge", code, name: action.judge, params: action.params, played });
    const problem = problemWith(returned);
    if (problem !== undefined)
      throw new GraderError(`The grader script ${action.script} failed in ${action.judge}: ${problem}.`);
    const verdict = returned as unknown as ScriptVerdict;
    const judged = { ...verdictOf(verdict, played), ...untoldTrouble(verdict, observation) };
    const run = observation.parts?.find(({ stderr }) => stderr !== "");
    return { ...judged, stderr: run && errorOutputOf(run, judged, assignment.handIn.files) };
  },
};

/** A script that looks only at output would leave the student to guess that their program crashed, or was stopped. */
function untoldTrouble({ status, cause, detail, advice }: ScriptVerdict, { parts }: Observation): Partial<Verdict> {
  const trouble = parts?.[0]?.fault ?? parts?.[0]?.crash;
  if (status === "passed" || trouble === undefined || (cause ?? detail ?? advice) !== undefined) return {};
  return { advice: [trouble.reason, trouble.detail].filter(Boolean).join("\n") };
}

function codeOf({ script: name }: Script, scripts: Assignment["scripts"]): ScriptCode {
  const code = scripts[name];
  if (code === undefined) throw new GraderError(`The grader script ${name} is not in this copy of the assignment.`);
  return code;
}

/** A script is staff code, but a slip in it must never become a grade. */
function problemWith(returned: Json): string | undefined {
  if (!isRecord(returned)) return `it returned ${bounded(JSON.stringify(returned), 60)}, not an object with a status`;
  const { status, cause, credit, reason, transcript } = returned;
  const unknown = Object.keys(returned).find((key) => !KEYS.includes(key));
  if (unknown !== undefined) return `a verdict has no "${unknown}"; it has ${KEYS.join(", ")}`;
  if (status !== "passed" && status !== "failed" && status !== "review")
    return "the status must be passed, failed or review";
  if (status !== "passed" && !reason) return "a verdict that is not a pass needs a reason";
  const notText = TEXT_KEYS.find((key) => key in returned && typeof returned[key] !== "string");
  if (notText !== undefined) return `"${notText}" must be text`;
  if (cause !== undefined && !CAUSES.some((known) => known === cause))
    return `the cause must be one of ${CAUSES.join(", ")}`;
  const isTurn = (turn: Json): boolean =>
    isRecord(turn) && typeof turn.reply === "string" && typeof (turn.sent ?? "") === "string";
  if (transcript !== undefined && !(isList(transcript) && transcript.every(isTurn)))
    return "the transcript must be a list of turns";
  if (credit === undefined) return undefined;
  const { earned, outOf } = isRecord(credit) ? credit : ({} as Record<string, Json>);
  const isShare =
    typeof earned === "number" && typeof outOf === "number" && outOf > 0 && earned >= 0 && earned <= outOf;
  if (!isShare) return `${earned} out of ${outOf} is not a share of the points`;
  return status === "failed" || (status === "passed" && earned === outOf)
    ? undefined
    : "only a failed check has partial credit";
}

function verdictOf(
  { status, cause, reason, credit, tried, expected, actual, transcript, detail, advice }: ScriptVerdict,
  played: Json,
): Verdict {
  if (status === "passed") return { status, tried };
  const isPair = expected !== undefined && actual !== undefined && expected !== actual;
  // A script's `expected` is often a description, under which a caret would point at nothing.
  const column = isPair && expected.length === actual.length ? firstColumn(expected, actual, {}) : undefined;
  return {
    status,
    cause: status === "failed" ? (cause ?? "wrong-output") : undefined,
    reason: bounded(reason ?? "", 1000),
    credit,
    tried: tried && bounded(tried),
    difference: isPair ? differenceOf(expected, actual, column) : undefined,
    transcript: transcriptOf(transcript),
    detail: bounded([isPair ? undefined : actual, detail].filter(Boolean).join("\n")) || undefined,
    advice,
    // Whoever settles a review reads the wording, so each wording is a group of its own.
    group: hashData([cause, reason, status === "review" && actual]),
    // Unless the script says what the answer was, only the whole of what it saw can tell two apart.
    answer: hashData([status, reason, expected, actual ?? played]),
  };
}
