// Each folder in test/releases/ is what one release made, and is never edited. A bundle is kept without its compiled
// checker, which is the one part that no later release reads.
import { cpSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { describe, expect, test } from "vitest";
import { checksIn, folder, goldstar, ROOT, write } from "../support/cli.ts";

const RELEASES = join(ROOT, "test/releases");
const SPEC = "course/specs/shout.yaml";

describe.each(readdirSync(RELEASES))("what release %s stored", (release) => {
  const copy = () => {
    const cwd = folder();
    cpSync(join(RELEASES, release), cwd, { recursive: true });
    const run = async (...args) => {
      const { exitCode, stdout, stderr } = await goldstar(args, { cwd });
      expect(exitCode, stderr).toBe(0);
      return stdout;
    };
    return { cwd, run, read: (path) => readFileSync(join(cwd, path), "utf8") };
  };

  test("its spec, goldens, marks and decisions give the same grades on a regrade", async () => {
    const { run, read } = copy();
    const grades = read("graded/grades.csv");
    expect(grades).toMatch(/^s01,graded,10,.*^s02,graded,2.5,.*^s04,pending,,/ms);
    await run("golden", SPEC, "--check");
    await run("grade", SPEC, "class", "--out", "graded", "--times", "times.csv");
    expect(read("graded/grades.csv")).toBe(grades);
  });

  test.each(readdirSync(join(RELEASES, release, "course/reference")))(
    "its goldens of %s are current, and the reference still matches them",
    async (id) => {
      const { run } = copy();
      const result = JSON.parse(
        await run("check", `course/specs/${id}.yaml`, `course/reference/${id}`, "--format", "json"),
      );
      expect([...new Set(Object.values(checksIn(result)).map(({ status }) => status))]).toEqual(["passed"]);
    },
  );

  test("its output folder is explained, marked and restored with no course beside it", async () => {
    const { cwd, run, read } = copy();
    for (const gone of ["course", "class", "times.csv"]) rmSync(join(cwd, gone), { recursive: true });
    expect(await run("explain", "graded", "s02")).toContain("End with an exclamation mark.");
    await run("marks", "set", "graded", "s04", "good", "--item", "style");
    expect(read("graded/grades.csv")).toMatch(/^s02,graded,2.5,.*^s04,graded,10,/ms);
    await run("history", "graded", "--restore", "1", "--with-marks");
    expect(read("graded/grades.csv")).toMatch(/^s01,pending,,/m);
  });

  test("its bundle takes an update, and keeps the student's work", async () => {
    const { cwd, run, read } = copy();
    const work = read("class/s01/shout.rb");
    write(cwd, { "bundle/shout.rb": work });
    await run("bundle", SPEC, "--out", "bundle");
    expect(read("bundle/shout.rb")).toBe(work);
    const { stdout } = await execa(process.execPath, [".goldstar/check.js", "--format", "json"], {
      cwd: join(cwd, "bundle"),
    });
    expect(JSON.parse(stdout).public).toEqual({ score: 7, maxScore: 7 });
  });
});
