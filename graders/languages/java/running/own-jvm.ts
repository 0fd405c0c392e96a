import { limitFault } from "../../ending.ts";
import type { Plan } from "../../process.ts";
import type { Jvm } from "../jvm.ts";
import { encode } from "../wire.ts";
import { type CompiledTask, taskCommand } from "./compiled-task.ts";
import { EventReader } from "./events.ts";
import { withOutcome } from "./outcome.ts";

/** CPU milliseconds for the JVM's start, which is not on the student's clock. */
const JVM_START = 500;

/** A task in a JVM of its own, with the real standard streams. */
export async function planOwnJvm(jvm: Jvm, compiled: CompiledTask): Promise<Plan> {
  const { limits, files } = compiled.task;
  const reader = new EventReader();
  const time = limits.time + compiled.overhead + JVM_START;
  // An archive changes how many identity hashes the JDK takes for itself, and those must be the same in every run.
  await jvm.archive();
  const launch = await jvm.launch("launcher", ["../support/task", "../side"], { ...limits, time });
  const task = Buffer.concat([encode(reader.mark), taskCommand(compiled, new Map(), undefined)]);
  // The sandbox words a limit by what it was given, which includes the JVM's share.
  const reworded = new Map(
    (["time", "memory", "processes"] as const).map((key) => [
      limitFault(key, launch.limits).reason,
      limitFault(key, limits),
    ]),
  );
  return {
    launch: { ...launch, files, support: new Map([...(launch.support ?? []), ["task", task]]) },
    explain(observation, side) {
      const fault = reworded.get(observation.fault?.reason ?? "");
      return withOutcome({ ...observation, ...(fault && { fault }) }, reader.read(side("events")), compiled);
    },
  };
}
