import { hash as digest } from "node:crypto";
import type { Tree } from "../model/data.ts";

export function hashBytes(bytes: Uint8Array | string): string {
  return digest("sha256", bytes, "hex").slice(0, 32);
}

/** The order of an object's keys does not matter, and an undefined key is an absent one. */
export function hashData(data: unknown): string {
  return hashBytes(JSON.stringify(data, sortKeys) ?? "");
}

const treeHashes = new WeakMap<Tree, string>();

export function hashTree(tree: Tree): string {
  let hash = treeHashes.get(tree);
  if (hash === undefined) {
    hash = hashData([...tree].sort(byKey).map(([path, bytes]) => [path, hashBytes(bytes)]));
    treeHashes.set(tree, hash);
  }
  return hash;
}

function sortKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(byKey));
}

function byKey([a]: readonly [string, unknown], [b]: readonly [string, unknown]): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
