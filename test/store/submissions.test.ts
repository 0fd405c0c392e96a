import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Marking } from "../../graders/marking/marking.ts";
import { setMark } from "../../graders/marking/marks.ts";
import { submissionOf } from "../../graders/store/record.ts";
import { zip } from "../submissions/support.ts";
import { course, RIGHT, SMALL, STYLE } from "../support/course.ts";

const PYTHON = { language: "python", files: ["main.py"], command: undefined, rubric: [SMALL, STYLE] };
const PROGRAM = "print(int(input()) * 2)\n";
const remove = (c, name) => rmSync(join(c.submissions, name), { recursive: true });

test("a submission is kept whole with its origin, so no edit of the spec voids a mark, even once it has gone", async () => {
  const c = course({}, PYTHON);
  const files = {
    "hw/main.py": PROGRAM.replace("\n", "\r\n"),
    "hw/README.md": "Notes",
    "photo.bin": "x".repeat(70_000),
  };
  for (const id of ["ana", "ben"])
    for (const [name, text] of Object.entries(files)) c.file(`class/${id}/${name}`, text);
  c.file("class/ana/.git/config", "junk");
  await c.grade();
  await setMark(c.out, "ana", "2", { item: "style" });
  await setMark(c.out, "ben", "3", { marker: "kim", reason: "Agreed." });
  remove(c, "ana");
  for (const edit of [{ "optional-files": ["README.md"] }, { files: ["main.py", "README.md"] }, { folder: "hw" }]) {
    c.spec(edit);
    await c.grade();
    expect(c.scores()).toEqual({ ana: 6, ben: 3 });
    if (edit.files) expect(c.read("staff/ana.html")).toContain("Notes");
  }
  const marking = await Marking.open(c.out);
  const kept = (await marking.files("ana")).map((file) => [file.path, Buffer.from(file.read()).toString()]);
  expect(Object.fromEntries(kept)).toEqual(files);
  expect(submissionOf(marking.student("ana").record).origin).toEqual({ file: "ana" });
  expect(readdirSync(join(c.out, "record/files"))).toHaveLength(1);
});

test("the same work keeps its marks however it is packed, other work does not, and going back brings them back", async () => {
  const c = course({ ana: RIGHT }, { rubric: [SMALL, STYLE] });
  const main = readFileSync(join(c.submissions, "ana/main.sh"), "utf8");
  c.file("class/ana/notes.md", "Mine\n");
  await c.grade();
  await setMark(c.out, "ana", "2", { item: "style" });
  const scoreFor = async (files) => {
    remove(c, "");
    for (const [name, content] of Object.entries(files)) c.file(`class/${name}`, content);
    await c.grade();
    return c.scores().ana;
  };
  const same = { "main.sh": main, "notes.md": "Mine\n" };
  expect(
    await scoreFor({ "ana.zip": await zip({ "hw/main.sh": main, "hw/notes.md": "Mine\r\n", ".DS_Store": "x" }) }),
  ).toBe(6);
  expect(await scoreFor({ "ana/again.zip": await zip(same) })).toBe(6);
  expect(await scoreFor({ "ana/main-1.sh": main, "ana/notes-1.md": "Mine\n" })).toBe(6);
  expect(await scoreFor({ "ana/main.sh": main, "ana/notes.md": "Better\n" })).toBe("pending");
  await setMark(c.out, "ana", "1", { item: "style" });
  expect(await scoreFor({ "ana.zip": await zip(same) })).toBe(6);
});

test("a folder with no files is held, and a held student's files are kept", async () => {
  const c = course({ ana: RIGHT });
  mkdirSync(join(c.submissions, "ben"));
  c.file("class/cy/.DS_Store", "junk");
  c.file("class/di/one/main.sh", "echo 1");
  c.file("class/di/two/main.sh", "echo 2");
  await c.grade();
  expect(c.scores()).toEqual({ ana: 10, ben: "held", cy: "held", di: "held" });
  expect(c.rows().ben.note).toContain("no files");
  expect((await (await Marking.open(c.out)).files("di")).map(({ path }) => path)).toEqual([
    "one/main.sh",
    "two/main.sh",
  ]);
});
