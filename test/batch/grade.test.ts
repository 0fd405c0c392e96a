import { existsSync, readdirSync, renameSync, rmSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { expect, test } from "vitest";
import { openLocalObserver } from "../../graders/batch/observer.ts";
import { openOutput } from "../../graders/store/output.ts";
import { GOLDSTAR, goldstar, write } from "../support/cli.ts";
import { check, course, LARGE, movesIn, RIGHT, SILENT, SMALL, SQUARE, snapshot } from "../support/course.ts";

test("a class is graded in the sandbox into a sheet, results and pages, and its files are not touched", async () => {
  const c = course({ ana: RIGHT, ben: SQUARE, cy: SILENT });
  const before = snapshot(c.submissions);
  const { exitCode, stdout, stderr } = await c.cli("grade", c.assignment, "class", "--out", "out");
  expect(exitCode).toBe(0);
  expect(stdout).toContain("double: 3 students, 3 graded. Mean score 4.67 of 10.");
  expect(stderr).toContain("Graded 3/3 students");
  expect(c.rows().ben).toMatchObject({ state: "graded", score: "4", small: "4", large: "0", days_late: "" });
  expect(c.scores()).toEqual({ ana: 10, ben: 4, cy: 0 });
  expect(c.result("ben").environment.sandbox).not.toBe("none");
  expect(c.read("feedback/ben.html")).toContain("100");
  expect(c.read("index.html")).toContain("staff/ben.html");
  expect(c.runs()).toEqual([]);
  expect(snapshot(c.submissions)).toEqual(before);
});

test("a second run with nothing changed runs nothing, and rewrites no file", async () => {
  const c = course({ ana: RIGHT, ben: SQUARE });
  await c.grade();
  const inodes = () => Object.keys(snapshot(c.out)).map((path) => [path, statSync(join(c.out, path)).ino]);
  const before = inodes();
  expect(await c.grade()).toMatchObject({ checksRun: 0, run: undefined });
  expect(inodes()).toEqual(before);
  expect(c.runs()).toHaveLength(4);
});

test("a change of points or of a comparison runs no student code, and says who moved and why", async () => {
  const c = course({ ana: RIGHT, ben: SQUARE, cy: "read n; echo $((n * 2)).001" });
  await c.grade();
  c.spec({
    rubric: [
      { ...SMALL, points: 5 },
      { ...LARGE, points: 5, compare: { tolerance: 0.01 } },
    ],
  });
  const { stdout } = await goldstar(c.args());
  expect(c.runs()).toHaveLength(6);
  expect(c.scores()).toEqual({ ana: 10, ben: 5, cy: 5 });
  expect(stdout).toContain("2 students moved:\n  ben  4 → 5\n      small: now worth 5, was 4\n");
  expect(stdout).toContain("large/ten: failed → passed (its comparison changed)");
});

test("when only a golden changes, no stale verdict survives and no student code runs", async () => {
  const c = course(
    { ana: RIGHT, ben: SQUARE },
    { rubric: [{ ...LARGE, checks: [{ id: "ten", run: { stdin: "10\n" } }] }] },
  );
  const record = (program) => {
    c.file("course/reference/double/main.sh", `${program}\n`);
    return c.cli("golden", c.assignment);
  };
  await record(SQUARE);
  await c.grade();
  expect(c.scores()).toEqual({ ana: 0, ben: 6 });
  await record(RIGHT);
  expect(movesIn(await c.grade())).toEqual({
    ana: ["large/ten: failed → passed (its golden changed)"],
    ben: ["large/ten: passed → failed (its golden changed)"],
  });
  expect(c.runs()).toHaveLength(2);
});

test("only a changed check and a changed submission run again, and going back runs nothing", async () => {
  const c = course({ ana: RIGHT, ben: SQUARE });
  await c.grade();
  c.spec({ rubric: [SMALL, { ...LARGE, checks: [check("ten", 11)] }] });
  await c.grade();
  expect(c.runs().slice(4).sort()).toEqual(["ana", "ben"]);
  c.spec({});
  c.handIn({ ben: RIGHT });
  expect(movesIn(await c.grade()).ben[0]).toBe("a different submission");
  expect(c.runs().slice(6)).toEqual(["ben", "ben"]);
});

test("a dry run lists who would move, and writes nothing", async () => {
  const c = course({ ana: RIGHT, ben: SQUARE });
  await c.grade({ dryRun: true });
  expect(existsSync(c.out)).toBe(false);
  await c.grade();
  const before = snapshot(c.out);
  c.spec({ rubric: [{ ...SMALL, checks: [check("two", 3)] }, LARGE] });
  c.handIn({ cy: RIGHT });
  const { stdout } = await goldstar(c.args("--dry-run"));
  expect(stdout).toContain("1 student would move:\n  ben  4 → 0");
  expect(snapshot(c.out)).toEqual(before);
});

test("a student who has gone is flagged, and regraded from the kept copy", async () => {
  const c = course({ ana: RIGHT, ben: SQUARE });
  await c.grade();
  renameSync(join(c.submissions, "ben"), join(c.root, "ben"));
  c.spec({ rubric: [SMALL, { ...LARGE, checks: [check("ten", 0)] }] });
  await c.grade({ roster: c.file("roster.csv", "id\nana\nben\n") });
  expect(c.rows().ben).toMatchObject({ score: "10", note: expect.stringContaining("No longer among the submissions") });
  renameSync(join(c.root, "ben"), join(c.submissions, "ben"));
  await c.grade();
  expect(c.rows().ben.note).toBe("");
});

test("the grader's fault on one student is an error for them alone, exits 3, and is retried", async () => {
  const c = course({ ana: RIGHT, ben: SQUARE });
  const openObserver = async (assignment, options) => {
    const real = await openLocalObserver(assignment, options);
    const isBens = (work) => Buffer.from(work.files.get("main.sh")).includes("n * n");
    return {
      ...real,
      observe: (work, known) => (isBens(work) ? Promise.reject(new Error("no more pipes")) : real.observe(work, known)),
    };
  };
  await c.grade({ openObserver });
  expect(c.scores()).toEqual({ ana: 10, ben: "error" });
  expect(c.rows().ben.note).toContain("no more pipes");
  await c.grade();
  expect(c.scores()).toEqual({ ana: 10, ben: 4 });
  expect(c.runs()).toHaveLength(4);

  c.file(
    "course/graders/scripts/flaky.js",
    `export const play = async (p) => (await p.run({ stdin: "10\\n" })).stdout;
    export function judge(out) { if (out.trim() === "100") throw new Error("oops"); return { status: "passed" }; }`,
  );
  c.spec({ rubric: [{ ...SMALL, checks: [{ id: "flaky", script: "flaky.js" }] }] });
  const { exitCode, stdout } = await goldstar(c.args());
  expect([exitCode, c.scores()]).toEqual([3, { ana: 4, ben: "error" }]);
  expect(stdout).toMatch(/ben: error\..*oops/);
});

test("a tool that is missing on a regrade is named, and earlier results stay as they were", async () => {
  const c = course({ ana: RIGHT }, { command: ["doubler-shell", "main.sh"] });
  const bin = join(write(c.root, { "bin/.keep": "" }), "bin");
  symlinkSync("/bin/sh", join(bin, "doubler-shell"));
  await goldstar(c.args(), { env: { PATH: `${bin}:${process.env.PATH}` } });
  expect(c.scores()).toEqual({ ana: 10 });
  const before = snapshot(c.out);
  c.spec({ rubric: [SMALL] });
  const { exitCode, stderr } = await goldstar(c.args());
  expect([exitCode, stderr]).toEqual([3, expect.stringContaining("doubler-shell")]);
  expect(snapshot(c.out)).toEqual(before);
});

test("ids that are awkward as file names or in a spreadsheet keep their own results", async () => {
  const ids = ["007", "7", "Ann", "ann", "=1+1", "CON", "a:b?", "Zoë O'Neil", "__proto__", "x".repeat(200)];
  const c = course(Object.fromEntries(ids.map((id) => [id, id === "ann" || id === "7" ? SILENT : RIGHT])));
  await c.grade();
  const output = openOutput(c.out);
  expect(ids.map((id) => output.result(id).score)).toEqual([10, 0, 10, 0, 10, 10, 10, 10, 10, 10]);
  const names = readdirSync(join(c.out, "results"));
  expect(names).toEqual(expect.arrayContaining(["007.json", "7.json", "=1+1.json", "Zoë O'Neil.json"]));
  expect(new Set(names.map((name) => name.toLowerCase())).size).toBe(ids.length);
  expect(names.filter((name) => /[:?]|^con\./i.test(name) || name.length > 130)).toEqual([]);
  expect(c.read("grades.csv")).toContain("\n'=1+1,graded,10");
});

test("an output folder beside the students' folders is never graded as a student", async () => {
  const c = course({ ana: RIGHT });
  const out = join(c.submissions, "graded");
  await c.grade({ out });
  await c.grade({ out });
  expect(openOutput(out).students).toEqual(["ana"]);
});

test("an output folder that would mix with students' files, other grades or other files is refused", async () => {
  const c = course({ ana: RIGHT });
  symlinkSync(c.submissions, join(c.root, "link"));
  for (const out of ["class", "class/ana", "class/ana/out", "link/ana"]) {
    await expect(c.grade({ out: join(c.root, out) })).rejects.toThrow("among the students' own files");
  }
  write(c.out, { "index.html": "my site", "notes.txt": "mine" });
  await expect(c.grade()).rejects.toThrow("would overwrite its index.html");
  expect(snapshot(c.out)).toEqual({ "index.html": "my site", "notes.txt": "mine" });
  rmSync(join(c.out, "index.html"));
  await c.grade();
  expect(c.read("notes.txt")).toBe("mine");
  c.spec({ id: "triple" });
  await expect(c.grade()).rejects.toThrow('holds the grades of "double", not "triple"');
});

test.each(["results/ana.json", "record/manifest.json", "record/students/ana.json"])(
  "a %s from a later version is refused before anything is written",
  async (path) => {
    const c = course({ ana: RIGHT });
    await c.grade();
    write(c.out, { [path]: JSON.stringify({ ...JSON.parse(c.read(path)), version: 99 }) });
    const before = snapshot(c.out);
    c.spec({ rubric: [SMALL] });
    await expect(c.grade()).rejects.toThrow("written by a later Goldstar");
    expect(() => openOutput(c.out).result("ana")).toThrow("written by a later Goldstar");
    expect(snapshot(c.out)).toEqual(before);
  },
);

test("results and pages that were deleted or damaged are worked out again without running anything", async () => {
  const c = course({ ana: RIGHT, ben: SQUARE });
  await c.grade();
  const published = () => snapshot(c.out, (path) => !path.startsWith("record"));
  const before = published();
  for (const path of ["feedback", "grades.csv", "results/ana.json"]) rmSync(join(c.out, path), { recursive: true });
  write(c.out, { "results/ben.json": "{" });
  await c.grade();
  expect(published()).toEqual(before);
  expect(c.runs()).toHaveLength(4);
});

test("--reveal overrides the spec, and holds for later runs", async () => {
  const c = course({ ben: SQUARE }, { rubric: [{ ...LARGE, checks: [check("secret", 9876543, { hidden: true })] }] });
  await c.grade();
  expect(c.read("feedback/ben.html")).not.toContain("9876543");
  await c.grade({ reveal: "all" });
  await c.grade();
  expect(c.read("feedback/ben.html")).toContain("9876543");
});

test("where the host offers no sandbox, nothing is graded unless that is asked for", async () => {
  const c = course({ ana: RIGHT });
  const bare = ["--dev-bind", "/", "/", "--unshare-user", "--disable-userns", "--uid", "1000", "--gid", "1000"];
  const grade = (args) => execa("bwrap", [...bare, process.execPath, GOLDSTAR, ...args], { reject: false });
  const { exitCode, stderr } = await grade(c.args().slice(0, -1));
  expect([exitCode, stderr]).toEqual([3, expect.stringContaining("--no-sandbox")]);
  expect([existsSync(c.out), c.runs()]).toEqual([false, []]);
  await grade(c.args());
  expect(c.scores()).toEqual({ ana: 10 });
});
