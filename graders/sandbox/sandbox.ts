import type { Limits, SandboxLevel, Tree } from "../model/data.ts";

/*
 * Every process gets a box of its own, with the same layout at every level, so relative paths work everywhere:
 *
 *     work/      the current folder: `files`, and whatever the program writes
 *     support/   `support`: launchers, probes and libraries, reached as ../support/<name>
 *     side/      empty and writable: channels apart from stdout, reached as ../side/<name>
 *
 * A launcher may append to ../side/waiting, just before it blocks on its input, a line with the number of input
 * bytes that it has consumed so far. That is how `wait("input")` knows where there is no /proc.
 */

export interface Launch {
  /** The program (an absolute host path, or one relative to the work folder) and its arguments. No shell reads it. */
  readonly command: readonly string[];
  /** All are laid down as executable. */
  readonly files: Tree;
  readonly support?: Tree;
  /** Folders and files of the machine that must be readable, at their own paths, beyond the system's. */
  readonly readable: readonly string[];
  /** Folders to put at the front of PATH. */
  readonly path?: readonly string[];
  /** Added to a pinned environment. Nothing of the grader's own is passed on. */
  readonly env?: Readonly<Record<string, string>>;
  /** Bytes are given as a regular file. `pipe` is fed by `write`. */
  readonly input: Uint8Array | "pipe";
  readonly limits: Limits;
  /** The process serves many tasks, each under its own `allow`, so no limit may count over its whole life. */
  readonly longLived?: boolean;
  /** It is a `ForkServer`, and gets the channel that fork-server.ts describes. */
  readonly forks?: boolean;
}

export type ExceededLimit = keyof Limits | "wall-clock";

export interface Ending {
  /** Null after a signal, or when the sandbox stopped the program. */
  readonly exit: number | null;
  /** A signal that the sandbox did not send, such as `SIGSEGV`. Nothing tells who did. */
  readonly signal?: string;
  /** Decided from what was measured, never from the exit status. */
  readonly exceeded?: ExceededLimit;
}

/** A running process tree. The wall clock runs only inside `wait`, so the grader's own time is never charged to it. */
export interface Confined {
  /** Never throws, even if the program has ended. */
  write(data: Uint8Array): void;
  /** Closes the pipe behind all that was written, so that the program meets the end of its input. */
  endInput(): void;
  /** Takes time that was not the program's off its wall clock. */
  refund(milliseconds: number): void;
  /**
   * Resolves to `goal` once it holds, or to `end` if the program ends or passes a limit first.
   * `input`: it has consumed all that was written, blocks for more, and all that it printed can be taken.
   * `output`: there is stdout to take.
   */
  wait<Goal extends "input" | "output" | "end">(goal: Goal, patient?: boolean): Promise<Goal | "end">;
  /** Whether `wait("input")` has resolved on a guess, since the start or `allow`. `patient` makes it slower to guess. */
  guessed(): boolean;
  /** What was printed since the last call. Past the output limit, the start is kept. */
  take(): { readonly stdout: Buffer; readonly stderr: Buffer };
  /** A file in `side/`, from `offset` on, up to the output limit. Empty if there is none. */
  readSide(name: string, offset?: number): Buffer;
  /** The regular files in `work/` that the program created or wrote to. Links are never followed. */
  written(): Tree;
  /** For a long-lived process: empties the box of all that was written, and lays `files` in the same `work/`. */
  refill(files: Tree): void;
  /** For a long-lived process: starts the counts of time and output afresh, under these limits. */
  allow(limits: Limits): void;
  /** For a long-lived process: measures it now, so that no limit that it has passed counts against its next task. */
  isWithinLimits(): boolean;
  /** CPU milliseconds since the start, or since `allow`. */
  cpuTime(): number;
  /** Ends the whole tree if it still runs. `take`, `readSide`, `written` and `cpuTime` work until `dispose`. */
  stop(): Promise<Ending>;
  /** Stops it, and frees the box. */
  dispose(): Promise<void>;
}

/** One program to fork. `command` is whatever its server takes for one. */
export type ForkLaunch = Pick<Launch, "command" | "files" | "support" | "input" | "limits" | "longLived">;

/** A resting process, and the files that its box held when it came to rest. */
export interface Snapshot {
  readonly pid: number;
  readonly contents: BoxContents;
}

/** By path from the top of the box. */
export interface BoxContents {
  readonly files: Tree;
  readonly folders: readonly string[];
}

/**
 * A box whose program has started up and rests, and is forked for one task after another. Each fork finds the box as
 * a new launch would, is measured apart from the resting processes, and is ended with all that it started.
 */
export interface ForkServer {
  /** `gone`: it has ended, or could not be made clean again. It then frees its box by itself, after the last task's. */
  readonly state: "idle" | "busy" | "gone";
  /** Only while it is idle. With `from`, that process is forked, among its own files and not the launch's. */
  start(launch: ForkLaunch, from?: Snapshot): Promise<Confined>;
  /** The running task has left this process resting, to be forked later. Undefined if it has no such process. */
  keep(pid: number): Snapshot | undefined;
  dispose(): Promise<void>;
}

/** A failure of the sandbox or the machine is thrown, and is never an `Ending`. */
export interface Sandbox {
  readonly level: SandboxLevel;
  start(launch: Launch): Promise<Confined>;
  /** Undefined where forks cannot be measured, which is everywhere but on Linux, or if the program did not come up. */
  startForkServer(launch: Omit<Launch, "input">): Promise<ForkServer | undefined>;
  close(): Promise<void>;
}

export interface SandboxOptions {
  /** The strongest that the host allows, unless given. */
  readonly level?: SandboxLevel;
  /** How many programs run at once. The wall clock is scaled by jobs per core. */
  readonly jobs: number;
  /** Paths that no program may read, even below a system folder: the course, submissions and results. */
  readonly secret: readonly string[];
}
