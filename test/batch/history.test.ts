import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { restoreRun } from "../../graders/batch/history.ts";
import { setMark, unsetMark } from "../../graders/marking/marks.ts";
import { check, course, LARGE, RIGHT, SMALL, SQUARE, STYLE, snapshot } from "../support/course.ts";

const HARDER = { ...SMALL, checks: [check("two", 3)] };

test("an earlier run is listed and restored exactly, with no course, and restoring can be undone", async () => {
  const c = course({ ana: RIGHT, ben: SQUARE });
  await c.grade();
  const first = snapshot(join(c.out, "results"));
  c.spec({ rubric: [HARDER, LARGE] });
  await c.grade();
  expect(c.read("record/replaced/2/ben.json")).toBe(first["ben.json"]);
  for (const name of ["course", "class"]) rmSync(join(c.root, name), { recursive: true });
  expect((await c.cli("history", "out")).stdout).toMatch(/Run 1 .* grade +2 new students\nRun 2 .* grade +1 moved/);
  expect((await c.cli("history", "out", "--restore", "1")).stdout).toContain("ben  0 → 4");
  expect(snapshot(join(c.out, "results"))).toEqual(first);
  await restoreRun(c.out, 2);
  expect(c.scores()).toEqual({ ana: 10, ben: 0 });
  expect(c.runs()).toHaveLength(6);
  await expect(restoreRun(c.out, 9)).rejects.toThrow("no finished run 9");
});

test("a student who came after the restored run is not judged by checks that they never ran", async () => {
  const c = course({ ana: RIGHT });
  await c.grade();
  c.spec({ rubric: [HARDER, LARGE] });
  c.handIn({ cy: RIGHT });
  await c.grade();
  await restoreRun(c.out, 1);
  expect(c.rows().cy).toMatchObject({ state: "pending", small: "", large: "6" });
});

test("today's marks outlive a restore, unless it is asked to bring back the old ones", async () => {
  const c = course({ ana: RIGHT }, { rubric: [SMALL, STYLE] });
  await c.grade();
  await setMark(c.out, "ana", "2", { item: "style" });
  await setMark(c.out, "ana", "0", { item: "style" });
  await restoreRun(c.out, 1);
  expect(c.scores()).toEqual({ ana: 4 });
  await restoreRun(c.out, 2, { withMarks: true });
  expect(c.scores()).toEqual({ ana: 6 });
});

test("--keep-higher lets scores rise and not fall, and holds until it is ended", async () => {
  const c = course({ ana: "read n; echo 6", ben: SQUARE });
  await c.grade();
  c.spec({ rubric: [HARDER, LARGE] });
  await c.grade({ keepHigher: true });
  expect(c.scores()).toEqual({ ana: 4, ben: 4 });
  expect(c.result("ben")).toMatchObject({ autoScore: 0, adjustments: [{ kind: "kept-higher", points: 4 }] });
  expect((await c.grade({ keepHigher: true })).run).toBeUndefined();
  await c.cli(...c.args());
  expect(c.scores()).toEqual({ ana: 4, ben: 4 });
  await c.cli(...c.args("--no-keep-higher"));
  expect(c.scores()).toEqual({ ana: 4, ben: 0 });
});

test("--keep-higher covers a student who still awaits a mark, and follows that mark", async () => {
  const c = course({ ben: SQUARE }, { rubric: [SMALL, STYLE] });
  await c.grade();
  c.spec({ rubric: [HARDER, STYLE] });
  await c.grade({ keepHigher: true });
  await setMark(c.out, "ben", "2", { item: "style" });
  expect(c.scores()).toEqual({ ben: 6 });
  await setMark(c.out, "ben", "1", { item: "style" });
  expect(c.scores()).toEqual({ ben: 5 });
});

test("a worse new submission keeps the earlier score only with --keep-higher", async () => {
  const c = course({ ana: RIGHT });
  await c.grade();
  c.handIn({ ana: SQUARE });
  await c.grade({ keepHigher: true });
  await c.grade();
  expect(c.scores()).toEqual({ ana: 10 });
  c.handIn({ ana: `${SQUARE} # again` });
  await c.grade();
  expect(c.scores()).toEqual({ ana: 4 });
});

test("explain shows files, versions, input, output and history, and a replay leaves the record as it is", async () => {
  const c = course({});
  c.file("class/ben/hw/Main.sh", `${SQUARE}; printf '\\033[2J' >&2\n`);
  await c.grade();
  c.spec({ rubric: [HARDER, LARGE] });
  await c.grade();
  for (const name of ["course", "class"]) rmSync(join(c.root, name), { recursive: true });
  const before = snapshot(c.out);
  const { stdout } = await c.cli("explain", "out", "ben");
  for (const part of [
    "Result: 0 of 10 points",
    "from hw/Main.sh",
    "sandbox level none",
    "Input: 10",
    "Output: 100",
    "\\x1b[2J",
  ]) {
    expect(stdout).toContain(part);
  }
  expect(stdout).toMatch(/Run 1 .* 4\n +Run 2 .* 0\n +small\/two: passed → failed \(the check changed\)/);
  const replay = await c.cli("explain", "out", "ben", "--replay", "large/ten");
  expect(replay.stdout).toMatch(/did just what is on record.*large\/ten: failed.*Output: 100/s);
  expect(snapshot(c.out)).toEqual(before);
  expect((await c.cli("explain", "out", "bem")).exitCode).toBe(2);
});

test("--keep-higher treats replaced work alike, whether or not it had been marked yet", async () => {
  const c = course({ early: RIGHT, waiting: RIGHT }, { rubric: [SMALL, LARGE, STYLE] });
  await c.grade();
  await setMark(c.out, "early", "2", { item: "style" });
  c.handIn({ early: SQUARE, waiting: SQUARE });
  await c.grade({ keepHigher: true });
  for (const student of ["early", "waiting"]) await setMark(c.out, student, "2", { item: "style" });
  expect(c.scores()).toEqual({ early: 12, waiting: 12 });
});

test("--keep-higher holds where the line that awaited a mark is then given other points, or removed", async () => {
  const c = course({ ben: SQUARE }, { rubric: [SMALL, STYLE] });
  await c.grade();
  c.spec({ rubric: [HARDER, { ...STYLE, points: 4 }] });
  await c.grade({ keepHigher: true });
  await setMark(c.out, "ben", "3", { item: "style" });
  expect(c.scores()).toEqual({ ben: 5.5 });
  await unsetMark(c.out, "ben", { item: "style" });
  c.spec({ rubric: [HARDER] });
  await c.grade();
  expect(c.scores()).toEqual({ ben: 4 });
});
