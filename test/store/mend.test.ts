import { readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { restoreRun } from "../../graders/batch/history.ts";
import { decideOn } from "../../graders/marking/decide.ts";
import { setMark } from "../../graders/marking/marks.ts";
import { openOutput } from "../../graders/store/output.ts";
import { check, copyOf, course, LARGE, published, RIGHT, SMALL, SQUARE, STYLE, snapshot } from "../support/course.ts";

/** A folder with a file of every kind, in which grading alone could not give the grades: much of it has no source now. */
async function withHistory() {
  const late = { due: "2026-03-01 12:00", zone: "UTC", "per-day": 1 };
  const c = course({ ana: RIGHT, ben: SQUARE }, { rubric: [SMALL, LARGE, STYLE], late });
  c.file("class/ben/data.txt", "x".repeat(70_000));
  await c.grade({ times: c.file("times.csv", "student,time\nana,2026-03-02 11:00\nben,2026-03-01 11:00\n") });
  await setMark(c.out, "ana", "2", { item: "style", comment: "Tidy." });
  await setMark(c.out, "ben", "1", { item: "style" });
  await decideOn(c.out, { check: "large/ten", group: c.result("ben").rubric[1].checks[0].group, credit: "50%" });
  c.spec({ rubric: [{ ...SMALL, checks: [check("two", 3)] }, LARGE, STYLE] });
  for (const gone of ["times.csv", "class/ben"]) rmSync(join(c.root, gone), { recursive: true });
  await c.grade({ keepHigher: true });
  expect(c.scores()).toEqual({ ana: 11, ben: 8 });
  return c;
}

async function gradeSaying(c, options = {}) {
  const said = [];
  await c.grade({ ...options, announce: (lines) => said.push(...lines) });
  return said.join("\n");
}

const DAMAGE = {
  emptied: (path) => truncateSync(path),
  "cut in half": (path) => truncateSync(path, readFileSync(path).length >> 1),
  "cut by its last line": (path) => truncateSync(path, readFileSync(path).lastIndexOf("\n", -2) + 1),
};

test.each(Object.keys(DAMAGE))(
  "with any one file %s, grade says so, runs nothing, and puts back the very same folder",
  { timeout: 120_000 },
  async (how) => {
    const c = await withHistory();
    const before = snapshot(c.out);
    const runs = c.runs().length;
    const paths = Object.keys(before).filter((path) => path !== "decisions.yaml");
    expect(new Set(paths.map((path) => /^(record\/)?\w+/.exec(path)[0])).size).toBe(17);
    for (const path of paths) {
      DAMAGE[how](join(c.out, path));
      expect(await gradeSaying(c), path).toContain(`Mended what was damaged or missing: ${path}.`);
      expect(snapshot(c.out), path).toEqual(before);
    }
    expect(c.runs()).toHaveLength(runs);
  },
);

test("a changed digit and a deleted folder are mended too, and until then are read from the other copy", async () => {
  const c = await withHistory();
  const before = snapshot(c.out);
  writeFileSync(
    join(c.out, "record/marks/ana.json"),
    c.read("record/marks/ana.json").replace('"points":2', '"points":0'),
  );
  rmSync(join(c.out, "record/students"), { recursive: true });
  expect(openOutput(c.out).students).toEqual(["ana", "ben"]);
  const damaged = snapshot(c.out);
  expect(await gradeSaying(c, { dryRun: true })).toContain("Would mend");
  expect(snapshot(c.out)).toEqual(damaged);

  const copy = copyOf(c.out);
  await restoreRun(copy, 4);
  expect(openOutput(copy).result("ana").score).toBe(11);
  expect(await gradeSaying(c)).toMatch(/record\/students\/ana.json.*record\/marks\/ana.json/s);
  expect(snapshot(c.out)).toEqual(before);
});

function damageBoth(c, folder, name) {
  const paths = Object.keys(snapshot(c.out)).filter((path) => path.includes(`${folder}/${name}`));
  for (const path of paths) truncateSync(join(c.out, path), 7);
}

test("observations, submissions and assignments that are damaged in both copies are made again", async () => {
  const c = course({ ana: RIGHT }, { rubric: [SMALL, STYLE] });
  await c.grade();
  await setMark(c.out, "ana", "2", { item: "style" });
  const before = published(c.out);
  for (const folder of ["observations", "submissions", "assignments", "snapshots", "students"]) {
    damageBoth(c, folder, "");
    expect(await gradeSaying(c)).toContain(`record/${folder}/`);
    expect(published(c.out)).toEqual(before);
  }
  expect(c.runs()).toHaveLength(2);
});

test("marks or a promised score that are lost in both copies put that student in error, and never lower a grade", async () => {
  const c = await withHistory();
  damageBoth(c, "marks", "ana");
  await c.grade();
  expect(c.scores()).toEqual({ ana: "error", ben: 8 });
  expect(c.rows().ana.note).toContain("give this student's marks again");
  damageBoth(c, "observations", "");
  await c.grade();
  expect(c.rows().ben).toMatchObject({ state: "error", note: expect.stringContaining("--no-keep-higher") });
  await c.grade({ keepHigher: false });
  expect(c.scores().ben).toBe(4);
});
