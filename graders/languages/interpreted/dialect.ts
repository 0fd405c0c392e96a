import type { Tree } from "../../model/data.ts";
import type { Language, RuntimeContext, Task } from "../language.ts";

/**
 * What sets one interpreted language apart. Its launcher reads the `GOLDSTAR_` variables that runtime.ts sets, finds
 * `preload`, `probe` and `own-files` in ../support, and writes the records of explain.ts to ../side/report.
 */
export interface Dialect {
  /** Of its helper programs, below graders/languages/. */
  readonly folder: string;
  readonly extension: string;
  readonly tool: string;
  readonly literals?: Language["literals"];
  /** What runs its suites, if it has any. */
  readonly testPackage?: string;
  /** The files of `folder` that this task needs. A dialogue also gets `waiting<extension>`. */
  helpers(task: Task): readonly string[];
  /** The interpreter's arguments. `operands` are the main file and its arguments, or the entry's files. */
  args(task: Task, flags: readonly string[], operands: readonly string[]): readonly string[];
  /** The work folder, if it must differ from the task's. */
  files?(task: Task): Tree;
  /** Source text that the launcher's hook on input would disturb, so that it is left out. */
  readonly unhookable?: RegExp;
  /** It reserves far more address space than it uses. */
  reservesMemory?(context: RuntimeContext): boolean;
}

export function interpreted(dialect: Dialect): Language {
  return {
    extensions: [dialect.extension],
    literals: dialect.literals,
    runsSuites: dialect.testPackage !== undefined,
    launcher: (main) => `${dialect.tool} ${main}`,
    needs: (toolchain, entry) => [
      ...new Set([
        dialect.tool,
        ...(entry === "compile" ? [] : toolchain.packages),
        ...(entry === "suite" && dialect.testPackage ? [dialect.testPackage] : []),
      ]),
    ],
    open: async (context) => (await import("./runtime.ts")).openInterpreted(dialect, context),
  };
}
