import type { Tree } from "../../model/data.ts";
import type { RuntimeContext, Task } from "../language.ts";

/**
 * How one interpreted language is run. Its launcher reads the `GOLDSTAR_` variables that runtime.ts sets, finds
 * `preload`, `probe` and `own-files` in ../support, and writes the records of explain.ts to ../side/report.
 */
export interface Dialect {
  /** Of its helper programs, below graders/languages/. */
  readonly folder: string;
  readonly messages: InterpreterMessages;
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

/** How the interpreter words things, and how its students should. */
export interface InterpreterMessages {
  /** The line that keeps a program from running when its file is only loaded. */
  readonly mainGuard: string;
  /** What a trace calls the top level of a file that is being loaded. */
  readonly topLevel: RegExp;
  /** On stderr, when no memory is left even to raise an error. */
  readonly outOfMemory?: RegExp;
  /** On stderr, when it refuses a program for its #! line. */
  readonly badFirstLine?: RegExp;
  /** The start of a line of a trace on stderr, up to the file's path, where the launcher cannot leave itself out. */
  readonly tracePrefix?: string;
}

export interface NamedDialect extends Dialect {
  readonly extension: string;
  readonly tool: string;
}
