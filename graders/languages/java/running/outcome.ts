import { GraderError, MachineError } from "../../../model/errors.ts";
import type { Fault, Observation, Shown } from "../../../model/observation.ts";
import { limitFault } from "../../ending.ts";
import type { CompiledTask } from "./compiled-task.ts";
import { crashOf } from "./crash.ts";
import type { LauncherEvent } from "./events.ts";

const TOO_DEEP: Fault = {
  cause: "output-limit",
  reason: "A value is nested too deeply to be shown.",
  advice: "Look for a list or a tree that has grown far longer than it should.",
};

/** No Java code can bring these on itself. */
const JVM_CRASH = /\(SIG(SEGV|BUS|ABRT|FPE|ILL|TRAP)\)/;
/** In a stack trace: the launcher's and the probe's lines, with the reflection that leads from them to the program. */
const LAUNCHER_FRAMES =
  /(?:^\tat java\.base\/(?:jdk\.internal\.reflect|java\.lang\.(?:reflect|Class))\..*\n){0,8}^\tat (?:goldstar\.|[\w.]*GoldstarProbe_|\S*\$\$Lambda\$).*\n/gm;

/** Adds what the launcher reported to what the sandbox saw. `seen.fault` is the sandbox's. */
export function withOutcome(seen: Observation, events: readonly LauncherEvent[], compiled: CompiledTask): Observation {
  const first = (kind: LauncherEvent["kind"]): string | undefined =>
    events.find((one) => one.kind === kind)?.data.toString();
  const { fault: stopped, ...observation } = seen;
  const [limit, thrown] = [first("limit"), first("crash")];
  const failure = first("failure") ?? (stopped?.reason.match(JVM_CRASH) ? stopped.reason : undefined);
  if (failure !== undefined) throw new GraderError(`Goldstar's Java launcher or its JVM failed: ${failure}`);
  const finished = first("done") ?? first("done-for-good");
  const { stub, values } = withStub(first("stub"), seen.values, compiled);
  const fault =
    (stub === undefined ? undefined : compiled.stubs[Number(stub)]) ??
    (limit === undefined ? undefined : launcherLimitFault(limit, compiled)) ??
    stopped ??
    (finished === undefined ? endedEarly(seen, compiled) : undefined);
  const crash = thrown === undefined || stub !== undefined ? undefined : crashOf(thrown, compiled);
  const altered = compiled.altered || compiled.unpackaged.some((name) => seen.stdout.includes(name));
  return {
    ...observation,
    stderr: seen.stderr.replace(LAUNCHER_FRAMES, ""),
    exit: limit === undefined ? seen.exit : null,
    values,
    ...(fault && { fault }),
    ...(crash && { crash }),
    ...(altered && { altered }),
  };
}

export function didNotStart(said: string): MachineError {
  return new MachineError(`Java did not start. ${said.trim().slice(0, 2000)}`);
}

/**
 * A method that does not compile fails the check that reaches it. In the staff's suite it costs only the tests that do.
 * A student's tests get no such mercy, since failing is how they earn points, so their outcomes are dropped.
 */
function withStub(
  stub: string | undefined,
  values: readonly Shown[],
  { task: { entry, staffFiles }, stubs }: CompiledTask,
): { stub?: string; values: readonly Shown[] } {
  if (stub === undefined || entry.kind !== "suite") return { stub, values };
  if (!entry.files.every((path) => staffFiles.has(path))) return { stub, values: [] };
  const worded = values.map((shown) => {
    const id = JSON.stringify(shown.value).match(/"message":"goldstar\.Stub (\d+)"/)?.[1];
    const fault = id === undefined ? undefined : stubs[Number(id)];
    if (fault === undefined) return shown;
    const message = [fault.reason, fault.detail, fault.advice].filter(Boolean).join("\n");
    return { ...shown, value: { $thrown: "Error", parents: ["Throwable"], message } };
  });
  return worded.some((shown, index) => shown !== values[index]) ? { values: worded } : { stub, values };
}

function launcherLimitFault(limit: string, { task }: CompiledTask): Fault {
  if (limit === "depth") return TOO_DEEP;
  return limitFault(limit === "memory" || limit === "processes" ? limit : "output", task.limits);
}

function endedEarly({ exit }: Observation, { task }: CompiledTask): Fault | undefined {
  if (task.entry.kind === "main" || exit === null) return undefined;
  return {
    cause: "ended-early",
    reason: `The program ended, with exit status ${exit}, before the check was over.`,
    advice: "A method should return to its caller, or throw an exception. Look for a call of System.exit.",
  };
}
