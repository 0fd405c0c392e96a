import { mkdirSync, symlinkSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { readStaffTree } from "../../graders/files/disk.ts";
import { takeIn } from "../../graders/submissions/intake.ts";
import { LIMITS } from "../../graders/submissions/limits.ts";
import { folder } from "../support/cli.ts";
import { assignment, tar, tarGz, under, workOf, zip } from "./support.ts";

const spec = assignment("python", ["main.py"], { optional: ["*.txt"] });
const WORK = { "main.py": "print('hello, world')\n" };
const given = (name, bytes) => takeIn(join(folder({ [name]: bytes }), name), spec);
const times = (count, entry) => Object.fromEntries(Array.from({ length: count }, (_, n) => entry(n)));
const nested = (depth) => (depth === 1 ? zip(WORK) : zip({ "inner.zip": nested(depth - 1) }));

describe("archives", () => {
  test.each([
    ["a flat zip", "a.zip", zip(WORK)],
    ["a stored zip", "a.ZIP", zip({ "main.py": { content: WORK["main.py"], method: 0 } })],
    ["a zip from macOS", "a.zip", zip({ "hw 1/": "", ...under("hw 1/", WORK), "__MACOSX/hw 1/._main.py": "x" })],
    ["a zip with backslashes", "a.zip", zip(under("hw\\src\\", WORK))],
    ["a tar.gz", "a.tar.gz", tarGz(under("./hw/", WORK))],
    ["a tar", "a.tar", tar(WORK)],
    ["a tar.gz named as a zip", "a.zip", tarGz(WORK)],
    ["a zip in a tar.gz", "a.tgz", tarGz({ "hw/final.zip": zip(WORK) })],
    ["archives as deep as the limit", "a.zip", nested(LIMITS.nesting)],
    ["a link to a file inside", "a.zip", zip({ "main.py": { content: "v/x", link: true }, "v/x": WORK["main.py"] })],
    ["a hard link", "a.tar", tar({ "hw/x": WORK["main.py"], "hw/main.py": { type: "Link", linkpath: "hw/x" } })],
    ["a broken archive beside complete work", "a.zip", zip({ ...WORK, "old.rar": "Rar!" })],
  ])("%s gives the same work", async (_, name, bytes) => {
    expect(workOf(await given(name, bytes)).files).toEqual(WORK);
  });

  test("the note says in which inner archive the work was", async () => {
    expect(workOf(await given("a.zip", nested(2))).notes).toEqual(["The work was found in inner.zip/."]);
  });

  test("an archive that was not needed is named in a note", async () => {
    const { notes } = workOf(await given("a.zip", zip({ ...WORK, "v2.zip": zip({ "main.py": "other" }) })));
    expect(notes).toEqual(["Not unpacked, as the work was found without: v2.zip."]);
  });

  test("names in the DOS code page, in unflagged UTF-8 and in macOS's decomposed form are read", async () => {
    const names = [Buffer.from("caf\x82.txt", "latin1"), "naïve.txt", "zoe\u0308.txt"];
    const work = workOf(await given("a.zip", zip([["main.py", ""], ...names.map((name) => [name, "x"])])));
    expect(Object.keys(work.files).sort()).toEqual(["café.txt", "main.py", "naïve.txt", "zoë.txt"]);
  });

  test("a name that is both a file and a folder gives a tree that can be written", async () => {
    const work = workOf(await given("a.zip", zip({ ...WORK, "a.py": "1", "a.py/b.py": "2" })));
    expect(Object.keys(work.files)).toEqual(["main.py", "a.py"]);
  });

  const megabyte = Buffer.alloc(2 ** 20);
  const flipped = zip({ "main.py": { content: "print(1)", method: 0 } })
    .toString("latin1")
    .replace("(1)", "(2)");
  test.each([
    [
      "inflates beyond its stated size",
      () => zip({ ...WORK, big: { content: megabyte, size: 900 } }),
      /more than the 900/,
    ],
    ["states too much", () => zip({ ...WORK, big: { content: "", size: LIMITS.bytes } }), /limit of 200 MB/],
    ["leads upwards", () => zip({ ...WORK, "../x": "x" }), /\.\.\/x leads out/],
    ["leads upwards through junk", () => zip({ ...WORK, ".git/../../x": "x" }), /leads out/],
    ["leads upwards by backslash", () => zip({ ...WORK, "a\\..\\..\\x": "x" }), /leads out/],
    ["has an absolute name", () => tarGz({ ...WORK, "/tmp/x": "x" }), /\/tmp\/x leads out/],
    ["has an impossible name", () => zip({ ...WORK, [`${"x".repeat(300)}.py`]: "x" }), /No file can have the name/],
    ["links out", () => zip({ "main.py": { content: "../secret.py", link: true } }), /main\.py is a link/],
    ["links out of a tar", () => tarGz({ ...WORK, x: { type: "SymbolicLink", linkpath: "/tmp/x" } }), /x is a link/],
    ["is a truncated zip", () => zip(WORK).subarray(0, 60), /cut short/],
    ["is a truncated tar.gz", () => tarGz(WORK).subarray(0, 70), /cut short/],
    ["is a truncated tar", () => tar(WORK).subarray(0, 520), /cut short/],
    ["is gzipped twice", () => gzipSync(tarGz(WORK)), /compressed twice/],
    ["has a changed byte", () => Buffer.from(flipped, "latin1"), /main\.py in a\.zip is damaged/],
    ["is encrypted", () => zip({ "main.py": { content: "x", flags: 1 } }), /encrypted/],
    ["uses another compression", () => zip({ "main.py": { content: "x", method: 14 } }), /method 14/],
    ["is a RAR", () => Buffer.from("Rar!\x1a\x07\x00"), /RAR format/],
    ["holds a 7z", () => zip({ "hw.7z": Buffer.from("377abcaf271c", "hex") }), /hw\.7z is in the 7z format/],
    ["is empty", () => "", /a\.zip is empty/],
    ["is nested too deeply", () => nested(LIMITS.nesting + 1), /limit of 4 archives/],
    [
      "has one name twice",
      () =>
        zip([
          ["main.py", "1"],
          ["main.py", "2"],
        ]),
      /they differ/,
    ],
    [
      "multiplies one file by links",
      () => tarGz({ ...WORK, big: megabyte, ...times(300, (n) => [`copy${n}`, { type: "Link", linkpath: "big" }]) }),
      /limit of 200 MB/,
    ],
    [
      "has the work in too many versions",
      () => zip(times(300, (n) => [`${n}/main.py`, `${n}`])),
      /300 files that could be/,
    ],
    [
      "has too many files",
      () => zip(Array.from({ length: LIMITS.files + 1 }, (_, n) => [`${n}`, { content: "", method: 0 }])),
      /limit of 20,000 files/,
    ],
    [
      "is a tar.gz that unpacks past the limit",
      () => Buffer.concat([tarGz(WORK), ...Array(201).fill(gzipSync(megabyte))]),
      /limit of 200 MB/,
    ],
  ])("an archive that %s is held, with the reason", async (_, make, reason) => {
    expect(await given("a.zip", make())).toEqual({ kind: "held", reason: expect.stringMatching(reason) });
  });
});

describe("folders", () => {
  test("the submission is not changed", async () => {
    const root = folder({ "hw/Main.py": "\ufeffprint(1)\r\n", "b.zip": zip({ x: "" }) });
    const before = readStaffTree(root);
    expect(workOf(await takeIn(root, spec)).files).toEqual({ "main.py": "print(1)\n" });
    expect(readStaffTree(root)).toEqual(before);
  });

  test("junk is never entered, and a file that is not needed is never read", async () => {
    const root = folder({ ...WORK, ".git/HEAD": "", "node_modules/x": "", "env/pyvenv.cfg": "", "film.mov": "" });
    for (const junk of [".git", "node_modules", "env"]) symlinkSync(folder(), join(root, junk, "out"));
    truncateSync(join(root, "film.mov"), LIMITS.bytes * 20);
    expect(workOf(await takeIn(root, spec))).toMatchObject({ files: WORK, notes: [] });
  });

  test("a very large extra file is left out of the build's folder, with a note", async () => {
    const root = folder({ ...WORK, "film.mov": "" });
    truncateSync(join(root, "film.mov"), LIMITS.extraFile + 1);
    const work = workOf(await takeIn(root, assignment("python", ["main.py"], { build: true })));
    expect(work.folder).toEqual(WORK);
    expect(work.notes).toEqual(["film.mov was left out, as it is larger than 20 MB."]);
  });

  test.each(["main.py", "."])("a link out of the folder, to %s, holds the submission", async (target) => {
    const root = folder();
    symlinkSync(join(folder(WORK), target), join(root, "main.py"));
    expect(await takeIn(root, spec)).toMatchObject({
      kind: "held",
      reason: expect.stringMatching(/main\.py is a link/),
    });
  });

  test("links inside the folder are followed once, and loops are harmless", async () => {
    const root = folder({ "v2/final": WORK["main.py"] });
    symlinkSync("v2/final", join(root, "main.py"));
    symlinkSync(".", join(root, "again"));
    symlinkSync("loop", join(root, "loop"));
    expect(workOf(await takeIn(root, spec)).files).toEqual(WORK);
  });

  test("a folder whose name is not UTF-8 is read", async () => {
    const root = folder();
    const inner = Buffer.concat([Buffer.from(root), Buffer.from("/caf\xe9", "latin1")]);
    mkdirSync(inner);
    writeFileSync(Buffer.concat([inner, Buffer.from("/main.py")]), WORK["main.py"]);
    expect(workOf(await takeIn(root, spec))).toMatchObject({ files: WORK, origins: { "main.py": "café/main.py" } });
  });

  test("a single file may be the submission, under any name", async () => {
    expect(workOf(await given("main.py", WORK["main.py"]))).toMatchObject({ files: WORK, misnamed: [] });
    expect(workOf(await given("ada.py", WORK["main.py"]))).toMatchObject({ files: WORK, misnamed: ["main.py"] });
    expect(workOf(await given("ada.pdf", "%PDF")).missing).toEqual(["main.py"]);
  });

  test("a path that does not exist is a usage error", async () => {
    await expect(takeIn(join(folder(), "nothing"), spec)).rejects.toMatchObject({ name: "UsageError" });
  });
});

describe("a notebook", () => {
  const intakeOf = (names, handedIn) =>
    takeIn(folder(Object.fromEntries(handedIn.map((name) => [name, name]))), assignment("python", names));
  const taken = async (names, handedIn) => workOf(await intakeOf(names, handedIn)).files;

  test.each([
    [["Copy of Lab 01.ipynb", "scratch.ipynb"], "Copy of Lab 01.ipynb"],
    [["lab1.ipynb.json", "lab1.ipynb.pdf"], "lab1.ipynb.json"],
    [["Untitled3.ipynb", "lab2.ipynb", ".ipynb_checkpoints/lab1-checkpoint.ipynb"], "Untitled3.ipynb"],
    [["lab1.ipynb", "lab1_final.ipynb"], "lab1.ipynb"],
    [["lab2.ipynb", "lab10.ipynb", "lab1.py"], undefined],
  ])("is found among %j", async (handedIn, found) => {
    expect((await taken(["lab1.ipynb"], handedIn))["lab1.ipynb"]).toBe(found);
  });

  test("must be told from the spec's other one by its name", async () => {
    const files = await taken(["sorting.ipynb", "graphs.ipynb"], ["ana_sorting.ipynb", "Untitled.ipynb"]);
    expect(files).toEqual({ "sorting.ipynb": "ana_sorting.ipynb" });
  });

  test("is held when two could be the work", async () => {
    expect(await intakeOf(["lab1.ipynb"], ["lab1_ana.ipynb", "lab1_final.ipynb"])).toMatchObject({ kind: "held" });
  });
});
