import type { Compare } from "../model/check.ts";
import { approximate, type Ratio } from "./ratio.ts";

const FLOAT_TOLERANCE = 1e-9;
/** A float of 32 bits holds about seven digits. */
export const SINGLE_TOLERANCE = 1e-6;

export function hasTolerance(compare: Compare): boolean {
  return compare.tolerance !== undefined || compare.relativeTolerance !== undefined;
}

/** Integers get no slack of their own: one in a trillion is still a wrong count. */
export function integersAgree(expected: bigint, actual: bigint, compare: Compare): boolean {
  return Math.abs(Number(actual - expected)) <= allowance(Number(expected), compare, 0);
}

/** Nor do decimals and fractions: a cent in a billion is still a wrong sum. */
export function ratiosAgree(expected: Ratio, actual: Ratio, compare: Compare): boolean {
  const numerator = actual.numerator * expected.denominator - expected.numerator * actual.denominator;
  if (numerator === 0n || !hasTolerance(compare)) return numerator === 0n;
  const gap = approximate({ numerator, denominator: actual.denominator * expected.denominator });
  return Math.abs(gap) <= allowance(approximate(expected), compare, 0);
}

export function floatsAgree(expected: number, actual: number, compare: Compare): boolean {
  if (!Number.isFinite(expected) || !Number.isFinite(actual)) return Object.is(expected, actual);
  // In binary, 1.01 - 1 is a little more than 0.01. The slack keeps a number on the very limit inside it.
  const slack = 4 * Number.EPSILON * Math.max(Math.abs(expected), Math.abs(actual));
  return Math.abs(expected - actual) <= allowance(expected, compare, FLOAT_TOLERANCE) + slack;
}

function allowance(expected: number, compare: Compare, relativeByDefault: number): number {
  const relative = compare.relativeTolerance ?? relativeByDefault;
  return Math.max(compare.tolerance ?? 0, relative === 0 ? 0 : relative * Math.abs(expected));
}
