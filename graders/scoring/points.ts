import Fraction from "fraction.js";

export type Points = Fraction;

export const ZERO: Points = new Fraction(0);

/** The decimal that a person wrote: 0.1 is one tenth, not the float nearest to it. */
export function exactly(value: number): Points {
  return Number.isInteger(value) ? new Fraction(BigInt(value)) : new Fraction(value.toFixed(12));
}

export function sum(points: readonly Points[]): Points {
  return points.reduce((total, next) => total.add(next), ZERO);
}

export function notBelowZero(points: Points): Points {
  return points.lt(ZERO) ? ZERO : points;
}

/** The only rounding there is: to two decimals, halves away from zero. */
export function rounded(points: Points): number {
  if (points.d === 1n && points.n > 0n) return points.valueOf();
  const size = points.abs().round(2).valueOf();
  return points.lt(ZERO) && size !== 0 ? -size : size;
}
