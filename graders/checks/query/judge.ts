import type { ActionOf, Compare } from "../../model/check.ts";
import type { Observation } from "../../model/observation.ts";
import {
  type Aspect,
  aspectsAskedBy,
  type QueryOutcome,
  type StatementOutcome,
  TABLE_ASPECTS,
} from "../../model/query.ts";
import { recorded } from "../judge-parts.ts";
import type { Judging } from "../kind.ts";
import { bounded, faultVerdict, type Judgement, PASSED, withCredit } from "../verdict.ts";
import { judgeChanges } from "./changes.ts";
import { wrongRows } from "./rows.ts";

export type QueryJudging = Judging<ActionOf<"query">>;

const STATEMENTS_SHOWN = 4;
const UNCOMMITTED = "The file begins a transaction and never commits it, so those changes were undone.";

export function judgeQuery({ check, observation, golden }: QueryJudging): Judgement {
  const { action, compare } = check;
  const database = action.database.map(({ file }) => file).join(", ") || "an empty database";
  const tried = `${action.part === undefined ? "" : `${action.part} of `}${action.file}, on ${database}`;
  if (observation.fault !== undefined) return { ...faultVerdict(observation.fault), tried };
  const [wanted, got] = [outcomeOf(recorded(golden)), outcomeOf(observation)];
  const aspects = aspectsOf(action, wanted);
  const judgesTables = aspects.some((aspect) => aspect !== "result");
  const all = [
    ...(aspects.includes("result") ? [wrongResult(wanted, got, compare)] : []),
    ...(judgesTables
      ? judgeChanges(wanted.changes ?? [], got.changes ?? [], { aspects, tables: action.tables, compare })
      : []),
    ...(wanted.after ?? []).map((outcome, index, outcomes) => {
      const failure = wrongOutcome(outcome, got.after?.[index], compare);
      const upToIt = outcomes.slice(Math.max(0, index + 1 - STATEMENTS_SHOWN), index + 1);
      return failure && { ...failure, tried: upToIt.map(({ statement }) => `${bounded(statement, 500)};`).join("\n") };
    }),
  ];
  const failures = all.filter((one) => one !== undefined);
  const [first] = failures;
  if (first === undefined) return { ...PASSED, tried };
  const { crash } = observation;
  const told = crash === undefined ? first : faultVerdict({ ...crash, cause: "crash" });
  // The error may have been harmless, as when a table is dropped that does not exist yet.
  const inTheEnd = crash !== undefined && `The other statements ran, and this is wrong in the end: ${first.reason}`;
  const advice = [told.advice, inTheEnd, got.uncommitted && UNCOMMITTED].filter(Boolean).join(" ") || undefined;
  const verdict = { ...told, advice, tried: told.tried === undefined ? tried : `${tried}, and then\n${told.tried}` };
  return withCredit(verdict, check.partial, all.length - failures.length, all.length);
}

export function outcomeOf({ values }: Observation): QueryOutcome {
  return (values[0]?.value ?? {}) as QueryOutcome;
}

export function aspectsOf(action: ActionOf<"query">, golden: QueryOutcome): readonly Aspect[] {
  return aspectsAskedBy(action) ?? (golden.result === undefined ? TABLE_ASPECTS : ["result"]);
}

function wrongResult(wanted: QueryOutcome, { result, several }: QueryOutcome, compare: Compare): Judgement | undefined {
  if (wanted.result === undefined || result === undefined)
    return { status: "failed", cause: "wrong-output", reason: "The file has no query that gives a result." };
  const failure = wrongRows(wanted.result, result, compare);
  if (failure === undefined || several === undefined) return failure;
  const which = `The file has ${several.count} queries, and only the last, at line ${several.line}, is judged.`;
  return { ...failure, advice: [failure.advice, which].filter(Boolean).join(" ") };
}

function wrongOutcome(
  wanted: StatementOutcome,
  got: StatementOutcome | undefined,
  compare: Compare,
): Judgement | undefined {
  const failed = (reason: string): Judgement => ({ status: "failed", cause: "wrong-output", reason });
  if (got === undefined) return failed("The last statement did not run.");
  if (wanted.refused && got.refused) return undefined;
  if (got.refused) return failed(`The last statement should be accepted, and was refused: ${got.error}.`);
  if (got.error !== undefined) return failed(`The last statement failed: ${got.error}.`);
  if (wanted.refused) return failed("The last statement should be refused, and was accepted.");
  return wanted.result && wrongRows(wanted.result, got.result ?? { columns: [], rows: [] }, compare);
}
