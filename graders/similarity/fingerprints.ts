import { WinnowFilter } from "@dodona/dolos-core";
import { decodeSaved } from "../files/encoding.ts";
import { withLineFeeds } from "../files/text.ts";
import type { Tree } from "../model/data.ts";
import { extensionIn, type Grammar } from "../syntax/grammar.ts";
import { withParsed } from "../syntax/parse.ts";
import { type Passage, passagesOf } from "./tokens.ts";

/** The hash of a run of tokens, from `start` to `stop` in its passage. */
export interface Fingerprint {
  readonly hash: number;
  readonly passage: { readonly file: string; readonly lines: readonly number[] };
  readonly start: number;
  readonly stop: number;
}

export interface Read {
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

export async function readSources(files: Tree, grammars: readonly Grammar[]): Promise<Read> {
  const sources = new Map<string, string>();
  const passages: Read["passages"][number][] = [];
  const unread: string[] = [];
  for (const [file, bytes] of files) {
    const grammar = grammars.find((each) => extensionIn(each, file) !== undefined);
    if (grammar === undefined) continue;
    const saved = bytes.length > LARGEST_SOURCE ? undefined : decodeSaved(bytes);
    if (saved === undefined) {
      unread.push(file);
      continue;
    }
    const text = withLineFeeds(saved.text).replaceAll("\r", "\n");
    await withParsed(grammar, new Map([[file, Buffer.from(text)]]), (parsed) => {
      for (const { root, text: code } of parsed) {
        sources.set(file, code);
        for (const passage of passagesOf(root, grammar.roles)) passages.push({ ...passage, file });
      }
    });
  }
  return { sources, passages, unread };
}

export function fingerprintsOf({ passages }: Read, window = WINDOW): Fingerprint[] {
  const filter = new WinnowFilter(RUN, window);
  return passages.flatMap(({ tokens, ...passage }) =>
    filter.fingerprints(tokens).map(({ hash, start, stop }) => ({ hash, passage, start, stop })),
  );
}

/** Which fingerprints are kept depends on the code around them, so for code that is left out, all are needed. */
export function everyHashOf(read: Read): number[] {
  return fingerprintsOf(read, 1).map(({ hash }) => hash);
}
