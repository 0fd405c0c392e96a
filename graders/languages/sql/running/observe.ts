import type { Limits } from "../../../model/data.ts";
import type { Observation } from "../../../model/observation.ts";
import type { Query, Variation } from "../../../model/query.ts";
import type { DatabaseFile, Task } from "../../language.ts";
import { missingFile } from "../../missing.ts";
import { faulted } from "../../process.ts";
import { EngineStopped } from "../engine/engine.ts";
import type { EnginePool } from "../engine/pool.ts";
import { partOf } from "../text/parts.ts";
import { sourceOf } from "../text/source.ts";
import { createdBy, isQuery } from "../text/statements.ts";
import { imageOf } from "./database.ts";
import { type FileResult, type FileRun, observationOf, runFile } from "./run-file.ts";
import { type Instruction, instructionsOf } from "./script.ts";
import type { Shuffle } from "./shuffle.ts";
import { Ordering } from "./ties.ts";

export interface QueryTask {
  readonly engines: EnginePool;
  readonly reader: object;
  readonly buildLimits: Limits;
  readonly task: Task;
  readonly query: Query;
  readonly database: readonly DatabaseFile[];
}

/** How one run differs from the ordinary one. */
interface Manner extends Partial<Pick<FileRun, "instructions" | "ordering" | "limits">> {
  readonly shuffle?: Shuffle;
  /** Tables are read from their last row to their first. */
  readonly backwards?: boolean;
  readonly clock?: number;
}

const SHUFFLES = 4;
/** Ten years and a bit, so that the year, the month, the weekday and the hour all change. */
const MUCH_LATER = ((3653 + 45) * 24 + 5.5) * 3_600_000;
/** A shuffled table has lost the quickest way to its rows. */
const SLOWER_WHEN_VARIED = 4;

export async function observeQuery(job: QueryTask): Promise<Observation> {
  const { files } = job.task;
  const { file, part, examine } = job.query;
  const bytes = files.get(file);
  if (bytes === undefined) return faulted(missingFile(file, files));
  const whole = sourceOf(file, bytes).code;
  const code = part === undefined ? whole : partOf(whole, part);
  if (code === undefined)
    return faulted({
      cause: "missing",
      reason: `${file} has no ${part}.`,
      advice: `Start it with the line: -- ${part}`,
    });
  const instructions = instructionsOf({ file, code }, files);
  if (instructions.length === 0)
    return faulted({
      cause: "missing",
      reason: `${part === undefined ? "" : `${part} of `}${file} holds no statement.`,
    });
  return examine ? examineReference(job, instructions) : observationOf(await runOnce(job, { instructions }));
}

async function runOnce(job: QueryTask, manner: Manner): Promise<FileResult> {
  const { engines, reader, task, query, database } = job;
  const { instructions = [], ordering = new Ordering(), limits = task.limits } = manner;
  const now =
    task.now === undefined
      ? undefined
      : Date.parse(`${task.now.replace(" ", "T")}${task.now.includes(" ") ? "Z" : ""}`);
  const setup = task.entry.kind === "probe" ? task.entry.setup : undefined;
  try {
    return await engines.use(query.hidden === true, reader, async (engine) => {
      const made = await imageOf(engine, { files: database, setup, limits: job.buildLimits, now }, manner.shuffle);
      const backwards = manner.backwards ? [{ do: "run", text: "PRAGMA reverse_unordered_selects = ON" } as const] : [];
      const image = { ...made, pragmas: [...made.pragmas, ...backwards] };
      return runFile(engine, { query, instructions, image, limits, now: manner.clock ?? now, ordering, reader });
    });
  } catch (error) {
    if (error instanceof EngineStopped) return { fault: error.fault };
    throw error;
  }
}

/** The reference's observation, with its ties, and with each variation as one of its parts. */
async function examineReference(job: QueryTask, instructions: readonly Instruction[]): Promise<Observation> {
  const first = new Ordering();
  const ordinary = await runOnce(job, { instructions, ordering: first });
  if (ordinary.fault !== undefined || ordinary.crash !== undefined) return observationOf(ordinary);
  const up = new Ordering({ first, direction: "ASC" });
  const down = new Ordering({ first, direction: "DESC" });
  const keepsKeys =
    job.query.after !== undefined ||
    instructions.some(({ statement }) => statement === undefined || !isQuery(statement));
  const variations: (readonly [Variation, Manner])[] = [
    ["again", {}],
    ...(first.hasOrdered ? [up, down] : []).map((ordering) => ["ties", { ordering }] as const),
    ...(job.task.now === undefined ? [["later", { clock: Date.now() + MUCH_LATER }] as const] : []),
    ["shuffled", { backwards: true }],
    ...Array.from({ length: SHUFFLES }, (_, at) => ["shuffled", { shuffle: { seed: at + 1, keepsKeys } }] as const),
    ["nothing", { instructions: [] }],
  ];
  const limits = { ...job.task.limits, time: SLOWER_WHEN_VARIED * job.task.limits.time };
  const parts: Observation[] = [];
  for (const [variation, manner] of variations) {
    const varied = await runOnce(job, { instructions, limits, ...manner });
    parts.push(observationOf({ ...varied, time: undefined, outcome: { ...varied.outcome, variation } }));
  }
  first.addTies(up, down);
  // A constraint's message quotes the reference, and students may hold the golden.
  const after = ordinary.outcome?.after?.map((one) => (one.refused ? { ...one, error: undefined } : one));
  const outcome = { ...ordinary.outcome, after, needsAfter: needsAfter(instructions) };
  return { ...observationOf({ ...ordinary, outcome }), parts };
}

/** No program can tell whether two conditions, or two triggers, mean the same. */
function needsAfter(instructions: readonly Instruction[]): string | undefined {
  const statements = instructions.flatMap(({ statement }) => (statement ? [statement.tokens] : []));
  if (statements.some((tokens) => createdBy(tokens) === "TRIGGER")) return "a trigger";
  return statements.some((tokens) => tokens.some(({ key }) => key === "CHECK")) ? "a CHECK constraint" : undefined;
}
