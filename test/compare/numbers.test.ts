import { expect, test } from "vitest";
import { valueDifference } from "../../graders/compare/values.ts";

const exact = ($exact) => ({ $exact });
const fraction = { $object: "Fraction", fields: { _numerator: 1, _denominator: 2 } };

test.each([
  [exact("2.50"), exact("2.5"), true],
  [exact("2.50"), exact("5/2"), true],
  [exact("1E+3"), 1000, true],
  [exact("0.30"), 0.1 + 0.2, true],
  [1 / 3, exact("1/3"), true],
  [1, exact("0.9999999999999999999999999999"), true],
  [0.5, exact(`1${"0".repeat(400)}/2${"0".repeat(400)}`), true],
  [{ $int: "9007199254740993" }, exact("9007199254740993.0"), true],
  [{ $set: [2, 0.5] }, { $set: [exact("1/2"), exact("2.0")] }, true],
  [2, { $object: "complex", fields: { real: 2, imag: 0 } }, true],
  [2, { $object: "complex", fields: { real: 2, imag: 1 } }, false],
  [exact("1000000000000.01"), exact("1000000000000.02"), false],
  [1000000000000, exact("1000000000001"), false],
  [exact("-1/2"), exact("1/2"), false],
  [exact("2.5"), "2.5", false],
  [exact("1"), true, false],
  [exact("1"), exact("1/0"), false],
])("%j against %j agrees: %s", (expected, actual, agrees) => {
  expect(valueDifference(expected, actual, {}) === undefined).toBe(agrees);
});

test("a tolerance holds for exact numbers, up to its very limit", () => {
  const within = (text) => valueDifference(exact("1.00"), exact(text), { tolerance: 0.01 }) === undefined;
  expect(["1.01", "99/100", "1.0101"].map(within)).toEqual([true, true, false]);
});

test("a class of the course's own that is named Fraction is still compared field by field", () => {
  const unreduced = { ...fraction, fields: { _numerator: 2, _denominator: 4 } };
  const agrees = (actual) => valueDifference(fraction, actual, {}) === undefined;
  expect([fraction, unreduced, 0.5].map(agrees)).toEqual([true, false, false]);
});
