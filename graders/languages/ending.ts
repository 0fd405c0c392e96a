import type { Limits } from "../model/data.ts";
import type { Fault } from "../model/observation.ts";
import type { Ending, ExceededLimit } from "../sandbox/sandbox.ts";

export const ENDLESS_LOOP = "Look for a loop that never ends, such as one whose condition never becomes false.";
export const PAST_END_OF_INPUT =
  "The program asked for more input than it was given. Check how many lines it reads, and stop when the input ends.";
export const ENDLESS_RECURSION =
  "A function keeps calling itself. Check that it has a base case, and that every call comes closer to it.";

const ENDLESS_OUTPUT =
  "Look for a loop that prints for ever. One common cause is reading past the end of input: " +
  "a prompt that asks again after bad input must stop when no input is left.";
const BAD_POINTER = "Look for a NULL or uninitialised pointer, an index outside an array, or endless recursion.";

const SIGNALS: Readonly<Record<string, { readonly name: string; readonly advice?: string }>> = {
  SIGSEGV: { name: "a segmentation fault", advice: BAD_POINTER },
  SIGBUS: { name: "a bus error", advice: BAD_POINTER },
  SIGABRT: {
    name: "an abort",
    advice: "Look for a failed assert, memory that is freed twice, or a write past the end of an array.",
  },
  SIGFPE: { name: "an arithmetic error", advice: "Look for a whole number that is divided by zero, with / or %." },
  SIGILL: { name: "an illegal instruction" },
  SIGTRAP: { name: "a trap" },
  SIGPIPE: { name: "a broken pipe" },
};

/** Windows has no signals: a crash is an exit status. */
const WINDOWS_CRASHES: Readonly<Record<number, string>> = {
  3221225477: "SIGSEGV",
  3221225501: "SIGILL",
  3221225620: "SIGFPE",
  3221225725: "SIGSEGV",
  3221226356: "SIGABRT",
  3221226505: "SIGABRT",
};

/** Undefined for a program that exited by itself, or that was stopped with no limit passed. */
export function faultOf(ending: Ending, limits: Limits): Fault | undefined {
  if (ending.exceeded !== undefined) return limitFault(ending.exceeded, limits);
  const signal = ending.signal ?? WINDOWS_CRASHES[(ending.exit ?? 0) >>> 0];
  if (signal === undefined) return undefined;
  const known = SIGNALS[signal];
  if (known === undefined) return { cause: "crash", reason: `The program was ended by the signal ${signal}.` };
  const reason = `The program crashed with ${known.name} (${signal}).`;
  return { cause: "crash", reason, ...(known.advice && { advice: known.advice }) };
}

export function limitFault(limit: ExceededLimit, limits: Limits): Fault {
  switch (limit) {
    case "time":
      return {
        cause: "timeout",
        reason: `The program did not finish within ${limits.time / 1000} s.`,
        advice: ENDLESS_LOOP,
      };
    case "wall-clock":
      return {
        cause: "timeout",
        reason: "The program did not finish in time.",
        advice: "Look for a long sleep, a wait for something that never happens, or a loop that never ends.",
        wallClock: true,
      };
    case "memory":
      return {
        cause: "memory-limit",
        reason: `The program needed more than ${size(limits.memory)} of memory.`,
        advice: "Look for a loop that keeps adding to a list or a string, or for a very large array.",
      };
    case "output":
      return {
        cause: "output-limit",
        reason: `The program printed more than ${size(limits.output)}.`,
        advice: ENDLESS_OUTPUT,
      };
    case "disk":
      return {
        cause: "output-limit",
        reason: `The program wrote more than ${size(limits.disk)} to files.`,
        advice: ENDLESS_OUTPUT,
      };
    case "processes":
      return {
        cause: "resource-limit",
        reason: `The program started more than ${limits.processes} processes or threads.`,
      };
    case "files":
      return { cause: "resource-limit", reason: `The program created more than ${limits.files} files.` };
  }
}

export function endedEarly(): Fault {
  return {
    cause: "ended-early",
    reason: "The program exited before the check was over.",
    advice: "Code that a check calls should return to its caller, not end the whole program.",
  };
}

export function absolutePathAdvice(path: string): string {
  return (
    `The path ${path} exists only on your own computer. ` +
    "Open the file by its name alone, and hand it in beside the program."
  );
}

function size(bytes: number): string {
  const units = [
    ["GB", 3],
    ["MB", 2],
    ["KB", 1],
  ] as const;
  for (const [unit, power] of units) {
    const base = [1000 ** power, 1024 ** power].find((one) => bytes % one === 0);
    if (base !== undefined) return `${bytes / base} ${unit}`;
  }
  return `${bytes} bytes`;
}
