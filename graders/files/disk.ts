import { randomUUID } from "node:crypto";
import {
  closeSync,
  fstatSync,
  fsyncSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import type { Tree } from "../model/data.ts";
import { codeOf } from "../model/errors.ts";

export interface Flushing {
  /** Return only once the change would outlive a power cut. */
  readonly flush?: boolean;
}

/** A reader sees the old file or the new one, whenever the writer dies or the disk fills. */
export function writeAtomically(path: string, content: Uint8Array | string, { flush }: Flushing = {}): void {
  makeFolder(dirname(path), { flush });
  const partial = join(dirname(path), `.partial-${randomUUID().slice(-12)}`);
  try {
    writeFileSync(partial, content, { flush });
    renameSync(partial, path);
  } catch (error) {
    rmSync(partial, { force: true });
    throw error;
  }
  if (flush) flushFolder(dirname(path));
}

/** The name of a file that `writeAtomically` had not finished. */
export function isPartial(name: string): boolean {
  return /^\.partial-[0-9a-f]{12}$/.test(name);
}

export function makeFolder(folder: string, { flush }: Flushing): void {
  const first = mkdirSync(folder, { recursive: true });
  if (!flush || first === undefined) return;
  for (let made = folder; isInside(made, first); made = dirname(made)) flushFolder(dirname(made));
}

/** A file's name is on the disk only once its folder is. */
export function flushFolder(folder: string): void {
  let descriptor: number | undefined;
  try {
    descriptor = openSync(folder, "r");
    fsyncSync(descriptor);
  } catch (error) {
    // Windows and some network drives cannot flush a folder.
    if (!["EISDIR", "EPERM", "EACCES", "EINVAL", "ENOTSUP"].includes(codeOf(error) ?? "")) throw error;
  } finally {
    if (descriptor !== undefined) closeSync(descriptor);
  }
}

export function isOutOfSpace(error: unknown): boolean {
  return ["ENOSPC", "EDQUOT", "EFBIG"].includes(codeOf(error) ?? "");
}

export function readIfThere(path: string): Buffer | undefined {
  try {
    // Asking first is much cheaper than an error.
    return statsOf(path) && readFileSync(path);
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw error;
  }
}

/** The first and the last `length` bytes of a file, each as Latin-1. Undefined if there is no such file. */
export function readEnds(path: string, length: number): readonly [start: string, end: string] | undefined {
  let descriptor: number;
  try {
    descriptor = openSync(path, "r");
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    throw error;
  }
  const buffer = Buffer.alloc(length);
  const readAt = (position: number): string =>
    buffer.toString("latin1", 0, readSync(descriptor, buffer, 0, length, position));
  try {
    return [readAt(0), readAt(Math.max(fstatSync(descriptor).size - length, 0))];
  } finally {
    closeSync(descriptor);
  }
}

/** A missing folder is empty. */
export function namesIn(folder: string): string[] {
  return isFolder(folder) ? readdirSync(folder) : [];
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
