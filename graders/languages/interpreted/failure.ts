import type { Json, Location } from "../../model/data.ts";
import { GraderError, MachineError } from "../../model/errors.ts";
import type { Fault, Trouble } from "../../model/observation.ts";
import { FAILED_LINE } from "../../model/wording.ts";
import { shorten } from "../building.ts";
import { absolutePathAdvice, ENDLESS_RECURSION, limitFault, PAST_END_OF_INPUT } from "../ending.ts";
import type { Task } from "../language.ts";
import { missingFile, nearMissAdvice } from "../missing.ts";
import type { JsonObject } from "../shown.ts";
import type { InterpreterMessages } from "./dialect.ts";

const MAX_FRAMES = 10;

/** An error that ended the program, as its launcher saw it. */
interface Failure {
  /**
   * syntax, memory, too-deep, absent, signature, recursion, input, file, assertion or other. Three are not the
   * student's: staff-syntax, launcher (its own crash) and lacking (a standard module that this machine does not have).
   */
  readonly kind: string;
  readonly type: string;
  readonly message: string;
  /** What was looked for: a name, or a path. `what` says it in full, such as "The method Words#size". */
  readonly name: string;
  readonly what: string;
  /** What was there in its place: other names, or the signature. */
  readonly found: readonly string[];
  /** A newer version of the language, in which the same code may well be right. */
  readonly needs: string;
  /** The student's own, innermost first. */
  readonly frames: readonly (Location & { readonly name: string })[];
  /** For an assertion, the lines of the probe that led to it, innermost first. They count from the top of its setup. */
  readonly probeLines: readonly number[];
}

/** The spec's `version` is only the least, so the work may have run well for its author. */
export function tooNewFault(failure: Failure, task: Task, messages: InterpreterMessages): Fault {
  const fault = faultFrom(failure, task) ?? { ...crashFrom(failure, task, messages), cause: "crash" };
  const advice = `This may be right in ${failure.needs} or later, but it was run with an older version.`;
  return { ...fault, advice, doubtful: true };
}

export function faultFrom(failure: Failure, task: Task): Fault | undefined {
  const { kind, message, name, what, found } = failure;
  if (kind === "staff-syntax")
    throw new GraderError(`The spec's own code for this check has a syntax error: ${message}`);
  if (kind === "launcher") throw new GraderError(`Goldstar's own code failed inside the program: ${shorten(message)}`);
  const isSyntax = kind === "syntax" && task.files.has(name.replace(/^\.\//, "").replaceAll("\\", "/"));
  // A file can be refused with no line to point at, as for a bad encoding. An error in an eval is only a crash.
  if (isSyntax || (task.entry.kind === "compile" && kind !== "memory")) {
    const reason = isSyntax ? `${name} has a syntax error.` : "A file cannot be read as source code.";
    return { cause: "does-not-compile", reason, detail: shorten(message), ...locate(failure) };
  }
  switch (kind) {
    case "memory":
      return limitFault("memory", task.limits);
    case "too-deep":
      return { cause: "resource-limit", reason: "A value is nested too deeply to be shown." };
    case "lacking":
      if (task.sources.includes(name)) return missingFile(name, task.files);
      throw new MachineError(`${what} is a standard one, but this machine does not have it.`);
    case "absent": {
      if (task.sources.includes(name) && !task.files.has(name)) return missingFile(name, task.files);
      const advice = isAbsolute(name)
        ? absolutePathAdvice(name)
        : nearMissAdvice(name, [...found, ...task.files.keys()]);
      return { cause: "missing", reason: `${what} is missing.`, ...(advice && { advice }), ...locate(failure) };
    }
    case "signature": {
      const reason = `${what} does not take the arguments that the assignment asks for.`;
      return { cause: "missing", reason, detail: message, ...(found[0] && { advice: `Found ${found[0]}.` }) };
    }
    default:
      return undefined;
  }
}

export function crashFrom(failure: Failure, task: Task, messages: InterpreterMessages): Trouble {
  const lines = failure.frames.map(({ file, line, name }) => `  at ${file}:${line}${name && `, in ${name}`}`);
  // How deep a recursion got, and where it was cut off, depends on the machine.
  const trace = failure.kind === "recursion" ? repeatedIn(lines) : lines;
  const headline = [failure.type, failure.message].filter(Boolean).join(": ");
  const advice = adviceFor(failure, task, messages);
  const asserted = assertedLine(failure, task);
  return {
    reason: asserted ? FAILED_LINE + asserted : `The program crashed with ${failure.type}.`,
    detail: [shorten(headline), ...trace.slice(0, MAX_FRAMES)].join("\n"),
    ...(advice && { advice }),
    ...locate(failure),
  };
}

/** Quotes only the check's own code, since its setup is left out of feedback. */
function assertedLine({ probeLines }: Failure, { entry }: Task): string | undefined {
  if (entry.kind !== "probe") return undefined;
  const setupLines = entry.setup ? entry.setup.split("\n").length : 0;
  const code = entry.code.split("\n");
  return probeLines.map((number) => code[number - setupLines - 1]?.trim().slice(0, 200)).find(Boolean);
}

function repeatedIn(lines: readonly string[]): string[] {
  return [...new Set(lines.filter((line, at) => lines.indexOf(line) !== at))].sort();
}

function adviceFor({ kind, name, frames }: Failure, task: Task, messages: InterpreterMessages): string | undefined {
  if (kind === "input" && task.entry.kind === "probe" && messages.topLevel.test(frames.at(-1)?.name ?? "")) {
    return (
      "This check only loads your file to call its functions, and the file asked for input as it was loaded. " +
      `Start the program under this line: ${messages.mainGuard}`
    );
  }
  if (kind === "recursion") return ENDLESS_RECURSION;
  if (kind === "input") return PAST_END_OF_INPUT;
  if (kind !== "file") return undefined;
  if (isAbsolute(name)) return absolutePathAdvice(name);
  const near = [...task.files.keys()].find((file) => nearMissAdvice(name, [file]));
  return `There is no file ${name} beside the program${near ? `, but there is ${near}` : ""}.`;
}

function isAbsolute(path: string): boolean {
  return /^([A-Za-z]:|~[\\/]|[\\/])/.test(path);
}

function locate({ frames: [first] }: Failure): { location?: Location } {
  return first === undefined ? {} : { location: { file: first.file, line: first.line } };
}

export function failureOf(record: JsonObject, task: Task, clean: (text: string) => string): Failure {
  const text = (value: Json | undefined): string => (typeof value === "string" ? clean(value) : "");
  const list = (value: Json | undefined): readonly Json[] => (Array.isArray(value) ? value : []);
  const frames = list(record.frames)
    .map(list)
    .map(([file, line, name]) => ({ file: text(file).replaceAll("\\", "/"), line: Number(line), name: text(name) }))
    .map((frame) => ({ ...frame, file: frame.file.replace(/^\.\//, "") }))
    .filter(({ file, line }) => task.files.has(file) && !task.staffFiles.has(file) && line > 0);
  return {
    kind: text(record.error),
    type: text(record.type).slice(0, 200),
    message: text(record.message),
    name: text(record.name).slice(0, 500),
    what: text(record.what).slice(0, 500),
    needs: text(record.needs).slice(0, 50),
    found: list(record.found).map(text),
    frames,
    probeLines: list(record.lines).map(Number),
  };
}
