import { describe, expect, test } from "vitest";
import { LANGUAGES } from "../../graders/languages/table.ts";
import { compareClass } from "../../graders/similarity/compare.ts";
import { matchesOf } from "../../graders/similarity/matches.ts";
import { tree } from "../support/cli.ts";
import { DISGUISE, FILES, program } from "./programs.ts";

const grammars = await Promise.all(LANGUAGES.map(({ syntax }) => syntax()));
const OPTIONS = { grammars, given: [], threshold: 0.5, top: 50 };
const pairsOf = ({ pairs }) =>
  pairs.map(({ left, right, similarity }) => [left.author.student, right.author.student, similarity]);
const python = (student, parts, more = {}) => ({
  student,
  files: tree({ "main.py": program("python", parts) }),
  ...more,
});

describe.each(Object.keys(FILES))("in %s", (language) => {
  const entrant = (student, ...made) => ({ student, files: tree({ [FILES[language]]: program(language, ...made) }) });

  test("renaming, comments and reordering do not hide a copy, and other work is no match", async () => {
    const found = await compareClass(
      [entrant("a", [0, 1, 2]), entrant("b", [3, 4, 5]), entrant("c", [2, 1, 0], DISGUISE)],
      OPTIONS,
    );
    expect(pairsOf(found)).toEqual([["a", "c", 1]]);
  });

  test("sharing only the starter is no match", async () => {
    const entrants = [entrant("a", [0, 1, 2, 3]), entrant("b", [0, 1, 2, 5]), entrant("idle", [0, 1, 2], DISGUISE)];
    expect((await compareClass(entrants, OPTIONS)).total).toBe(3);
    const found = await compareClass(entrants, { ...OPTIONS, given: [entrant("", [0, 1, 2]).files] });
    expect(found).toMatchObject({
      total: 0,
      compared: 2,
      skipped: [{ student: "idle", reason: "Too little code of their own." }],
    });
  });
});

test("padding, another encoding and a syntax error do not hide a copy", async () => {
  const copy = Buffer.from(`\ufeff${program("python", [0, 1]).replaceAll("\n", "\r\n")}\r\ndef (:`, "utf16le");
  const files = tree({ "main.py": copy, "junk.py": program("python", [2, 3, 4, 5]) });
  expect(pairsOf(await compareClass([python("a", [0, 1]), { student: "b", files }], OPTIONS))).toEqual([["a", "b", 1]]);
});

test("members of one group are no pair, nor are two from earlier years", async () => {
  const entrants = [
    python("a", [0, 1], { group: "g" }),
    python("b", [0, 1], { group: "g" }),
    python("c", [2, 3]),
    python("old1", [2, 3], { from: "2025" }),
    python("old2", [2, 3], { from: "2024" }),
  ];
  expect(pairsOf(await compareClass(entrants, OPTIONS))).toEqual([
    ["c", "old1", 1],
    ["c", "old2", 1],
  ]);
});

test("everyone and every file that was not compared is listed", async () => {
  const { skipped } = await compareClass(
    [
      { student: "away", skipped: "Nothing was handed in." },
      { student: "go", files: tree({ "main.go": "package main" }) },
      { student: "big", files: tree({ "main.py": program("python", [0]), "data.py": "1\n".repeat(300_000) }) },
      { student: "deep", files: tree({ "main.py": `x = ${"(".repeat(20_000)}1${")".repeat(20_000)}` }) },
    ],
    OPTIONS,
  );
  expect(skipped.map(({ student, reason }) => `${student}: ${reason}`)).toEqual([
    "away: Nothing was handed in.",
    "go: No source in the assignment's language was found.",
    "big: data.py is too large, or is not text.",
    "deep: Too little code of their own.",
  ]);
});

test("in a class of 300 who share two obvious functions, only the pair that shares a rare one is found", async () => {
  const own = (n) => `def own(x):\n${[1, 2, 3, 4].map((k) => `    x = x * ${n} + ${k} - x // ${n + k}\n`).join("")}`;
  const entrants = Array.from({ length: 300 }, (_, n) => ({
    student: `s${n}`,
    files: tree({ "main.py": program("python", [0, 1]) + own(n === 299 ? 170 : n * 10) }),
  }));
  expect(pairsOf(await compareClass(entrants, OPTIONS))).toEqual([["s17", "s299", 1]]);
});

test("the list is cut to the top, and says how many there were", async () => {
  const found = await compareClass([python("a", [0, 1, 2]), python("b", [0, 1, 3]), python("c", [0, 1, 3])], {
    ...OPTIONS,
    top: 1,
  });
  expect([found.total, pairsOf(found)]).toEqual([3, [["b", "c", 1]]]);
});

test("a moved function is matched with its own lines on each side", async () => {
  const [{ left, right }] = (await compareClass([python("a", [0, 1]), python("b", [1, 0])], OPTIONS)).pairs;
  const starts = matchesOf(left.fingerprints, right.fingerprints).map((match) => [
    match.left.lines[0],
    match.right.lines[0],
  ]);
  expect(starts).toEqual([
    [1, 9],
    [8, 1],
  ]);
});
