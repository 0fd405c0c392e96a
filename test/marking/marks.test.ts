import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { expect, test } from "vitest";
import { Marking } from "../../graders/marking/marking.ts";
import { mergeSheets, setMark, unsetMark } from "../../graders/marking/marks.ts";
import { listQuestions, writeSheets } from "../../graders/marking/questions.ts";
import { check, course, RIGHT, SILENT, SMALL, SQUARE, STYLE, snapshot } from "../support/course.ts";

const LEVELS = [
  { id: "good", points: 2, comment: "Clear names." },
  { id: "fair", points: 1 },
];
const rubric = [SMALL, { ...STYLE, levels: LEVELS }];
const rowsIn = (path) => parse(readFileSync(path), { columns: true, bom: true });

function fill(path, cells) {
  writeFileSync(
    path,
    stringify(
      rowsIn(path).map((row) => ({ ...row, ...cells[row.student] })),
      { header: true },
    ),
  );
}

async function graded(students = { ana: RIGHT, ben: SILENT }, spec = { rubric }) {
  const c = course(students, spec);
  await c.grade();
  const merge = (text, options) => mergeSheets(c.out, [c.file("sheet.csv", text)], options);
  return { ...c, merge, sheets: join(c.root, "sheets") };
}

test("sheets are split among markers and merged back with levels and comments; blank is not 0", async () => {
  const c = await graded({ ana: RIGHT, ben: RIGHT, cy: RIGHT, di: RIGHT });
  await c.cli("marks", "sheets", "out", "--out", "sheets", "--markers", "kim,lee");
  const cells = { ana: { mark: "Good", comment: "=Nice, really" }, ben: { mark: "0" }, cy: { mark: "1,5" } };
  for (const sheet of ["kim.csv", "lee.csv"]) fill(join(c.sheets, sheet), cells);
  const { stdout } = await c.cli("marks", "merge", "out", "sheets");
  expect(stdout).toContain("Marks new or changed: 3. Rows left blank: 1.");
  expect(c.scores()).toEqual({ ana: 6, ben: 4, cy: 5.5, di: "pending" });
  expect(c.result("ana").rubric[1].comment).toBe("Clear names.\n=Nice, really");
  expect(c.read("feedback/ana.html")).toContain("Clear names.");
  expect((await c.cli("marks", "out")).stdout).toContain("style (out of 2), 1 student: di");
  expect(await mergeSheets(c.out, [c.sheets])).toMatchObject({ changed: 0, run: undefined });
  await expect(writeSheets(c.out, c.sheets, ["kim"])).rejects.toThrow("may hold marks");
  expect(c.runs()).toHaveLength(4);
});

test("sheets share the students out evenly, in a shuffled order that is the same each time", async () => {
  const ids = [..."abcdef"];
  const c = await graded(Object.fromEntries(ids.map((id) => [id, RIGHT])));
  const piles = async (out) => {
    await writeSheets(c.out, out, ["kim", "lee"]);
    return ["kim.csv", "lee.csv"].map((sheet) => rowsIn(join(out, sheet)).map(({ student }) => student));
  };
  const first = await piles(c.sheets);
  expect([first[0].length, first.flat().toSorted()]).toEqual([3, ids]);
  expect(first.flat()).not.toEqual(ids);
  expect(await piles(join(c.root, "again"))).toEqual(first);
});

test("every bad row is reported with its line, and no mark is taken", async () => {
  const c = await graded();
  const before = snapshot(c.out);
  const sheet =
    "student,item,mark\nana,style,2\nben,style,3\nben,style,-1\nben,style,ok\nbem,style,1\nben,stile,1\nben,small,4\n";
  const { message } = await c.merge(sheet).catch((error) => error);
  for (const part of [
    ":3: 3 is out of range",
    ":4: -1 is out",
    ':5: "ok" is not a mark',
    ":6: there is no student",
    'Did you mean "style"',
    ":8: small is scored automatically",
  ]) {
    expect(message).toContain(part);
  }
  expect(snapshot(c.out)).toEqual(before);
});

test("markers who disagree are a conflict, in either order and across merges", async () => {
  const c = await graded();
  const [kim, lee] = [
    ["kim", 2, "marker"],
    ["lee", 0, "author"],
  ].map(([by, mark, column]) => c.file(`${by}.csv`, `student,item,mark,${column}\nana,style,${mark},${by}\n`));
  await expect(mergeSheets(c.out, [kim, lee])).rejects.toThrow(
    /Conflict over style for ana: 2 from kim .* against 0 from lee/,
  );
  await expect(mergeSheets(c.out, [lee, kim], { replace: true })).rejects.toThrow("Conflict");
  await mergeSheets(c.out, [kim]);
  await expect(mergeSheets(c.out, [lee])).rejects.toThrow("--replace");
  await mergeSheets(c.out, [lee], { replace: true });
  expect(c.scores().ana).toBe(4);
});

test("markers who agree are both heard, and a bare comment erases no mark", async () => {
  const c = await graded();
  await c.merge("student,item,mark,comment,marker\nana,style,1,One.,kim\nben,style,,Hm.,kim\n");
  await c.merge("student,item,mark,comment,marker\nana,style,,Two.,lee\n");
  expect(c.result("ana").rubric[1]).toMatchObject({ score: 1, comment: "One.\nTwo." });
  expect(c.scores().ben).toBe("pending");
});

test("marks survive a regrade, and those for replaced work are kept, flagged and confirmed", async () => {
  const c = await graded();
  await writeSheets(c.out, c.sheets);
  fill(join(c.sheets, "marks.csv"), { ana: { mark: "2" }, ben: { mark: "1" } });
  await mergeSheets(c.out, [c.sheets]);
  c.spec({ rubric: [{ ...SMALL, checks: [check("two", 3)] }, STYLE] });
  c.handIn({ ben: RIGHT });
  await c.grade();
  expect(c.rows().ana.score).toBe("6");
  expect(c.rows().ben).toMatchObject({
    state: "pending",
    style: "1",
    note: expect.stringContaining("since been replaced"),
  });
  await mergeSheets(c.out, [c.sheets]);
  expect(c.scores().ben).toBe("pending");
  const again = join(c.root, "again");
  await writeSheets(c.out, again);
  expect(rowsIn(join(again, "marks.csv"))).toMatchObject([
    { student: "ben", mark: "", about: expect.stringContaining("It was 1") },
  ]);
  fill(join(again, "marks.csv"), { ben: { mark: "2" } });
  await mergeSheets(c.out, [again, c.sheets]);
  await mergeSheets(c.out, [c.sheets]);
  expect(c.scores()).toEqual({ ana: 6, ben: 6 });
});

test("when a line's points change, a level follows the spec and a number must be confirmed", async () => {
  const c = await graded();
  await c.merge("student,item,mark\nana,style,good\nben,style,2\n");
  c.spec({ rubric: [SMALL, { ...STYLE, points: 10, levels: [{ id: "good", points: 10 }] }] });
  await c.grade();
  expect(c.scores()).toEqual({ ana: 14, ben: "pending" });
  expect(c.rows().ben.note).toContain("out of 2, and is now out of 10");
});

test("ids that a spreadsheet has turned into numbers never reach the wrong student", async () => {
  const c = await graded({ "007": RIGHT, 7: RIGHT, "0042": RIGHT });
  await writeSheets(c.out, c.sheets);
  fill(join(c.sheets, "marks.csv"), { "007": { student: "7", mark: "2" }, 7: { mark: "0" } });
  await mergeSheets(c.out, [c.sheets]);
  expect(c.scores()).toEqual({ "007": 6, 7: 4, "0042": "pending" });
  await expect(c.merge("student,item,mark\n42,style,1\n")).rejects.toThrow("there is no student 42, but there is 0042");
});

test("an override needs a marker and a reason, leaves the automatic score visible, and can be taken away", async () => {
  const c = await graded({ ben: SILENT }, { rubric: [SMALL] });
  await expect(setMark(c.out, "ben", "3", { marker: "kim" })).rejects.toThrow("needs a marker and a reason");
  await c.cli("marks", "set", "out", "ben", "3", "--marker", "kim", "--reason", "Shown in person.");
  await c.grade();
  const adjustments = [{ kind: "override", points: 3, marker: "kim", author: "kim", reason: "Shown in person." }];
  expect(c.result("ben")).toMatchObject({ score: 3, autoScore: 0, adjustments });
  await unsetMark(c.out, "ben");
  await setMark(c.out, "ben", "1", { item: "small", marker: "kim", reason: "Nearly." });
  expect(c.result("ben")).toMatchObject({
    score: 1,
    rubric: [{ score: 1, autoScore: 0, comment: "Set by kim: Nearly." }],
  });
});

test("an override for an absent student is put in doubt when they hand in after all", async () => {
  const c = course({ ana: RIGHT });
  await c.grade({ roster: c.file("roster.csv", "id\nana\nben\n") });
  await setMark(c.out, "ben", "0", { marker: "kim", reason: "Nothing came." });
  expect(c.scores().ben).toBe(0);
  c.handIn({ ben: RIGHT });
  await c.grade();
  expect(c.scores().ben).toBe("pending");
});

test("a check that asks for a person goes on the sheet, and one that requires it follows the mark", async () => {
  const checks = [{ id: "words", script: "ask.js" }, check("two", 2, { requires: "words" })];
  const c = course({ ana: RIGHT, ben: SQUARE }, { rubric: [{ ...SMALL, checks }] });
  c.file(
    "course/graders/scripts/ask.js",
    `export const play = async (p) => (await p.run({ stdin: "5\\n" })).stdout;
    export const judge = (actual) => ({ status: "review", reason: "Is this fine?", actual });`,
  );
  await c.grade();
  expect((await listQuestions(c.out)).join("\n")).toMatch(
    /^Awaiting a mark:\n {2}small\/words \(out of 2\), 2 students: ana and ben\n\n/,
  );
  await mergeSheets(c.out, [c.file("sheet.csv", "student,item,mark\nana,small/words,2\nben,small/words,0.5\n")]);
  expect(c.scores()).toEqual({ ana: 4, ben: 0.5 });
});

test("a group is asked about once, and shares the mark", async () => {
  const c = course({ ana: RIGHT }, { rubric });
  await c.grade({ roster: c.file("roster.csv", "id,group\nana,red\nben,red\n") });
  await writeSheets(c.out, join(c.root, "sheets"));
  expect(rowsIn(join(c.root, "sheets/marks.csv"))).toHaveLength(1);
  await setMark(c.out, "ana", "fair", { item: "style" });
  expect(c.scores()).toEqual({ ana: 5, ben: 5 });
  expect(c.runs()).toHaveLength(1);
  await unsetMark(c.out, "ben", { item: "style" });
  expect(c.scores()).toEqual({ ana: "pending", ben: "pending" });
});

test("a changed mark keeps its comment unless another is given, and staff alone see both marks and the reason", async () => {
  const c = await graded();
  const comment = () => c.result("ana").rubric[1].comment;
  await setMark(c.out, "ana", "0.5", { item: "style", marker: "kim", comment: "Shorter lines." });
  await setMark(c.out, "ana", "1.5", { item: "style", marker: "lee", reason: "Request upheld." });
  expect(comment()).toBe("Shorter lines.");
  expect(c.read("feedback/ana.html")).not.toContain("upheld");
  expect((await c.cli("explain", "out", "ana")).stdout).toMatch(
    /0.5 of 2, by kim.*\n.*1.5 of 2, by lee. Request upheld./,
  );
  await c.merge("student,item,mark\nana,style,0\n", { replace: true });
  expect(comment()).toBe("Shorter lines.");
  await setMark(c.out, "ana", "0", { item: "style", comment: "Longer names." });
  expect(comment()).toBe("Longer names.");
  await setMark(c.out, "ana", "0", { item: "style", comment: "" });
  expect(comment()).toBeUndefined();
});

test("a sheet that repeats a mark does not cancel its deductions unasked", async () => {
  const c = course({ ana: RIGHT }, { rubric });
  await c.grade();
  await setMark(c.out, "ana", "2", { item: "style", lessDeductions: true });
  const marking = await Marking.open(c.out);
  const deduction = { item: "style", points: 0.5 };
  await marking.saveComment({ student: "ana" }, { author: "kim", text: "Name this.", deduction });
  await marking.publish();
  const sheet = c.file("sheet.csv", "student,item,mark\nana,style,2\n");
  await expect(mergeSheets(c.out, [sheet])).rejects.toThrow("Comments take points off the first");
  expect(c.scores()).toEqual({ ana: 5.5 });
  await mergeSheets(c.out, [sheet], { replace: true });
  expect(c.scores()).toEqual({ ana: 6 });
});
