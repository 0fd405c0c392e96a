import { randomUUID } from "node:crypto";
import { mkdirSync, readdirSync, readFileSync, renameSync, rmSync, type Stats, statSync, writeFileSync } from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Tree } from "../model/data.ts";
import { codeOf } from "../model/errors.ts";

/** A reader sees the old file or the new one, whenever the writer dies or the disk fills. */
export function writeAtomically(path: string, content: Uint8Array | string): void {
  mkdirSync(dirname(path), { recursive: true });
  const partial = join(dirname(path), `.partial-${randomUUID().slice(-12)}`);
  try {
    writeFileSync(partial, content);
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
}

/** For the course's own folders: it follows links and has no limits. A missing folder is empty. */
export function readStaffTree(folder: string): Tree {
  const tree = new Map<string, Uint8Array>();
  const visit = (prefix: string): void => {
    for (const name of readdirSync(join(folder, prefix)).sort()) {
      if (name === ".git" || name === ".DS_Store") continue;
      const path = prefix + name;
      if (isFolder(join(folder, path))) visit(`${path}/`);
      else tree.set(path, readFileSync(join(folder, path)));
    }
  };
  if (isFolder(folder)) visit("");
  return tree;
}

export function writeTree(folder: string, tree: Tree): void {
  mkdirSync(folder, { recursive: true });
  for (const [path, bytes] of tree) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), bytes);
  }
}

export function isFolder(path: string): boolean {
  return statsOf(path)?.isDirectory() ?? false;
}

export function isFile(path: string): boolean {
  return statsOf(path)?.isFile() ?? false;
}

/** A path that leads through a file names nothing. Node 20 throws for that, and later versions do not. */
function statsOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
}

/** True for the folder itself too. */
export function isInside(path: string, folder: string): boolean {
  const route = relative(folder, path);
  return route !== ".." && !route.startsWith(`..${sep}`) && !isAbsolute(route);
}
