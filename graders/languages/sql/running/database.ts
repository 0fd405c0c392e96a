import { bytesOfBlob } from "../../../files/blobs.ts";
import { hashData } from "../../../files/hash.ts";
import { asBuffer } from "../../../files/text.ts";
import type { Limits, Tree } from "../../../model/data.ts";
import { GraderError } from "../../../model/errors.ts";
import type { DatabaseFile } from "../../language.ts";
import { type Engine, EngineStopped } from "../engine/engine.ts";
import type { Step } from "../engine/protocol.ts";
import { sourceOf } from "../text/source.ts";
import { explainError } from "./errors.ts";
import { type Instruction, instructionsOf } from "./script.ts";
import { type Shuffle, shuffleRows } from "./shuffle.ts";

/** A database that an engine holds ready. */
export interface Image {
  readonly name: string;
  /** Those of staff's pragmas that last only as long as a connection, and so are run again for each. */
  readonly pragmas: readonly Step[];
}

export interface DatabaseRecipe {
  readonly files: readonly DatabaseFile[];
  readonly setup?: string;
  /** For making it, which is not on a student's clock. */
  readonly limits: Limits;
  readonly now?: number;
}

const DATA_FILE = /\.(csv|tsv|txt)$/i;
const LASTING_PRAGMA = /^pragma\s+(foreign_keys|case_sensitive_like|recursive_triggers)\b/i;
/** A file that is sent passes through base64 and JSON, in several copies. */
const COPIES_IN_TRANSIT = 7;

const pragmasOf = new WeakMap<Engine, Map<string, readonly Step[]>>();

/** Each engine makes each database once. */
export async function imageOf(engine: Engine, recipe: DatabaseRecipe, shuffle?: Shuffle): Promise<Image> {
  const { files, setup, limits, now } = recipe;
  const name = hashData([files.map(({ file, hash }) => [file, hash]), setup, now, shuffle]);
  const known = pragmasOf.get(engine) ?? new Map<string, readonly Step[]>();
  pragmasOf.set(engine, known);
  if (engine.has(name)) return { name, pragmas: known.get(name) ?? [] };
  const plain = shuffle && (await imageOf(engine, recipe));
  engine.reader = undefined;
  const contents = new Map(plain ? [] : files.map(({ file, content }) => [file, bytesOfBlob(content)]));
  engine.allow(limits, COPIES_IN_TRANSIT * [...contents.values()].reduce((sum, { length }) => sum + length, 0));
  try {
    if (plain && shuffle) {
      await engine.ask([{ do: "open", image: plain.name, fresh: true, room: limits.output }]);
      await shuffleRows(engine, shuffle);
    }
    known.set(name, plain?.pragmas ?? (await build(engine, contents, recipe, name)));
    await engine.ask([{ do: "save", image: name }]);
  } catch (error) {
    if (!(error instanceof EngineStopped)) throw error;
    throw new GraderError(`The database could not be made within the spec's build-limits. ${error.message}`);
  }
  return { name, pragmas: known.get(name) ?? [] };
}

export function isStoredDatabase(bytes: Uint8Array): boolean {
  return asBuffer(bytes).toString("latin1", 0, 16) === "SQLite format 3\0";
}

/** Leaves the database open, and gives its pragmas. */
async function build(engine: Engine, files: Tree, { setup = "", now }: DatabaseRecipe, image: string): Promise<Step[]> {
  const [stored, second] = [...files].flatMap(([file, bytes]) => (isStoredDatabase(bytes) ? [{ file, bytes }] : []));
  if (second !== undefined)
    throw new GraderError(`"database" names two SQLite files, ${stored?.file} and ${second.file}. Keep one.`);
  const texts = new Map([...files].filter(([file]) => file !== stored?.file));
  const scripts = [...texts].filter(([file]) => !DATA_FILE.test(file)).map(([file, bytes]) => sourceOf(file, bytes));
  const empty = scripts.find(({ code }) => code.trim() === "");
  if (empty !== undefined) throw new GraderError(`The database ${empty.file} is neither a script nor a SQLite file.`);
  const instructions = [...scripts, { file: "setup", code: setup }].flatMap((one) => instructionsOf(one, texts));
  const opened = await engine.ask([
    ...(stored ? [{ do: "store", image, base64: asBuffer(stored.bytes).toString("base64") } as const] : []),
    { do: "open", image: stored && image, fresh: true, now, room: 0 },
    { do: "run", text: "SELECT count(*) FROM sqlite_master" },
  ]);
  const damage = opened.at(-1)?.error?.message;
  if (damage !== undefined) throw new GraderError(`The database ${stored?.file} cannot be read: ${damage}.`);
  const refused = instructions.find(({ problem }) => problem !== undefined);
  if (refused !== undefined) throw failure(refused, { message: refused.problem ?? "" });
  const steps = instructions.flatMap(({ step }) => step ?? []);
  // A script that begins a transaction and forgets to commit it still means its rows to be there.
  const answers = await engine.ask([...steps, { do: "run", text: "COMMIT" }]);
  for (const [at, instruction] of instructions.entries()) {
    const error = answers[at]?.error;
    if (error !== undefined) throw failure(instruction, error);
  }
  return steps.filter((step) => step.do === "run" && LASTING_PRAGMA.test(step.text));
}

function failure(instruction: Instruction, error: Parameters<typeof explainError>[1]): GraderError {
  const { reason, location, advice = "" } = explainError(instruction, error);
  return new GraderError(
    `The database could not be made. At ${location?.file}:${location?.line}: ${reason} ${advice}`.trim(),
  );
}
