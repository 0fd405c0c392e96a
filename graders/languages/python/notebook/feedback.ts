import type { Json } from "../../../model/data.ts";
import { literalPattern } from "../../../model/literal-pattern.ts";
import type { Fault, Observation, Trouble } from "../../../model/observation.ts";
import { limitFault } from "../../ending.ts";
import { cleaner } from "../../interpreted/explain.ts";
import { crashFrom, failureOf, faultFrom, tooNewFault } from "../../interpreted/failure.ts";
import type { Task } from "../../language.ts";
import type { JsonObject } from "../../shown.ts";
import { dialect } from "../dialect.ts";
import type { Stop } from "./kernel.ts";
import type { NotebookProgram } from "./program.ts";

const MOST_LISTED = 3;
const NO_TYPING = "Nobody can type while a notebook is graded. Give the value in the code, in place of `input()`.";

/** What is known of the cells that ran before a task. */
export interface History {
  readonly program: NotebookProgram;
  /** The launcher's records, from the cells and then from the task. */
  readonly records: readonly JsonObject[];
  readonly stops: ReadonlyMap<number, Stop>;
  readonly noteOnPlace?: string;
}

/** Words an observation in cells and their lines, and says which failed cells may be behind it. */
export function withCellFeedback(seen: Observation, task: Task, history: History): Observation {
  const { program, records } = history;
  const failures = records.filter(({ failure }) => typeof failure === "number");
  const explained = (record: JsonObject): Fault => cellFault(record, task, history);
  const observation = {
    ...seen,
    ...(seen.fault && { fault: inCells(seen.fault, program) }),
    ...(seen.crash && { crash: inCells(seen.crash, program) }),
  };
  const [first] = failures;
  if (task.entry.kind === "compile") return first ? { ...observation, fault: explained(first) } : observation;
  if (task.entry.kind === "main") {
    if (first === undefined || observation.fault !== undefined) return observation;
    const { reason, detail, advice, location } = cellFault(first, task, history, false);
    return { ...observation, crash: { reason, detail, advice, location } };
  }

  const needs = neededFailures(records, failures);
  const absent = records.findLast(({ error }) => error === "absent")?.name;
  const blamed = observation.fault?.cause === "missing" ? needs.find(({ name }) => name === absent) : undefined;
  if (blamed !== undefined) {
    const fault = explained(blamed.root);
    const advice = [`This check needs \`${blamed.name}\`, ${howItFailed(blamed)}.`, fault.advice];
    return { ...observation, fault: { ...fault, advice: advice.filter(Boolean).join(" ") } };
  }
  const brief = (record: JsonObject): string => inOneLine(cellFault(record, task, history, false));
  const earlier = needs
    .filter(({ root }, at) => needs.findIndex((other) => other.root === root) === at)
    .slice(0, MOST_LISTED)
    .map((need) => `This check uses \`${need.name}\`, ${howItFailed(need)}. ${brief(need.root)}`);
  const lost = absent !== undefined && earlier.length === 0;
  const whereabouts = lost ? [asText(absent, program), ...failures.slice(0, MOST_LISTED).map(brief)] : [];
  const background = [...earlier, ...whereabouts, history.noteOnPlace].filter(Boolean).join(" ");
  return background === "" ? observation : { ...observation, background };
}

/** `failed` kept the name from being set, and `root` is the failure that led to that one. */
interface Need {
  readonly name: string;
  readonly failed: JsonObject;
  readonly root: JsonObject;
}

function neededFailures(records: readonly JsonObject[], failures: readonly JsonObject[]): Need[] {
  const numbered = (number: Json | undefined): JsonObject | undefined =>
    failures.find(({ failure }) => failure === number);
  const rootOf = (record: JsonObject): JsonObject => {
    const cause = Number(record.cause) < Number(record.failure) ? numbered(record.cause) : undefined;
    return cause === undefined ? record : rootOf(cause);
  };
  const pairs = records.findLast(({ needs }) => Array.isArray(needs))?.needs;
  return (Array.isArray(pairs) ? pairs : []).flatMap((pair: Json) => {
    const [name, number] = Array.isArray(pair) ? pair : [];
    const failed = numbered(number);
    return failed === undefined ? [] : [{ name: String(name).slice(0, 100), failed, root: rootOf(failed) }];
  });
}

function howItFailed({ failed, root }: Need): string {
  const own = `which depends on cell ${failed.cell}`;
  return failed.cell === root.cell ? own : `${own}, and that cell failed because cell ${root.cell} did`;
}

/** `decides`: the check fails for this reason, so a fault of the machine's is thrown. */
function cellFault(record: JsonObject, task: Task, { program, records, stops }: History, decides = true): Fault {
  const cell = Number(record.cell);
  const inCell = (fault: Fault): Fault =>
    inCells({ ...fault, reason: fault.reason.replace(/^The program/, `Cell ${cell}`) }, program);
  const stop = record.kind === "stopped" ? stops.get(cell) : undefined;
  if (stop !== undefined) {
    // A cell that was killed has been tried again already.
    const { killed: _killed, ...fault } = stop.fault;
    return inCell({ ...fault, ...(stop.line && { location: { file: program.file, line: stop.line } }) });
  }
  if (record.kind === "memory") return inCell(limitFault("memory", task.limits));
  const failure = failureOf({ ...record, error: record.kind ?? "" }, task, cleaner(String(records[0]?.box)));
  if (failure.kind === "syntax" && failure.name === program.file) {
    const fault = failure.needs ? tooNewFault(failure, task, dialect.messages) : faultFrom(failure, task);
    if (fault !== undefined) return inCell({ ...fault, reason: "The program has a syntax error." });
  }
  if (failure.kind === "lacking" && decides) faultFrom(failure, task);
  const crash = crashFrom(failure, task, dialect.messages);
  const isUntyped = failure.kind === "input" && task.entry.kind !== "main";
  return inCell({ ...crash, cause: "crash", ...(isUntyped && { advice: NO_TYPING }) });
}

function inOneLine({ reason, detail, location, cause }: Fault): string {
  const line =
    location?.cell === undefined || !reason.includes(` ${location.cell} `) ? "" : ` at line ${location.line}`;
  const message = cause === "crash" ? detail?.split("\n")[0]?.replace(/^[^:]*(: |$)/, "") : undefined;
  return `${reason.replace(/\.$/, "")}${line}${message ? ` (${message.slice(0, 200)})` : ""}.`;
}

/** A code cell is turned into Markdown by one key. */
function asText(name: Json | undefined, { cells }: NotebookProgram): string | undefined {
  if (typeof name !== "string" || !/^\w+$/.test(name)) return undefined;
  const defining = new RegExp(`^(?:(?:def|class) +${name}\\b|${name} *=(?!=))`, "m");
  const cell = cells.find(({ kind, source }) => kind !== "code" && defining.test(source) && !source.includes("```"));
  return (
    cell && `Cell ${cell.number} defines \`${name}\`, but it is a text cell, so it is not run. Make it a code cell.`
  );
}

/** The launcher numbers a notebook's lines from the top of its first code cell. */
function inCells<T extends Trouble>(trouble: T, { file, places }: NotebookProgram): T {
  const { detail, location } = trouble;
  const mention = new RegExp(`(?<![\\w/])${literalPattern(file)}:(\\d+)`, "g");
  const worded = (whole: string, number: string): string => {
    const place = places[Number(number) - 1];
    return place === undefined ? whole : `cell ${place.cell}, line ${place.line}`;
  };
  const place = location?.file === file ? places[location.line - 1] : undefined;
  return {
    ...trouble,
    ...(detail !== undefined && { detail: detail.replace(mention, worded) }),
    ...(place !== undefined && { location: { file, ...place } }),
  };
}
