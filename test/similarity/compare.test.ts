import { describe, expect, test } from "vitest";
import { grammarOf, languageNamed } from "../../graders/languages/table.ts";
import { compareClass } from "../../graders/similarity/compare.ts";
import { readSources } from "../../graders/similarity/fingerprints.ts";
import { matchesOf } from "../../graders/similarity/matches.ts";
import { readerOf, readersFor } from "../../graders/similarity/readers.ts";
import { tree } from "../support/cli.ts";
import { DISGUISE, FILES, program } from "./programs.ts";

const readers = await Promise.all(Object.keys(FILES).map((name) => readerOf(languageNamed(name))));
const OPTIONS = { readers, given: [], threshold: 0.5, top: 50 };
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

/** A function that is like no other of another seed. */
const unlike = (seed, lines) =>
  `def own(x):\n${Array.from({ length: lines }, (_, k) => `    x = x * ${seed * 1000 + k} + x // ${seed + k * 7}\n`).join("")}\n`;
const withFiles = (student, files, more = {}) => ({ student, files: tree(files), ...more });

describe("unrelated code on both sides does not hide a copy", () => {
  const COPY = [0, 1, 2, 3, 4, 5];
  const copied = (options) => program("python", COPY, options) + unlike(9, 12);

  test("in files of its own, and the copied files are named", async () => {
    const { pairs } = await compareClass(
      [
        withFiles("a", { "main.py": copied(), "gui.py": unlike(1, 200) }),
        withFiles("b", { "mine.py": copied(DISGUISE), "gui.py": unlike(2, 200) }),
        withFiles("c", { "main.py": unlike(3, 40), "gui.py": unlike(4, 200) }),
      ],
      OPTIONS,
    );
    expect(pairs).toMatchObject([{ similarity: 1, basis: { kind: "file", left: "main.py", right: "mine.py" } }]);
  });

  test("in the same file", async () => {
    const entrants = [
      withFiles("a", { "main.py": copied() + unlike(1, 200) }),
      withFiles("b", { "main.py": unlike(2, 200) + copied(DISGUISE) }),
    ];
    expect((await compareClass(entrants, OPTIONS)).pairs).toMatchObject([{ basis: { kind: "functions" } }]);
  });

  test("but one short function in common is no copy, even in a file of its own and many times over", async () => {
    const entrants = [1, 2].map((seed) =>
      withFiles(`s${seed}`, { "util.py": program("python", [0, 0, 0, 0, 0, 0]), "main.py": unlike(seed, 200) }),
    );
    expect((await compareClass(entrants, OPTIONS)).total).toBe(0);
  });
});

describe("code that most of the class has", () => {
  const LECTURE = program("python", [0, 1, 2, 3, 4, 5]);
  /** The last two share their own function too. */
  const classOf = (size, holders, more = () => ({})) =>
    Array.from({ length: size }, (_, n) =>
      withFiles(
        `s${n}`,
        { "main.py": (n >= size - holders ? LECTURE : "") + unlike(Math.min(n, size - 2), 6) },
        more(n),
      ),
    );

  test("is left out, and the copy beside it is still found", async () => {
    const found = await compareClass(classOf(8, 6), OPTIONS);
    expect(pairsOf(found)).toEqual([["s6", "s7", 1]]);
    expect(found.common).toBeGreaterThan(0.5);
  });

  test.each([
    ["when asked", classOf(8, 6), { keepCommon: true }, 15],
    ["in a class too small to tell", classOf(5, 5), {}, 10],
    ["when only half have it", classOf(10, 5), {}, 10],
    ["when one group is most of those who have it", classOf(9, 6, (n) => (n > 4 ? { group: "g" } : {})), {}, 9],
  ])("is kept %s", async (_, entrants, options, total) => {
    expect(await compareClass(entrants, { ...OPTIONS, ...options })).toMatchObject({ total, common: 0 });
  });

  test("leaves nobody out in silence", async () => {
    const { skipped } = await compareClass([...classOf(8, 6), withFiles("idle", { "main.py": LECTURE })], OPTIONS);
    expect(skipped).toMatchObject([{ student: "idle", reason: expect.stringContaining("--keep-common") }]);
  });
});

test("the assignment's language chooses the grammar, with that of any other file that the spec asks for", async () => {
  const extensionsFor = async (language, files) =>
    (await readersFor({ toolchain: { language }, handIn: { files, optionalFiles: [] } })).map(
      ({ extensions }) => extensions[0],
    );
  expect(await extensionsFor("c", ["main.c"])).toEqual([".c"]);
  expect(await extensionsFor("python", ["Plot.java", "main.py"])).toEqual([".py", ".java"]);
  expect(await extensionsFor("shell", ["run.sh", "*.rb"])).toEqual([".rb"]);
});

test("a header is read as its assignment's language, though an earlier one has its extension too", async () => {
  const header = tree({ "stack.h": "template <typename T> class Stack { T top() const { return items.back(); } };" });
  const tokensIn = async (language) => {
    const own = await readersFor({ toolchain: { language }, handIn: { files: ["stack.h"], optionalFiles: [] } });
    return (await readSources(header, own)).passages.flatMap(({ tokens }) => tokens);
  };
  expect(await tokensIn("cpp")).toContain("template_declaration");
  expect(await tokensIn("c")).not.toContain("template_declaration");
});

test("code inside a file of another form is compared, and shown without its wrapping", async () => {
  const plain = await grammarOf("python");
  const embedded = { ".json": { codeIn: (saved) => JSON.parse(saved).code } };
  const syntax = async () => ({ ...plain, parsers: { ".json": plain.parsers[".py"] }, embedded });
  const [one, other] = [program("python", [0, 1]), program("python", [1, 0], DISGUISE)];
  const { pairs } = await compareClass(
    [one, other].map((code, n) => withFiles(`s${n}`, { "lab.json": JSON.stringify({ code }) })),
    { ...OPTIONS, readers: [await readerOf({ syntax })] },
  );
  expect([pairs[0].similarity, pairs[0].right.sources.get("lab.json").code]).toEqual([1, other]);
});

test("a language with no grammar is compared by its own tokenizer", async () => {
  const tokenize = (code) => [{ tokens: code.toLowerCase().split(" "), lines: code.split(" ").map(() => 1) }];
  const words = (stem) => Array.from({ length: 60 }, (_, n) => stem + n).join(" ");
  const found = await compareClass(
    ["a", "b", "A"].map((stem) => withFiles(stem, { "answer.txt": words(stem) })),
    { ...OPTIONS, readers: [await readerOf({ extensions: [".txt"], tokenizer: async () => tokenize })] },
  );
  expect(pairsOf(found)).toEqual([["a", "A", 1]]);
});
