import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Document, isSeq, parse, visit } from "yaml";
import { isList, isRecord } from "../compare/value.ts";
import { isFile } from "../files/disk.ts";
import { decodeSaved } from "../files/encoding.ts";
import { withLineFeeds } from "../files/text.ts";
import type { CoursePaths } from "../model/assignment.ts";
import type { Action } from "../model/check.ts";
import type { Json } from "../model/data.ts";
import { messageOf, UsageError } from "../model/errors.ts";
import { NOTHING_OBSERVED, type Observation } from "../model/observation.ts";
import type { Fingerprint } from "./fingerprint.ts";

export interface Golden {
  readonly fingerprint: Fingerprint;
  readonly observation: Observation;
  /** The reference's second run, where it differed in a part that was not judged. It may be judged one day. */
  readonly again?: Observation;
}

type Written = Partial<Omit<Observation, "parts">> & { readonly cases?: readonly Written[] };

const VERSION = 1;
const HEADER = " Recorded from the reference solution by `goldstar golden`.";

export function goldenPath(paths: CoursePaths, key: string): string {
  return join(paths.golden, `${key}.yaml`);
}

export function formatGolden({ fingerprint, observation, again }: Golden, action: Action): string {
  const data = {
    version: VERSION,
    fingerprint,
    ...written(observation, action),
    again: again && written(again, action),
  };
  const document = new Document(data, { aliasDuplicateObjects: false });
  document.commentBefore = HEADER;
  visit(document, {
    Seq(_key, node) {
      node.flow =
        isSeq(node) &&
        node.items.length > 0 &&
        !/[{]|\\n/.test(JSON.stringify(node)) &&
        JSON.stringify(node).length < 100;
    },
    Scalar(_key, node) {
      // In a block, an editor or a checkout could strip these without anyone seeing.
      if (typeof node.value === "string" && /[ \t]$|\r|^\s*$(?<!\n)|[\u0085\u2028\u2029\ufeff]/m.test(node.value))
        node.type = "QUOTE_DOUBLE";
    },
  });
  const text = document.toString({
    lineWidth: 0,
    blockQuote: "literal",
    flowCollectionPadding: false,
    doubleQuotedAsJSON: true,
  });
  // JSON is YAML too, and holds any text exactly.
  return JSON.stringify(parse(text)) === JSON.stringify(data) ? text : `#${HEADER}\n${JSON.stringify(data, null, 2)}\n`;
}

/** Undefined where none is recorded. */
export function readGolden(path: string): Golden | undefined {
  if (!isFile(path)) return undefined;
  let data: Written & { version?: unknown; fingerprint?: Fingerprint; again?: Written };
  try {
    data = parse(withLineFeeds(decodeSaved(readFileSync(path))?.text ?? "")) ?? {};
  } catch (error) {
    throw new UsageError(
      `${path} is damaged (${messageOf(error).split("\n")[0]}). Delete it, and run goldstar golden.`,
    );
  }
  if (typeof data.version === "number" && data.version > VERSION) {
    throw new UsageError(
      `${path} has format ${data.version}, and this Goldstar reads up to ${VERSION}. Upgrade Goldstar.`,
    );
  }
  if (data.fingerprint === undefined)
    throw new UsageError(`${path} is not a golden. Delete it, and run goldstar golden.`);
  return {
    fingerprint: data.fingerprint,
    observation: observationOf(data, path),
    again: data.again && observationOf(data.again, path),
  };
}

/** What a golden keeps of an observation: nothing that is never compared and may change from run to run. */
export function essenceOf(observation: Observation): Observation {
  const { stdout, stderr, exit, files, values, turns, waiting, parts } = observation;
  const shown = values.map(({ label, value, notes }) => ({ label, value: steady(value), ...(notes && { notes }) }));
  return {
    stdout,
    stderr,
    exit,
    files,
    values: shown,
    turns,
    waiting: waiting || undefined,
    parts: parts?.map(essenceOf),
  };
}

/** Unordered things in one order, and exceptions by type alone. */
function steady(value: Json): Json {
  if (isList(value)) return value.map(steady);
  if (!isRecord(value)) return value;
  if (value.$thrown !== undefined) return { $thrown: value.$thrown };
  const inOrder = (items: Json): Json =>
    isList(items) ? items.toSorted((a, b) => (JSON.stringify(a) < JSON.stringify(b) ? -1 : 1)) : items;
  return Object.fromEntries(
    Object.entries(value).map(([key, item]) => [
      key,
      key === "$set" || key === "$map" ? inOrder(steady(item)) : steady(item),
    ]),
  );
}

function written({ stdout, stderr, exit, files, values, turns, waiting, parts }: Observation, action: Action): object {
  if (action.kind === "generated") {
    return {
      cases: action.cases.map((one, index) => ({
        given: givenIn(one),
        ...written(parts?.[index] ?? NOTHING_OBSERVED, one),
      })),
    };
  }
  const isInTurns = turns?.map(({ reply }) => reply).join("") === stdout;
  return {
    stdout: isInTurns ? undefined : stdout || undefined,
    turns,
    waiting,
    stderr: stderr || undefined,
    exit: exit ?? undefined,
    files: Object.keys(files).length > 0 ? files : undefined,
    values: values.length > 0 ? values : undefined,
  };
}

/** For whoever reads the file: the spec and its generator remain the source of the cases. */
function givenIn(action: Action): unknown {
  if (action.kind === "run" || action.kind === "validated")
    return { args: action.args.length > 0 ? action.args : undefined, stdin: action.stdin || undefined };
  return action.kind === "probe" ? action.code : undefined;
}

function observationOf(
  { stdout, stderr = "", exit = null, files = {}, values = [], turns, waiting, cases }: Written,
  path: string,
): Observation {
  const printed = stdout ?? turns?.map(({ reply }) => reply).join("") ?? "";
  if (
    ![printed, stderr, ...Object.values(files), ...(turns ?? []).map(({ reply }) => reply)].every(
      (text) => typeof text === "string",
    )
  ) {
    throw new UsageError(
      `${path} holds a number or a list where text belongs. Put it in quotes, or run goldstar golden.`,
    );
  }
  return {
    stdout: printed,
    stderr,
    exit,
    files,
    values,
    turns,
    waiting,
    parts: cases?.map((one) => observationOf(one, path)),
  };
}
