import { posix } from "node:path";
import picomatch from "picomatch";
import { asBuffer, withLineFeeds } from "../files/text.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import type { Tree } from "../model/data.ts";
import type { Work } from "../model/work.ts";
import { undecorated } from "../submissions/names.ts";
import { wantedBy } from "../submissions/wanted.ts";

/** What the plain route is given for one check. */
export interface PlainWork {
  readonly asHandedIn: Work;
  /** The repaired sources beside the data that was left out, for work that does not build here as it was saved. */
  readonly withRepairs: Work;
  /** Something that intake repaired or left out could bear on what the program does. */
  readonly couldDiffer: boolean;
}

/** Checks that get the same files get the same objects, so those files are built once. */
export function plainWorkOf(assignment: Assignment, work: Work): (check: Check) => PlainWork {
  const { handedIn } = work;
  if (handedIn === undefined) return () => ({ asHandedIn: work, withRepairs: work, couldDiffer: false });
  const { isSource } = wantedBy(assignment);
  const made = new Map<string, PlainWork>();
  const make = (files: Tree, folder: Tree): PlainWork => {
    const data = [...files].filter(([path]) => !isSource(path));
    return {
      asHandedIn: { ...work, files, folder },
      withRepairs: { ...work, files: new Map([...data, ...work.files]) },
      couldDiffer: couldBear(work.files, files, isSource) || couldBear(work.folder, folder, isSource),
    };
  };
  return (check) => {
    const isBarred = barredFrom(assignment, check);
    const barredIn = (tree: Tree, kept: Tree): string[] =>
      [...tree.keys()].filter((path) => !kept.has(path) && isBarred(path));
    const [files, folder] = [barredIn(handedIn.files, work.files), barredIn(handedIn.folder, work.folder)];
    const key = JSON.stringify([files, folder]);
    const plain = made.get(key) ?? make(without(handedIn.files, files), without(handedIn.folder, folder));
    made.set(key, plain);
    return plain;
  };
}

/**
 * The plain route brings back no file that the program is meant to write, and no copy of one that staff supply.
 * Other hidden checks have no say, so that a public check is the same in a student's bundle.
 */
function barredFrom(assignment: Assignment, check: Check): (path: string) => boolean {
  const checks = [check, ...checksOf(assignment).filter(({ hidden }) => !hidden)];
  const outputs = checks.flatMap(({ expect, keep, action }) => [
    ...Object.keys(expect.files ?? {}),
    ...keep,
    ...(action.kind === "build" ? action.makes : []),
  ]);
  const { action, scene } = check;
  const versions = action.kind === "student-tests" ? [action.correct, ...action.faulty] : [];
  const staffFiles = [
    ...assignment.toolchain.libraries,
    ...scene.staffFiles,
    ...versions.flatMap(({ files }) => files),
  ];
  const nameOf = (path: string): string => undecorated(posix.basename(path)).toLowerCase();
  const names = new Set([...staffFiles.map(({ file }) => file), ...outputs].map(nameOf));
  return (path) => names.has(nameOf(path)) || (outputs.length > 0 && picomatch.isMatch(path, outputs, { dot: true }));
}

function without(tree: Tree, paths: readonly string[]): Tree {
  return paths.length === 0 ? tree : new Map([...tree].filter(([path]) => !paths.includes(path)));
}

/** A source's line ends cannot matter, nor can a README that no source hints at by its name, ending or folder. */
function couldBear(graded: Tree, handedIn: Tree, isSource: (path: string) => boolean): boolean {
  const textOf = (bytes: Uint8Array): string => withLineFeeds(asBuffer(bytes).toString("latin1"));
  const code = [...graded].flatMap(([path, bytes]) => (isSource(path) ? [asBuffer(bytes).toString()] : [])).join("\n");
  return [...handedIn].some(([path, bytes]) => {
    const copy = graded.get(path);
    if (copy !== undefined) return isSource(path) ? textOf(copy) !== textOf(bytes) : !asBuffer(copy).equals(bytes);
    const { dir, name, ext } = posix.parse(path);
    const hints = [name.replace(/[\d_-]+$/, ""), ext, posix.basename(dir)];
    return isSource(path) || hints.some((hint) => hint.length > 1 && code.includes(hint));
  });
}
