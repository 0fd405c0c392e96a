/** One submission, as the ranking sees it. */
export interface Candidate {
  readonly hashes: ReadonlySet<number>;
  /** Two with the same group worked together, and are no pair. */
  readonly group?: string | undefined;
  /** Two from earlier years are no pair either. */
  readonly earlier: boolean;
}

export interface Pair<T> {
  readonly left: T;
  readonly right: T;
  /** From 0 to 1: how much of the shorter one's code the other has too. */
  readonly similarity: number;
}

export interface Ranking<T> {
  /** The most alike first. */
  readonly pairs: readonly Pair<T>[];
  /** How many pairs reach the threshold, listed or not. */
  readonly total: number;
  /** The median of each student's closest match: what is usual for this assignment. */
  readonly typical: number;
}

/** Works through an index of who has each fingerprint, so two that share nothing cost nothing. */
export function rankPairs<T extends Candidate>(candidates: readonly T[], threshold: number, most: number): Ranking<T> {
  const holders = holdersOf(candidates);
  // Code that much of the class wrote alike is the obvious way to write it, and counts for less.
  const few = Math.max(5, candidates.length / 20);
  const weightOf = (hash: number): number => Math.min(1, few / (holders.get(hash)?.length ?? 1));
  const sizes = candidates.map(({ hashes }) => [...hashes].reduce((sum, hash) => sum + weightOf(hash), 0));
  // A few lines are soon contained in someone else's program, and prove nothing.
  const smallest = median(sizes) / 2;
  const closest = candidates.map(() => 0);
  let pairs: (Pair<T> & { shared: number })[] = [];
  let total = 0;
  const best = (): typeof pairs =>
    pairs.sort((a, b) => b.similarity - a.similarity || b.shared - a.shared).slice(0, most);

  for (const [i, left] of candidates.entries()) {
    const overlaps = new Float64Array(candidates.length);
    for (const hash of left.hashes) {
      const weight = weightOf(hash);
      for (const j of holders.get(hash) ?? []) if (j > i) overlaps[j] = (overlaps[j] ?? 0) + weight;
    }
    for (const [j, shared] of overlaps.entries()) {
      const right = candidates[j];
      if (shared === 0 || right === undefined || !comparable(left, right)) continue;
      const size = Math.max(smallest, Math.min(sizes[i] ?? 0, sizes[j] ?? 0));
      const similarity = Math.round((shared / size) * 1000) / 1000;
      for (const index of [i, j]) closest[index] = Math.max(closest[index] ?? 0, similarity);
      if (similarity < threshold) continue;
      total++;
      pairs.push({ left, right, similarity, shared });
    }
    if (pairs.length > 4 * most) pairs = best();
  }
  return { pairs: best(), total, typical: median(closest.filter((_, index) => !candidates[index]?.earlier)) };
}

function comparable(a: Candidate, b: Candidate): boolean {
  return !(a.earlier && b.earlier) && (a.group === undefined || a.group !== b.group);
}

function holdersOf(candidates: readonly Candidate[]): ReadonlyMap<number, readonly number[]> {
  const holders = new Map<number, number[]>();
  for (const [index, { hashes }] of candidates.entries()) {
    for (const hash of hashes) {
      const found = holders.get(hash);
      if (found === undefined) holders.set(hash, [index]);
      else found.push(index);
    }
  }
  return holders;
}

function median(numbers: readonly number[]): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor((numbers.length - 1) / 2)] ?? 0;
}
