import { asBuffer } from "../../files/text.ts";
import { GraderError } from "../../model/errors.ts";
import type { Observation } from "../../model/observation.ts";
import { toolNamed } from "../command.ts";
import type { Runtime, RuntimeContext, Task } from "../language.ts";
import { missingFile } from "../missing.ts";
import { faulted, type Plan, processRunner, reachOf } from "../process.ts";
import { helperFiles, libraryFiles, textFiles } from "../support.ts";
import type { NamedDialect } from "./dialect.ts";
import { explain } from "./explain.ts";

export function openInterpreted(dialect: NamedDialect, context: RuntimeContext): Runtime {
  return {
    runner: () => processRunner(context.sandbox, async (task, talking) => planOf(dialect, context, task, talking)),
    async close() {},
  };
}

function planOf(dialect: NamedDialect, context: RuntimeContext, task: Task, talking: boolean): Plan | Observation {
  const { entry, limits } = task;
  const named = namedFiles(dialect, task);
  const absent = named.find((name) => !task.files.has(name));
  if (absent !== undefined) return faulted(missingFile(absent, task.files));

  const tool = toolNamed(context.tools, dialect.tool);
  const reach = reachOf([...context.tools.values(), tool]);
  const sources = [...task.files].filter(([name]) => name.endsWith(dialect.extension));
  const ownFiles = sources.map(([name]) => name).filter((name) => !task.staffFiles.has(name) && !named.includes(name));
  const hooked = talking && !sources.some(([, bytes]) => dialect.unhookable?.test(asBuffer(bytes).toString("latin1")));
  const texts = textFiles({
    preload: entry.kind === "compile" ? undefined : task.preload,
    probe: entry.kind === "probe" ? [entry.setup, entry.code].filter(Boolean).join("\n") : undefined,
    "own-files": task.definitionsOnly && entry.kind !== "main" ? ownFiles.join("\n") : undefined,
  });
  const operands = entry.kind === "main" ? [...named, ...entry.args] : named;
  // Packages with native code reserve address space by the gigabyte.
  const reserves = context.toolchain.packages.length > 0 || dialect.reservesMemory?.(context);
  return {
    launch: {
      ...reach,
      command: [tool.path, ...dialect.args(task, context.toolchain.flags, operands)],
      files: dialect.files?.(task) ?? task.files,
      support: new Map([
        ...helperFiles(dialect.folder, dialect.helpers(task)),
        ...(hooked ? helperFiles(dialect.folder, [`waiting${dialect.extension}`]) : []),
        ...libraryFiles(context.libraries),
        ...texts,
      ]),
      env: {
        ...reach.env,
        // Each thread's own arena would take 64 MB of the address space.
        MALLOC_ARENA_MAX: "1",
        ...(talking && { GOLDSTAR_TALKING: "1" }),
        ...(task.seed !== undefined && { GOLDSTAR_SEED: String(task.seed) }),
      },
      limits,
      memoryBy: reserves ? "resident" : "address-space",
    },
    explain: (observation, side) => explain(observation, side("report"), task, dialect.messages),
  };
}

function namedFiles({ extension }: NamedDialect, { entry, main, sources }: Task): readonly string[] {
  switch (entry.kind) {
    case "main": {
      const file = main ?? sources.find((name) => name.endsWith(extension));
      if (file === undefined) throw new GraderError("The spec does not say which file is the program: add main.");
      return [file];
    }
    case "probe":
      return [];
    case "suite":
    case "compile":
      return entry.files.filter((name) => name.endsWith(extension));
  }
}
