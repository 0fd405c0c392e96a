import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { isFile, isFolder, isInside } from "../../files/disk.ts";
import { decodeSaved } from "../../files/encoding.ts";
import { withLineFeeds } from "../../files/text.ts";
import type { Tree } from "../../model/data.ts";
import { UsageError } from "../../model/errors.ts";
import { bytesOnDisk, isArchive, unpack } from "../../submissions/archive.ts";
import { isJunk, isJunkFolder, marksEnvironment } from "../../submissions/junk.ts";
import { newBudget } from "../../submissions/limits.ts";
import { Held } from "../../submissions/listing.ts";
import { commonFolder, folderOf } from "../../submissions/paths.ts";

/** By path, a way to read each file. Undefined for a link that is broken or leads out of the source. */
type Readers = ReadonlyMap<string, (() => Uint8Array) | undefined>;

const NUMBERS_IN_ORDER = new Intl.Collator("en", { numeric: true }).compare;

/** The files that are being imported, less junk, by relative paths with `/`. A file is read only when it is asked for. */
export class ImportSource {
  /** The folder or archive, as messages name it. */
  readonly root: string;
  /** The path of the file that the user named, if they named one. The source is then the folder around it. */
  readonly named?: string;
  readonly #list: () => Readers;
  #listed?: Readers;

  private constructor(root: string, list: () => Readers, named?: string) {
    this.root = root;
    this.#list = list;
    this.named = named;
  }

  static async open(path: string): Promise<ImportSource> {
    if (isFolder(path)) return new ImportSource(path, () => folderReaders(path));
    if (!isFile(path)) throw new UsageError(`There is no folder or file at ${path}.`);
    if (isArchive(path)) {
      const readers = await archiveReaders(path);
      return new ImportSource(path, () => readers);
    }
    // A workflow's commands speak of the whole repository.
    const parts = resolve(path).split(sep);
    const depth = parts.includes(".github") ? parts.length - parts.lastIndexOf(".github") : 1;
    const root = depth === 1 ? dirname(path) : join(path, ...Array<string>(depth).fill(".."));
    return new ImportSource(root, () => folderReaders(root), parts.slice(-depth).join("/"));
  }

  /** The name of the folder or archive. */
  get name(): string {
    return basename(resolve(this.root));
  }

  /** Every file below the folder, which ends in `/`. `2.in` comes before `10.in`. */
  paths(folder = ""): string[] {
    return [...this.#readers].flatMap(([path, read]) => (read && path.startsWith(folder) ? path : []));
  }

  /** Links that were not followed. Empty until the files have been listed. */
  get brokenLinks(): string[] {
    return [...(this.#listed ?? [])].flatMap(([path, read]) => (read ? [] : path));
  }

  has(path: string): boolean {
    return path === this.named || this.#readers.get(path) !== undefined;
  }

  bytes(path: string): Uint8Array {
    if (path === this.named) return readFileSync(join(this.root, path));
    const read = this.#readers.get(path);
    if (read === undefined) throw this.problem(path, undefined, "there is no such file.");
    return read();
  }

  /** However it was saved, with LF line ends. */
  text(path: string): string {
    const saved = decodeSaved(this.bytes(path));
    if (saved === undefined) throw this.problem(path, undefined, "this is not a text file.");
    return withLineFeeds(saved.text).replaceAll("\r", "\n");
  }

  /** The files below the folder, by their paths inside it. */
  tree(folder = ""): Tree {
    return new Map(this.paths(folder).map((path) => [path.slice(folder.length), this.bytes(path)]));
  }

  /** The error to throw for a bad file. The message starts with a small letter. */
  problem(path: string, line: number | undefined, message: string): UsageError {
    return new UsageError(`${join(this.root, path)}${line === undefined ? "" : `:${line}`}  ${message}`);
  }

  get #readers(): Readers {
    this.#listed ??= new Map([...this.#list()].sort(([a], [b]) => NUMBERS_IN_ORDER(a, b)));
    return this.#listed;
  }
}

function folderReaders(root: string): Readers {
  const top = realpathSync(root);
  const readers = new Map<string, (() => Uint8Array) | undefined>();
  const visit = (prefix: string, above: readonly string[]): void => {
    const names = readdirSync(join(root, prefix));
    if (prefix !== "" && names.some(marksEnvironment)) return;
    for (const name of names.filter((one) => !isJunk(one))) {
      const path = join(root, prefix, name);
      const real = isFile(path) || isFolder(path) ? realpathSync(path) : undefined;
      if (isJunkFolder(name) && isFolder(path)) continue;
      if (real === undefined || !isInside(real, top) || above.includes(real)) readers.set(prefix + name, undefined);
      else if (isFolder(real)) visit(`${prefix}${name}/`, [...above, real]);
      else readers.set(prefix + name, () => readFileSync(real));
    }
  };
  visit("", [top]);
  return readers;
}

async function archiveReaders(path: string): Promise<Readers> {
  try {
    const files = await unpack(path, bytesOnDisk(path), newBudget());
    const wrapper = commonFolder(files.map((file) => folderOf(file.path))).replace(/(?<=^|\/)\.github\/.*/, "");
    return new Map(files.map((file) => [file.path.slice(wrapper.length), file.read]));
  } catch (error) {
    if (error instanceof Held) throw new UsageError(`${path} cannot be unpacked. ${error.message}`);
    throw error;
  }
}
