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
    hash = hashData([...tree].sort(byKey).map(([path, bytes]) => [path, hashOfFile(bytes)]));
    treeHashes.set(tree, hash);
  }
  return hash;
}

/** A large staff file is in the tree of every student. Its views differ, and the memory behind them does not. */
const largeHashes = new WeakMap<ArrayBufferLike, { offset: number; length: number; hash: string }>();

function hashOfFile(bytes: Uint8Array): string {
  if (bytes.length < 2 ** 20) return hashBytes(bytes);
  const known = largeHashes.get(bytes.buffer);
  const hash = known?.offset === bytes.byteOffset && known.length === bytes.length ? known.hash : hashBytes(bytes);
  largeHashes.set(bytes.buffer, { offset: bytes.byteOffset, length: bytes.length, hash });
  return hash;
}

function sortKeys(_key: string, value: unknown): unknown {
  if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(byKey));
}

function byKey([a]: readonly [string, unknown], [b]: readonly [string, unknown]): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
