import { statSync } from "node:fs";
import { type Archive, bytesInMemory, bytesOnDisk, readAll } from "./archive.ts";
import type { Bytes } from "./archive-member.ts";
import { entriesOf, listFolder, onDisk } from "./folder.ts";
import { isClutter } from "./junk.ts";
import { type Budget, LIMITS, newBudget } from "./limits.ts";
import { type Listed, type Listing, linkOut, moved } from "./listing.ts";
import { groupBy, inOrder } from "./paths.ts";

/** A file or a folder near the top of a class, on disk or in a zip. Nothing below it is looked at until it is asked for. */
export type Item = FileItem | FolderItem;

export interface FileItem {
  readonly kind: "file";
  readonly name: string;
  readonly file: Listed;
  bytes(): Bytes;
}

export interface FolderItem {
  readonly kind: "folder";
  readonly name: string;
  items(): Item[];
  list(budget: Budget): Listing;
}

/** Staff may fill a class folder with links to students' folders. A link to a file could be a student's own. */
export function itemsOnDisk(folder: Buffer): Item[] {
  return entriesOf(folder)
    .filter(({ name }) => !isClutter(name))
    .map(({ name, place, type }): Item => {
      if (type.isFile()) return { kind: "file", name, file: onDisk(name, place), bytes: () => bytesOnDisk(place) };
      if (!type.isDirectory() && !leadsToFolder(place)) return fileItem(linkOut(name));
      return { kind: "folder", name, items: () => itemsOnDisk(place), list: (budget) => listFolder(place, budget) };
    });
}

export function itemsInArchive({ files, folders }: Pick<Archive, "files" | "folders">): Item[] {
  const top = (path: string): string => path.split("/", 1)[0] ?? "";
  const loose = files.filter(({ path }) => !path.includes("/") || top(path) === "..");
  const nested = groupBy(
    files.filter(({ path }) => path.includes("/")),
    ({ path }) => top(path),
  );
  const subfolders = groupBy(folders, top);
  const names = [...new Set([...nested.keys(), ...subfolders.keys()])].filter((name) => name !== "" && name !== "..");
  const folderItem = (name: string): Item => {
    const below = (path: string): string => path.slice(name.length + 1);
    const inside = (): Listing =>
      (nested.get(name) ?? []).map((file) => {
        if (file.linksTo === undefined) return moved(file, below(file.path));
        if (top(file.linksTo) !== name) return linkOut(below(file.path));
        return { ...moved(file, below(file.path)), linksTo: below(file.linksTo) };
      });
    const items = (): Item[] => itemsInArchive({ files: inside(), folders: (subfolders.get(name) ?? []).map(below) });
    return { kind: "folder", name, items, list: (budget) => readAll(inside(), budget) };
  };
  const looseItems = loose.map((file) => fileItem(file.linksTo === undefined ? file : linkOut(file.path)));
  return [...looseItems, ...names.map(folderItem)]
    .filter(({ name }) => !isClutter(name))
    .sort((a, b) => inOrder(a.name, b.name));
}

function fileItem(file: Listed): FileItem {
  const bytes = (): Bytes => {
    if (file.size() > LIMITS.bytes) newBudget()("bytes", file.size());
    return bytesInMemory(file.read());
  };
  return { kind: "file", name: file.path, file, bytes };
}

function leadsToFolder(link: Buffer): boolean {
  try {
    return statSync(link).isDirectory();
  } catch {
    return false;
  }
}
