import type { CodeFingerprint } from "./fingerprints.ts";
import { PartIndex, sizeOf, type Weigh } from "./overlaps.ts";

/** What was found alike: the submissions as a whole, one file of each, or whole functions wherever they lie. */
export type Basis =
  | { readonly kind: "submission" }
  | { readonly kind: "file"; readonly left: string; readonly right: string }
  | { readonly kind: "functions" };

export interface PairScore {
  /** From 0 to 1. */
  readonly similarity: number;
  readonly basis: Basis;
  /** How much code that is, which ranks pairs of equal similarity. */
  readonly shared: number;
}

// Sizes are in fingerprints: about three for every two lines.
/** So much copied code is evidence by itself, however large the submissions around it. */
const TELLING_SIZE = 100;
/** Shorter functions, such as getters, are alike in honest work. */
const SMALLEST_FUNCTION = 10;
/** One function is taken for a copy of another when they share this much of the shorter. */
const SAME_FUNCTION = 0.8;

/**
 * Measures each pair in three ways, and keeps the highest, so that code added around a copy cannot hide it: not other
 * files, and not other functions in the same file.
 */
export class ClassMeasure {
  private readonly weigh: Weigh;
  private readonly wholes: PartIndex;
  private readonly files: PartIndex;
  private readonly functions: PartIndex;
  /** A few lines are soon contained in someone else's program, so no share is taken of less than this. */
  private readonly smallest: number;

  constructor(submissions: readonly (readonly CodeFingerprint[])[]) {
    this.weigh = weights(submissions);
    this.wholes = new PartIndex(submissions, () => 0, this.weigh);
    this.files = new PartIndex(submissions, ({ passage }) => passage.file, this.weigh);
    this.functions = new PartIndex(submissions, ({ passage }) => passage, this.weigh, SMALLEST_FUNCTION);
    this.smallest = median(submissions.map((_, owner) => this.sizeOf(owner))) / 2;
  }

  /** How like this submission each later one is. Those that share nothing are absent. */
  scoresOf(owner: number): ReadonlyMap<number, PairScore> {
    const best = new Map<number, PairScore>();
    const offer = (other: number, shared: number, outOf: number, basis: Basis): void => {
      const similarity = Math.round(Math.min(1, shared / outOf) * 1000) / 1000;
      if (similarity > (best.get(other)?.similarity ?? -1)) best.set(other, { similarity, basis, shared });
    };
    for (const { left, right, shared } of this.wholes.overlapsOf(owner)) {
      offer(right.owner, shared, Math.max(this.smallest, Math.min(left.size, right.size)), { kind: "submission" });
    }
    for (const { left, right, shared } of this.files.overlapsOf(owner)) {
      const outOf = Math.max(Math.min(this.smallest, TELLING_SIZE), Math.min(left.size, right.size));
      offer(right.owner, shared, outOf, { kind: "file", left: left.file, right: right.file });
    }
    for (const [other, hashes] of this.copiedFunctionsOf(owner)) {
      offer(other, sizeOf(hashes, this.weigh), TELLING_SIZE, { kind: "functions" });
    }
    return best;
  }

  /** By the other submission: what the functions that the two have in common share. A repeated one counts once. */
  private copiedFunctionsOf(owner: number): ReadonlyMap<number, ReadonlySet<number>> {
    const copied = new Map<number, Set<number>>();
    for (const { left, right, shared } of this.functions.overlapsOf(owner)) {
      if (shared < SAME_FUNCTION * Math.min(left.size, right.size)) continue;
      const hashes = copied.get(right.owner) ?? new Set();
      copied.set(right.owner, hashes);
      for (const hash of left.hashes) if (right.hashes.has(hash)) hashes.add(hash);
    }
    return copied;
  }

  private sizeOf(owner: number): number {
    return this.wholes.partsOf(owner)[0]?.size ?? 0;
  }
}

/** Code that much of the class wrote alike is the obvious way to write it, and counts for less. */
function weights(submissions: readonly (readonly CodeFingerprint[])[]): Weigh {
  const holders = new Map<number, number>();
  for (const fingerprints of submissions) {
    for (const hash of new Set(fingerprints.map(({ hash }) => hash))) holders.set(hash, (holders.get(hash) ?? 0) + 1);
  }
  const few = Math.max(5, submissions.length / 20);
  return (hash) => Math.min(1, few / (holders.get(hash) ?? 1));
}

export function median(numbers: readonly number[]): number {
  return numbers.toSorted((a, b) => a - b)[Math.floor((numbers.length - 1) / 2)] ?? 0;
}
