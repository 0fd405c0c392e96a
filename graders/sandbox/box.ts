import {
  chmodSync,
  chownSync,
  closeSync,
  fchmodSync,
  fchownSync,
  fstatSync,
  futimesSync,
  mkdirSync,
  openSync,
  type Stats,
  unlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname } from "node:path/posix";
import type { Limits, Tree } from "../model/data.ts";
import { codeOf, GraderError } from "../model/errors.ts";
import { below, type FolderItem, inFolder, readRegular, removeOne, walk } from "./folder.ts";
import type { BoxContents, Launch } from "./sandbox.ts";

export const INPUT_FILE = "input";
export const WAITING_FILE = "waiting";

const FOLDERS = ["work", "support", "side", "home", "tmp"];
const CHANNELS_TO_A_FILE = 16;
// Any write moves a file's time away from this, however coarse the file system's clock is.
const LAID_AT = new Date("2020-01-01T00:00:00Z");

/** What the program has added to its box. */
export interface Footprint {
  readonly bytes: number;
  readonly files: number;
  /** Of the side channels, which count as output. */
  readonly sideBytes: number;
}

/** All that a launch lays down. */
export function contentsOf({ files, support, input }: Pick<Launch, "files" | "support" | "input">): BoxContents {
  const all = new Map<string, Uint8Array>();
  for (const [path, bytes] of files) all.set(`work/${checked(path)}`, bytes);
  for (const [path, bytes] of support ?? []) all.set(`support/${checked(path)}`, bytes);
  if (input !== "pipe") all.set(INPUT_FILE, input);
  return { files: all, folders: [] };
}

function checked(path: string): string {
  const parts = path.split("/");
  if (parts.some((part) => part === "" || part === ".." || (process.platform === "win32" && /[\\:]/.test(part)))) {
    throw new GraderError(`"${path}" cannot be the name of a file in the work folder.`);
  }
  return parts.filter((part) => part !== ".").join("/");
}

interface LaidFile {
  readonly stats: Stats;
  readonly bytes: Uint8Array;
}

/** The folders of one launch, as the grader reaches them. */
export class Box {
  private readonly root: Buffer;
  private readonly laid = new Map<string, LaidFile | "folder">();
  private readonly mountFolders = new Set<string>();

  /** `owner` is the user that the program runs as, if not the grader's. `mounts` are entries that are not the box's. */
  constructor(
    root: string,
    private readonly owner?: number,
    private readonly mounts: ReadonlySet<string> = new Set(),
  ) {
    this.root = Buffer.from(root);
    for (const mount of mounts) for (let at = mount; at !== "."; at = dirname(at)) this.mountFolders.add(at);
    for (const name of this.mountFolders) this.laid.set(name, "folder");
  }

  fill(launch: Launch): void {
    for (const name of FOLDERS) this.makeFolder(this.root, name, name);
    this.lay(contentsOf(launch));
  }

  /** Leaves the box with these contents and nothing else. A file that is there already, untouched, is not written again. */
  refill(contents: BoxContents): void {
    const before = new Map(this.laid);
    this.laid.clear();
    for (const name of this.mountFolders) this.laid.set(name, "folder");
    walk(this.root, {
      enter: ({ name }) => !this.mounts.has(name),
      leave: ({ name, path, stats }) => {
        const laid = before.get(name);
        if (typeof laid === "object" && isUntouched(laid.stats, stats) && isEqual(laid.bytes, contents.files.get(name)))
          this.laid.set(name, laid);
        else if (stats.isDirectory() && FOLDERS.includes(name)) {
          if ((stats.mode & 0o7777) === 0o755) this.laid.set(name, "folder");
        } else if (!this.mountFolders.has(name)) removeOne(path, stats);
      },
    });
    for (const name of FOLDERS) if (!this.laid.has(name)) this.makeFolder(this.root, name, name);
    this.lay(contents);
  }

  /** The regular files and the folders that the program has now, wherever it may write. */
  save(limits: Limits): BoxContents {
    const files = new Map<string, Uint8Array>();
    const folders: string[] = [];
    let room = limits.disk;
    const enter = ({ name, path, stats }: FolderItem): boolean => {
      if (this.mounts.has(name) || !/^(work|home|tmp)(\/|$)/.test(name)) return false;
      if (stats.isDirectory()) folders.push(name);
      const laid = this.laid.get(name);
      const before = typeof laid === "object" ? laid : undefined;
      room += before?.bytes.length ?? 0;
      const bytes = before && isSame(before.stats, stats) ? before.bytes : readRegular(path, 0, room, this.owner);
      if (bytes !== undefined) files.set(name, bytes);
      room -= bytes?.length ?? 0;
      return true;
    };
    walk(this.root, { enter, done: () => files.size + folders.length > this.laid.size + limits.files });
    return { files, folders };
  }

  /** It stops counting once there are too many files. */
  footprint(limits: Limits): Footprint {
    const sum = { bytes: 0, files: 0, sideBytes: 0 };
    const enter = ({ name, stats }: FolderItem): boolean => {
      if (this.mounts.has(name)) return false;
      const size = stats.isFile() ? stats.size : 0;
      const laid = this.laid.get(name);
      if (/^side\/[^/]+$/.test(name)) {
        if (name !== `side/${WAITING_FILE}`) sum.sideBytes += size;
        // A launcher's few channels are not the program's files, but there is no hiding a flood among them.
        sum.files += 1 / CHANNELS_TO_A_FILE;
      } else {
        sum.bytes += Math.max(0, size - (typeof laid === "object" ? laid.stats.size : 0));
        if (laid === undefined) sum.files++;
      }
      return true;
    };
    const complete = walk(this.root, { enter, done: () => sum.files >= limits.files + 1 });
    return { ...sum, files: complete ? Math.floor(sum.files) : Number.POSITIVE_INFINITY };
  }

  /** That part of the footprint alone, which is far quicker to measure. */
  sideBytes(limits: Limits): number {
    let bytes = 0;
    let seen = 0;
    const enter = ({ name, stats }: FolderItem): boolean => {
      seen++;
      if (name !== WAITING_FILE && stats.isFile()) bytes += stats.size;
      return false;
    };
    const done = (): boolean => seen >= (limits.files + 1) * CHANNELS_TO_A_FILE;
    inFolder(below(this.root, "side"), (side) => walk(side, { enter, done }));
    return bytes;
  }

  /** Past the limits, the start is kept. */
  written(limits: Limits): Tree {
    const found: [string, Uint8Array][] = [];
    let room = limits.disk;
    let added = 0;
    const enter = ({ name, path, stats }: FolderItem): boolean => {
      const laid = this.laid.get(`work/${name}`);
      if (laid === undefined) added++;
      const before = typeof laid === "object" ? laid.stats : undefined;
      if (!stats.isFile() || (before && isSame(before, stats))) return true;
      room += before?.size ?? 0;
      const bytes = readRegular(path, 0, room, this.owner);
      if (bytes !== undefined) found.push([name, bytes]);
      room -= bytes?.length ?? 0;
      return true;
    };
    inFolder(below(this.root, "work"), (work) => walk(work, { enter, done: () => added > limits.files }));
    return new Map(found.sort(([a], [b]) => (a < b ? -1 : 1)));
  }

  readSide(name: string, offset: number, most: number): Buffer {
    const read = (side: Buffer): Buffer | undefined => readRegular(below(side, name), offset, most, this.owner);
    return inFolder(below(this.root, "side"), read) ?? Buffer.alloc(0);
  }

  private lay({ files, folders }: BoxContents): void {
    for (const path of folders) if (!this.laid.has(path)) this.layBelow(this.root, "", path.split("/"));
    for (const [path, bytes] of files) {
      if (typeof this.laid.get(path) !== "object") this.layBelow(this.root, "", path.split("/"), bytes);
      // Its folders were kept for it, but may have lost their permissions.
      else if (path.includes("/") && !this.laid.has(dirname(path)))
        this.layBelow(this.root, "", dirname(path).split("/"));
    }
  }

  /** With no bytes, the last part is a folder too. */
  private layBelow(folder: Buffer, prefix: string, [first = "", ...rest]: readonly string[], bytes?: Uint8Array): void {
    const name = prefix + first;
    if (rest.length === 0 && bytes !== undefined) {
      this.makeFile(folder, first, name, bytes);
      return;
    }
    if (!this.laid.has(name)) this.makeFolder(folder, first, name);
    if (rest.length === 0) return;
    const done = inFolder(below(folder, first), (held) => {
      this.layBelow(held, `${name}/`, rest, bytes);
      return true;
    });
    if (!done) throw new GraderError(`The sandbox could not make the folder ${name}: a file has its name.`);
  }

  private makeFolder(folder: Buffer, part: string, name: string): void {
    const path = below(folder, part);
    this.laid.set(name, "folder");
    try {
      mkdirSync(path, 0o755);
    } catch (error) {
      if (codeOf(error) !== "EEXIST") throw error;
    }
    const { owner } = this;
    if (owner === undefined) return;
    inFolder(path, (held) => {
      // Whatever the grader's umask, the supervisor must be able to enter.
      chmodSync(held, 0o755);
      chownSync(held, owner, owner);
    });
  }

  private makeFile(folder: Buffer, part: string, name: string, bytes: Uint8Array): void {
    const descriptor = createAnew(below(folder, part));
    try {
      writeFileSync(descriptor, bytes);
      fchmodSync(descriptor, 0o755);
      futimesSync(descriptor, LAID_AT, LAID_AT);
      if (this.owner !== undefined) fchownSync(descriptor, this.owner, this.owner);
      this.laid.set(name, { stats: fstatSync(descriptor), bytes });
    } finally {
      closeSync(descriptor);
    }
  }
}

/** Never through a link. Where the file system ignores case, the later of two names wins. */
function createAnew(path: Buffer): number {
  try {
    return openSync(path, "wx");
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
    unlinkSync(path);
    return openSync(path, "wx");
  }
}

function isSame(before: Stats, now: Stats): boolean {
  return before.ino === now.ino && before.size === now.size && before.mtimeMs === now.mtimeMs;
}

/** A program can put a file's time back, but not the time of its last change. */
function isUntouched(before: Stats, now: Stats): boolean {
  return isSame(before, now) && before.ctimeMs === now.ctimeMs && before.mode === now.mode && now.nlink === 1;
}

function isEqual(bytes: Uint8Array, other: Uint8Array | undefined): boolean {
  return bytes === other || (other !== undefined && Buffer.compare(bytes, other) === 0);
}
