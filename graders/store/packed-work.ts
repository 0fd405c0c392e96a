import { hashBytes, hashData, hashTree } from "../files/hash.ts";
import { asBuffer } from "../files/text.ts";
import type { Tree } from "../model/data.ts";
import type { Work } from "../model/work.ts";

/** A student's work as plain JSON. The two trees name their contents by hash, so a file in both is kept once. */
export interface PackedWork extends Omit<Work, "files" | "folder"> {
  readonly files: readonly (readonly [path: string, blob: string])[];
  readonly folder: readonly (readonly [path: string, blob: string])[];
  /** Base64, by hash. */
  readonly blobs: Readonly<Record<string, string>>;
}

export function packWork(work: Work): PackedWork {
  const blobs: Record<string, string> = {};
  const pack = (tree: Tree): PackedWork["files"] =>
    [...tree].map(([path, bytes]) => {
      const hash = hashBytes(bytes);
      blobs[hash] ??= asBuffer(bytes).toString("base64");
      return [path, hash];
    });
  return { ...work, files: pack(work.files), folder: pack(work.folder), blobs };
}

export function unpackWork({ blobs, ...work }: PackedWork): Work {
  const unpack = (files: PackedWork["files"]): Tree =>
    new Map(files.map(([path, hash]) => [path, Buffer.from(blobs[hash] ?? "", "base64")]));
  return { ...work, files: unpack(work.files), folder: unpack(work.folder) };
}

export function hashWork(work: Work): string {
  return hashData({ ...work, files: hashTree(work.files), folder: hashTree(work.folder) });
}
