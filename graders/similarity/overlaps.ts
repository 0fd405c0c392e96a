import type { CodeFingerprint } from "./fingerprints.ts";

/** Some of one submission's code: all of it, a file or a function. */
export interface CodePart {
  /** Which submission it is from. */
  readonly owner: number;
  readonly file: string;
  readonly hashes: ReadonlySet<number>;
  /** The sum of its hashes' weights. */
  readonly size: number;
}

export interface Overlap {
  readonly left: CodePart;
  readonly right: CodePart;
  readonly shared: number;
}

export type Weigh = (hash: number) => number;

/** A class cut into parts of one kind. It knows which parts have each hash, so two that share nothing cost nothing. */
export class PartIndex {
  private readonly parts: CodePart[] = [];
  private readonly byOwner: CodePart[][];
  private readonly holders = new Map<number, number[]>();
  private readonly sums: Float64Array;
  private readonly weigh: Weigh;

  /** Fingerprints with the same `partOf` make one part. A part smaller than `least` is left out. */
  constructor(
    submissions: readonly (readonly CodeFingerprint[])[],
    partOf: (fingerprint: CodeFingerprint) => unknown,
    weigh: Weigh,
    least = 0,
  ) {
    this.weigh = weigh;
    this.byOwner = submissions.map((fingerprints, owner) =>
      cut(fingerprints, partOf)
        .map((part) => ({ ...part, owner, size: sizeOf(part.hashes, weigh) }))
        .filter(({ size }) => size >= least),
    );
    for (const part of this.byOwner.flat()) {
      const index = this.parts.push(part) - 1;
      for (const hash of part.hashes) {
        const found = this.holders.get(hash);
        if (found === undefined) this.holders.set(hash, [index]);
        else found.push(index);
      }
    }
    this.sums = new Float64Array(this.parts.length);
  }

  partsOf(owner: number): readonly CodePart[] {
    return this.byOwner[owner] ?? [];
  }

  /** Each part of this submission with each part of a later one, where they share anything. */
  *overlapsOf(owner: number): Iterable<Overlap> {
    for (const left of this.partsOf(owner)) {
      const touched: number[] = [];
      for (const hash of left.hashes) {
        const weight = this.weigh(hash);
        for (const index of this.holders.get(hash) ?? []) {
          if ((this.parts[index] as CodePart).owner <= owner) continue;
          if (this.sums[index] === 0) touched.push(index);
          this.sums[index] = (this.sums[index] ?? 0) + weight;
        }
      }
      const found = touched.map((index) => ({
        left,
        right: this.parts[index] as CodePart,
        shared: this.sums[index] ?? 0,
      }));
      for (const index of touched) this.sums[index] = 0;
      yield* found;
    }
  }
}

export function sizeOf(hashes: Iterable<number>, weigh: Weigh): number {
  let size = 0;
  for (const hash of hashes) size += weigh(hash);
  return size;
}

function cut(
  fingerprints: readonly CodeFingerprint[],
  partOf: (fingerprint: CodeFingerprint) => unknown,
): Pick<CodePart, "file" | "hashes">[] {
  const parts = new Map<unknown, { file: string; hashes: Set<number> }>();
  for (const fingerprint of fingerprints) {
    const key = partOf(fingerprint);
    const part = parts.get(key) ?? { file: fingerprint.passage.file, hashes: new Set() };
    parts.set(key, part);
    part.hashes.add(fingerprint.hash);
  }
  return [...parts.values()];
}
