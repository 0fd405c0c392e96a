import type { Json } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import { literalPattern } from "../../model/literal-pattern.ts";
import type { Observation } from "../../model/observation.ts";
import { shorten } from "../building.ts";
import { endedEarly, limitFault } from "../ending.ts";
import type { Task } from "../language.ts";
import { type JsonObject, parseRecords } from "../shown.ts";
import type { InterpreterMessages } from "./dialect.ts";
import { crashFrom, failureOf, faultFrom, tooNewFault } from "./failure.ts";

/**
 * A launcher reports `{ box }` when it is ready, `{ altered }` when it leaves a statement out, `{ error }` for an
 * error that nobody caught, and `{ end }` when a probe or a suite is over.
 */
export function explain(raw: Observation, report: Uint8Array, task: Task, messages: InterpreterMessages): Observation {
  const records = parseRecords(report);
  if (raw.exit !== 0 && raw.stdout === "" && messages.badFirstLine?.test(raw.stderr)) {
    const reason = "The first line of the program, which starts with #!, keeps it from running.";
    return { ...raw, fault: { cause: "does-not-compile", reason, detail: shorten(raw.stderr.trim()) } };
  }
  const box = records[0]?.box;
  if (typeof box !== "string") return unstarted(raw, task);
  const clean = cleaner(box);
  const observation = {
    ...raw,
    stderr: clean(withoutLauncher(raw.stderr, box, messages)),
    values: raw.values.map((shown) => ({ ...shown, value: cleanMessages(shown.value, clean) })),
    ...(records.some(({ altered }) => altered) && { altered: true }),
  };
  if (observation.fault !== undefined) return observation;

  // A program that ends well has dealt with any error that was seen on the way.
  const record = raw.exit === 0 ? undefined : records.findLast(({ error }) => typeof error === "string");
  const failure = record && failureOf(record, task, clean);
  if (failure?.needs) return { ...observation, fault: tooNewFault(failure, task, messages) };
  const fault = failure && faultFrom(failure, task);
  if (fault !== undefined) return { ...observation, fault };
  if (failure !== undefined) return { ...observation, crash: crashFrom(failure, task, messages) };
  if (raw.exit !== 0 && messages.outOfMemory?.test(raw.stderr)) {
    return { ...observation, fault: limitFault("memory", task.limits) };
  }
  const cutShort = task.entry.kind !== "main" && raw.exit !== null && !records.some(({ end }) => end);
  return cutShort ? { ...observation, fault: endedEarly() } : observation;
}

/** No student code runs before the launcher's first record, so an interpreter that exits without one is at fault. */
function unstarted(raw: Observation, task: Task): Observation {
  if (raw.fault !== undefined || raw.exit === null) return raw;
  const megabytes = Math.round(task.limits.memory / 2 ** 20);
  throw new GraderError(
    `The interpreter did not start. Check the spec's flags, and its memory limit (${megabytes} MB): ${shorten(raw.stderr.trim())}`,
  );
}

/** Takes out what differs from run to run: the box's path, and objects' addresses. */
export function cleaner(box: string): (text: string) => string {
  const inBox = new RegExp(`${pathPattern(box)}[\\\\/](?:work|support)(?:[\\\\/](?:\\./)?|\\b)`, "g");
  return (text) => text.replace(inBox, "").replace(/(?<=:| at )0x[0-9a-f]{8,16}\b/gi, "0x...");
}

function withoutLauncher(stderr: string, box: string, { tracePrefix }: InterpreterMessages): string {
  if (tracePrefix === undefined) return stderr;
  const frame = new RegExp(`^${tracePrefix}(?:${pathPattern(box)}|\\.\\.)/support/.*\\n`, "gm");
  return stderr.replace(frame, "");
}

function pathPattern(path: string): string {
  return path
    .slice(0, 1000)
    .replace(/[\\/]$/, "")
    .split(/[\\/]/)
    .map(literalPattern)
    .join("[\\\\/]+");
}

function cleanMessages(value: Json, clean: (text: string) => string): Json {
  if (value === null || typeof value !== "object") return value;
  if (Array.isArray(value)) return value.map((item) => cleanMessages(item, clean));
  const object = value as JsonObject;
  return "$thrown" in object && typeof object.message === "string"
    ? { ...object, message: clean(object.message) }
    : value;
}
