import { readFileSync } from "node:fs";
import type { Plan } from "../../process.ts";
import { CLASSES_FOLDER, classFiles } from "../bytecode/class-file.ts";
import { SMALL_JVM } from "../jdk.ts";
import { FAST_ROUTE_FLAGS, type Jvm } from "../jvm.ts";
import { encode } from "../wire.ts";
import { type CompiledTask, taskFields } from "./compiled-task.ts";
import { EventReader } from "./events.ts";
import { didNotStart, withOutcome } from "./outcome.ts";
import { isSafeOnClassPath, resourcesOf } from "./resources.ts";

/** CPU milliseconds for the JVM's start, which is not on the student's clock. */
const JVM_START = 500;

/** A task in a JVM of its own, started by the JDK's launcher. A `plain` one also keeps the JDK's own `System.in`. */
export async function planOwnJvm(jvm: Jvm, compiled: CompiledTask, plain = false): Promise<Plan> {
  const { task, target } = compiled;
  const reader = new EventReader();
  const launch = await jvm.launch({
    program: "launcher",
    flags: [...(plain ? SMALL_JVM : FAST_ROUTE_FLAGS), "-javaagent:../support/agent.jar"],
    classPath: [`../support/${CLASSES_FOLDER}`, ...compiled.libraries, "."],
    main: target.main ? target.entry : "goldstar.OwnJvm",
    args: target.main ? target.args : [],
    limits: { ...task.limits, time: task.limits.time + compiled.overhead + JVM_START },
  });
  const files = new Map([...task.files].filter(([path]) => isSafeOnClassPath(path, task)));
  const support = new Map([
    ...(launch.support ?? []),
    ...[...resourcesOf(task, target.units)].map(([name, bytes]) => [`${CLASSES_FOLDER}/${name}`, bytes] as const),
    ...classFiles(compiled.classes),
    // A copy, since the option that names an agent cannot take every path.
    ["agent.jar", readFileSync((await jvm.helpers()).jar)],
    ["task", encode(reader.mark, ...taskFields(compiled), plain)],
  ]);
  return {
    launch: { ...launch, files, support },
    statedLimits: task.limits,
    explain(observation, side) {
      const events = reader.read(side("events"));
      const { exit, stdout, stderr } = observation;
      if (events.length === 0 && exit !== null) throw didNotStart(stdout + stderr);
      return withOutcome(observation, events, plain ? { ...compiled, altered: false } : compiled);
    },
  };
}
