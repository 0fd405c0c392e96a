import type { ProgramChoice, Tree } from "./data.ts";

/** A student's files as they are graded: found inside the submission, named as the spec names them, and repaired. */
export interface Work {
  /** The spec's files at the spec's paths, and the student's other source files in the assignment's language. */
  readonly files: Tree;
  /** The chosen folder as it was laid out, less junk, for the student's own build. With no build, only `files`. */
  readonly folder: Tree;
  /**
   * Both trees as the plain route takes them: with the bytes that were handed in, and the files that were left out.
   * It is absent where that makes no difference.
   */
  readonly handedIn?: { readonly files: Tree; readonly folder: Tree };
  /** For each of `files`, its path in the submission. */
  readonly origins: Readonly<Record<string, string>>;
  readonly program?: ProgramChoice;
  /** Required files that were not found. */
  readonly missing: readonly string[];
  /** The spec's names for the files that were matched by a near miss. */
  readonly misnamed: readonly string[];
  /** What was moved, renamed or repaired, in words for the student. */
  readonly notes: readonly string[];
}

/** Every file that either route may use, for what reads code and does not run it. Spare copies of graded files are left out. */
export function everyFileOf({ files, handedIn }: Pick<Work, "files" | "handedIn">): Tree {
  if (handedIn === undefined) return files;
  const nameOf = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
  const names = new Set([...files.keys()].map(nameOf));
  return new Map([...files, ...[...handedIn.files].filter(([path]) => !names.has(nameOf(path)))]);
}

/** A submission that is ambiguous or unsafe is held for staff, never guessed at. */
export type Intake =
  | { readonly kind: "work"; readonly work: Work }
  /** `between` names two files that could be the same one, for staff to choose from. */
  | { readonly kind: "held"; readonly reason: string; readonly between?: readonly [string, string] };
