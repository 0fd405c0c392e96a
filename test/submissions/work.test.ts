import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findWork } from "../../graders/submissions/intake.ts";
import { tree } from "../support/cli.ts";
import { assignment, found, under } from "./support.ts";

const java = (name, body = "") => `public class ${name} {${body}}\n`;
const classes = (names, body) => Object.fromEntries(names.map((name) => [`${name}.java`, java(name, body)]));
const reasonFor = (files, spec) => findWork(tree(files), spec).reason;

const game = assignment("ruby", ["scramble.rb", "words.rb"], { optional: ["*.txt"] });
const GAME = { "scramble.rb": "require_relative 'words'\n", "words.rb": "class Words; end\n" };
const machine = assignment("java", ["Machine.java", "Verifier03.java", "Word.java"]);
const MACHINE = classes(["Machine", "Verifier03", "Word"]);
const quint = assignment("java", ["Word.java", "Puzzle.java", "Quint.java"], {
  optional: ["WordList.java", "build.xml"],
  folder: "P03/full_credit",
  build: true,
});
const QUINT = { ...classes(["Word", "Puzzle", "Quint"]), "build.xml": "<project/>" };
const BONUS = { ...classes(["Word", "Puzzle", "Quint", "WordList", "Extra"], "bonus"), "build.xml": "<bonus/>" };

describe("where the work is", () => {
  test("a clean submission is taken as it is, with nothing to note", () => {
    expect(found(GAME, game)).toMatchObject({ files: GAME, missing: [], misnamed: [], notes: [] });
  });

  test("an empty submission is work with everything missing", () => {
    expect(found({}, game)).toMatchObject({ files: {}, missing: ["scramble.rb", "words.rb"] });
  });

  test.each(["hw 1/", "a/b/c/", "src/", "project/src/main/java/"])(
    "the work is found in %s, with a note",
    (wrapper) => {
      const work = found({ ...under(wrapper, MACHINE), "README.md": "hi" }, machine);
      expect(work.files).toEqual(MACHINE);
      expect(work.origins["Word.java"]).toBe(`${wrapper}Word.java`);
      expect(work.notes).toEqual([`The work was found in ${wrapper}.`]);
    },
  );

  test("sources spread over subfolders are gathered, and the build still sees the student's layout", () => {
    const files = {
      "build.xml": "<project/>",
      ...under("src/model/", classes(["Word", "Puzzle"])),
      ...under("src/ui/", classes(["Quint", "Banner"])),
      "lib/tool.jar": "jar",
    };
    const work = found(under("repo/", files), quint);
    expect(Object.keys(work.files).sort()).toEqual(
      ["Puzzle.java", "Quint.java", "Word.java", "build.xml", "src/ui/Banner.java"].sort(),
    );
    expect(work.folder).toEqual(files);
  });

  test.each([
    ["the whole repository", "P03/full_credit/", "P03/bonus/"],
    ["a wrapped repository", "cse-main/P03/full_credit/", "cse-main/P03/bonus/"],
    ["P03", "full_credit/", "bonus/"],
    ["full_credit, with the bonus inside", "", "bonus/"],
    ["other letter case", "p3/Full-Credit/", "p3/bonus/"],
    ["P03 with no subfolder", "P03/", "P02/full_credit/"],
  ])("the preferred folder wins over fuller siblings in %s", (_, mine, sibling) => {
    const work = found({ ...under(sibling, BONUS), ...under(mine, QUINT) }, quint);
    expect(work.files).toEqual(QUINT);
    expect(work.folder).toMatchObject(QUINT);
  });

  test("a file that the preferred folder lacks is not borrowed from a sibling", () => {
    const work = found({ ...under("P03/bonus/", BONUS), "P03/full_credit/Word.java": java("Word") }, quint);
    expect(work.missing).toEqual(["Puzzle.java", "Quint.java"]);
    expect(Object.keys(work.folder)).toEqual(["Word.java"]);
  });

  test("two equally good folders with different contents are held, naming both", () => {
    const files = { ...under("a/", MACHINE), ...under("b/", { ...MACHINE, "Word.java": java("Word", "int x;") }) };
    expect(reasonFor(files, machine)).toMatch(/a\/Word\.java and b\/Word\.java/);
  });

  test("identical copies are no ambiguity, however they were saved", () => {
    const crlf = Object.fromEntries(Object.entries(MACHINE).map(([path, text]) => [path, text.replace("\n", "\r\n")]));
    expect(found({ ...under("a/", MACHINE), ...under("b/", crlf), ...under("c/", MACHINE) }, machine).files).toEqual(
      MACHINE,
    );
  });

  test("an earlier assignment's folder loses to the one that has everything, and the note says so", () => {
    const work = found({ "words.rb": "old", "hw4/words.rb": "older", ...under("hw5/", GAME) }, game);
    expect(work.files).toEqual(GAME);
    expect(work.notes).toContain("hw5/words.rb was graded, and not the different words.rb.");
  });

  test("a backup loses to the current copy, and nothing is taken from it", () => {
    const old = classes(["Machine", "Verifier03", "Word", "Gone"], "old");
    expect(found({ ...under("old/", old), ...under("final/", MACHINE) }, machine).files).toEqual(MACHINE);
    expect(found({ ...under("v1/", old), ...MACHINE }, machine).files).toEqual(MACHINE);
  });

  test("a package that the code imports is kept, though it is named like a folder of copies", () => {
    const files = {
      "src/com/example/app/Main.java": "package com.example.app; import com.example.model.Die; class Main {}",
      "src/com/example/model/Die.java": "package com.example.model; public class Die {}",
      "src/com/example/old/Die.java": "package com.example.old; public class Die {}",
    };
    const taken = Object.keys(found(files, assignment("java", ["Main.java"])).files);
    expect(taken).toEqual(["Main.java", "src/com/example/model/Die.java"]);
  });

  test("a whole backup beside an unfinished newer copy is held", () => {
    const files = { ...under("backup/", MACHINE), "Machine.java": java("Machine", "newer") };
    expect(reasonFor(files, machine)).toMatch(/backup\/Machine\.java/);
  });

  test("the spec's own subfolders are kept, and tell namesakes apart", () => {
    const files = { "app/__init__.py": "1", "app/main.py": "2", "tests/__init__.py": "3" };
    expect(found(under("hw/", files), assignment("python", Object.keys(files))).files).toEqual(files);
  });

  test("the order of the files never changes what is graded", () => {
    const paths = fc.tuple(
      fc.constantFrom("", "a/", "b/", "old/", "a/src/", "b/src/"),
      fc.constantFrom("scramble.rb", "Scramble.rb", "scamble.rb", "words.rb", "words (1).rb", "x.rb", "w.txt"),
    );
    const files = fc.dictionary(
      paths.map((parts) => parts.join("")),
      fc.constantFrom("1", "2"),
    );
    const outcome = (entries) => {
      const intake = findWork(tree(Object.fromEntries(entries)), game);
      return intake.kind === "held" ? "held" : intake.work.origins;
    };
    const property = fc.property(files, (each) => {
      expect(outcome(Object.entries(each).reverse())).toEqual(outcome(Object.entries(each)));
    });
    fc.assert(property, { seed: 4, numRuns: 400 });
  });
});

describe("what is taken", () => {
  test("the student's other sources come along, and a handed-in output file does not", () => {
    const helpers = { "Helper.java": java("Helper"), "util/Text.java": java("Text") };
    const files = { ...MACHINE, ...helpers, saved_game: "full marks", "report.pdf": "%PDF", "results.json": "{}" };
    expect(found(files, machine).files).toEqual({ ...MACHINE, ...helpers });
  });

  test("junk is ignored", () => {
    const junk = [
      ".git/x.rb",
      "node_modules/a/words.rb",
      "target/words.rb",
      "__MACOSX/._words.rb",
      ".goldstar/words.rb",
    ];
    const files = { ...Object.fromEntries(junk.map((path) => [path, "junk"])), "._scramble.rb": "x", ...GAME };
    expect(found(files, game)).toMatchObject({ files: GAME, notes: [] });
  });

  test("stale classes and programs are left out of the folder that is built", () => {
    expect(found({ ...QUINT, "Word.class": "x", quint: "\x7fELF" }, quint).folder).toEqual(QUINT);
  });

  test("globs keep their files' paths, and a required one that matches nothing is missing", () => {
    const data = { "testWords.txt": "a\r\nb\r\n", "data/more.txt": "c" };
    expect(found(under("hw/", { ...GAME, ...data }), game).files).toEqual({ ...GAME, ...data });
    expect(found({ "a.py": "" }, assignment("python", ["a.py", "*.csv"])).missing).toEqual(["*.csv"]);
  });

  test("a spec of globs alone finds its folder, and holds two that differ", () => {
    const spec = assignment("c", ["src/*.c"]);
    expect(found({ "hw/src/a.c": "1", "hw/src/a.h": "2" }, spec).files).toEqual({ "src/a.c": "1", "src/a.h": "2" });
    expect(reasonFor({ "x/a.c": "1", "y/a.c": "2" }, assignment("c", ["*.c"]))).toMatch(/x\/a\.c and y\/a\.c/);
    expect(reasonFor({ "x/src/a.c": "1", "y/src/a.c": "2" }, spec)).toMatch(/x\/src\/a\.c and y\/src\/a\.c/);
  });

  test("an optional file from another assignment's folder is not taken", () => {
    const spec = assignment("java", ["Streamline.java"], { optional: ["GameState.java"] });
    const work = found({ "psa2/GameState.java": java("GameState"), "psa3/Streamline.java": java("Streamline") }, spec);
    expect(work).toMatchObject({ missing: [], origins: { "Streamline.java": "psa3/Streamline.java" } });
    expect(Object.keys(work.files)).toEqual(["Streamline.java"]);
  });

  test("an unknown language gets the whole folder", () => {
    const files = { "main.go": "package main", "go.mod": "module x", "pkg/a.go": "package pkg" };
    expect(found(under("hw/", files), assignment("go", ["main.go"])).files).toEqual(files);
  });

  test("odd names do no harm", () => {
    const odd = { "my notes (1).txt": "a", "it's é.txt": "b", "-v.rb": "c", "[x].txt": "d", "a+(1.rb": "e" };
    expect(found({ ...GAME, ...odd }, game)).toMatchObject({ files: { ...GAME, ...odd }, notes: [] });
  });
});

describe("near misses", () => {
  test.each([
    "Scramble.rb",
    "scamble.rb",
    "scrambles.rb",
    "scarmble.rb",
    "scramble.rb.txt",
    "scramble.rb.rb",
    "scramble (1).rb",
    "scramble copy.rb",
    "scramble-2.rb",
    "scramble-0f8fad5b-d9cb-469f-a165-70867728950e.rb",
    "scramble..rb",
    "scramble.rb.",
    "Scamble-1.rb",
  ])("%s is graded as scramble.rb, with a note", (name) => {
    expect(found({ [name]: GAME["scramble.rb"], "words.rb": GAME["words.rb"] }, game)).toEqual({
      files: GAME,
      folder: GAME,
      origins: { "scramble.rb": name, "words.rb": "words.rb" },
      missing: [],
      misnamed: ["scramble.rb"],
      notes: [`${name} was graded as scramble.rb.`],
    });
  });

  test("a Java file is renamed when it declares the wanted class", () => {
    const files = {
      "Machine-2.java": java("Machine"),
      "verifier03.java": java("Verifier03"),
      "Word..java": java("Word"),
    };
    expect(found(files, machine).files).toEqual(MACHINE);
  });

  test("another class is never taken for a missing one", () => {
    const work = found(classes(["Machine", "Verifier08", "WordList", "Words"]), machine);
    expect(work).toMatchObject({ missing: ["Verifier03.java", "Word.java"], misnamed: [] });
  });

  test.each([
    ["part_a.py", "part_b.py"],
    ["task1.py", "task2.py"],
    ["min_heap.py", "max_heap.py"],
    ["encrypt.py", "decrypt.py"],
    ["convert.py", "test_convert.py"],
    ["convert.py", "convert.md"],
  ])("%s is missing when there is only %s", (wanted, other) => {
    expect(found({ [other]: "x" }, assignment("python", [wanted])).missing).toEqual([wanted]);
  });

  test("a staff file is never a slip for the student's", () => {
    const spec = assignment("python", ["shape.py"], { staff: ["shapes.py"] });
    expect(found({ "shapes.py": "x" }, spec).missing).toEqual(["shape.py"]);
  });

  test("the right name wins, and a second copy of a class is left out", () => {
    const work = found({ ...MACHINE, "Machine (1).java": java("Machine", "old") }, machine);
    expect(work).toMatchObject({ misnamed: [] });
    expect(work.files).toEqual(MACHINE);
  });

  test("two near misses that differ are held", () => {
    expect(reasonFor({ "scamble.rb": "1", "scrambles.rb": "2" }, game)).toMatch(/scamble\.rb and scrambles\.rb/);
  });

  test("a real level-1.txt is left alone", () => {
    const files = { "play.py": "open('level.txt')", "level.txt": "0", "level-1.txt": "1", "level-2.txt": "2" };
    expect(found(files, assignment("python", ["play.py", "level.txt"], { optional: ["*.txt"] })).files).toEqual(files);
    expect(found({ ...GAME, "level-1.txt": "1" }, game)).toMatchObject({ files: { "level-1.txt": "1" }, notes: [] });
  });

  test("helpers and data get back the names that the code asks for", () => {
    const main = "require_relative 'helper'\nFile.read('list.txt')";
    const work = found({ "scramble.rb": main, "words.rb": "", "helper-1.rb": "h", "list-3.txt": "l" }, game);
    expect(work.files).toEqual({ "scramble.rb": main, "words.rb": "", "helper.rb": "h", "list.txt": "l" });
    expect(work.misnamed).toEqual([]);
  });

  test.each(["Words", "lib/words"])("a file that the code requires as %s stays there too", (path) => {
    const work = found({ "scramble.rb": `require_relative '${path}'`, [`${path}.rb`]: "w" }, game);
    expect(work.files).toMatchObject({ "words.rb": "w", [`${path}.rb`]: "w" });
  });

  test("a spec can forbid near misses, and the note says what to rename", () => {
    const work = found({ "scamble.rb": "x" }, assignment("ruby", ["scramble.rb"], { accept: false }));
    expect(work.missing).toEqual(["scramble.rb"]);
    expect(work.notes).toEqual([
      "scamble.rb was not graded: it must be named exactly scramble.rb.",
      "Missing from the work: scramble.rb.",
    ]);
  });
});

describe("repairs", () => {
  const clean = "# café\nputs 1\n";
  test.each([
    ["a byte order mark", Buffer.from(`\ufeff${clean}`)],
    ["the UTF-16 encoding", Buffer.from(`\ufeff${clean}`, "utf16le")],
    ["the Windows-1252 (Latin-1) encoding", Buffer.from(clean, "latin1")],
    ["Windows (CRLF) line ends", Buffer.from(clean.replaceAll("\n", "\r\n"))],
  ])("a source with %s is graded as if clean, with a note", (had, bytes) => {
    const work = found({ "a.rb": bytes }, assignment("ruby", ["a.rb"]));
    expect(work).toMatchObject({ files: { "a.rb": clean }, folder: { "a.rb": clean } });
    expect(work.notes).toEqual([`a.rb had ${had}; a cleaned copy was graded.`]);
  });

  test("a data file keeps its line ends and its bytes", () => {
    const bytes = Buffer.from("caf\xe9 \r\n", "latin1");
    expect(findWork(tree({ ...GAME, "w.txt": bytes }), game).work.files.get("w.txt")).toEqual(bytes);
  });
});
