import type { Listed } from "./listing.ts";
import type { WorkLocation } from "./location.ts";
import { folderOf, foldersUp } from "./paths.ts";
import type { Wanted } from "./wanted.ts";

/** A submission's files, by their paths in a work folder. */
export type Placement = Map<string, Listed>;

/** Where a file of the submission goes in the work folder. */
export function workPath(path: string, { home, project }: WorkLocation, wanted: Wanted): string {
  const fromProject = path.slice(project.length);
  const asked = wanted.globs.some(({ glob, matches }) => /^[^*]*\//.test(glob) && matches(fromProject));
  return path.startsWith(home) && !asked ? path.slice(home.length) : fromProject;
}

/** The first file for a path stays, and no path is both a file and a folder. */
export function put(tree: Placement, path: string, file: Listed): void {
  const folders = foldersOf.get(tree) ?? new Set([...tree.keys()].flatMap((each) => foldersUp(folderOf(each))));
  foldersOf.set(tree, folders);
  const above = foldersUp(folderOf(path));
  if (tree.has(path) || folders.has(`${path}/`) || above.some((folder) => tree.has(folder.slice(0, -1)))) return;
  tree.set(path, file);
  for (const folder of above) folders.add(folder);
}

const foldersOf = new WeakMap<Placement, Set<string>>();
