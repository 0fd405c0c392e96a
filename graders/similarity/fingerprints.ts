import { WinnowFilter } from "@dodona/dolos-core";
import { decodeSaved } from "../files/encoding.ts";
import { withLineFeeds } from "../files/text.ts";
import type { Passage } from "../languages/parts.ts";
import type { Tree } from "../model/data.ts";
import type { Reader } from "./readers.ts";

/** The hash of a run of tokens, from `start` to `stop` in its passage. */
export interface CodeFingerprint {
  readonly hash: number;
  readonly passage: { readonly file: string; readonly lines: readonly number[] };
  readonly start: number;
  readonly stop: number;
}

export interface ReadCode {
  /** Text, by file name. */
  readonly sources: ReadonlyMap<string, string>;
  readonly passages: readonly (Passage & { readonly file: string })[];
  /** Source files that could not be read. */
  readonly unread: readonly string[];
}

/** Tokens in a fingerprint: two or three statements. One fingerprint in each window of them is kept. */
const RUN = 20;
const WINDOW = 4;
const LARGEST_SOURCE = 512 * 1024;

export async function readSources(files: Tree, readers: readonly Reader[]): Promise<ReadCode> {
  const sources = new Map<string, string>();
  const passages: ReadCode["passages"][number][] = [];
  const unread: string[] = [];
  for (const [file, bytes] of files) {
    const reader = readers.find(({ extensions }) => extensions.some((extension) => file.endsWith(extension)));
    if (reader === undefined) continue;
    const saved = bytes.length > LARGEST_SOURCE ? undefined : decodeSaved(bytes);
    if (saved === undefined) {
      unread.push(file);
      continue;
    }
    const read = await reader.read(file, withLineFeeds(saved.text).replaceAll("\r", "\n"));
    sources.set(file, read.code);
    for (const passage of read.passages) passages.push({ ...passage, file });
  }
  return { sources, passages, unread };
}

export function fingerprintsOf({ passages }: ReadCode, window = WINDOW): CodeFingerprint[] {
  const filter = new WinnowFilter(RUN, window);
  return passages.flatMap(({ tokens, ...passage }) =>
    filter.fingerprints(tokens).map(({ hash, start, stop }) => ({ hash, passage, start, stop })),
  );
}

/** Which fingerprints are kept depends on the code around them, so for code that is left out, all are needed. */
export function everyHashOf(read: ReadCode): number[] {
  return fingerprintsOf(read, 1).map(({ hash }) => hash);
}
