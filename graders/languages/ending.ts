import type { Limits } from "../model/data.ts";
import { MachineError } from "../model/errors.ts";
import type { Fault, Observation } from "../model/observation.ts";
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

/** What an administrator, the kernel or a closing terminal sends. */
const SENT_FROM_OUTSIDE = ["SIGKILL", "SIGTERM", "SIGHUP", "SIGXCPU"];
/** How a shell, or a runtime that catches the signal, reports SIGKILL and SIGTERM. A program may also just return these. */
const KILLED_STATUSES = [137, 143];
const SHELL_SAYS_KILLED = /(^|\d )(Killed|Terminated)\b/m;
const BUILD_TOOL_SAYS_KILLED =
  /\*\*\* .*\] (Killed|Terminated|Error 137)$|(Killed|Terminated) signal terminated program|(execute command|terminated with signal \d+):? \[?(Killed|Terminated)/m;

/** Undefined for a program that exited by itself, or that was stopped with no limit passed. */
export function faultOf(ending: Ending, limits: Limits): Fault | undefined {
  if (ending.exceeded !== undefined) return limitFault(ending.exceeded, limits);
  const { signal } = ending;
  if (signal === undefined) return undefined;
  const known = SIGNALS[signal];
  if (known === undefined) {
    const reason = `The program was ended by the signal ${signal}.`;
    return { cause: "crash", reason, ...(SENT_FROM_OUTSIDE.includes(signal) && { killed: true }) };
  }
  const reason = `The program crashed with ${known.name} (${signal}).`;
  return { cause: "crash", reason, ...(known.advice && { advice: known.advice }) };
}

/** The program, or a process that it ran, was ended by a signal that can come from outside. */
export function wasKilled(observation: Observation): boolean {
  const { fault, exit, stderr } = observation;
  if (fault !== undefined || !exit) return fault?.killed === true;
  return BUILD_TOOL_SAYS_KILLED.test(stderr) || (mayHaveBeenKilled(observation) && SHELL_SAYS_KILLED.test(stderr));
}

export function mayHaveBeenKilled({ exit }: Observation): boolean {
  return exit !== null && KILLED_STATUSES.includes(exit);
}

export function killedFromOutside(what: "build" | "program"): MachineError {
  return new MachineError(
    `The ${what} was killed by something other than Goldstar. ` +
      "If the machine is short of memory, use fewer --jobs, or lower the spec's limits.memory.",
  );
}

export function limitFault(limit: ExceededLimit, limits: Limits): Fault {
  return { ...limitInWords(limit, limits), limitKey: `limits.${limit === "wall-clock" ? "time" : limit}` };
}

/** A build runs under the spec's `build-limits`. */
export function asBuildLimit(fault: Fault): Fault {
  return fault.limitKey?.startsWith("limits.") ? { ...fault, limitKey: `build-${fault.limitKey}` } : fault;
}

function limitInWords(limit: ExceededLimit, limits: Limits): Fault {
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
