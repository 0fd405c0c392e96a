import type { Toolchain } from "../../model/assignment.ts";
import type { Tree } from "../../model/data.ts";
import type { Task } from "../language.ts";

/**
 * How one interpreted language is run. Its launcher reads the `GOLDSTAR_` variables that runtime.ts sets, finds
 * `preload`, `probe`, `own-files` and `skip` in ../support, and writes the records of explain.ts to ../side/report.
 * Where a task calls for them, it also finds its folder's `waiting`, `seed` and `definitions` programs there.
 */
export interface Dialect {
  /** Of its helper programs, below graders/languages/. */
  readonly folder: string;
  readonly messages: InterpreterMessages;
  invoke(request: RunRequest): Invocation;
  /** The work folder, if it must differ from the task's. */
  files?(task: Task): Tree;
  /** Source text that the launcher's hook on input would disturb, so that it is left out. */
  readonly unhookable?: RegExp;
}

export interface RunRequest {
  readonly task: Task;
  readonly toolchain: Toolchain;
  /** The main file and its arguments, or the entry's files. */
  readonly operands: readonly string[];
  /** The plain route: the interpreter starts as it does for a student, with nothing put off until it is needed. */
  readonly plain: boolean;
  /** A dialogue, in which output must not be held back. */
  readonly talking: boolean;
}

export interface Invocation {
  /** The interpreter's arguments. */
  readonly args: readonly string[];
  /** The files of the dialect's folder that these need. */
  readonly helpers: readonly string[];
  readonly env?: Readonly<Record<string, string>>;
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
