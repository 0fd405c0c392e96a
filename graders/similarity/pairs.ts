import type { Fingerprint } from "./fingerprints.ts";
import { ClassMeasure, type Likeness, median } from "./measure.ts";

/** One submission, as the ranking sees it. */
export interface Candidate {
  /** Less those of starter, staff and common code. */
  readonly fingerprints: readonly Fingerprint[];
  /** Two with the same group worked together, and are no pair. */
  readonly group?: string | undefined;
  /** Two from earlier years are no pair either. */
  readonly earlier: boolean;
}

export interface Pair<T> extends Likeness {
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

export function rankPairs<T extends Candidate>(candidates: readonly T[], threshold: number, most: number): Ranking<T> {
  const measure = new ClassMeasure(candidates.map(({ fingerprints }) => fingerprints));
  const closest = candidates.map(() => 0);
  let pairs: Pair<T>[] = [];
  let total = 0;
  const best = (): Pair<T>[] => pairs.sort((a, b) => b.similarity - a.similarity || b.shared - a.shared).slice(0, most);

  for (const [i, left] of candidates.entries()) {
    for (const [j, likeness] of [...measure.likenessesOf(i)].sort(([a], [b]) => a - b)) {
      const right = candidates[j];
      if (right === undefined || !comparable(left, right)) continue;
      for (const index of [i, j]) closest[index] = Math.max(closest[index] ?? 0, likeness.similarity);
      if (likeness.similarity < threshold) continue;
      total++;
      pairs.push({ left, right, ...likeness });
    }
    if (pairs.length > 4 * most) pairs = best();
  }
  return { pairs: best(), total, typical: median(closest.filter((_, index) => !candidates[index]?.earlier)) };
}

function comparable(a: Candidate, b: Candidate): boolean {
  return !(a.earlier && b.earlier) && (a.group === undefined || a.group !== b.group);
}
