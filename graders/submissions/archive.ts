import { closeSync, openSync, readSync, statSync } from "node:fs";
import { posix } from "node:path";
import { asBuffer } from "../files/text.ts";
import type { ArchiveMember, Bytes } from "./archive-member.ts";
import { isJunk, marksEnvironment } from "./junk.ts";
import type { Budget } from "./limits.ts";
import { Held, inMemory, type Listed, type Listing, linkOut, moved, named, partsOf, refused } from "./listing.ts";
import { folderOf, nameOf } from "./paths.ts";

const ARCHIVE = /(?:\.tar(?:-\d+)?\.(?:gz|bz2|xz|zst)|\.(?:zip|tgz|tar|rar|7z))$/i;

const UNSUPPORTED: Readonly<Record<string, string>> = {
  "52617221": "RAR",
  "377abcaf": "7z",
  "425a68": "bzip2",
  fd377a58: "xz",
  "28b52ffd": "Zstandard",
};

/** One student's archive, less junk. Every file is unpacked, so that damage anywhere in it is found. */
export async function unpack(label: string, bytes: Bytes, budget: Budget): Promise<Listing> {
  const { files, counted } = await listArchive(label, bytes, budget);
  return readAll(files, budget, counted);
}

export function readAll(files: Listing, budget: Budget, counted = false): Listing {
  const kept = withoutJunk(files);
  budget("files", kept.length);
  // A link becomes a copy of its file, so its bytes count again.
  for (const file of kept) if (!counted || file.linksTo !== undefined) budget("bytes", file.size());
  return kept.map((file) => inMemory(file.path, file.read()));
}

export interface Archive {
  readonly files: Listing;
  readonly folders: readonly string[];
  /** Its bytes have been taken from the budget already. */
  readonly counted: boolean;
}

/** The format is told from the content, since students rename one kind of archive to another. */
export async function listArchive(label: string, bytes: Bytes, budget: Budget): Promise<Archive> {
  const magic = bytes.slice(0, 4).toString("hex");
  const unsupported = Object.entries(UNSUPPORTED).find(([start]) => magic.startsWith(start));
  if (unsupported !== undefined) {
    throw new Held(`${label} is in the ${unsupported[1]} format, which is not unpacked. Use a zip or a tar.gz.`);
  }
  const gzipped = magic.startsWith("1f8b");
  const counted = gzipped || (!magic.startsWith("504b") && bytes.slice(257, 5).toString() === "ustar");
  if (!counted && !magic.startsWith("504b")) {
    throw new Held(`${label} is ${bytes.size === 0 ? "empty" : "not a zip or a tar.gz"}. Make or fetch it again.`);
  }
  const members = counted
    ? await (await import("./tar.ts")).tarMembers(label, bytes, gzipped, budget)
    : await (await import("./zip.ts")).zipMembers(label, bytes, budget);
  const ofKind = (kind: ArchiveMember["kind"]): ArchiveMember[] => members.filter((member) => member.kind === kind);
  const files = ofKind("file").map(({ name, size, read }) => named(name, { size: () => size, read }));
  const byPath = new Map(files.map((file) => [file.path, file]));
  const links = ofKind("link").flatMap((link) => follow(link, byPath));
  return { files: [...files, ...links], folders: ofKind("folder").map(({ name }) => partsOf(name).join("/")), counted };
}

/** A name that leads outside is never junk. An installed environment is, whatever it is called. */
export function withoutJunk(files: Listing): Listing {
  const environments = new Set(
    files.filter(({ path }) => path.includes("/") && marksEnvironment(nameOf(path))).map(({ path }) => folderOf(path)),
  );
  const isInstalled = (path: string): boolean =>
    environments.size > 0 && [...path.matchAll(/\//g)].some(({ index }) => environments.has(path.slice(0, index + 1)));
  return files.filter(({ path }) => path.split("/").includes("..") || !(isJunk(path) || isInstalled(path)));
}

export function isArchive(name: string): boolean {
  return ARCHIVE.test(name);
}

export function withoutArchiveEnding(name: string): string {
  return name.replace(ARCHIVE, "");
}

export function bytesInMemory(content: Uint8Array): Bytes {
  return { size: content.length, slice: (start, length) => asBuffer(content).subarray(start, start + length) };
}

/** Keeps no file open, so that nobody has to close a class. */
export function bytesOnDisk(place: string | Buffer): Bytes {
  const { size } = statSync(place);
  const slice = (start: number, length: number): Buffer => {
    const buffer = Buffer.allocUnsafe(Math.max(Math.min(length, size - start), 0));
    const descriptor = openSync(place, "r");
    try {
      return buffer.subarray(0, readSync(descriptor, buffer, 0, buffer.length, start));
    } finally {
      closeSync(descriptor);
    }
  };
  return { size, slice };
}

/** No link is ever made: one that leads to a file of the archive becomes a copy of it. */
function follow(link: ArchiveMember, files: ReadonlyMap<string, Listed>): Listing {
  const self = named(link.name, { size: () => link.size, read: link.read });
  if (self.problem !== undefined) return [self];
  if (link.size > 4096) return [linkOut(self.path)];
  try {
    const target = asBuffer(link.read()).toString().normalize("NFC").replaceAll("\\", "/");
    const path = posix.normalize(folderOf(self.path) + target);
    if (/^(?:\/|[a-z]:)/i.test(target) || /^\.\.(?:\/|$)/.test(path)) return [linkOut(self.path)];
    const file = files.get(path);
    return file === undefined ? [] : [{ ...moved(file, self.path), linksTo: path }];
  } catch (error) {
    if (error instanceof Held) return [refused(self.path, error.message)];
    throw error;
  }
}
