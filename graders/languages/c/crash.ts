import type { Fault, Observation } from "../../model/observation.ts";
import { ENDLESS_RECURSION, endedEarly, limitFault } from "../ending.ts";
import type { Task } from "../language.ts";
import { ownLocation } from "./frames.ts";
import { leakIn } from "./leaks.ts";
import { findingIn } from "./sanitizer.ts";
import type { Sources } from "./sources.ts";

/** `report` holds the lines that the runtime left, such as `end`, `memory`, `stack` or `thrown`, with a type and a message. */
export function explainRun(observation: Observation, report: string, sources: Sources, sanitize: boolean): Observation {
  const { task } = sources;
  const { fault, exit, stderr } = observation;
  const lines = report.split("\n");
  if (fault?.cause === "crash") return { ...observation, fault: explainSignal(fault, lines, stderr, sources) };
  if (fault !== undefined || exit === null) return observation;
  const finding = (sanitize || task.leaks) && exit !== 0 ? findingIn(stderr, sources) : undefined;
  // The sanitizer's own report is full of addresses and process ids, which differ from run to run.
  if (finding !== undefined) return { ...observation, stderr: stderr.slice(0, finding.at), fault: finding.fault };
  const [, type, message] = report.match(/^thrown (.*)\t(.*)$/m) ?? [];
  if (type !== undefined) {
    const detail = message ? `${type}: ${message}` : type;
    return { ...observation, crash: { reason: `The program crashed with ${type}.`, detail } };
  }
  const isCutShort = task.entry.kind !== "main" && !lines.includes("end") && !lines.includes("leaked");
  if (isCutShort) return { ...observation, fault: endedEarly() };
  const leak = task.leaks ? leakIn(report, task) : undefined;
  return leak === undefined ? observation : { ...observation, fault: leak };
}

function explainSignal(fault: Fault, report: readonly string[], stderr: string, { task, dialect }: Sources): Fault {
  const lastWords = stderr.slice(-4000);
  const aborted = dialect.explainAbort?.(lastWords);
  if (aborted !== undefined) return { cause: "crash", ...aborted };
  if (report.includes("memory")) return limitFault("memory", task.limits);
  if (report.includes("stack")) return { ...fault, advice: `${ENDLESS_RECURSION} A huge local array does this too.` };
  return { ...fault, ...failedAssertion(lastWords, task) };
}

function failedAssertion(stderr: string, task: Task): Pick<Fault, "detail" | "location"> {
  const [, path = "", line, assertion] = stderr.match(/: (\S+):(\d+): .*?: (Assertion .* failed)/) ?? [];
  const location = ownLocation(path, line, task);
  return location === undefined ? {} : { detail: `${location.file}:${location.line}: ${assertion}`, location };
}
