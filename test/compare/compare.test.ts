import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { matchesPattern } from "../../graders/compare/pattern.ts";
import { containsText, textDifference } from "../../graders/compare/text.ts";
import { canonical, formatValue } from "../../graders/compare/value.ts";
import { valueDifference } from "../../graders/compare/values.ts";
import { bytesToText, textToBytes } from "../../graders/files/text.ts";

const holds = (...property) => fc.assert(fc.property(...property), { seed: 1, numRuns: 300 });

describe("text", () => {
  test.each([
    ["a\nb\n", "a  \r\nb", {}, true],
    ["a\nb", "a\n\nb", {}, false],
    ["a", " a", {}, false],
    ["a", "a\u00a0", {}, false],
    ["a\n", "a\r\n", { exact: true }, true],
    ["a\n", "a", { exact: true }, false],
    ["a\n", "a \n", { exact: true }, false],
    ["a\n", "a\r\n", { bytes: true }, false],
    ["Café", "CAFÉ", { ignoreCase: true }, true],
    ["a b\nc", "ab  c\n\n", { ignoreWhitespace: true }, true],
    ["x = 1.00", "x = 1.01", { tolerance: 0.01 }, true],
    ["x = 1.00", "x = 1.011", { tolerance: 0.01 }, false],
    ["x = 1.00", "y = 1.00", { tolerance: 0.01 }, false],
    ["-0.0", "0", { tolerance: 0 }, true],
    ["9007199254740993", "9007199254740992", { tolerance: 0.5 }, false],
    ["1 2", "12", { tolerance: 0.1, ignoreWhitespace: true }, false],
    ["1000", "1009", { relativeTolerance: 0.01 }, true],
    ["1000", "1e999", { relativeTolerance: 0.01 }, false],
    ["a\nb\nb", "b\na\nb", { unordered: true }, true],
    ["a\nb\nb", "a\na\nb", { unordered: true }, false],
    ["1.0\n1.1", "1.1\n1.2", { unordered: true, tolerance: 0.1 }, true],
    ["took 12 ms", "took 345 ms", { mask: ["\\d+ ms"] }, true],
    ["line 2: column 6", "2, col. 6!", { ignore: "\\D" }, true],
    ["line 2: column 6", "line 2: column 5", { ignore: "\\D" }, false],
  ])("%j and %j under %j agree: %s", (expected, actual, compare, agree) => {
    expect(textDifference(expected, actual, compare) === undefined).toBe(agree);
  });

  test("the first differing line is named, and a line end only where it is the difference", () => {
    expect(textDifference("a\nb\nc", "a\nB\nC", {})).toEqual({ line: 2, expected: "b", actual: "B" });
    expect(textDifference("a\nb", "a", {})).toEqual({ line: 2, expected: "b", actual: undefined });
    expect(textDifference("a\n", "a", { exact: true })).toEqual({ line: 1, expected: "a\n", actual: "a" });
  });

  test.each([
    ["It is 212.0 F", "212", {}, true],
    ["Count: 15", "Count: 1", {}, false],
    ["It is 2120 F", "212", {}, false],
    ["It is 212.5 F", "212", {}, false],
    ["It is -212 F", "212", {}, false],
    ["It is 212.", "212", {}, true],
    ["1212, then 212", "212", {}, true],
    ["a \r\nb\r\n", "a\nb\n", {}, true],
    ["mean 3.334 here", "mean 3.33", { tolerance: 0.01 }, true],
    ["mean 3.36 here", "mean 3.33", { tolerance: 0.01 }, false],
  ])("%j contains %j under %j: %s", (whole, part, compare, contains) => {
    expect(containsText(whole, part, compare)).toBe(contains);
  });

  test("a pattern that would make a backtracking engine hang gives an answer", () => {
    expect(matchesPattern(`${"a".repeat(50_000)}!`, "^(a+)+$")).toBe(false);
  });

  const lines = fc.array(fc.stringMatching(/^[a-cA-C0-9 .-]{0,6}[a-c]$/), { minLength: 1, maxLength: 8 });
  const options = fc.record(
    {
      exact: fc.boolean(),
      ignoreCase: fc.boolean(),
      ignoreWhitespace: fc.boolean(),
      unordered: fc.boolean(),
      tolerance: fc.constant(0.5),
    },
    { requiredKeys: [] },
  );

  test("CRLF equals LF, and a line too many never does, whatever the options", () => {
    holds(lines, options, (text, compare) => {
      expect(textDifference(text.join("\n"), text.join("\r\n"), compare)).toBeUndefined();
      expect(textDifference(text.join("\n"), [...text, "z"].join("\n"), compare)).toBeDefined();
    });
  });

  test("any order of the same lines agrees when order is free", () => {
    holds(
      lines.chain((text) => fc.tuple(fc.constant(text), fc.shuffledSubarray(text, { minLength: text.length }))),
      ([text, mixed]) => {
        expect(textDifference(text.join("\n"), mixed.join("\n"), { unordered: true, tolerance: 1 })).toBeUndefined();
      },
    );
  });

  test("bytes survive as text and as JSON, and a byte comparison tells any two apart", () => {
    holds(fc.uint8Array(), fc.uint8Array(), (a, b) => {
      expect(textToBytes(JSON.parse(JSON.stringify(bytesToText(a))))).toEqual(Buffer.from(a));
      expect(textDifference(bytesToText(a), bytesToText(b), { bytes: true }) === undefined).toBe(
        Buffer.from(a).equals(b),
      );
    });
  });
});

describe("values", () => {
  test.each([
    [[[0.3]], [[0.1 + 0.2]], true],
    [1.5, 1.5001, false],
    [1e12, 1e12 + 1, false],
    [{ $float: "1e12" }, 1e12 + 1, true],
    [{ $int: "9007199254740993" }, { $int: "9007199254740992" }, false],
    [{ $float: "NaN" }, { $float: "NaN" }, true],
    [{ $float: "Infinity" }, 1e308, false],
    [1, "1", false],
    [1, true, false],
    [null, false, false],
    ["a\n", "a\r\n", true],
    ["a", "a ", false],
    [[1, 2], [2, 1], false],
    [{ $set: [1, [2]] }, { $set: [[2], 1] }, true],
    [{ $set: [1] }, [1], false],
    [
      {
        $map: [
          ["a", 1],
          ["b", 2],
        ],
      },
      {
        $map: [
          ["b", 2],
          ["a", 1],
        ],
      },
      true,
    ],
    [{ $map: [["a", "b"]] }, { $map: [["b", "a"]] }, false],
    [{ $thrown: "Oops", message: "x" }, { $thrown: "Worse", parents: ["Oops"], message: "y" }, true],
    [{ $thrown: "Worse", parents: ["Oops"] }, { $thrown: "Oops" }, false],
    [{ $object: "P", fields: { x: 1, y: 2 } }, { $object: "P", fields: { y: 2, x: 1 } }, true],
    [{ $object: "P", fields: { x: 1 } }, { $object: "P", fields: { x: 1, y: 2 } }, false],
  ])("%j and %j agree: %s", (expected, actual, agree) => {
    expect(valueDifference(expected, actual, {}) === undefined).toBe(agree);
  });

  test("a difference in a map is found at its key, unless the keys differ", () => {
    const map = (entries) => ({ $map: Object.entries(entries) });
    const wanted = map({ a: 1, b: [2, 3] });
    expect(valueDifference(wanted, map({ b: [2, 4], a: 1 }), {})).toEqual({ path: '["b"][1]', expected: 3, actual: 4 });
    expect(valueDifference(wanted, map({ a: 1, c: [2, 3] }), {})?.path).toBe("");
    expect(
      valueDifference(
        wanted,
        {
          $map: [
            ["a", 1],
            ["a", 1],
          ],
        },
        {},
      )?.path,
    ).toBe("");
  });

  test("a difference deep in a value is found by its path", () => {
    const point = (x) => [0, { $object: "P", fields: { x: [1, x] } }];
    expect(valueDifference(point(2), point(3), {})).toEqual({ path: "[1].x[1]", expected: 2, actual: 3 });
  });

  test("a value equals itself, and values that differ never look alike", () => {
    holds(fc.jsonValue({ maxDepth: 2 }), fc.jsonValue({ maxDepth: 2 }), (one, other) => {
      const [a, b] = [canonical(one), canonical(other)];
      expect(valueDifference(a, structuredClone(a), {})).toBeUndefined();
      expect(valueDifference(a, b, {}) === undefined || formatValue(a) !== formatValue(b)).toBe(true);
    });
  });
});

test("in binary data every byte counts, whatever the comparison allows in text", () => {
  const loose = { ignoreCase: true, ignoreWhitespace: true, unordered: true, tolerance: 1 };
  for (const data of ["\0a 1\n\x02\n", "\udcff\udcfe\udcffa 1\n\udc80\udcff\n"]) {
    const edits = [
      ["\n", "\r\n"],
      ["\n", " \n"],
      ["a", "A"],
      ["1", "2"],
      [/$/, "\n"],
    ];
    for (const other of edits.map(([from, to]) => data.replace(from, to))) {
      expect(textDifference(data, other, {}), other).toBeDefined();
      expect(textDifference(data, other, loose), other).toBeDefined();
      expect(textDifference(data, other, { ...loose, bytes: false }), other).toBeUndefined();
    }
    expect(containsText(data.replace("\n", "\r\n"), data, {})).toBe(false);
  }
});

test("text in an old encoding, or with colour codes, is still text", () => {
  for (const text of ["caf\udce9 cr\udce8me", "\x1b[1mbold\x1b[0m\x07"])
    expect(textDifference(`${text}\n`, `${text} \r\n\n`, {})).toBeUndefined();
});

test("printing the mask's own mark does not stand for what it masks", () => {
  expect(textDifference("took 5 ms", "took <masked>", { mask: ["\\d+ ms"] })).toBeDefined();
});
