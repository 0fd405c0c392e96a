import { isUtf8 } from "node:buffer";
import { type Dirent, readdirSync, readFileSync, readlinkSync, realpathSync, statSync } from "node:fs";
import { dirname, resolve, sep } from "node:path";
import { isFile, isInside } from "../files/disk.ts";
import { isJunk, isJunkFolder, marksEnvironment } from "./junk.ts";
import type { Budget } from "./limits.ts";
import { type Listed, type Listing, linkOut, named } from "./listing.ts";

/** Paths on disk are bytes, since an old archive unpacks to names that are not UTF-8. */
export interface DiskEntry {
  readonly name: string;
  readonly place: Buffer;
  readonly type: Dirent<Buffer>;
}

/** Lists a student's folder without reading a file or entering junk. */
export function listFolder(folder: string | Buffer, budget: Budget): Listing {
  const root = realpathSync.native(folder, "buffer");
  const files: Listed[] = [];
  const visit = (here: Buffer, prefix: string): void => {
    const entries = entriesOf(here);
    budget("entries", entries.length);
    if (prefix !== "" && entries.some(({ name }) => marksEnvironment(name))) return;
    for (const { name, place, type } of entries) {
      const path = prefix + name;
      if (type.isDirectory()) {
        if (!isJunkFolder(name)) visit(place, `${path}/`);
      } else if (type.isFile()) {
        if (!isJunk(name)) files.push(onDisk(path, place));
      } else if (type.isSymbolicLink() && !isJunk(name) && !isJunkFolder(name)) {
        files.push(...follow(path, place.toString(), root.toString()));
      }
    }
  };
  visit(root, "");
  return files;
}

export function entriesOf(folder: Buffer): DiskEntry[] {
  return readdirSync(folder, { encoding: "buffer", withFileTypes: true })
    .sort((a, b) => Buffer.compare(a.name, b.name))
    .map((type) => ({
      name: type.name.toString(isUtf8(type.name) ? "utf8" : "latin1").normalize("NFC"),
      place: Buffer.concat([folder, Buffer.from(sep), type.name]),
      type,
    }));
}

export function onDisk(path: string, place: string | Buffer): Listed {
  return named(path, { size: () => statSync(place).size, read: () => readFileSync(place) });
}

/** A link to a folder inside adds nothing, since that folder is listed under its own name. */
function follow(path: string, link: string, root: string): Listing {
  const target = targetOf(link);
  if (!isInside(target.place, root)) return [linkOut(path)];
  return target.exists && isFile(target.place) ? [onDisk(path, target.place)] : [];
}

function targetOf(link: string): { place: string; exists: boolean } {
  try {
    return { place: realpathSync.native(link), exists: true };
  } catch {
    return { place: resolve(dirname(link), readlinkSync(link)), exists: false };
  }
}
