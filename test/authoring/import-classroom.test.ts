import { describe, expect, test } from "vitest";
import { stringify } from "yaml";
import { imported, scoresOf } from "./importing.ts";

const JSON_PATH = ".github/classroom/autograding.json";
const withTests = (tests, files = { "main.py": "" }) => ({
  [JSON_PATH]: JSON.stringify({ tests }, null, "\t"),
  ...files,
});
const step = (kind, id, inputs) => ({ id, uses: `classroom-resources/autograding-${kind}-grader@v1`, with: inputs });
const withSteps = (steps, files) => ({
  ".github/workflows/classroom.yml": stringify({ jobs: { grade: { steps } } }),
  ...files,
});

describe("autograding.json", () => {
  test("gives Classroom's verdicts, and a student's copy of a test has no say", async () => {
    const run = "python main.py";
    const tests = [
      { name: "exact", run, input: "2\r\n", output: "\r\narea\r\n3.14\r\n", comparison: "exact", points: 1 },
      { name: "part of a number", run, input: "2", output: "3.1", comparison: "included", points: 2 },
      { name: "regex", run: `${run} | cat`, input: "2", output: "^area\\s[\\d.]+$", comparison: "regex", points: 4 },
      { name: "pytest", setup: "sudo -H pip3 install pytest", run: "pytest -q", points: 8 },
      { name: "other", run: "python other.py | cat", output: "hi", points: 16 },
    ];
    const right = { "main.py": 'print("  area\\n3.14\\n")\n', "other.py": 'print("hi")\ndef two(): return 2\n' };
    const suite = "from other import two\ndef test_a(): assert two() == 2\ndef test_b(): assert two() > 0\n";
    const template = { "main.py": "", "other.py": "", "test_other.py": suite };
    const made = await imported(withTests(tests, template), { reference: right });
    const wrong = {
      "main.py": 'print("x\\narea\\n3.14")\n',
      "other.py": 'print("hi")\ndef two(): return 3\n',
      "test_other.py": "def test_a(): pass\n",
    };
    expect(await scoresOf(made, wrong, { "other.py": right["other.py"] })).toEqual([
      [18, "tests/exact", "tests/regex", "tests/pytest"],
      [24, "tests/exact", "tests/part-of-a-number", "tests/regex"],
    ]);
    expect(made.read("fixtures/lab/starter/main.py")).toBe("");
  });

  test("repeats the earlier build that a test needs, and keeps its words out of the output", async () => {
    const tests = [
      { name: "a", setup: "echo building; gcc -o a a.c", run: "./a", output: "a", comparison: "exact", points: 1 },
      { name: "compile b", run: "gcc -o b b.c", points: 2 },
      { name: "a again", run: "./a", output: "a", comparison: "exact", points: 4 },
      { name: "b", run: "./b", output: "b", points: 8 },
    ];
    const says = (word) => `#include <stdio.h>\nint main(void) { puts("${word}"); }\n`;
    const made = await imported(withTests(tests, {}), { reference: { "a.c": says("a"), "b.c": says("b") } });
    expect(await scoresOf(made, { "a.c": says("a"), "b.c": "oops" })).toEqual([[5, "tests/compile-b", "tests/b"]]);
  });

  test("makes a shared setup the build, and installs into packages", async () => {
    const setup = "sudo apt-get install -y valgrind && pip install -r requirements.txt numpy==2 && make";
    const tests = ["a", "b"].map((name) => ({ name, setup, run: `python ${name}.py` }));
    const made = await imported(
      withTests(tests, { "a.py": "", "requirements.txt": "# ours\nrich>=1\n", Makefile: "all:\n" }),
    );
    expect(made.spec).toMatchObject({
      build: "make",
      packages: ["rich", "numpy"],
      total: 2,
      "staff-files": ["Makefile"],
    });
    expect(made.notes).toMatch(/Install valgrind.*each is now worth 1/s);
  });

  test.each(["test -f answer.txt", "source check.env"])("keeps %s, though it follows an install", async (rest) => {
    const made = await imported(withTests([{ name: "a", run: `pip install rich && ${rest}`, points: 1 }]));
    expect(made.checks.a.command).toBe(rest);
  });

  test.each([
    ["pytest -k add", { "a.py": "", "test_a.py": "def test_add(): pass\nclass TestAdd:\n  def test_b(self): pass" }],
    ["node --test", { "a.js": "", "a.test.js": 'test("a", f);', "test/b.js": 'test("b", f);' }],
    ["jest", { "a.js": "", "a.test.js": 'test("a", f);', "b.test.jsx": 'describe("b", f);' }],
  ])("keeps %s as a command, where a suite would run only some of its tests", async (run, files) => {
    const { checks } = await imported(withTests([{ name: "a", run, points: 1 }], files));
    expect([checks.a.suite, checks.a.command]).toEqual([undefined, expect.stringContaining(run)]);
  });

  test("says when a comparison is none that Classroom knew", async () => {
    const made = await imported(withTests([{ name: "a", run: "python main.py", output: "x", comparison: "Exact" }]));
    expect(made.checks.a.expect.stdout).toEqual({ contains: "x" });
    expect(made.notes).toContain('took the comparison "Exact" for "included"');
  });

  test("keeps the points of each test that it leaves out", async () => {
    const made = await imported(
      withTests([
        { name: "fine", run: "python main.py", output: "x", points: 1 },
        { name: "history", run: "git log | wc -l", points: 2 },
        { name: "lookahead", run: "python main.py", output: "(?=a)", comparison: "regex", points: 3 },
        { name: "download", setup: "wget example.invalid/t.py", run: "python main.py", points: 4 },
      ]),
    );
    expect(made.spec.rubric.map(({ points, manual }) => [points, manual])).toEqual([
      [1, undefined],
      [2, true],
      [3, true],
      [4, true],
    ]);
    expect(made.leftOut).toMatch(/json:9 "history".*git.*\n.*lookaround.*\n.*network/);
    expect(made.specProblems).toBeUndefined();
  });

  test.each([
    [
      "npm run test -- --silent add",
      { "package.json": '{"scripts":{"test":"jest"}}', "a.js": "", "add.test.js": "", "b.test.js": "" },
      ["add.test.js"],
    ],
    [
      "python -m unittest tests.test_a.A",
      { "a.py": "", "tests/test_a.py": "class A: ..." },
      { files: ["tests/test_a.py"], tests: ["tests/test_a.py::A::*"] },
    ],
    [
      "mvn -q test -Dtest=ATest#adds*",
      { "src/main/java/A.java": "", "src/test/java/ATest.java": "@Test" },
      { files: ["src/test/java/ATest.java"], tests: ["ATest.adds*"] },
    ],
    [
      "./gradlew test --tests 'edu.ATest'",
      { "src/main/java/A.java": "", "src/test/java/edu/ATest.java": "@Test" },
      ["src/test/java/edu/ATest.java"],
    ],
    ["pytest --cov", { "a.py": "", "test_a.py": "" }, undefined],
  ])("finds the suite of %s", async (run, files, suite) => {
    const { checks, specProblems } = await imported(withTests([{ name: "t", run }], files));
    expect([checks.t.suite, specProblems]).toEqual([suite, undefined]);
  });

  test.each([
    ['{\n"tests": [\n{"name": "a" "run": "b"}]}', ":3  this is not valid JSON"],
    ['{"tests": [\n{"run": "a",\n"points": "ten"}]}', ':3  "points" must be a number'],
    ['{"tests": {}}', ':1  "tests" must be a list'],
    ["", ":1  this file is empty"],
  ])("names the line of the mistake in %j", async (text, message) => {
    await expect(imported({ [JSON_PATH]: text })).rejects.toThrow(`autograding.json${message}`);
  });
});

test("a workflow's steps take the place of autograding.json, and only those that are reported earn points", async () => {
  const io = {
    "test-name": "io",
    command: "python main.py",
    input: "007",
    "expected-output": "ok",
    "comparison-method": "contains",
  };
  const steps = [
    { run: "pip install rich" },
    step("io", "io", { ...io, "max-score": 3, timeout: 0.1 }),
    step("python", "py", { "max-score": "6" }),
    step("command", "extra", { command: "python main.py", "max-score": 5 }),
    { uses: "classroom-resources/autograding-grading-reporter@v1", with: { runners: "io, py" } },
  ];
  const made = await imported(
    withSteps(steps, withTests([{ name: "old", run: "x" }], { "main.py": "", "main_test.py": "" })),
  );
  expect(made.spec).toMatchObject({ total: 9, packages: ["rich"] });
  expect(made.checks.io).toMatchObject({
    weight: 3,
    run: { stdin: "007" },
    limits: { time: "6s" },
    expect: { stdout: { contains: "ok" } },
  });
  expect(made.checks.py).toEqual({ id: "py", title: "py", weight: 6, suite: ["main_test.py"] });
  expect(made.notes).toMatch(/does not list "extra".*autograding.json This file is not imported/s);
});

describe("Classroom 50", () => {
  const tests = [
    {
      name: "file",
      type: "io",
      run: "python3 hi.py",
      "input-file": "1.txt",
      expected: "^hi\\Z",
      comparison: "regex",
      points: 2,
    },
    { name: "status", type: "run", run: "python3 hi.py x", "exit-code": 2, points: 1 },
  ];
  const assignments = [
    { slug: "hello", name: "Hello", tests },
    { slug: "own", tests },
  ];
  const files = {
    "cs1/assignments.json": JSON.stringify({ schema: "classroom50/assignments/v1", assignments }),
    "cs1/autograders/hello/1.txt": "Ada\n",
    "cs1/autograders/own/autograder.py": "",
  };

  test("reads one assignment, with its files", async () => {
    const { spec, checks } = await imported(files, { assignment: "hello" });
    expect(spec).toMatchObject({ title: "Hello", files: ["hi.py"], total: 3, limits: { time: "10s" } });
    expect(checks.file).toMatchObject({ run: { stdin: "Ada\n" }, expect: { stdout: { pattern: "^hi\\z" } } });
    expect(checks.file.compare).toEqual({ trim: false });
    expect(checks.status).toMatchObject({ run: { args: ["x"] }, expect: { exit: 2 } });
  });

  test("asks which, and refuses tests that a program overrules", async () => {
    await expect(imported(files)).rejects.toThrow(/--assignment.*hello, own/);
    await expect(imported(files, { assignment: "own" })).rejects.toThrow("own/autograder.py  this program grades");
  });
});
