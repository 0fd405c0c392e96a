import type { Tree } from "../model/data.ts";
import type { Grammar } from "../syntax/grammar.ts";
import { everyHashOf, type Fingerprint, fingerprintsOf, readSources } from "./fingerprints.ts";
import { type Candidate, type Ranking, rankPairs } from "./pairs.ts";

export interface Author {
  readonly student: string;
  readonly name?: string | undefined;
  /** The folder of an earlier class, as staff named it. */
  readonly from?: string | undefined;
  /** The same for students who worked together. */
  readonly group?: string | undefined;
}

/** A student's files, or why there are none. */
export type Entrant = Author & ({ readonly files: Tree } | { readonly skipped: string });

export interface Compared extends Candidate {
  readonly author: Author;
  /** By file name. */
  readonly sources: ReadonlyMap<string, string>;
  /** Less those of the starter and staff code. */
  readonly fingerprints: readonly Fingerprint[];
}

export interface Skipped extends Author {
  readonly reason: string;
}

export interface Comparison extends Ranking<Compared> {
  readonly compared: number;
  readonly threshold: number;
  /** Students who were not compared, and files that were not. */
  readonly skipped: readonly Skipped[];
}

export interface ComparisonOptions {
  /** A file is read with the first that knows its extension. */
  readonly grammars: readonly Grammar[];
  /** Starter and staff code, which counts for nothing wherever it turns up. */
  readonly given: readonly Tree[];
  /** From 0 to 1. */
  readonly threshold: number;
  readonly top: number;
}

/** About four lines. */
const FEWEST_FINGERPRINTS = 6;

export async function compareClass(
  entrants: AsyncIterable<Entrant> | Iterable<Entrant>,
  options: ComparisonOptions,
): Promise<Comparison> {
  const given = new Set<number>();
  for (const tree of options.given)
    for (const hash of everyHashOf(await readSources(tree, options.grammars))) given.add(hash);
  const candidates: Compared[] = [];
  const skipped: Skipped[] = [];
  for await (const entrant of entrants) {
    const { student, name, from, group } = entrant;
    const author = { student, name, from };
    if ("skipped" in entrant) {
      skipped.push({ ...author, reason: entrant.skipped });
      continue;
    }
    const read = await readSources(entrant.files, options.grammars);
    const fingerprints = fingerprintsOf(read).filter(({ hash }) => !given.has(hash));
    const hashes = new Set(fingerprints.map(({ hash }) => hash));
    skipped.push(...read.unread.map((file) => ({ ...author, reason: `${file} is too large, or is not text.` })));
    if (read.sources.size === 0)
      skipped.push({ ...author, reason: "No source in the assignment's language was found." });
    else if (hashes.size < FEWEST_FINGERPRINTS) skipped.push({ ...author, reason: "Too little code of their own." });
    else candidates.push({ author, sources: read.sources, fingerprints, hashes, group, earlier: from !== undefined });
  }
  const { threshold, top } = options;
  return { ...rankPairs(candidates, threshold, top), compared: candidates.length, threshold, skipped };
}
