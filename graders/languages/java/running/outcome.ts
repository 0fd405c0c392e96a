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

/** Adds what the launcher reported to what the sandbox saw. `seen.fault` is the sandbox's. */
export function withOutcome(seen: Observation, events: readonly LauncherEvent[], compiled: CompiledTask): Observation {
  const first = (kind: LauncherEvent["kind"]): string | undefined =>
    events.find((one) => one.kind === kind)?.data.toString();
  const { fault: stopped, ...observation } = seen;
  const [limit, thrown] = [first("limit"), first("crash")];
  const finished = first("done") ?? first("done-for-good");
  const ranThrough = finished !== undefined && (stopped ?? limit ?? thrown) === undefined;
  const values = ranThrough && first("stub") !== undefined ? withStubsAsFailures(seen.values, compiled) : undefined;
  const stub = values === undefined ? first("stub") : undefined;
  const fault =
    (stub === undefined ? undefined : compiled.build.stubs[Number(stub)]) ??
    (limit === undefined ? undefined : launcherLimitFault(limit, compiled)) ??
    stopped ??
    (first("no-main") === undefined ? undefined : noMain(compiled)) ??
    (finished === undefined ? endedEarly(seen, compiled) : undefined);
  const crash = thrown === undefined || stub !== undefined ? undefined : crashOf(thrown, compiled);
  return {
    ...observation,
    exit: limit === undefined ? seen.exit : null,
    ...(values && { values }),
    ...(fault && { fault }),
    ...(crash && { crash }),
  };
}

/**
 * In the staff's suite, a method that does not compile costs only the tests that reach it. A student's tests get no
 * such mercy, since failing is how they earn points. Undefined if the whole check must fail.
 */
function withStubsAsFailures(values: readonly Shown[], { task, build }: CompiledTask): readonly Shown[] | undefined {
  if (task.entry.kind !== "suite" || !task.entry.files.every((path) => task.staffFiles.has(path))) return undefined;
  const worded = values.map((shown) => {
    const id = JSON.stringify(shown.value).match(/"message":"goldstar\.Stub (\d+)"/)?.[1];
    const fault = id === undefined ? undefined : build.stubs[Number(id)];
    if (fault === undefined) return shown;
    const message = [fault.reason, fault.detail].filter(Boolean).join("\n");
    return { ...shown, value: { $thrown: "Error", parents: ["Throwable"], message } };
  });
  return worded.some((shown, index) => shown !== values[index]) ? worded : undefined;
}

function launcherLimitFault(limit: string, { task }: CompiledTask): Fault {
  if (limit === "depth") return TOO_DEEP;
  return limitFault(limit === "memory" || limit === "processes" ? limit : "output", task.limits);
}

function noMain({ target }: CompiledTask): Fault {
  return {
    cause: "missing",
    reason: `${target.entry.replace(/^.*\./, "")} has no main method.`,
    advice: "Declare it exactly like this: public static void main(String[] args)",
  };
}

function endedEarly({ exit }: Observation, { task }: CompiledTask): Fault | undefined {
  if (task.entry.kind === "main" || exit === null) return undefined;
  return {
    cause: "ended-early",
    reason: `The program ended, with exit status ${exit}, before the check was over.`,
    advice: "A method should return to its caller, or throw an exception. Look for a call of System.exit.",
  };
}
