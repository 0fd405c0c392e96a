import { expect, test } from "vitest";
import { containsText, textDifference } from "../../graders/compare/text.ts";

test.each([
  ["1 23\n", "  1\r\n\n\t23", {}, true],
  ["1 23\n", "12 3\n", {}, false],
  ["1 23\n", "1\u00a023\n", {}, false],
  ["1 2\n", "1 2 3\n", {}, false],
  ["1 2\n", "1\n", {}, false],
  ["Yes\n", "YES\n", {}, false],
  ["Yes\n", "YES\n", { ignoreCase: true }, true],
  ["1\n", "1.0\n", {}, false],
  ["0.5 100\n", ".5004\n1e2", { tolerance: 0.001 }, true],
  ["0.5\n", "0.502\n", { tolerance: 0.001 }, false],
  ["0\n", "0x0\n", { tolerance: 0.001 }, false],
  ["1e999\n", "2e999\n", { tolerance: 0.001 }, false],
  ["9007199254740993\n", "9007199254740992\n", { tolerance: 0.5 }, false],
  ["a b\nc\n", "c\n\na   b\n", { unordered: true }, true],
  ["a b\nc\n", "c\nb a\n", { unordered: true }, false],
])("by tokens, %j and %j with %j agree: %s", (expected, actual, more, agrees) => {
  expect(textDifference(expected, actual, { tokens: true, ...more }) === undefined).toBe(agrees);
});

test("the lines that hold the first wrong token are shown", () => {
  const difference = textDifference("1 2\n3 4\n", "1\n\n2 3\n5\n", { tokens: true });
  expect(difference).toEqual({ line: 4, expected: "3 4", actual: "5" });
});

test("contained text may be spaced in any way, but not split elsewhere", () => {
  const found = (whole) => containsText(whole, "sum 1 23", { tokens: true });
  expect([found("the sum\n 1\t23."), found("the sum 12 3")]).toEqual([true, false]);
});
