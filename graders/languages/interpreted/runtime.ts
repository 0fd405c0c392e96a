import { asBuffer } from "../../files/text.ts";
import type { Tree } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import type { Observation } from "../../model/observation.ts";
import { toolNamed } from "../command.ts";
import type { Runner, Runtime, RuntimeContext, Task } from "../language.ts";
import { missingFile } from "../missing.ts";
import { faulted, type Plan, processRunner, reachOf } from "../process.ts";
import { helperFiles, libraryFiles, textFiles } from "../support.ts";
import type { NamedDialect, RunRequest } from "./dialect.ts";
import { explain } from "./explain.ts";

export function openInterpreted(dialect: NamedDialect, context: RuntimeContext): Runtime {
  const runner = (plain: boolean): Runner =>
    processRunner(context.sandbox, async (task, talking) => planOf(dialect, context, { task, talking, plain }));
  return { runner: () => runner(false), plainRunner: () => runner(true), async close() {} };
}

export type Run = Pick<RunRequest, "task" | "talking" | "plain">;

export function planOf(dialect: NamedDialect, context: RuntimeContext, run: Run): Plan | Observation {
  const { task, plain } = run;
  const { entry } = task;
  const named = namedFiles(dialect, task);
  const absent = named.find((name) => !task.files.has(name));
  if (absent !== undefined) return faulted(missingFile(absent, task.files));

  const tool = toolNamed(context.tools, dialect.tool);
  const reach = reachOf([...context.tools.values(), tool]);
  const operands = entry.kind === "main" ? [...named, ...entry.args] : named;
  const { args, helpers, env } = dialect.invoke({ ...run, operands, toolchain: context.toolchain });
  return {
    launch: {
      ...reach,
      command: [tool.path, ...args],
      files: dialect.files?.(task) ?? task.files,
      support: new Map([
        ...helperFiles(dialect.folder, helpers),
        ...supportFor(dialect, run, named),
        ...libraryFiles(context.libraries),
      ]),
      env: {
        ...reach.env,
        ...env,
        ...(plain && { GOLDSTAR_PLAIN: "1" }),
        ...(task.seed !== undefined && { GOLDSTAR_SEED: String(task.seed) }),
      },
      limits: task.limits,
    },
    explain: (observation, side) => explain(observation, side("report"), task, dialect.messages),
  };
}

/** The spec's code, and the helpers for what this task asks. A NUL separates the names in a list. */
function supportFor({ folder, extension, unhookable }: NamedDialect, run: Run, named: readonly string[]): Tree {
  const { task, talking, plain } = run;
  const { entry } = task;
  const sources = [...task.files].filter(([name]) => name.endsWith(extension));
  const ownFiles = sources.map(([name]) => name).filter((name) => !task.staffFiles.has(name) && !named.includes(name));
  const wanted = {
    waiting: talking && !plain && !sources.some(([, bytes]) => unhookable?.test(asBuffer(bytes).toString("latin1"))),
    seed: task.seed !== undefined,
    definitions: task.definitionsOnly && (entry.kind === "probe" || entry.kind === "suite"),
  };
  const helpers = Object.entries(wanted).flatMap(([name, isWanted]) => (isWanted ? [name + extension] : []));
  const texts = textFiles({
    preload: entry.kind === "compile" ? undefined : task.preload,
    probe: entry.kind === "probe" ? [entry.setup, entry.code].filter(Boolean).join("\n") : undefined,
    "own-files": wanted.definitions ? ownFiles.join("\0") : undefined,
    skip: entry.kind === "suite" ? (entry.skip ?? []).join("\0") : undefined,
  });
  return new Map([...helperFiles(folder, helpers), ...texts]);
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
