import type { Observation, Trouble } from "../../model/observation.ts";
import { limitFault, PAST_END_OF_INPUT } from "../ending.ts";
import type { InterpreterMessages } from "../interpreted/dialect.ts";
import { explain } from "../interpreted/explain.ts";
import type { Task } from "../language.ts";
import { type JsonObject, parseRecords } from "../shown.ts";
import { compiledName } from "./source/imports.ts";

export interface SyntaxErrorAt {
  readonly file: string;
  readonly line: number;
  readonly message: string;
  /** The source line, and marks under it. */
  readonly excerpt: string;
}

/** Gives the place in the student's source for an error in the file that was compiled from it. */
export type SyntaxErrorFinder = (inCompiled: SyntaxErrorAt) => SyntaxErrorAt;

const MESSAGES: InterpreterMessages = { mainGuard: "if (require.main === module)", topLevel: /^$/ };
/** Node's exit status when the main module still awaits something, and nothing is left to run. */
const UNSETTLED_AWAIT = 13;
const OUT_OF_HEAP =
  /FATAL ERROR: .*(heap out of memory|invalid (array|table) (length|size))|Fatal JavaScript (invalid size|out of memory)/;
/** The launcher's frames in a trace, and its line that Node quotes above an error that it threw again. */
const LAUNCHER_LINES = /^ +at .*[\\/]support[\\/]\w+\.cjs:.*\n|^.*[\\/]support[\\/]\w+\.cjs:\d+\n.*\n *\^+\n\n?/gm;
const NEVER_SETTLED: Trouble = {
  reason: "A promise never settled.",
  advice: "Check that every path through it calls resolve or reject.",
};
const LOADING_ADVICE =
  "This check only loads your file to call its functions, and the file waited for input as it was loaded. " +
  "Start the program only when the file is the one that is run.";

/**
 * Beyond what every launcher reports, this one says `{ drained }` when nothing is left to run, and `{ waits }` when a
 * probe first awaits. An error's record may have `rejected` and `advice`.
 */
export function explainNode(raw: Observation, report: Uint8Array, task: Task, find?: SyntaxErrorFinder): Observation {
  if (raw.exit !== 0 && OUT_OF_HEAP.test(raw.stderr))
    return { ...raw, stderr: "", fault: limitFault("memory", task.limits) };
  const stderr = raw.stderr.replaceAll("file://", "").replace(LAUNCHER_LINES, "");
  const records = parseRecords(report).map((record) => inSourceTerms(record, stderr, task, find));
  const lines = Buffer.from(records.map((record) => JSON.stringify(record)).join("\n"));
  const observation = explain({ ...raw, stderr }, lines, task, MESSAGES);
  const { crash, fault } = observation;
  if (fault?.wallClock && records.some(({ waits }) => waits)) {
    const advice = `A promise may never have settled. ${NEVER_SETTLED.advice}`;
    return { ...observation, fault: { ...fault, advice } };
  }
  const drained = records.findLast((record) => record.drained);
  if (drained !== undefined && raw.exit === UNSETTLED_AWAIT && crash === undefined) {
    if (task.entry.kind === "main")
      return { ...observation, crash: { ...NEVER_SETTLED, ...(drained.input && { advice: PAST_END_OF_INPUT }) } };
    const advice = drained.input ? LOADING_ADVICE : NEVER_SETTLED.advice;
    return { ...observation, fault: { cause: "ended-early", ...NEVER_SETTLED, advice } };
  }
  if (crash === undefined) return observation;
  const { rejected, type, advice } = records.findLast(({ error }) => error) ?? {};
  const reason = `A promise was rejected with ${String(type).slice(0, 200)}, and nothing caught it.`;
  return {
    ...observation,
    crash: {
      ...crash,
      ...(rejected && { reason }),
      ...(typeof advice === "string" && { advice: advice.slice(0, 500) }),
    },
  };
}

function inSourceTerms(record: JsonObject, stderr: string, task: Task, find?: SyntaxErrorFinder): JsonObject {
  const { error, name } = record;
  if (error === "absent" && typeof name === "string" && record.isFile) {
    const source = task.sources.find((one) => [name, `${name}.js`].includes(compiledName(one)));
    return { ...record, name: source ?? name };
  }
  const found = error === "syntax" ? syntaxErrorIn(stderr) : undefined;
  if (found === undefined) return record;
  const { file, line, message, excerpt } = find?.(found) ?? found;
  return { ...record, name: file, message: `${file}:${line}: ${message}\n${excerpt}`, frames: [[file, line, ""]] };
}

/** Node tells where a module's syntax error is only by printing it. */
function syntaxErrorIn(stderr: string): SyntaxErrorAt | undefined {
  const printed = /^.*?[\\/]work[\\/](.+):(\d+)\r?\n((?:.*\r?\n){1,4}?)(SyntaxError: .*)/gm;
  const [, path, line, excerpt = "", message = ""] = [...stderr.slice(-50_000).matchAll(printed)].at(-1) ?? [];
  if (path === undefined) return undefined;
  const file = path
    .replaceAll("\\", "/")
    .replace(/(%[0-9A-F]{2})+/g, (codes) => Buffer.from(codes.replaceAll("%", ""), "hex").toString());
  return { file, line: Number(line), message, excerpt: excerpt.trimEnd() };
}
