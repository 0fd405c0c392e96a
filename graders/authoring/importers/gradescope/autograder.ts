import type { Installs } from "../installs.ts";
import type { ImportSource } from "../source.ts";
import type { Scripts } from "./run-autograder.ts";

export interface Autograder {
  readonly source: ImportSource;
  readonly top: string;
  /** What students hand in. */
  readonly files: readonly string[];
  /** The tests, and all that they may need. */
  readonly paths: readonly string[];
  readonly scripts: Scripts;
  readonly installs: Installs;
}
