import { GraderError } from "../../model/errors.ts";
import type { Runner, Runtime, RuntimeContext } from "../language.ts";
import { EnginePool } from "./engine/pool.ts";
import { observeQuery } from "./running/observe.ts";

/** A file's statements reach SQLite as they were written, on a database of their own, so there is no plainer route. */
export function openSqlite(context: RuntimeContext): Runtime {
  const engines = new EnginePool(context);
  const noProgram = async (): Promise<never> => {
    throw new GraderError('SQL has no program to start. Use a "query" check, or give the spec a "command".');
  };
  const runner = (): Runner => {
    const shared = { engines, reader: {}, buildLimits: context.toolchain.buildLimits };
    return {
      query: (task, query, database) => observeQuery({ ...shared, task, query, database }),
      run: noProgram,
      start: noProgram,
      async close() {},
    };
  };
  return { runner, close: () => engines.close() };
}
