import { randomUUID } from "node:crypto";
import {
  chmodSync,
  closeSync,
  constants,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmdirSync,
  rmSync,
  type Stats,
  unlinkSync,
} from "node:fs";
import { O_PATH, thisPlatform, unlessGone } from "./platform.ts";

/*
 * A running program can swap any folder in its box for a link, and a link resolves on the host, with the grader's
 * rights. So each folder is held by a descriptor while it is used, and its entries are reached through that.
 * Paths are bytes, because a program's file names need not be UTF-8.
 */

const PINNED = thisPlatform() === "linux";
const MAX_DEPTH = 100;
/** A path of this many characters is well within `MAX_DEPTH`, and within what any system can name. */
const LONGEST_TO_REMOVE = 100;

export interface FolderItem {
  /** Below the folder that is walked, with `/` between folders. */
  readonly name: string;
  /** Good only until the visitor returns. */
  readonly path: Buffer;
  readonly stats: Stats;
}

export interface Visitor {
  /** Says whether to go into a folder. */
  enter(item: FolderItem): boolean;
  /** After a folder's contents. */
  leave?(item: FolderItem): void;
  done?(): boolean;
}

/** False if some folders lay too deep to visit. */
export function walk(folder: Buffer, visitor: Visitor, prefix = "", depth = 0): boolean {
  let complete = true;
  for (const bytes of unlessGone(() => readdirSync(folder, "buffer")) ?? []) {
    if (visitor.done?.()) break;
    const path = below(folder, bytes);
    const stats = unlessGone(() => lstatSync(path));
    if (stats === undefined) continue;
    const item = { name: prefix + bytes.toString(), path, stats };
    if (visitor.enter(item) && stats.isDirectory()) {
      const whole = depth < MAX_DEPTH && inFolder(path, (held) => walk(held, visitor, `${item.name}/`, depth + 1));
      if (whole === false) complete = false;
    }
    visitor.leave?.(item);
  }
  return complete;
}

/** Undefined, with nothing done, unless `path` is a real folder. */
export function inFolder<T>(path: Buffer, action: (held: Buffer) => T): T | undefined {
  return holding(path, (held, stats) => {
    if (!stats.isDirectory()) return undefined;
    if ((stats.mode & 0o700) !== 0o700) unlessGone(() => chmodSync(held, 0o700));
    return action(held);
  });
}

/** Undefined unless `path` is a regular file, and `owner`'s if given: a hard link to another's file is not output. */
export function readRegular(path: Buffer, offset: number, most: number, owner?: number): Buffer | undefined {
  return holding(path, (held, stats) => {
    if (!stats.isFile() || (owner !== undefined && stats.uid !== owner)) return undefined;
    if ((stats.mode & 0o400) === 0) unlessGone(() => chmodSync(held, 0o600));
    const descriptor = unlessGone(() => openSync(held, "r"));
    if (descriptor === undefined) return undefined;
    try {
      const bytes = Buffer.allocUnsafe(Math.max(0, Math.min(most, stats.size - offset)));
      return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, offset));
    } finally {
      closeSync(descriptor);
    }
  });
}

/** A file, a link or an empty folder. False if it is still there. */
export function removeOne(path: Buffer, stats: Stats): boolean {
  return unlessGone(() => (stats.isDirectory() ? rmdirSync(path) : unlinkSync(path)) ?? true) ?? false;
}

/** Follows no link, and copes with closed folders, and with folders nested deeper than a path can name. */
export function removeAll(path: Buffer): void {
  inFolder(path, (top) => {
    let again = true;
    const enter = ({ name, path: deep }: FolderItem): boolean => {
      if (name.length < LONGEST_TO_REMOVE || !name.includes("/")) return true;
      // What lies deep is moved to the top, for the next round. Moving a folder needs the right to write to it.
      inFolder(deep, () => {});
      again = (unlessGone(() => renameSync(deep, below(top, randomUUID())) ?? true) ?? false) || again;
      return false;
    };
    while (again) {
      again = false;
      walk(top, { enter, leave: (item) => void removeOne(item.path, item.stats) });
    }
  });
  const stats = unlessGone(() => lstatSync(path));
  if (stats === undefined || removeOne(path, stats)) return;
  // Windows holds on to the files of a process for a moment after it ends.
  if (process.platform === "win32") unlessGone(() => rmSync(path, { recursive: true, force: true, maxRetries: 3 }));
}

export function below(folder: Buffer, name: Buffer | string): Buffer {
  return Buffer.concat([folder, Buffer.from("/"), Buffer.from(name)]);
}

function holding<T>(path: Buffer, action: (held: Buffer, stats: Stats) => T): T | undefined {
  if (!PINNED) {
    const stats = unlessGone(() => lstatSync(path));
    return stats && action(path, stats);
  }
  const descriptor = unlessGone(() => openSync(path, O_PATH | constants.O_NOFOLLOW));
  if (descriptor === undefined) return undefined;
  try {
    return action(Buffer.from(`/proc/self/fd/${descriptor}`), fstatSync(descriptor));
  } finally {
    closeSync(descriptor);
  }
}
