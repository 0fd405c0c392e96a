import { posix } from "node:path";
import type { Observation } from "../model/observation.ts";
import type { Work } from "../model/work.ts";

/** What a shell exits with when a program cannot be started, or is not found. */
const NOT_STARTED = [126, 127];

/**
 * The reference shows that its own language works on this machine, but says nothing of an assignment's others. So a
 * failure there that does not point at the student's files may be a broken toolchain's, and is left for a person.
 */
export function withToolchainDoubt(observation: Observation, { files }: Pick<Work, "files">): Observation {
  const { fault, exit, stdout, stderr, parts } = observation;
  const namesTheWork = (log: string): boolean => [...files.keys()].some((path) => log.includes(posix.basename(path)));
  if (fault?.cause === "build-failed" && fault.limitKey === undefined && !namesTheWork(fault.detail ?? ""))
    return { ...observation, fault: { ...fault, doubtful: true } };
  if (fault === undefined && NOT_STARTED.includes(exit ?? 0) && stdout === "") {
    const reason = `The program could not be started: the command ended with exit status ${exit}.`;
    return { ...observation, fault: { cause: "crash", reason, detail: stderr.slice(0, 1000), doubtful: true } };
  }
  return parts ? { ...observation, parts: parts.map((part) => withToolchainDoubt(part, { files })) } : observation;
}
