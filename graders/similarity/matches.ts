import type { CodeFingerprint } from "./fingerprints.ts";

/** Some lines of one file. */
export interface Stretch {
  readonly file: string;
  readonly lines: readonly number[];
}

export interface MatchedPassage {
  readonly left: Stretch;
  readonly right: Stretch;
}

/** Where a fingerprint repeats more often than this, its first places will do. */
const MOST_TRIES = 50;

/** The runs of fingerprints that two submissions share, in the left one's order. No part of either is used twice. */
export function matchesOf(left: readonly CodeFingerprint[], right: readonly CodeFingerprint[]): MatchedPassage[] {
  const unused = new Map<number, Set<number>>();
  for (const [index, { hash }] of right.entries()) unused.set(hash, (unused.get(hash) ?? new Set<number>()).add(index));
  const runLength = (i: number, j: number): number => {
    let length = 0;
    for (; ; length++) {
      const [a, b] = [left[i + length], right[j + length]];
      if (!a || !b || a.passage !== left[i]?.passage || b.passage !== right[j]?.passage) return length;
      if (!unused.get(a.hash)?.has(j + length)) return length;
    }
  };
  const matches: MatchedPassage[] = [];
  for (let i = 0; i < left.length; ) {
    const starts = [...(unused.get(left[i]?.hash ?? -1) ?? [])].slice(0, MOST_TRIES);
    const [longest] = starts.map((j) => ({ j, length: runLength(i, j) })).sort((a, b) => b.length - a.length);
    if (longest !== undefined) {
      const theirs = right.slice(longest.j, longest.j + longest.length);
      for (const [offset, { hash }] of theirs.entries()) unused.get(hash)?.delete(longest.j + offset);
      matches.push({ left: stretchOf(left.slice(i, i + longest.length)), right: stretchOf(theirs) });
    }
    i += longest?.length ?? 1;
  }
  return matches;
}

function stretchOf(run: readonly CodeFingerprint[]): Stretch {
  const lines = new Set(run.flatMap(({ passage, start, stop }) => passage.lines.slice(start, stop + 1)));
  return { file: run[0]?.passage.file ?? "", lines: [...lines].sort((a, b) => a - b) };
}
