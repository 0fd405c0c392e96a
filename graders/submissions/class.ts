import { basename, resolve } from "node:path";
import { isFile, isFolder, isInside } from "../files/disk.ts";
import { UsageError } from "../model/errors.ts";
import { bytesOnDisk, isArchive, listArchive, withoutArchiveEnding } from "./archive.ts";
import type { Bytes } from "./archive-member.ts";
import { classOfCollection, readCollection } from "./collection.ts";
import type { Hints, Piece, Reading } from "./downloads/download.ts";
import { itemsFor, piecesBy } from "./downloads/pattern.ts";
import { DOWNLOADS } from "./downloads/table.ts";
import { entriesOf } from "./entries.ts";
import { type Item, itemsInArchive, itemsOnDisk } from "./item.ts";
import { LIMITS, megabytes } from "./limits.ts";
import { Held } from "./listing.ts";
import { listOf } from "./paths.ts";
import type { Class, Lms } from "./student.ts";

export type { Class, ClassEntry, Lms, Student, Submission } from "./student.ts";

export interface ClassOptions extends Hints {
  /** How the names are made, for a download that is not recognised: `{name}_{student}_{time}_{file}`. */
  readonly pattern?: string;
  /** A folder that is no student's, though it may lie among theirs: the output folder. */
  readonly except?: string;
}

/**
 * The students of a folder or an archive: an LMS's download, or one folder or archive for each. It reads names
 * only, and keeps nothing open. A class with nobody in it is a `UsageError`.
 */
export async function openClass(path: string, options: ClassOptions = {}): Promise<Class> {
  const items = await itemsAt(path, options.except);
  const packed = !isFolder(path);
  const collection = packed ? undefined : readCollection(path);
  if (collection?.unfinished)
    throw new UsageError(`The last "goldstar collect" into ${path} has not finished. If it was stopped, run it again.`);
  if (collection !== undefined) return classOfCollection(collection, items);
  const found =
    options.pattern === undefined
      ? ((await downloadIn(items, options)) ?? plainClass(items, packed))
      : byPattern(items, options.pattern, packed);
  if (found.entries.length > 0) return found;
  const holds = found.strays.length === 0 ? "It is empty." : `It holds ${listOf(found.strays, 4)}.`;
  throw new UsageError(
    options.pattern === undefined
      ? `${path} has no submissions. ${holds} Give an LMS's download, or a folder with one folder or archive for each student; --pattern describes any other layout.`
      : `Nothing in ${path} matches --pattern "${options.pattern}". ${holds}`,
  );
}

async function itemsAt(path: string, except: string | undefined): Promise<Item[]> {
  if (isFolder(path)) {
    const isExcepted = ({ name }: Item): boolean => except !== undefined && isInside(resolve(path, name), except);
    const outside = except === undefined || isInside(path, except);
    return itemsOnDisk(Buffer.from(path)).filter((item) => outside || !isExcepted(item));
  }
  if (!isFile(path)) throw new UsageError(`There is no folder or file at ${path}. Give the path of the submissions.`);
  try {
    return await itemsIn(basename(path), bytesOnDisk(path));
  } catch (error) {
    throw error instanceof Held ? new UsageError(error.message) : error;
  }
}

/** A zip is read in place, whatever its size. A tar has to be held in memory. */
async function itemsIn(name: string, bytes: Bytes): Promise<Item[]> {
  let held = 0;
  const archive = await listArchive(name, bytes, (measure, amount) => {
    if (measure === "bytes") held += amount;
    if (held > LIMITS.bytes)
      throw new Held(`${name} holds over ${megabytes(LIMITS.bytes)}. Unpack it, and grade the folder.`);
  });
  return itemsInArchive(archive);
}

/** A download is recognised if it explains most of what could be a submission. It may lie in a wrapper. */
async function downloadIn(items: readonly Item[], hints: Hints, depth = 0): Promise<Class | undefined> {
  for (const [lms, read] of Object.entries(DOWNLOADS)) {
    const reading = await read(items, hints);
    const unexplained = straysOf(items, reading).filter(couldBeSubmission);
    if (reading.pieces.length > unexplained.length) return classOf(lms as Lms, items, reading);
  }
  const [wrapper, ...others] = items.filter(couldBeSubmission);
  if (wrapper === undefined || others.length > 0 || depth === 2) return undefined;
  const inside = wrapper.kind === "folder" ? wrapper.items() : await zippedItems(wrapper.name, wrapper.bytes);
  const found = await downloadIn(inside, hints, depth + 1);
  return found && withStrays(found, items, wrapper);
}

/** An archive that cannot be read is one student's trouble, to be told when they are graded. */
async function zippedItems(name: string, bytes: () => Bytes): Promise<Item[]> {
  try {
    return /\.zip$/i.test(name) ? await itemsIn(name, bytes()) : [];
  } catch (error) {
    if (error instanceof Held) return [];
    throw error;
  }
}

/** Zipping a class folder wraps it. On disk, a lone folder is a class of one. */
function plainClass(items: readonly Item[], packed: boolean): Class {
  const [wrapper, ...others] = items.filter(couldBeSubmission);
  if (packed && wrapper?.kind === "folder" && others.length === 0) {
    const inner = plainClass(wrapper.items(), false);
    if (inner.entries.length > inner.strays.length) return withStrays(inner, items, wrapper);
  }
  const pieces = items.filter(couldBeSubmission).map(
    (item): Piece => ({
      student: { id: item.kind === "folder" ? item.name : withoutArchiveEnding(item.name) },
      item,
      path: "",
    }),
  );
  return classOf("folder", items, { pieces });
}

function byPattern(top: readonly Item[], pattern: string, packed: boolean): Class {
  const items = itemsFor(pattern, top);
  const pieces = piecesBy(pattern, items);
  const [wrapper, ...others] = top;
  if ((pieces.length === 0 || packed) && wrapper?.kind === "folder" && others.length === 0) {
    const inner = byPattern(wrapper.items(), pattern, false);
    if (inner.entries.length > pieces.length) return inner;
  }
  return classOf("pattern", items, { pieces });
}

function classOf(format: Class["format"], items: readonly Item[], reading: Reading): Class {
  return { format, entries: entriesOf(reading.pieces, format), strays: straysOf(items, reading).map(labelOf) };
}

function withStrays(found: Class, items: readonly Item[], wrapper: Item): Class {
  return { ...found, strays: [...items.filter((item) => item !== wrapper).map(labelOf), ...found.strays] };
}

function straysOf(items: readonly Item[], { pieces, own = [] }: Reading): Item[] {
  const explained = new Set([...pieces.map(({ item }) => item), ...own]);
  return items.filter((item) => !explained.has(item));
}

function couldBeSubmission({ kind, name }: Item): boolean {
  return !name.startsWith(".") && (kind === "folder" || isArchive(name));
}

function labelOf({ kind, name }: Item): string {
  return kind === "folder" ? `${name}/` : name;
}
