import type { Duplex } from "node:stream";
import type { Box } from "./box.ts";
import type { Ending, Launch } from "./sandbox.ts";
import type { Streams } from "./streams.ts";

/** What confines programs at one sandbox level. */
export interface Backend {
  /** Throws if a secret cannot be kept. */
  guardSecrets?(): void;
  start(launch: Launch): Promise<Started>;
  close(): void;
}

/** Why a level cannot be had, or cannot do its job, on this machine. */
export interface Obstacle {
  readonly problem: string;
  /** A command, or a sentence where no command will do. */
  readonly fix: string;
}

/** What a level gives for each launch. All that the levels share is built on it, in confined.ts. */
export interface Started {
  readonly box: Box;
  readonly streams: Streams;
  readonly tree: ProcessTree;
  /** Settles when the program's first process ends. Rejects if the sandbox broke. */
  readonly exited: Promise<Ending>;
  /** For a launch that `forks`. */
  readonly forking?: { readonly channel: Duplex; readonly tree: RestingTree; readonly capsProcesses: boolean };
  /** The folder that holds the box, where that is on a disk of the machine's. */
  readonly onDisk?: string;
  /** Once it has ended: it started enough processes to have met the kernel's cap on them. */
  mayHaveMetCap?(): boolean;
  /** Clears up whatever the program could write outside its box. */
  refilled?(): void;
  /** Frees all that the launch holds, once the tree is dead. */
  release(): void;
}

export interface ProcessTree {
  measure(memoryLimit: number): Usage;
  activity(): Promise<Activity>;
  /** It is on a core, or is kept from one: in the queue, by a slow disk, or by being stopped. False if unknown. */
  isAwake(): boolean;
  /** Resolves when nothing is left alive. */
  kill(): Promise<void>;
}

/** A tree in which some processes only wait to be forked. Ids are as the program sees them. */
export interface RestingTree extends ProcessTree {
  /** These are no part of the running task, but each is still held to the limit on memory. */
  readonly resting: Set<number>;
  /** The ids of the other living processes. */
  working(): number[];
  /** A resting process was gone when they were last listed. */
  hasLostResting(): boolean;
}

export interface Usage {
  /** Milliseconds, ended processes included. Undefined where it cannot be measured. */
  readonly cpu: number | undefined;
  /** Resident bytes. */
  readonly memory: number;
  /** Threads included. */
  readonly processes: number;
  /** Of the living processes. Left out where it cannot be measured. */
  readonly effort?: Effort;
}

/** Running totals that tell what kind of work a busy program does. Times are in milliseconds. */
export interface Effort {
  readonly time: number;
  readonly systemTime: number;
  readonly pageFaults: number;
}

export type Activity =
  | { readonly kind: "busy" }
  /** It is blocked on its input. `timer` is at most how many milliseconds until a thread wakes without any. */
  | { readonly kind: "reading"; readonly timer: number }
  /** Nothing runs or watches the input. `wakes` grows each time that one of its threads goes back to sleep. */
  | { readonly kind: "asleep"; readonly wakes: number }
  /** The system does not say what it waits for. `running`: it was seen to run a moment ago. */
  | { readonly kind: "unknown"; readonly running?: boolean };
