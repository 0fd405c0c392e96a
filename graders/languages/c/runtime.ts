import { existsSync } from "node:fs";
import { GraderError } from "../../model/errors.ts";
import type { Observation } from "../../model/observation.ts";
import { thisPlatform } from "../../sandbox/platform.ts";
import { toolNamed } from "../command.ts";
import type { Runtime, RuntimeContext, Task } from "../language.ts";
import { faulted, type Plan, processRunner, reachOf } from "../process.ts";
import { Builder } from "./builder.ts";
import { Compiler, PROGRAM } from "./compiler.ts";
import { explainRun } from "./crash.ts";
import { mentions } from "./sources.ts";

/** What a stream with no descriptor, which is how the waiting signal is given, cannot do. */
const NEEDS_REAL_STDIN = /\b(fileno|freopen|f?getw(c|char|s)|f?wscanf)\b/;

export function openC(context: RuntimeContext): Runtime {
  const compiler = new Compiler(context);
  return {
    runner() {
      const builder = new Builder(compiler);
      return processRunner(context.sandbox, (task, talking) => planOf(context, builder, task, talking));
    },
    async close() {},
  };
}

async function planOf(
  context: RuntimeContext,
  builder: Builder,
  task: Task,
  talking: boolean,
): Promise<Plan | Observation> {
  const { entry } = task;
  if (entry.kind === "suite") throw new GraderError("Goldstar runs no test suites in C. Use probes, or a build check.");
  if (entry.kind === "compile") return builder.check(entry.files, task);
  const program = await builder.program(task);
  if ("cause" in program) return faulted(program);

  const { sanitize } = context.toolchain;
  const reach = reachOf([toolNamed(context.tools, "cc")]);
  const isWatched = thisPlatform() === "linux" && context.sandbox.level !== "user" && existsSync("/proc/self/syscall");
  const signals = talking && !isWatched && !mentions(task.files, NEEDS_REAL_STDIN);
  return {
    launch: {
      ...reach,
      command: [`../support/${PROGRAM}`, ...(entry.kind === "main" ? entry.args : [])],
      files: task.files,
      support: new Map([[PROGRAM, program]]),
      env: {
        ...reach.env,
        MALLOC_ARENA_MAX: "1",
        ...(talking && { GOLDSTAR_TALKING: "1" }),
        ...(signals && { GOLDSTAR_SIGNAL: "1" }),
        ...(task.seed !== undefined && { GOLDSTAR_SEED: String(task.seed) }),
        ...(sanitize && {
          GOLDSTAR_SANITIZED: "1",
          // The leak checker needs ptrace, which many hosts forbid. Freed memory is held back, against the limit.
          ASAN_OPTIONS: "detect_leaks=0:color=never:abort_on_error=0:quarantine_size_mb=16",
          UBSAN_OPTIONS: "color=never:abort_on_error=0",
        }),
      },
      limits: task.limits,
      // The sanitizer reserves terabytes of address space.
      memoryBy: sanitize ? "resident" : "address-space",
    },
    explain: (observation, side) => explainRun(observation, side("report").toString(), task, sanitize),
  };
}
