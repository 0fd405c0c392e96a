import type { Fault, Observation } from "../model/observation.ts";
import { asBuildLimit, killedFromOutside, mayHaveBeenKilled, wasKilled } from "./ending.ts";

const MAX_DETAIL = 4000;

/** Undefined for a build that succeeded. One that was killed is the machine's fault, and is thrown. */
export function buildFault(observation: Observation): Fault | undefined {
  if (wasKilled(observation) || mayHaveBeenKilled(observation)) throw killedFromOutside("build");
  const { fault, exit, stdout, stderr } = observation;
  if (fault === undefined && exit === 0) return undefined;
  const detail = shorten([stdout.trim(), stderr.trim()].filter(Boolean).join("\n"));
  const reason = fault?.reason.replace("The program", "The build") ?? `The build failed, with exit status ${exit}.`;
  return asBuildLimit({
    cause: "build-failed",
    reason,
    ...(detail && { detail }),
    ...(fault?.wallClock && { wallClock: true }),
    ...(fault?.limitKey && { limitKey: fault.limitKey }),
  });
}

/** Keeps both ends: a compiler's first error matters most, and a build tool's last words. */
export function shorten(text: string): string {
  if (text.length <= MAX_DETAIL) return text;
  return `${text.slice(0, MAX_DETAIL * 0.75)}\n...\n${text.slice(-MAX_DETAIL * 0.25)}`;
}

/** Builds each thing once. A build that ran out of wall clock is forgotten, so that a rerun really runs it again. */
export function remembering<Built extends object>(): (
  key: string,
  build: () => Promise<Built | Fault>,
) => Promise<Built | Fault> {
  const known = new Map<string, Promise<Built | Fault>>();
  return async (key, build) => {
    const pending = known.get(key) ?? build();
    known.set(key, pending);
    try {
      const built = await pending;
      if ("wallClock" in built) known.delete(key);
      return built;
    } catch (error) {
      known.delete(key);
      throw error;
    }
  };
}
