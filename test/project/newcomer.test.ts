import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fullTitle } from "../../graders/reports/wording.ts";
import { courseWith, recordedCourse } from "../support/assignment.ts";
import { folder } from "../support/cli.ts";

const HEAD = "language: python\nfiles: [rain.py]\n";
const RAIN = {
  "rain.py": 'def mean(xs):\n    return sum(xs) / len(xs)\n\nif __name__ == "__main__":\n    print(mean([1, 2]))\n',
};
const SPEC = `${HEAD}late: { due: 2026-10-31 20:00, zone: UTC, per-day: 10% }
rubric:
  - { id: runs, points: 2, hint: Add them up., checks: [{ id: a, run: {} }, { id: b, run: { args: [b] } }] }
  - { id: mean, points: 1, hint: Divide., checks: [{ id: a, probe: "from rain import mean; show(mean([4]))" }] }
  - { id: says, points: 1, checks: [{ id: a, script: says.js }] }
`;
const SCRIPT = {
  "graders/scripts/says.js": `export const play = async (program) => (await program.run({})).stdout;
export const judge = (text) => (text ? { status: "passed" } : { status: "failed", reason: "Nothing is said." });`,
};

test("golden names the slip behind a check that the reference fails", async () => {
  const checks = [
    "{ id: word, run: {}, expect: { stdout: golden } }",
    '{ id: unloaded, probe: "show(mean([1]))" }',
    '{ id: printed, probe: "print(1)" }',
  ];
  const course = courseWith(`${HEAD}rubric: [{ id: a, points: 1, checks: [${checks.join(", ")}] }]`, RAIN);
  const { stderr } = await course.run("golden", "demo");
  expect(stderr).toMatch(/a\/word: .*write \{ golden: true \}/);
  expect(stderr).toMatch(/a\/unloaded: .*must import/);
  expect(stderr).toMatch(/a\/printed: .*not by what it prints/);
});

test("a missing file is told once with no hint, and so is one crash", async () => {
  const course = await recordedCourse(SPEC, RAIN, SCRIPT);
  const missing = await course.run("check", "demo", folder({ "notes.txt": "" }));
  expect(missing.stdout.match(/is missing/g)).toHaveLength(1);
  expect(missing.stdout).not.toContain("Hint");
  const crashed = await course.run("check", "demo", folder({ "rain.py": RAIN["rain.py"].replace("[1, 2]", "[]") }));
  expect(crashed.stdout).toContain("1 check fails for the same reason as runs/a");
  expect(crashed.stdout).toMatch(/Nothing is said.\s+The program crashed with ZeroDivisionError/);
});

test("staff hear of work under another name, read each note once, and can look a student up by name", async () => {
  const course = await recordedCourse(SPEC, RAIN, SCRIPT);
  const download = folder({ "ada_LATE_101_1_rain.py": RAIN["rain.py"], "ben_102_2_homework.py": RAIN["rain.py"] });
  const roster = join(folder({ "roster.csv": "id,name\n101,Ada Example\n102,Ben Sample\n" }), "roster.csv");
  const { stdout } = await course.run("grade", "demo", download, "--out", "graded", "--roster", roster);
  expect(stdout).toContain("102 (Ben Sample): None of the required files was found.");
  expect(readFileSync(join(course.root, "graded/grades.csv"), "utf8").match(/how late/g)).toHaveLength(1);
  expect((await course.run("explain", "graded", "sample")).stderr).toContain("Give the id: 102 (Ben Sample).");
});

test("a failed assert in a probe is quoted, but not from its setup, and a student's own assert is their crash", async () => {
  const spec = `${HEAD}rubric:
  - id: mean
    points: 4
    setup: |
      from rain import mean
      def near(got, secret): assert got == secret, "too far"
    checks:
      - { id: plain, probe: "assert mean([1]) == 1\\nassert mean([1, 2]) == 1.5\\nshow(1)" }
      - { id: helper, probe: "x = mean([2, 3])\\nnear(x, 2.5)\\nshow(1)" }
      - { id: own, probe: "show(mean([1, 2, 3]))" }
      - { id: unseen, hidden: true, probe: "assert mean([70, 71]) == 70.5\\nshow(1)" }
`;
  const course = await recordedCourse(spec, RAIN);
  const work = folder({ "rain.py": "def mean(xs):\n    assert len(xs) < 3\n    return sum(xs) // len(xs)\n" });
  const { stdout } = await course.run("check", "demo", work);
  expect(stdout).toContain("This line of the check failed: assert mean([1, 2]) == 1.5\n");
  expect(stdout).toMatch(/failed: near\(x, 2\.5\)\n[^✗]*AssertionError: too far/);
  expect(stdout).toMatch(/crashed with AssertionError\.[^✗]*rain\.py, line 2/);
  expect(stdout).toContain("The result is wrong. The details of this check are hidden.");
  expect(stdout).not.toMatch(/secret|70, 71/);
});

test("a check's title does not repeat its line's, as a suggested check's would", () => {
  const titles = ["Mean", "Mean: another case", "Means of none"];
  expect(titles.map((title) => fullTitle({ line: { title: "Mean" }, check: { title } }))).toEqual([
    "Mean",
    "Mean: another case",
    "Mean: Means of none",
  ]);
});
