import { existsSync } from "node:fs";
import { GraderError } from "../../model/errors.ts";
import type { Observation } from "../../model/observation.ts";
import { thisPlatform } from "../../sandbox/platform.ts";
import { toolNamed } from "../command.ts";
import type { Runner, Runtime, RuntimeContext, Task } from "../language.ts";
import { faulted, type Plan, processRunner, reachOf } from "../process.ts";
import { Builder, type Built } from "./builder.ts";
import { Compiler, PROGRAM } from "./compiler.ts";
import { explainRun } from "./crash.ts";
import type { Dialect } from "./dialect.ts";
import { Sources } from "./sources.ts";

/** The compiler takes a precompiled header that it finds in place of the header, however stale it is. */
const PRECOMPILED = /\.(gch|pch)(\/|$)/;

const SANITIZER_OPTIONS = {
  // Freed memory is held back, against the limit. The rest is set so that every compiler finds the same.
  ASAN_OPTIONS:
    "detect_leaks=0:color=never:abort_on_error=0:quarantine_size_mb=16:detect_stack_use_after_return=0:allow_addr2line=1",
  UBSAN_OPTIONS: "color=never:abort_on_error=0",
};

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
    const runner = processRunner(context.sandbox, async (task, talking): Promise<Plan | Observation> => {
      const { entry } = task;
      if (entry.kind === "suite") {
        throw new GraderError(`Goldstar runs no test suites in ${dialect.title}. Use probes, or a build check.`);
      }
      if (entry.kind === "compile") return builder.check(entry.files, forCompiler(task));
      const built = await (plain
        ? builder.plainProgram(forCompiler(task), talking)
        : builder.program(forCompiler(task)));
      return "cause" in built ? faulted(built) : planOf(context, new Sources(task, dialect), built, talking);
    });
    return plain ? runner : { ...runner, prepare: async (tasks) => builder.prepare(tasks.map(forCompiler)) };
  };
  return { runner: () => runnerOf(false), plainRunner: () => runnerOf(true), async close() {} };
}

function planOf(context: RuntimeContext, sources: Sources, built: Built, talking: boolean): Plan {
  const { task, dialect } = sources;
  const { sanitize } = context.toolchain;
  const reach = reachOf([toolNamed(context.tools, dialect.compiler)]);
  const isWatched = thisPlatform() === "linux" && context.sandbox.level !== "user" && existsSync("/proc/self/syscall");
  const signals = talking && !isWatched && !sources.mention(dialect.needsRealInput);
  return {
    launch: {
      ...reach,
      command: [`../support/${PROGRAM}`, ...argsOf(task, built)],
      files: task.files,
      support: new Map([[PROGRAM, built.bytes]]),
      env: {
        ...reach.env,
        ...(talking && { GOLDSTAR_TALKING: "1" }),
        ...(signals && { GOLDSTAR_SIGNAL: "1" }),
        ...(task.seed !== undefined && { GOLDSTAR_SEED: String(task.seed) }),
        ...(sanitize && { GOLDSTAR_SANITIZED: "1", ...SANITIZER_OPTIONS }),
      },
      limits: task.limits,
    },
    explain: (observation, side) => ({
      ...explainRun(observation, side("report").toString(), task, sanitize),
      ...(built.altered && { altered: true }),
    }),
  };
}

function argsOf({ entry }: Task, { probe }: Built): readonly string[] {
  return entry.kind === "main" ? entry.args : [String(probe)];
}
