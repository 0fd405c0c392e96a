import { hashBytes } from "../files/hash.ts";
import { asBuffer } from "../files/text.ts";
import type { Tree } from "../model/data.ts";
import type { Work } from "../model/work.ts";

type PackedTree = readonly (readonly [path: string, blob: string])[];

/** A student's work as plain JSON. Its trees name their contents by hash, so a file in several is kept once. */
export interface PackedWork extends WorkOf<PackedTree> {
  /** Base64, by hash. */
  readonly blobs: Readonly<Record<string, string>>;
}

export function packWork(work: Work): PackedWork {
  const blobs: Record<string, string> = {};
  const pack = (tree: Tree): PackedTree =>
    [...tree].map(([path, bytes]) => {
      const hash = hashBytes(bytes);
      blobs[hash] ??= asBuffer(bytes).toString("base64");
      return [path, hash];
    });
  return { ...withTrees(work, pack), blobs };
}

export function unpackWork({ blobs, ...work }: PackedWork): Work {
  const unpack = (files: PackedTree): Tree =>
    new Map(files.map(([path, hash]) => [path, Buffer.from(blobs[hash] ?? "", "base64")]));
  return withTrees(work, unpack);
}

type WorkOf<T> = Omit<Work, "files" | "folder" | "handedIn"> & Trees<T> & { readonly handedIn?: Trees<T> };

interface Trees<T> {
  readonly files: T;
  readonly folder: T;
}

function withTrees<From, To>({ handedIn, ...work }: WorkOf<From>, convert: (tree: From) => To): WorkOf<To> {
  const both = ({ files, folder }: Trees<From>): Trees<To> => ({ files: convert(files), folder: convert(folder) });
  return { ...work, ...both(work), ...(handedIn && { handedIn: both(handedIn) }) };
}
