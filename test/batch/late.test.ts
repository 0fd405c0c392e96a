import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { course, RIGHT, SILENT, SMALL, STYLE, snapshot } from "../support/course.ts";

const late = { due: "2026-10-31 20:00", zone: "America/New_York", "per-day": "10%", cap: "30%" };
const everyone = (...ids) => Object.fromEntries(ids.map((id) => [id, RIGHT]));

test("times, extensions, free days and excusals give one total everywhere, and no reason leaks", async () => {
  const c = course({ ...everyone("ana", "ben", "cy", "di", "ed", "flo"), gus: SILENT }, { late });
  const times = `student,time\nana,2026-11-01 19:30\n${["ben", "cy", "di", "ed", "gus"].map((id) => `${id},2026-11-05 12:00\n`).join("")}`;
  const extensions =
    "student,due,extra days,free days,excused,reason\ncy,2026-11-05,,,,MIGRAINE\ndi,,4,,,\ned,,,3,,\nflo,,,,yes,FUNERAL\nzed,,1,,,\n";
  const { stdout } = await c.cli(
    ...c.args("--times", c.file("times.csv", times), "--extensions", c.file("ext.csv", extensions)),
  );
  expect(c.scores()).toEqual({ ana: 9, ben: 7, cy: 10, di: 9, ed: 8, flo: "excused", gus: 0 });
  expect(Object.values(c.rows()).map((row) => row.days_late)).toEqual(["1", "5", "0", "1", "5", "", "5"]);
  expect(c.result("ed")).toMatchObject({ score: 8, autoScore: 10, adjustments: [{ kind: "late", points: -2 }] });
  expect(c.read("feedback/ed.html")).toContain("5 days late, 3 of them free");
  expect(stdout).toMatch(/Not in the class.*zed.*\n.*read as America\/New_York/);
  expect(JSON.stringify(snapshot(c.out, (path) => !/^record\/(copies\/)?given/.test(path)))).not.toMatch(
    /MIGRAINE|FUNERAL/,
  );
});

test("the lists in the terminal name a student by id and name", async () => {
  const c = course(everyone("ana"), { late, rubric: [SMALL, STYLE] });
  const first = await c.cli(...c.args("--roster", c.file("roster.csv", "id,name\nana,Ana Ruiz\n")));
  expect(first.stdout).toContain("Needs attention:\n  ana (Ana Ruiz): No hand-in time");
  expect((await c.cli("marks", "list", c.out)).stdout).toContain("1 student: ana (Ana Ruiz)\n");
  const marked = await c.cli("marks", "set", c.out, "ana", "1", "--item", "style");
  expect(marked.stdout).toContain("  ana (Ana Ruiz)  pending");
});

test("files given once hold for later runs, follow edits, outlive their deletion, and can be forgotten", async () => {
  const c = course(everyone("ana"), { late });
  await c.grade({
    times: c.file("times.csv", "student,time\nana,2026-11-01 12:00\n"),
    roster: c.file("roster.csv", "id\nana\nben\n"),
  });
  c.file("times.csv", "student,time\nana,2026-11-02 12:00\n");
  await c.grade();
  for (const name of ["times.csv", "roster.csv"]) rmSync(join(c.root, name));
  expect((await c.cli(...c.args())).stdout).toMatch(/Using the times given earlier: a copy of.*2 enrolled/s);
  expect(c.scores()).toEqual({ ana: 8, ben: "absent" });
  await c.cli(...c.args("--no-times"));
  expect(c.rows().ana).toMatchObject({
    score: "10",
    days_late: "",
    note: expect.stringContaining("No hand-in time is known"),
  });
});

test("a late flag with no time is said and not guessed at", async () => {
  const c = course({}, { late });
  c.file("class/ana_101_9001_main.sh", RIGHT);
  c.file("class/ben_LATE_102_9002_main.sh", RIGHT);
  await c.grade();
  expect(c.scores()).toEqual({ 101: 10, 102: "pending" });
  expect(c.rows()[102].note).toContain("does not say how late");
  await c.grade({ times: c.file("times.csv", "id,submitted\n102,2026-11-01T01:00:00Z\n") });
  expect(c.scores()).toEqual({ 101: 10, 102: 9 });
});

test("a zero, an absence, an excusal, a wait for marks and a held submission are told apart", async () => {
  const c = course({ zero: SILENT, waiting: RIGHT }, { rubric: [SMALL, STYLE] });
  c.file("class/held.zip", "not a zip");
  const roster = c.file("roster.csv", "id\nzero\nwaiting\nheld\naway\nill\n");
  await c.grade({ roster, extensions: c.file("ext.csv", "student,excused\nill,yes\n") });
  await c.cli("marks", "set", "out", "zero", "0", "--item", "style");
  expect(c.scores()).toEqual({ zero: 0, waiting: "pending", held: "held", away: "absent", ill: "excused" });
});

test("two different rows for one student are refused", async () => {
  const c = course(everyone("ana"), { late });
  const extensions = c.file("ext.csv", "student,extra days\nana,1\nANA,2\n");
  await expect(c.grade({ extensions })).rejects.toThrow(/ext.csv:3: ana has a different row at .*ext.csv:2/);
});
