import { createHash, hash as digest } from "node:crypto";
import type { Text, Tree } from "../model/data.ts";
import { bytesToText } from "./text.ts";

export function hashBytes(bytes: Uint8Array | string): string {
  return digest("sha256", bytes, "hex").slice(0, 32);
}

/** The order of an object's keys does not matter, and an undefined key is an absent one. */
export function hashData(data: unknown): string {
  const texts: LongText[] = [];
  const json = JSON.stringify(data, (key, value) => {
    if (!(value instanceof LongText)) return sortKeys(key, value);
    texts.push(value);
    return LONG_TEXT_MARK;
  });
  if (texts.length === 0) return hashBytes(json ?? "");
  const hash = createHash("sha256");
  for (const [at, between] of json.split(LONG_TEXT_MARK).entries()) {
    hash.update(between);
    for (const piece of texts[at]?.pieces() ?? []) hash.update(JSON.stringify(piece).slice(1, -1));
  }
  return hash.digest("hex").slice(0, 32);
}

const LONG_TEXT_MARK = `long-text-${Math.random()}`;
const PIECE = 32 * 1024;

/** Bytes that `hashData` hashes exactly as it would their text, without ever holding all of that. */
export class LongText {
  constructor(private readonly bytes: Uint8Array) {}

  *pieces(): Iterable<Text> {
    const { bytes } = this;
    for (let start = 0, end = 0; start < bytes.length; start = end) {
      end = start + PIECE;
      // No character is cut in two: it has at most three bytes after its first.
      for (let step = 0; step < 3 && ((bytes[end] ?? 0) & 0xc0) === 0x80; step++) end++;
      yield bytesToText(bytes.subarray(start, end));
    }
  }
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
