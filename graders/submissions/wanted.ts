import picomatch from "picomatch";
import type { IntakeRules, Reach } from "../languages/parts.ts";
import { isGoverned, languageOf, languagesOf } from "../languages/table.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import { COMMON_RULES } from "./junk.ts";
import { extensionOf, nameOf } from "./paths.ts";

export interface Glob {
  readonly glob: string;
  readonly required: boolean;
  matches(path: string): boolean;
}

/** What an assignment looks for in a submission. */
export interface Wanted {
  readonly required: readonly string[];
  readonly optional: readonly string[];
  readonly globs: readonly Glob[];
  /** File names that mean something in this assignment, and so are never a slip for another. */
  readonly reserved: ReadonlySet<string>;
  readonly folder?: string;
  readonly acceptMisnamed: boolean;
  /** The language is unknown, so any file may be part of the program. */
  readonly everything: boolean;
  /** Something builds the student's folder as it is laid out. */
  readonly builds: boolean;
  /** The assignment's own languages' first. */
  readonly rules: readonly IntakeRules[];
  isSource(path: string): boolean;
  rulesFor(path: string): IntakeRules | undefined;
  reachOf(path: string): Reach;
}

const known = new WeakMap<Assignment, Wanted>();

export function wantedBy(assignment: Assignment): Wanted {
  const wanted = known.get(assignment) ?? workOut(assignment);
  known.set(assignment, wanted);
  return wanted;
}

function workOut(assignment: Assignment): Wanted {
  const { handIn, toolchain } = assignment;
  const { extensions } = languageOf(toolchain);
  const checks = checksOf(assignment);
  const isGlob = (name: string): boolean => /[*?[{]/.test(name);
  const names = [...handIn.files, ...handIn.optionalFiles];
  const staff = checks.flatMap((check) => check.scene.staffFiles.map(({ file }) => file));
  const sourceEndings = extensions.length > 0 ? extensions : names.map(extensionOf).filter((e) => !DATA.test(e));
  const own = isGoverned(toolchain) ? languagesOf(toolchain).map(({ intake }) => intake) : [];
  const rules = [...new Set([...own, ...COMMON_RULES])];
  const rulesFor = (path: string): IntakeRules | undefined =>
    rules.find(({ reachedBy }) => extensionOf(path) in reachedBy);
  return {
    required: handIn.files.filter((name) => !isGlob(name)),
    optional: handIn.optionalFiles.filter((name) => !isGlob(name)),
    globs: names.filter(isGlob).map((glob) => ({
      glob,
      required: handIn.files.includes(glob),
      matches: picomatch(glob, { nocase: true, windows: false }),
    })),
    reserved: new Set([...names, ...staff].map(nameOf)),
    folder: handIn.folder,
    acceptMisnamed: handIn.misnamed.accept,
    everything: extensions.length === 0,
    builds: toolchain.build !== undefined || checks.some((check) => check.action.kind === "build"),
    rules,
    rulesFor,
    reachOf: (path) => rulesFor(path)?.reachedBy[extensionOf(path)] ?? "name",
    isSource: (path) => sourceEndings.includes(extensionOf(path)) || /^makefile$/i.test(nameOf(path)),
  };
}

/** In a language that Goldstar does not know, the spec's other files are taken to be its sources. */
const DATA = /^(?:\.(?:txt|csv|tsv|dat|in|out|bin|pdf|bat|cmd|\*))?$/i;
