import { GraderError } from "../../model/errors.ts";
import type { NamedDialect } from "../interpreted/dialect.ts";
import { planOf } from "../interpreted/runtime.ts";
import type { Runner, Runtime, RuntimeContext, Task } from "../language.ts";
import { type Plan, processRunner } from "../process.ts";
import { dialect } from "./dialect.ts";
import { Forks } from "./forks.ts";
import { notebookOf } from "./notebook/options.ts";
import { isNotebook } from "./notebook/read.ts";

const DIALECT: NamedDialect = { ...dialect, extension: ".py", tool: "python3" };

export function openPython(context: RuntimeContext): Runtime {
  return { runner: () => runnerOf(context, false), plainRunner: () => runnerOf(context, true), async close() {} };
}

function runnerOf(context: RuntimeContext, plain: boolean): Runner {
  const forks = plain ? undefined : new Forks(context);
  const scripts = processRunner(forks ?? context.sandbox, async (task, talking) =>
    planOf(DIALECT, context, { task, talking, plain }),
  );
  const planOfNotebook = (task: Task, talking: boolean): Plan => {
    const plan = planOf(DIALECT, context, { task, talking, plain });
    if ("launch" in plan) return plan;
    throw new GraderError(plan.fault?.reason ?? "The notebook cannot be run.");
  };
  let notebooks: Promise<Runner> | undefined;
  const runnerFor = async (task: Task): Promise<Runner> => {
    if (!usesNotebook(task)) return scripts;
    notebooks ??= import("./notebook/runner.ts").then(
      ({ NotebookRunner }) => new NotebookRunner({ context, plain, planOf: planOfNotebook }, scripts),
    );
    return notebooks;
  };
  return {
    async prepare(tasks) {
      const onNotebooks = tasks.filter(usesNotebook);
      if (onNotebooks[0] !== undefined) await (await runnerFor(onNotebooks[0])).prepare?.(onNotebooks);
    },
    run: async (task, stdin) => (await runnerFor(task)).run(task, stdin),
    start: async (task) => (await runnerFor(task)).start(task),
    connect: scripts.connect,
    async close() {
      await Promise.all([forks?.close(), (await notebooks)?.close()]);
    },
  };
}

function usesNotebook(task: Task): boolean {
  return notebookOf(task) !== undefined || (task.entry.kind === "compile" && task.entry.files.some(isNotebook));
}
