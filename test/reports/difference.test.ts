import fc from "fast-check";
import { expect, test } from "vitest";
import { caretUnder, showDifference, wholeSide } from "../../graders/reports/text/difference.ts";
import { diffRows } from "../../graders/reports/text/lines.ts";
import { cut, visible } from "../../graders/reports/text/visible.ts";

function drawn(expected, actual, column) {
  const shown = showDifference({ expected, actual, column });
  return [wholeSide(shown.expected), wholeSide(shown.actual), caretUnder(shown.actual), shown.remark];
}

test.each([
  ["a trailing space", "ab", "ab ", ["ab", "ab·", "  ^", "Expected nothing more, but got a space."]],
  [
    "a no-break space",
    "a b",
    "a\u00a0b",
    ["a b", "a\\u00a0b", " ^^^^^^", "Expected a space, but got a no-break space."],
  ],
  ["a tab", "a b", "a\tb", ["a b", "a\\tb", " ^^", "Expected a space, but got a tab."]],
  ["a typed \\t", "\t", "\\t", ["\\t", "\\\\t", "^^", "Expected a tab, but got a backslash (shown as \\\\)."]],
  [
    "a Cyrillic letter",
    "a",
    "а",
    ["a", "а<U+0430>", "^^^^^^^^^", 'Expected a small a, but got Cyrillic "а" (U+0430).'],
  ],
  ["O for 0", "10", "1O", ["10", "1O", " ^", "Expected the digit 0, but got a capital O."]],
  ["wide characters before it", "日本a", "日本b", ["日本a", "日本b", "    ^", undefined]],
  [
    "bytes",
    "a",
    "\udce0\0",
    ["a", "\\xe0\\x00", "^^^^", "Expected a small a, but got the byte \\xe0, which is not UTF-8."],
  ],
  ["a CI command before it", "##[x]a", "##[x]b", ["##\\[x]a", "##\\[x]b", "      ^", undefined]],
])("%s is made visible", (_, expected, actual, lines) => {
  expect(drawn(expected, actual)).toEqual(lines);
});

test("a difference at column 300 is shown in a window", () => {
  const [expected, actual, caret, remark] = drawn(
    `${"x".repeat(299)}A${"y".repeat(99)}`,
    `${"x".repeat(299)}B${"y".repeat(99)}`,
  );
  expect([expected[caret.length - 1], actual[caret.length - 1]]).toEqual(["A", "B"]);
  expect(actual).toMatch(/^…x{30}By{41}…$/);
  expect(remark).toBe("The first difference is at column 300.");
});

test("the comparison's own column wins, since it may ignore an earlier difference", () => {
  expect(drawn("TOTAL 5", "total 6", 6)[2]).toBe("      ^");
});

test("two different texts are never drawn alike, and never hold an unseen character", () => {
  const pieces = [
    " ",
    "\t",
    "\\",
    "t",
    "·",
    "…",
    "\u00a0",
    "\\u00a0",
    "é",
    "e\u0301",
    "😀",
    "😁",
    "\udce0",
    "\\xe0",
    "##",
    "[",
    "\n",
  ];
  const text = fc
    .array(fc.constantFrom(...pieces, "(nothing)", "x".repeat(40)), { maxLength: 4 })
    .map((all) => all.join(""));
  const property = fc.property(text, text, text, (start, a, b) => {
    fc.pre(a !== b);
    const [expected, actual] = drawn(start + a, start + b);
    expect(expected.normalize()).not.toBe(actual.normalize());
    expect(expected + actual).not.toMatch(/\p{C}/u);
  });
  fc.assert(property, { seed: 7, numRuns: 3000 });
});

test("escapes, bidi marks and undecodable bytes become text", () => {
  expect(visible("\x1b[2J\x9b\u202eé\udcff\ud800😀\r")).toBe("\\x1b[2J\\u009b\\u202eé\\xff\\ud800😀\\r");
});

test("a cut never leaves half a character", () => {
  expect(cut("a😀bc", 3)).toBe("a…");
});

test("a diff folds long stretches that match", () => {
  const lines = Array.from({ length: 20 }, (_, index) => `line ${index}`);
  const rows = diffRows({ expected: lines.join("\n"), actual: lines.with(19, "line\u00a019").join("\n") }, 40);
  expect(rows.map(([[, text]]) => text)).toEqual([
    "  … 16 matching lines …",
    "  line 16",
    "  line 17",
    "  line 18",
    "− line 19",
    "+ line\\u00a019",
  ]);
});
