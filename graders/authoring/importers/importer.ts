import type { Tree } from "../../model/data.ts";
import type { ImportSource } from "./source.ts";

/** Reads one format. It runs nothing and writes nothing. A bad file is thrown as `source.problem(...)`. */
export interface Importer {
  /** For `--format`. */
  readonly name: string;
  /** Follows the words "Imported from". */
  readonly title: string;
  /** What `recognises` looks for, to tell somebody whose path has no known format. */
  readonly sign: string;
  recognises(source: ImportSource): boolean;
  read(source: ImportSource, request: ImportRequest): Draft | Promise<Draft>;
}

export interface ImportRequest {
  readonly id: string;
  /** The files of `--reference`. It takes the place of any solution that the source holds. */
  readonly reference?: Tree;
  /** `--language`, for a source that does not say. */
  readonly language?: string;
  /** `--assignment`, for a source that holds several. */
  readonly assignment?: string;
}

/** A new assignment, not yet written. */
export interface Draft {
  /**
   * The spec as it is written, less its `id`. Undefined values are left out. In any mapping, the key `#` is a comment
   * above that mapping, and `#name` is a comment after the value of `name`.
   */
  readonly spec: SpecData;
  /** By path below `fixtures/<id>/`, such as `inputs/tests/1.in`, `starter/a.py`, `handout.md` or `expected.yaml`. */
  readonly fixtures: ReadonlyMap<string, string | Uint8Array>;
  readonly reference?: Tree;
  /** Tests that the spec does not run. */
  readonly leftOut: readonly Remark[];
  /** All else that was not carried over, or now works in another way. */
  readonly differences: readonly Remark[];
}

export type SpecData = Readonly<Record<string, unknown>>;

export interface Remark {
  /** A file of the source, perhaps with its line: `tests/a.py:12`. */
  readonly place: string;
  /** Whole sentences that say what happened, and what to do about it. */
  readonly text: string;
}
