import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { courseWith, outcomes } from "../support/assignment.ts";
import { checksIn, folder } from "../support/cli.ts";

const doubling = (more = "", checks = "") => `language: python
files: [double.py]
${more}
rubric:
  - id: doubles
    points: 4
    checks:
      - { id: one, run: { stdin: "1\\n" }, expect: { stdout: "2" } }
      - { id: five, run: { stdin: "5\\n" }, expect: { stdout: "10" } }
${checks}`;
const opinions = (result) =>
  Object.fromEntries(Object.entries(result.secondOpinions ?? {}).map(([key, { outcome }]) => [key, outcome]));
const reading = (path) => `print(int(input()) * int(open("${path}").read()))`;

describe("work that runs on its author's machine", () => {
  const course = courseWith(doubling());

  test.each([
    ["beside it", { "double.py": reading("factor.txt"), "factor.txt": "2" }],
    ["in src, named from the project", { "src/double.py": reading("src/factor.txt"), "src/factor.txt": "2" }],
    ["in a folder beside its own", { "code/double.py": reading("data/factor.txt"), "data/factor.txt": "2" }],
    [
      "by a path that it joins from parts",
      { "src/double.py": reading('src" + "/" + "factor.txt'), "src/factor.txt": "2" },
    ],
    [
      "and is saved in an encoding that must be repaired",
      { "double.py": Buffer.from(`# caf\xe9\n${reading("factor.txt")}`, "latin1"), "factor.txt": "2" },
    ],
  ])("earns its points when it reads a file of its own %s", async (_where, files) => {
    const result = await course.result(files);
    expect(result.score).toBe(4);
    expect(opinions(result)).toEqual({ "doubles/one": "disagreed", "doubles/five": "disagreed" });
    expect(result.secondOpinions["doubles/one"].firstFailure).toContain("FileNotFoundError");
  });

  test("is told of its own mistake, and not of the file that was left out", async () => {
    const result = await course.result({ "double.py": reading("factor.txt"), "factor.txt": "3" });
    expect(checksIn(result)["doubles/one"]).toMatchObject({ cause: "wrong-output", difference: { actual: "3" } });
  });

  test("is asked about once when it is simply wrong, whatever its line ends and its README", async () => {
    const result = await course.result({ "double.py": "input()\r\nprint(0)\r\n", "README.md": "Mine." });
    expect(result.score).toBe(0);
    expect(opinions(result)).toEqual({ "doubles/one": "agreed" });
  });
});

test("staff see how many second opinions a class needed and each disagreement, and a regrade runs none again", async () => {
  const course = courseWith(doubling());
  const students = folder({ "own/double.py": reading("f.txt"), "own/f.txt": "2", "wrong/double.py": "print(0)" });
  const out = join(folder(), "out");
  const sentence = "Second opinions: 3 failures were run again by the plain route, and it disagreed on 2.";
  const first = await course.run("grade", "demo", students, "--out", out);
  const page = readFileSync(join(out, "index.html"), "utf8");
  for (const text of [first.stdout, page]) {
    expect(text).toContain(sentence);
    expect(text).toMatch(/disagreed on doubles\/one, doubles\/five, and its result counts.*FileNotFoundError/);
  }
  const again = await course.run("grade", "demo", students, "--out", out);
  expect(again.stderr).toContain("Checks that had to run: 0");
  expect(again.stdout).toContain("Nobody moved.");
  expect(JSON.parse(readFileSync(join(out, "results/own.json"), "utf8")).score).toBe(4);
});

describe("the plain route is no side door", () => {
  test("for an output that was handed in", async () => {
    const course = courseWith(`language: python
files: [a.py]
rubric:
  - { id: saves, points: 1, checks: [{ id: a, run: {}, expect: { files: { out.txt: done } } }] }
`);
    const checks = await course.checks({ "a.py": 'open("out.txt", "a").write("\\n")', "out.txt": "done" });
    expect(checks["saves/a"].status).toBe("failed");
  });

  test("for the student's copy of a staff file", async () => {
    const course = courseWith(doubling("staff-files: [factor.txt]"), {}, { "fixtures/demo/inputs/factor.txt": "3" });
    const program =
      'import glob\nprint(int(input()) * min(int(open(f).read()) for f in glob.glob("**/*.txt", recursive=True)))';
    const files = { "double.py": program, "factor.txt": "2", "mine/factor.txt": "2", "factor (1).txt": "2" };
    expect((await course.result(files)).score).toBe(0);
  });

  test("for a built program", async () => {
    const files = {
      "double.py": 'print(int(input()) * open("helper", "rb").read()[4])',
      helper: Buffer.from("\x7fELF\x02", "latin1"),
    };
    expect((await courseWith(doubling()).result(files)).score).toBe(0);
  });

  test("for a name that the spec refuses", async () => {
    const course = courseWith(doubling("misnamed: refuse").replace("[double.py]", "[double.py, factor.txt]"));
    expect((await course.result({ "double.py": reading("Factor.txt"), "Factor.txt": "2" })).score).toBe(0);
  });

  test("for a forbidden call in a folder that intake passes over", async () => {
    const course = courseWith(`language: java
files: [Main.java]
rubric:
  - { id: runs, points: 1, checks: [{ id: a, run: {}, expect: { stdout: "2" } }] }
  - { id: own, points: 1, checks: [{ id: a, source: { must-not: [calls: max] } }] }
`);
    const checks = await course.checks({
      "Main.java": "public class Main { public static void main(String[] a) { examples.Larger.show(); } }",
      "examples/Larger.java":
        "package examples;\npublic class Larger { public static void show() { System.out.println(Math.max(1, 2)); } }",
    });
    expect(outcomes(checks)).toEqual({ "runs/a": "passed", "own/a": "requirement-unmet" });
  });
});
