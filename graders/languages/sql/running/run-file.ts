import type { Json, Limits } from "../../../model/data.ts";
import { NOTHING_OBSERVED, type Observation } from "../../../model/observation.ts";
import {
  aspectsAskedBy,
  type Query,
  type QueryOutcome,
  type StatementOutcome,
  TABLE_ASPECTS,
} from "../../../model/query.ts";
import type { Engine } from "../engine/engine.ts";
import type { EngineError, Step } from "../engine/protocol.ts";
import { isQuery, statementsOf } from "../text/statements.ts";
import { lineCounter } from "../text/tokens.ts";
import { changesIn } from "./changes.ts";
import type { Image } from "./database.ts";
import { explainError } from "./errors.ts";
import type { Instruction } from "./script.ts";
import type { Ordering } from "./ties.ts";

export interface FileRun {
  readonly query: Query;
  readonly instructions: readonly Instruction[];
  readonly image: Image;
  readonly limits: Limits;
  readonly now?: number;
  readonly ordering: Ordering;
  /** Who runs it: one submission's runner. */
  readonly reader: object;
}

export interface FileResult extends Pick<Observation, "fault" | "crash" | "time"> {
  readonly outcome?: QueryOutcome;
}

const NAMES = `SELECT name FROM sqlite_master WHERE type IN ('table', 'view')
  UNION SELECT c.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE m.type = 'table'`;

/** Runs a file on a copy of the database. As in the shell, a statement that fails does not stop the next. */
export async function runFile(engine: Engine, run: FileRun): Promise<FileResult> {
  const { query, instructions, image, limits, now, ordering, reader } = run;
  const aspects = aspectsAskedBy(query);
  const queries = instructions.filter(({ statement }) => statement !== undefined && isQuery(statement));
  const last = aspects?.includes("result") === false ? undefined : queries.at(-1);
  // The other queries change nothing and are not judged, so they cost no time either.
  const unjudged = new Set(queries.filter((one) => one !== last));
  const taken = instructions.filter((one) => one.step !== undefined && !unjudged.has(one));
  const writes = queries.length < instructions.length;
  const text = last?.statement?.text ?? "";
  const opening: Step[] = [
    { do: "open", image: image.name, fresh: engine.reader !== reader, now, room: limits.output },
    ...image.pragmas,
  ];
  engine.reader = writes || query.after !== undefined ? undefined : reader;
  engine.allow(limits);
  const steps = taken.map((one) =>
    one === last ? { do: "run", text: ordering.reordered(text), keep: true } : one.step,
  );
  const answered = await engine.ask([...opening, ...(steps as Step[])]);
  const answers = new Map(taken.map((one, at) => [one, answered[opening.length + at]]));
  const errorOf = (one: Instruction): EngineError | undefined =>
    one.problem === undefined ? answers.get(one)?.error : { message: one.problem };
  const failed = instructions.find((one) => errorOf(one) !== undefined);
  const crash = failed && explainError(failed, errorOf(failed) as EngineError, await namesIn(engine));
  if (crash !== undefined && taken.every((one) => errorOf(one) !== undefined)) {
    const cause = failed && errorOf(failed)?.unprepared ? "does-not-compile" : "crash";
    return { fault: { ...crash, cause }, time: engine.cpuTime() };
  }
  const rows = last && answers.get(last)?.rows;
  const result = rows && ordering.noted(text, rows);
  const [rollback] = writes
    ? await engine.ask([{ do: "run", text: "ROLLBACK" }, { do: "reconnect" }, ...image.pragmas])
    : [];
  const reading = { tables: query.tables, aspects: aspects ?? TABLE_ASPECTS, ordering };
  const outcome: QueryOutcome = {
    result,
    several:
      last && queries.length > 1
        ? { count: queries.length, line: lineCounter(last.source.code)(last.start) }
        : undefined,
    changes:
      writes && aspects?.some((one) => one !== "result") !== false ? await changesIn(engine, reading) : undefined,
    after: query.after === undefined ? undefined : await runAfter(engine, query.after, ordering),
    uncommitted: (rollback !== undefined && rollback.error === undefined) || undefined,
  };
  return { outcome, crash, time: engine.cpuTime() };
}

export function observationOf({ outcome, fault, crash, time }: FileResult): Observation {
  // The round trip leaves out what is undefined, as storing it would.
  const values = outcome === undefined ? [] : [{ value: JSON.parse(JSON.stringify(outcome)) as Json }];
  return { ...NOTHING_OBSERVED, values, time, ...(fault && { fault }), ...(crash && { crash }) };
}

/** Foreign keys are enforced, which in SQLite they are only on request, so that staff's statements can try them. */
async function runAfter(engine: Engine, code: string, ordering: Ordering): Promise<StatementOutcome[]> {
  const statements = statementsOf(code);
  const [, ...answers] = await engine.ask([
    { do: "run", text: "PRAGMA foreign_keys = ON" },
    ...statements.map((one): Step => ({ do: "run", text: ordering.reordered(one.text), keep: isQuery(one) })),
  ]);
  return statements.map(({ text }, at) => {
    const { rows, error } = answers[at] ?? {};
    const result = rows && ordering.noted(text, rows);
    return { statement: text, result, error: error?.message, refused: error?.refused || undefined };
  });
}

async function namesIn(engine: Engine): Promise<string[]> {
  const [answer] = await engine.ask([{ do: "run", text: NAMES, keep: true }]);
  return answer?.rows?.rows.map(String) ?? [];
}
