import type { NamedDialect } from "../interpreted/dialect.ts";
import { planOf } from "../interpreted/runtime.ts";
import type { Runner, Runtime, RuntimeContext } from "../language.ts";
import { type Planner, processRunner } from "../process.ts";
import { dialect } from "./dialect.ts";
import { Forks } from "./forks.ts";

const DIALECT: NamedDialect = { ...dialect, extension: ".py", tool: "python3" };

export function openPython(context: RuntimeContext): Runtime {
  const runner = (plain: boolean): Runner => {
    const planner: Planner = async (task, talking) => planOf(DIALECT, context, { task, talking, plain });
    const forks = plain ? undefined : new Forks(context);
    return { ...processRunner(forks ?? context.sandbox, planner), close: async () => forks?.close() };
  };
  return { runner: () => runner(false), plainRunner: () => runner(true), async close() {} };
}
