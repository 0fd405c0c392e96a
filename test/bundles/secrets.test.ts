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
      - { id: played, script: { file: open.js }, staff-files: [{ file: solution.txt, hidden: true }] }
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
      - { id: own-judge, hidden: true, script: { file: open.js, judge: strict } }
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
  "fixtures/demo/inputs/solution.txt": "SECRET_SOLUTION",
  "graders/scripts/open.js": 'export const play = async () => 1;\nexport { judge, strict } from "./judges.js";\n',
  "graders/scripts/judges.js": `import { mark } from "./module.js";
const [OWN, marks] = ["OPEN_SCRIPT", []];
marks.push(OWN);
const ANSWERS = new Set(["SECRET_ANSWER", mark]);
const verdict = (ok) => ({ status: ok ? "passed" : "failed", reason: "Wrong." }); // SECRET_COMMENT
export const judge = () => verdict(/* SECRET_REMARK */ marks.length === 1);
export function strict(played) { return verdict(!ANSWERS.has(played)); }
`,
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

test("staff are warned when a hidden check's judge cannot be taken out of a public script", async () => {
  const spec = `language: python
files: [echo.py]
rubric:
  - id: a
    points: 1
    checks: [{ id: open, script: { file: s.js } }, { id: closed, hidden: true, script: { file: s.js, judge: strict } }]`;
  const script = `const passes = () => ({ status: "passed" });
module.exports = { play: async () => 1, judge: passes, strict: passes };`;
  const shared = await recordedCourse(spec, { "echo.py": "print(1)\n" }, { "graders/scripts/s.js": script });
  const { stdout } = await shared.run("bundle", "demo", "--out", "out");
  expect(stdout).toContain("Warning: students can read the judge of a/closed");
});

test("a hidden staff file saves a check in grading, and the student's checker says that it may", async () => {
  const spec = `language: python
files: [main.py, helper.py]
staff-files: [{ file: helper.py, hidden: true }]
rubric: [{ id: a, points: 1, checks: [{ id: prints, run: {} }] }]`;
  const main = (sum) => `from helper import double\nprint(${sum})\n`;
  const solution = { "main.py": main("double(3)"), "helper.py": "double = lambda n: 2 * n  # SECRET_HELPER\n" };
  const built = await recordedCourse(spec, solution);
  const work = { ...solution, "helper.py": "double = lambda n: n\n" };
  expect(await built.result(work)).toMatchObject({ score: 1, notes: [] });
  const twice = await built.checks({ ...work, "main.py": main("double(4)") });
  expect(twice["a/prints"]).toMatchObject({ status: "failed", difference: { actual: "8" } });

  const home = await bundled(built);
  expect(markersIn(home)).toEqual([]);
  const own = async (files) => JSON.parse((await checker(write(home, files), ["--format", "json"])).stdout);
  expect(await own(solution)).toMatchObject({ score: 1, notes: [] });
  expect(await own(work)).toMatchObject({
    score: 0,
    notes: [expect.stringContaining("Grading tries a/prints again with the staff's helper.py")],
  });
});
