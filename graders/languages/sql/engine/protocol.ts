// What server.cjs is asked, and what it answers. A request is one line: a JSON list of steps, each with one answer.
import type { Rows } from "../../../model/query.ts";

export type Step =
  /** An image is a database's bytes, which no statement can change. */
  | { readonly do: "store"; readonly image: string; readonly base64: string }
  | { readonly do: "save"; readonly image: string }
  /**
   * Starts on a copy of an image, or on an empty database. With `fresh`, SQLite itself starts anew, with none of the
   * memory, settings or attached files that it had. `room` is the most characters that one answer's rows may take.
   */
  | {
      readonly do: "open";
      readonly image?: string;
      readonly fresh: boolean;
      readonly now?: number;
      readonly room: number;
    }
  /** Ends the connection, and with it the temporary tables and the pragmas, and makes another. */
  | { readonly do: "reconnect" }
  /** `original` runs it on the image as it was opened. */
  | { readonly do: "run"; readonly text: string; readonly keep?: boolean; readonly original?: boolean }
  /** The rows that a table has now and did not have in the original, and the other way round. */
  | { readonly do: "compare"; readonly table: string; readonly columns: readonly string[] }
  /** As the shell's `.import`: where there is no such table, the first row names its columns. */
  | { readonly do: "import"; readonly table: string; readonly rows: readonly (readonly string[])[] };

export interface EngineError {
  readonly message: string;
  /** The statement could not be prepared, so none of it ran. */
  readonly unprepared?: boolean;
  /** A constraint or a trigger stopped it. */
  readonly refused?: boolean;
  /** Of a syntax error, in the statement. */
  readonly offset?: number;
}

export interface StepAnswer {
  readonly error?: EngineError;
  readonly rows?: Rows;
  readonly removed?: Rows;
  /** Of an image, in bytes. */
  readonly size?: number;
}

export interface EngineReply {
  readonly answers: readonly StepAnswer[];
  /** The process's resident memory, in bytes. */
  readonly memory: number;
  /** SQLite itself failed, as when it runs out of stack, and the remaining steps were not taken. */
  readonly broken?: string;
}
