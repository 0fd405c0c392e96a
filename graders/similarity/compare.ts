import type { Tree } from "../model/data.ts";
import { CommonCode } from "./common.ts";
import { everyHashOf, fingerprintsOf, readSources } from "./fingerprints.ts";
import { type FingerprintedWork, type Ranking, rankPairs } from "./pairs.ts";
import type { Reader, ShownCode } from "./readers.ts";

export interface Author {
  readonly student: string;
  readonly name?: string | undefined;
  /** The folder of an earlier class, as staff named it. */
  readonly from?: string | undefined;
  /** The same for students who worked together. */
  readonly group?: string | undefined;
}

/** A student's files, or why there are none. */
export type StudentCode = Author & ({ readonly files: Tree } | { readonly skipped: string });

export interface Compared extends FingerprintedWork {
  readonly author: Author;
  /** By file name. */
  readonly sources: ReadonlyMap<string, ShownCode>;
}

export interface Skipped extends Author {
  readonly reason: string;
}

export interface Comparison extends Ranking<Compared> {
  readonly compared: number;
  readonly threshold: number;
  /** From 0 to 1: how much of the students' code, starter aside, was left out because most of them have it. */
  readonly common: number;
  /** Students who were not compared, and files that were not. */
  readonly skipped: readonly Skipped[];
}

export interface ComparisonOptions {
  /** A file is read with the first that knows its extension. */
  readonly readers: readonly Reader[];
  /** Starter and staff code, which counts for nothing wherever it turns up. */
  readonly given: readonly Tree[];
  /** Compare even the code that most of the class has. */
  readonly keepCommon?: boolean;
  /** From 0 to 1. */
  readonly threshold: number;
  readonly top: number;
}

/** About four lines. */
const FEWEST_FINGERPRINTS = 6;

export async function compareClass(
  students: AsyncIterable<StudentCode> | Iterable<StudentCode>,
  options: ComparisonOptions,
): Promise<Comparison> {
  const given = new Set<number>();
  for (const tree of options.given)
    for (const hash of everyHashOf(await readSources(tree, options.readers))) given.add(hash);
  const common = new CommonCode();
  const read: Compared[] = [];
  const skipped: Skipped[] = [];
  for await (const handedIn of students) {
    const { student, name, from, group } = handedIn;
    const author = { student, name, from };
    if ("skipped" in handedIn) {
      skipped.push({ ...author, reason: handedIn.skipped });
      continue;
    }
    const code = await readSources(handedIn.files, options.readers);
    const fingerprints = fingerprintsOf(code).filter(({ hash }) => !given.has(hash));
    skipped.push(...code.unread.map((file) => ({ ...author, reason: `${file} is too large, or is not text.` })));
    const each = { author, sources: code.sources, fingerprints, group, earlier: from !== undefined };
    if (code.sources.size === 0)
      skipped.push({ ...author, reason: "No source in the assignment's language was found." });
    else if (!hasEnough(each)) skipped.push({ ...author, reason: "Too little code of their own." });
    else {
      read.push(each);
      if (!each.earlier && !options.keepCommon) common.add(everyHashOf(code), group);
    }
  }
  const own = read.map((each) => ({
    ...each,
    fingerprints: each.fingerprints.filter(({ hash }) => !common.has(hash)),
  }));
  for (const { author } of own.filter((each) => !hasEnough(each))) {
    skipped.push({ ...author, reason: "Most of the class has nearly all of their code. --keep-common compares it." });
  }
  const candidates = own.filter(hasEnough);
  const { threshold, top } = options;
  return {
    ...rankPairs(candidates, threshold, top),
    compared: candidates.length,
    threshold,
    common: Math.round((1 - amountIn(own) / amountIn(read) || 0) * 1000) / 1000,
    skipped,
  };
}

function hasEnough({ fingerprints }: FingerprintedWork): boolean {
  return new Set(fingerprints.map(({ hash }) => hash)).size >= FEWEST_FINGERPRINTS;
}

function amountIn(candidates: readonly FingerprintedWork[]): number {
  return candidates.reduce((sum, { earlier, fingerprints }) => sum + (earlier ? 0 : fingerprints.length), 0);
}
