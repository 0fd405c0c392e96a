import type { Limits } from "../../../model/data.ts";
import { MachineError, UsageError } from "../../../model/errors.ts";
import type { Fault } from "../../../model/observation.ts";
import type { Ending } from "../../../sandbox/sandbox.ts";

const OVERWHELMED = /StackOverflowError|OutOfMemoryError/;

/** For a compiler that ended with neither classes nor errors. Throws unless the sources are the cause. */
export function gaveUp({ exceeded }: Ending, stderr: string, limits: Limits): Fault {
  const cause = "does-not-compile";
  if (exceeded === "wall-clock") return { cause, reason: "The compiler did not finish in time.", wallClock: true };
  if (exceeded === undefined && !OVERWHELMED.test(stderr)) {
    throw new MachineError(`The Java compiler failed. ${stderr.trim().slice(0, 2000)}`);
  }
  return {
    cause,
    reason:
      exceeded === "time"
        ? `The code did not compile within ${limits.time / 1000} s.`
        : "The code is too large or too complex for the compiler.",
    advice: "Look for a very large file, or an expression that is very long or very deeply nested.",
    ...(exceeded && { limitKey: `build-limits.${exceeded}` }),
  };
}

export function refusedOptions(message: string): UsageError {
  return new UsageError(`javac refuses the spec's version or flags: ${message}. Change them in the spec.`);
}
