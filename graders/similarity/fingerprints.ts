import { WinnowFilter } from "@dodona/dolos-core";
import { decodeSaved } from "../files/encoding.ts";
import { withLineFeeds } from "../files/text.ts";
import type { Passage } from "../languages/parts.ts";
import { isNotebook } from "../languages/table.ts";
import type { Tree } from "../model/data.ts";
import { type Reader, readerFor, type ShownCode } from "./readers.ts";

/** The hash of a run of tokens, from `start` to `stop` in its passage. */
export interface CodeFingerprint {
  readonly hash: number;
  readonly passage: { readonly file: string; readonly lines: readonly number[] };
  readonly start: number;
  readonly stop: number;
}

export interface ReadCode {
  /** By file name. */
  readonly sources: ReadonlyMap<string, ShownCode>;
  readonly passages: readonly (Passage & { readonly file: string })[];
  /** Source files that could not be read. */
  readonly unread: readonly string[];
}

/** Tokens in a fingerprint: two or three statements. One fingerprint in each window of them is kept. */
const RUN = 20;
const WINDOW = 4;
const LARGEST_SOURCE = 512 * 1024;

export async function readSources(files: Tree, readers: readonly Reader[]): Promise<ReadCode> {
  const sources = new Map<string, ShownCode>();
  const passages: ReadCode["passages"][number][] = [];
  const unread: string[] = [];
  for (const [file, bytes] of files) {
    const reader = readerFor(file, readers);
    if (reader === undefined) continue;
    // Most of a notebook's bytes are its pictures, so only its code is measured.
    const saved = bytes.length > LARGEST_SOURCE && !isNotebook(file) ? undefined : decodeSaved(bytes);
    const text = withLineFeeds(saved?.text ?? "").replaceAll("\r", "\n");
    const shown = reader.codeIn(file, text);
    if (saved === undefined || shown.code.length > LARGEST_SOURCE) {
      unread.push(file);
      continue;
    }
    sources.set(file, shown);
    for (const passage of await reader.read(file, text)) passages.push({ ...passage, file });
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
