import { existsSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { setMark, unsetMark } from "../../graders/marking/marks.ts";
import { addToMarksLog, marksLogOf } from "../../graders/store/marks-log.ts";
import { openOutput } from "../../graders/store/output.ts";
import { Store } from "../../graders/store/store.ts";
import { course, LARGE, RIGHT, SMALL, SQUARE, STYLE } from "../support/course.ts";

const ROSTER = "id,name,login,email\n41,Ann,ann,a@x.example\n42,Bob,bob,b@x.example\n";
const rename = (c, from, to) => renameSync(join(c.submissions, from), join(c.submissions, to));

test("a student who was absent keeps their row when they hand in, and any of their ids names them", async () => {
  const c = course({ ann: RIGHT }, { rubric: [SMALL, STYLE] });
  await c.grade({ roster: c.file("roster.csv", ROSTER) });
  expect(c.read("grades.csv")).toMatch(/^student,state,.*,note,roster_id\n42,absent,.*,42\nann,pending,.*,41\n$/);
  c.handIn({ bob: RIGHT });
  await c.grade();
  await setMark(c.out, "BOB", "2", { item: "style" });
  await setMark(c.out, "41", "1", { item: "style" });
  expect(c.scores()).toEqual({ 42: 6, ann: 5 });
  expect([c.result("42").rosterId, c.result("ann").rosterId]).toEqual(["42", "41"]);
  expect(openOutput(c.out).result("b@x.example").student).toBe("42");
  await unsetMark(c.out, "bob", { item: "style" });
  await c.grade({ roster: false });
  expect(c.rows()[42]).toMatchObject({ state: "pending", roster_id: "42", note: "Staff have yet to mark style." });
  expect(Object.keys(c.rows())).toEqual(["42", "ann"]);
});

test("work that comes again under another id keeps its row and its marks, and is exported", async () => {
  const c = course({ ann: RIGHT, bob: SQUARE }, { rubric: [SMALL, LARGE] });
  const book =
    "Student,ID,SIS User ID,SIS Login ID,Section,double (7)\nPoints Possible,,,,,10\nAnn,41,s41,ann,A,\nBob,42,s42,bob,A,\n";
  await c.grade({ roster: c.file("book.csv", book) });
  await setMark(c.out, "ann", "9", { marker: "kim", reason: "Agreed." });
  rename(c, "ann", "s41");
  c.handIn({ s42: RIGHT });
  await c.grade();
  expect(c.scores()).toEqual({ ann: 9, bob: "held" });
  expect(c.rows().bob.note).toContain("The student handed in bob and s42, which differ");
  rmSync(join(c.submissions, "bob"), { recursive: true });
  await c.grade();
  await c.cli("export", "out", "--to", "canvas", "--roster", "book.csv", "--out", "up.csv");
  expect(readFileSync(join(c.root, "up.csv"), "utf8")).toMatch(/^Ann,.*,9\r?\nBob,.*,10\r?$/m);
});

test("two rows that a roster later shows to be one person become one, with the marks of both", async () => {
  const c = course({ bob: RIGHT }, { rubric: [SMALL, STYLE] });
  await c.grade();
  await setMark(c.out, "bob", "2", { item: "style" });
  rename(c, "bob", "b@x.example");
  await c.grade();
  expect(c.scores()).toEqual({ bob: 6, "b@x.example": "pending" });
  for (const author of ["bob", "b@x.example"]) {
    const second = { marks: [{ student: author, item: "style", points: 1, outOf: 2, submission: "", author }] };
    addToMarksLog(new Store(c.out), author, 1, { second, choices: [{ author, leftOut: [], submission: "" }] });
  }
  const said = [];
  await c.grade({ roster: c.file("roster.csv", ROSTER), announce: (lines) => said.push(...lines) });
  expect(said).toContain("b@x.example and bob are one student, whose row is now b@x.example.");
  const { second, choices } = marksLogOf(new Store(c.out), "b@x.example");
  expect([second.marks.length, choices.length]).toEqual([2, 2]);
  expect(c.scores()).toEqual({ 41: "absent", "b@x.example": 6 });
  expect(existsSync(join(c.out, "feedback/bob.html"))).toBe(false);
  expect((await c.grade()).run).toBeUndefined();
});

test("work that the roster gives to someone else leaves the first student absent", async () => {
  const c = course({ ann: SQUARE });
  const roster = (ann, bob) => c.file("roster.csv", `id,name,submission\n40,Cy,ann\n41,Ann,${ann}\n42,Bob,${bob}\n`);
  await c.grade({ roster: roster("", "") });
  c.handIn({ laptop: RIGHT });
  const byRoster = () =>
    Object.fromEntries(Object.values(c.rows()).map((row) => [row.roster_id, row.score || row.state]));
  await c.grade({ roster: roster("laptop", "") });
  expect(byRoster()).toEqual({ 40: "4", 41: "10", 42: "absent" });
  await c.grade({ roster: roster("", "laptop") });
  expect(byRoster()).toEqual({ 40: "4", 41: "absent", 42: "10" });
  expect(Object.keys(c.rows())).toHaveLength(3);
});
