// How evenly a team marks one rubric line.

import { groupBy } from "../submissions/paths.ts";

/** One person's mark, beside what the checks gave the same work. */
export interface Judgement {
  readonly marker: string;
  readonly score: number;
  readonly autoScore: number;
}

export interface Lean {
  readonly marker: string;
  readonly count: number;
  readonly mean: number;
  /** Points above the team's mean, for work with the same automatic score. */
  readonly lean: number;
  /** Two standard errors. A lean within it may be chance. Absent while there are too few marks to tell. */
  readonly margin?: number;
}

/**
 * Krippendorff's alpha for interval data, from two marks for each piece of work. 1 is full agreement, and 0 is what
 * chance would give. It is undefined with under two pairs, or where every mark is the same.
 */
export function alphaOf(pairs: readonly (readonly [number, number])[]): number | undefined {
  const all = pairs.flat();
  const middle = meanOf(all);
  const expected = (2 * sumOf(all.map((mark) => (mark - middle) ** 2))) / (all.length - 1);
  if (pairs.length < 2 || all.every((mark) => mark === all[0])) return undefined;
  return 1 - meanOf(pairs.map(([a, b]) => (a - b) ** 2)) / expected;
}

/**
 * An analysis of covariance. Marks are fitted to automatic scores within each pile, with one slope for all, so a marker
 * who was dealt strong work does not look generous. With one marker there is nobody to lean away from.
 */
export function leansOf(judgements: readonly Judgement[]): Lean[] {
  const piles = [...groupBy(judgements, ({ marker }) => marker)].map(([marker, own]) => ({
    marker,
    own,
    mean: meanOf(own.map(({ score }) => score)),
    strength: meanOf(own.map(({ autoScore }) => autoScore)),
  }));
  if (piles.length < 2) return [];
  const centred = piles.flatMap(({ own, mean, strength }) =>
    own.map(({ score, autoScore }) => ({ x: autoScore - strength, y: score - mean })),
  );
  const spread = sumOf(centred.map(({ x }) => x * x));
  const hasSlope = spread > 1e-9;
  const slope = hasSlope ? sumOf(centred.map(({ x, y }) => x * y)) / spread : 0;
  const freedom = judgements.length - piles.length - Number(hasSlope);
  const variance = sumOf(centred.map(({ x, y }) => (y - slope * x) ** 2)) / freedom;
  const teamMean = meanOf(judgements.map(({ score }) => score));
  const teamStrength = meanOf(judgements.map(({ autoScore }) => autoScore));
  return piles.map(({ marker, own: { length: count }, mean, strength }) => {
    const ahead = strength - teamStrength;
    const error = Math.sqrt(variance * (1 / count - 1 / judgements.length + (hasSlope ? ahead ** 2 / spread : 0)));
    return { marker, count, mean, lean: mean - teamMean - slope * ahead, ...(freedom >= 5 && { margin: 2 * error }) };
  });
}

function sumOf(numbers: readonly number[]): number {
  return numbers.reduce((a, b) => a + b, 0);
}

function meanOf(numbers: readonly number[]): number {
  return sumOf(numbers) / numbers.length;
}
