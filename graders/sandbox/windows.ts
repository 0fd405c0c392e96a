import { join, resolve } from "node:path";
import { GraderError } from "../model/errors.ts";
import { type ChildProcess, outputOf } from "./children.ts";
import type { Ending } from "./sandbox.ts";
import type { ProcessTree } from "./started.ts";

export interface SearchPaths {
  readonly cwd: string;
  readonly path: readonly string[];
  /** The path of cmd.exe. */
  readonly shell: string;
  isFile(path: string): boolean;
}

export interface WindowsCommand {
  readonly file: string;
  readonly args: readonly string[];
  /** The arguments are quoted already. */
  readonly verbatim: boolean;
}

/** Finds a program as Windows would, but never in the work folder by a bare name. A batch file needs cmd.exe. */
export function windowsCommand(program: string, args: readonly string[], places: SearchPaths): WindowsCommand {
  const folders = /[\\/]/.test(program) ? [places.cwd] : places.path;
  // A file with no ending often sits beside the `.bat` of its name, and is a script for another system.
  const endings = /\.(exe|com|bat|cmd)$/i.test(program) ? [""] : [".exe", ".com", ".bat", ".cmd", ""];
  const candidates = folders.flatMap((folder) => endings.map((ending) => resolve(folder, program + ending)));
  const file = candidates.find(places.isFile) ?? candidates[0] ?? program;
  if (!/\.(bat|cmd)$/i.test(file)) return { file, args, verbatim: false };
  const line = [quoteForBatch(file), ...args.map((arg) => (/^[\w.:/\\@+-]+$/.test(arg) ? arg : quoteForBatch(arg)))];
  return { file: places.shell, args: ["/d", "/e:on", "/v:off", "/s", "/c", `"${line.join(" ")}"`], verbatim: true };
}

/**
 * A batch file's arguments are parsed again wherever it uses them, so they stay inside quotes throughout: a quote is
 * doubled. Only `%` is special there, and an empty expansion after each one keeps it from naming a variable.
 */
function quoteForBatch(text: string): string {
  if (/[\r\n\0]/.test(text)) {
    throw new GraderError(`Windows cannot pass a line break to a batch file, as in ${JSON.stringify(text)}.`);
  }
  const quoted = text.replace(
    /(\\*)("|$)/g,
    (_all, slashes: string, quote: string) => slashes + slashes + quote + quote,
  );
  return `"${quoted.replaceAll("%", "%%cd:~,%")}"`;
}

/** Windows reports a crash as an exit status. These are the signals that the same faults raise elsewhere. */
const CRASHES: Readonly<Record<number, string>> = {
  3221225477: "SIGSEGV", // access violation
  3221225725: "SIGSEGV", // stack overflow
  3221225620: "SIGFPE", // integer division by zero
  3221225501: "SIGILL", // illegal instruction
  3221226505: "SIGABRT", // abort, or a smashed stack
  3221226356: "SIGABRT", // heap corruption
};

export function windowsEnding(exit: number | null): Ending {
  const signal = exit === null ? undefined : CRASHES[exit];
  return signal === undefined ? { exit } : { exit: null, signal };
}

/** Nothing is measured: the wall clock and the limits on output and files are all that hold. */
export function windowsTree(child: ChildProcess, exited: Promise<unknown>): ProcessTree {
  return {
    measure: () => ({ cpu: undefined, memory: 0, processes: 0 }),
    activity: async () => ({ kind: "unknown" }),
    isAwake: () => false,
    async kill() {
      // Once it has ended, its id may be another's.
      if (child.exitCode !== null || child.signalCode !== null) return;
      const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
      await outputOf(taskkill, ["/pid", `${child.pid}`, "/t", "/f"]);
      child.kill("SIGKILL");
      await exited;
    },
  };
}
