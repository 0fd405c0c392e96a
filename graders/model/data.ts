export type Json = null | boolean | number | string | readonly Json[] | { readonly [key: string]: Json };

/** Files in memory, by relative path with `/` between folders. */
export type Tree = ReadonlyMap<string, Uint8Array>;

/** A file's content in base64; or a large one, which becomes that only as JSON. `bytesOfBlob` reads both. */
export type Blob = string | { bytes(): Uint8Array; toJSON(): string };

/**
 * Bytes read as UTF-8 with nothing lost: a byte that is not UTF-8 becomes a lone surrogate, U+DC80 to U+DCFF.
 * It survives JSON, and `textToBytes` gives the same bytes back.
 */
export type Text = string;

/** What a program reads on stdin. A large input stays bytes, so that it is in memory once. */
export type Input = Text | Uint8Array;

/** A place in a student's files, by its path in the work folder. */
export interface Location {
  readonly file: string;
  /** In a notebook. `line` then counts within the cell. Both count from 1. */
  readonly cell?: number;
  readonly line: number;
}

/** What a student's files chose, in an assignment with several languages. */
export interface ProgramChoice {
  readonly language: string;
  /** The file that starts the program, where the spec names none. */
  readonly main?: string;
}

export interface Limits {
  /** CPU time of the whole process tree, in milliseconds. */
  readonly time: number;
  /** Bytes. */
  readonly memory: number;
  /** Bytes of stdout, stderr and shown values together. */
  readonly output: number;
  /** Processes and threads. */
  readonly processes: number;
  /** Bytes that the program may write to files. */
  readonly disk: number;
  /** Files and folders that the program may create. */
  readonly files: number;
}

export type SandboxLevel = "namespaces" | "user" | "none";
