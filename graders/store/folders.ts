import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { isFile, isFolder, isInside } from "../files/disk.ts";
import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { OWN_NAMES, pathsOf } from "./paths.ts";
import type { Store } from "./store.ts";

/**
 * Refuses an output folder that would mix with the submissions. One of its own right beside the students' folders is
 * fine: then this gives its path there, for the class to leave out.
 */
export function keepApart(submissions: string, out: string): string | undefined {
  const [from, to] = [realPath(submissions), realPath(out)];
  if (OWN_NAMES.some((name) => isInside(from, join(to, name)))) {
    throw new UsageError(
      `The submissions lie where Goldstar writes in ${out}. Move them, or give --out another folder.`,
    );
  }
  if (!isInside(to, from)) return undefined;
  const ours =
    !isFolder(to) || isFile(pathsOf(to).manifest) || isFolder(pathsOf(to).locks) || readdirSync(to).length === 0;
  if (to !== from && dirname(to) === from && ours) return resolve(submissions, basename(to));
  throw new UsageError(
    `--out ${out} lies among the students' own files, which Goldstar never changes. ` +
      `Give a folder outside ${submissions}, such as ${from}-graded.`,
  );
}

export function refuseOtherAssignment(store: Store, { id }: Assignment): void {
  if (!store.holdsGrades || store.manifest.assignment === id) return;
  throw new UsageError(
    `${store.paths.root} holds the grades of "${store.manifest.assignment}", not "${id}". Give each assignment its own --out.`,
  );
}

/** What a student's program must not see when it is run again from an output folder. */
export function secretPaths({ folder, manifest }: Store): string[] {
  const { course, submissions, given = {} } = manifest.settings;
  const sheets = Object.values(given).map(({ path }) => path);
  return [folder, course, submissions, ...sheets].flatMap((path) => (path ? [realPath(path)] : []));
}

/** With links resolved, as far as the path exists. */
export function realPath(path: string): string {
  const absolute = resolve(path);
  if (existsSync(absolute)) return realpathSync(absolute);
  return dirname(absolute) === absolute ? absolute : join(realPath(dirname(absolute)), basename(absolute));
}
