import type { CodeFingerprint } from "./fingerprints.ts";
import { ClassMeasure, median, type PairScore } from "./measure.ts";

/** One submission, as the ranking sees it. */
export interface FingerprintedWork {
  /** Less those of starter, staff and common code. */
  readonly fingerprints: readonly CodeFingerprint[];
  /** Two with the same group worked together, and are no pair. */
  readonly group?: string | undefined;
  /** Two from earlier years are no pair either. */
  readonly earlier: boolean;
}

export interface Pair<T> extends PairScore {
  readonly left: T;
  readonly right: T;
}

export interface Ranking<T> {
  /** The most alike first. */
  readonly pairs: readonly Pair<T>[];
  /** How many pairs reach the threshold, listed or not. */
  readonly total: number;
  /** The median of each student's closest match: what is usual for this assignment. */
  readonly typical: number;
}

export function rankPairs<T extends FingerprintedWork>(
  candidates: readonly T[],
  threshold: number,
  most: number,
): Ranking<T> {
  const measure = new ClassMeasure(candidates.map(({ fingerprints }) => fingerprints));
  const closest = candidates.map(() => 0);
  let pairs: Pair<T>[] = [];
  let total = 0;
  const best = (): Pair<T>[] => pairs.sort((a, b) => b.similarity - a.similarity || b.shared - a.shared).slice(0, most);

  for (const [i, left] of candidates.entries()) {
    for (const [j, score] of [...measure.scoresOf(i)].sort(([a], [b]) => a - b)) {
      const right = candidates[j];
      if (right === undefined || !comparable(left, right)) continue;
      for (const index of [i, j]) closest[index] = Math.max(closest[index] ?? 0, score.similarity);
      if (score.similarity < threshold) continue;
      total++;
      pairs.push({ left, right, ...score });
    }
    if (pairs.length > 4 * most) pairs = best();
  }
  return { pairs: best(), total, typical: median(closest.filter((_, index) => !candidates[index]?.earlier)) };
}

function comparable(a: FingerprintedWork, b: FingerprintedWork): boolean {
  return !(a.earlier && b.earlier) && (a.group === undefined || a.group !== b.group);
}
