import { expect, test } from "vitest";
import { readStaffTree } from "../../graders/files/disk.ts";
import { recordedCourse } from "../support/assignment.ts";
import { checksIn, write } from "../support/cli.ts";
import { bundled, checker } from "./support.ts";

const SPEC = `language: python
files: [echo.py]
optional-files: [test_echo.py]
rubric:
  - id: open
    points: 3
    checks:
      - { id: echo, run: { stdin: "OPEN_INPUT\\n" }, staff-files: [open.txt] }
      - { id: played, script: { file: open.js } }
      - id: SECRET_ID
        title: SECRET_TITLE
        hint: SECRET_HINT
        hidden: true
        staff-files: [hidden.txt]
        run: { stdin: "SECRET_INPUT\\n" }
  - id: closed
    points: 2
    checks:
      - { id: same-script, hidden: true, script: { file: open.js, params: SECRET_PARAMETER } }
      - { id: own-script, hidden: true, script: { file: hidden.js } }
  - id: tests
    points: 2
    checks:
      - { id: catch, student-tests: { files: [test_echo.py], faulty: [faulty] } }
  - id: style
    points: 1
    manual: true
    levels: [{ id: good, points: 1, comment: SECRET_LEVEL }]
`;
const SCRIPT = "export const play = async () => 1;\nexport const judge = () => ({ status: 'passed' });\n";
const REFERENCE = `import traceback
traceback.print_stack()  # SECRET_REFERENCE
line = input()
open("notes.txt", "w").write("SECRET_" + "WRITTEN")
print("SECRET_" + "GOLDEN" if line.startswith("SECRET") else line)
def same(x):
    return x
`;
const FILES = {
  "fixtures/demo/inputs/open.txt": "OPEN_FIXTURE",
  "fixtures/demo/inputs/hidden.txt": "SECRET_FIXTURE",
  "fixtures/demo/inputs/unused.txt": "SECRET_UNUSED",
  "fixtures/demo/inputs/faulty/echo.py": "# SECRET_FAULTY\n",
  "fixtures/demo/submissions/s1/echo.py": "# SECRET_SAMPLE\n",
  "fixtures/demo/expected.yaml": "# SECRET_EXPECTED\n",
  "graders/scripts/open.js": `${SCRIPT}export const mark = "OPEN_SCRIPT";\n`,
  "graders/scripts/hidden.js": `import { mark } from "./module.js";\n${SCRIPT}export const own = ["SECRET_SCRIPT", mark];\n`,
  "graders/scripts/module.js": 'export const mark = "SECRET_MODULE";\n',
};
const MODEL_TESTS = "def test_model():  # SECRET_TESTS\n    assert 'def same' in open('echo.py').read()\n";

/** The markers in a folder's names and files, and in whatever there reads as base64. */
function markersIn(path) {
  const texts = [...readStaffTree(path)].flatMap(([name, bytes]) => {
    const text = Buffer.from(bytes).toString("latin1");
    const runs = text.match(/[A-Za-z0-9+/]{12,}/g) ?? [];
    const decoded = runs.flatMap((run) => [0, 1, 2, 3].map((skip) => Buffer.from(run.slice(skip), "base64")));
    return [name, text, ...decoded.map((piece) => piece.toString("latin1"))];
  });
  return [...new Set(texts.join("\n").match(/(SECRET|OPEN)_(?!PAREN|BRA|OR_)[A-Z]+/g))].sort();
}

const course = await recordedCourse(SPEC, { "echo.py": REFERENCE, "test_echo.py": MODEL_TESTS }, FILES);

test.each(["student", "classroom50"])("the bundle for %s holds the public markers, and no secret one", async (who) => {
  expect(markersIn(course.root)).toEqual(expect.arrayContaining(["SECRET_GOLDEN", "SECRET_REFERENCE"]));
  expect(markersIn(await bundled(course, "--for", who))).toEqual(["OPEN_FIXTURE", "OPEN_INPUT", "OPEN_SCRIPT"]);
});

test("what is left out keeps its points, and what is left in still passes", async () => {
  const home = write(await bundled(course), { "echo.py": "print(input())\n" });
  const result = JSON.parse((await checker(home, ["--format", "json"])).stdout);
  expect(result).toMatchObject({ state: "pending", maxScore: 8, public: { score: 2, maxScore: 2 } });
  const passed = Object.entries(checksIn(result)).filter(([, check]) => check.status === "passed");
  expect(passed.map(([key]) => key)).toEqual(["open/echo", "open/played"]);
});

test("a bundle is never written over the course, or into it", async () => {
  for (const out of [".", "fixtures", "reference/demo/bundle"]) {
    const { exitCode, stderr } = await course.run("bundle", course.spec, "--out", out);
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("would mix the bundle with the course's own")]);
  }
});

test("staff are warned when a public check hands out the reference as a staff file", async () => {
  const spec = `language: python
files: [echo.py]
rubric: [{ id: a, points: 1, checks: [{ id: b, run: { stdin: "x" }, staff-files: [{ file: model.py }] }] }]`;
  const slip = await recordedCourse(
    spec,
    { "echo.py": "print(1)\n" },
    { "fixtures/demo/inputs/model.py": "print(1)\n" },
  );
  const { stdout } = await slip.run("bundle", "demo", "--out", "out");
  expect(stdout).toContain("Warning: students get the reference's own echo.py.");
});
