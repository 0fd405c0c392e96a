import type { CoursePaths } from "../model/assignment.ts";
import type { ScriptCode } from "../model/check.ts";
import type { Blob } from "../model/data.ts";
import type { WrittenSpec } from "./schema.ts";
import type { Path } from "./source.ts";

/** What turning a written spec into an assignment works with. */
export interface SpecContext {
  readonly spec: WrittenSpec;
  readonly paths: CoursePaths;
  /** Filled as fixtures and scripts are read. */
  readonly blobs: Record<string, Blob>;
  readonly scripts: Record<string, ScriptCode>;
  /** Reports "<problem> in check a/b. <fix>". Of the reports with one `cause`, or else one wording, the first is told. */
  report(path: Path, problem: string, fix: string, cause?: string): void;
  /** Whether the mapping at this path has had a mistake cut out of it. */
  damaged(path: Path): boolean;
  typedAt(path: Path): string | undefined;
}

export function asList<T>(value: T | readonly T[] | undefined): readonly T[] {
  return value === undefined ? [] : ([value].flat() as T[]);
}

/** The path of one item of a key that takes one value or a list. */
export function itemPath(path: Path, written: unknown, index: number): Path {
  return Array.isArray(written) ? [...path, index] : path;
}
