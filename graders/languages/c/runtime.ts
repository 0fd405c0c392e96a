import { existsSync } from "node:fs";
import { GraderError } from "../../model/errors.ts";
import type { Observation } from "../../model/observation.ts";
import { thisPlatform } from "../../sandbox/platform.ts";
import type { Runner, Runtime, RuntimeContext, Task } from "../language.ts";
import { faulted, type Plan, reachOf } from "../process.ts";
import { textFiles } from "../support.ts";
import { Builder, type Built } from "./builder.ts";
import { Compiler, PROGRAM } from "./compiler.ts";
import { explainRun } from "./crash.ts";
import type { Dialect } from "./dialect.ts";
import { runnerWithLines } from "./lines.ts";
import { sanitizerOptions } from "./sanitizer.ts";
import { Sources } from "./sources.ts";

/** The compiler takes a precompiled header that it finds in place of the header, however stale it is. */
const PRECOMPILED = /\.(gch|pch)(\/|$)/;

export function openCompiled(context: RuntimeContext, dialect: Dialect): Runtime {
  const compiler = new Compiler(context, dialect);
  // A student's copy of a library must not stand in for the staff's.
  const isUnfit = (name: string): boolean => PRECOMPILED.test(name) || context.libraries.has(name);
  const forCompiler = (task: Task): Task =>
    [...task.files.keys()].some(isUnfit)
      ? { ...task, files: new Map([...task.files].filter(([name]) => !isUnfit(name))) }
      : task;
  const runnerOf = (plain: boolean): Runner => {
    const builder = new Builder(compiler, dialect);
    const runner = runnerWithLines(context.sandbox, async (task, talking): Promise<Plan | Observation> => {
      const { entry } = task;
      if (entry.kind === "suite" && dialect.testFile === undefined) {
        throw new GraderError(`Goldstar runs no test suites in ${dialect.title}. Use probes, or a build check.`);
      }
      const own = forCompiler(dialect.withFramework?.(task, context) ?? task);
      if (entry.kind === "compile") return builder.check(entry.files, own);
      const built = await (plain ? builder.plainProgram(own, talking) : builder.program(own));
      return "cause" in built ? faulted(built) : planOf(context, new Sources(task, dialect), built, talking);
    });
    return plain ? runner : { ...runner, prepare: async (tasks) => builder.prepare(tasks.map(forCompiler)) };
  };
  return { runner: () => runnerOf(false), plainRunner: () => runnerOf(true), async close() {} };
}

function planOf(context: RuntimeContext, sources: Sources, built: Built, talking: boolean): Plan {
  const { task, dialect } = sources;
  const { sanitize } = context.toolchain;
  const reach = reachOf(context.tools.values());
  const isWatched = thisPlatform() === "linux" && context.sandbox.level !== "user" && existsSync("/proc/self/syscall");
  const signals = talking && !isWatched && !sources.mention(dialect.needsRealInput);
  const skip = task.entry.kind === "suite" ? task.entry.skip?.join("\0") : undefined;
  return {
    launch: {
      ...reach,
      command: [`../support/${PROGRAM}`, ...(task.entry.kind === "main" ? task.entry.args : [])],
      files: task.files,
      support: new Map([[PROGRAM, built.bytes], ...textFiles({ skip })]),
      env: {
        ...reach.env,
        ...(built.probe !== undefined && { GOLDSTAR_PROBE: String(built.probe) }),
        ...(talking && { GOLDSTAR_TALKING: "1" }),
        ...(signals && { GOLDSTAR_SIGNAL: "1" }),
        ...(task.seed !== undefined && { GOLDSTAR_SEED: String(task.seed) }),
        ...sanitizerOptions(sanitize, task),
      },
      limits: task.limits,
    },
    explain(observation, side) {
      const report = side("report").toString();
      const fault = built.unbuilt?.[Number(report.match(/^unbuilt (\d+)$/m)?.[1])];
      return {
        ...(fault ? { ...observation, fault } : explainRun(observation, report, sources, sanitize)),
        ...(built.altered && { altered: true }),
      };
    },
  };
}
