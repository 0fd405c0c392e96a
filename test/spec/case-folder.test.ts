import { describe, expect, test } from "vitest";
import { loadSpec } from "../../graders/spec/load.ts";
import { courseWith, outcomes } from "../support/assignment.ts";

const inputs = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [`fixtures/demo/inputs/${name}`, text]));

test("checks take their commands, arguments, files and answers from the spec and from folders", async () => {
  const course = courseWith(
    `language: python
files: echo.py
rubric:
  - id: own
    points: 1
    checks:
      - { id: usual, run: { args: [a] }, expect: { stdout: "['a']" } }
      - { id: piped, command: "python3 echo.py b | tr b c", expect: { stdout: "['c']" } }
      - { id: wrong, command: python3 echo.py b, expect: { stdout: "['c']" } }
  - id: line
    points: 1
    command: python3 echo.py first
    checks:
      - { id: run, run: { args: [second] }, expect: { stdout: "['first', 'second']" } }
      - { id: probe, probe: show(1), expect: { values: [1] } }
  - id: folder
    points: 1
    checks:
      - { id: t, cases: { folder: t, stdin: none, command: "*.run", stderr: "*.err", exit: "*.rc", title: "*.desc" } }
      - { id: d, run: {}, cases: { folder: d, stdin: none, args: "*/args", stdout: "*/output" } }
      - { id: f, command: cat data.in, cases: { folder: f, files: "*.files" } }
      - { id: s, script: same.ts, cases: { folder: d, args: "*/args", stdout: "*/output" } }
`,
    {},
    {
      ...inputs({
        "t/1.run": "python3 echo.py; echo oops >&2; exit 3\n",
        "t/1.in": "not the input",
        "t/1.out": "[]\n",
        "t/1.err": "oops\n",
        "t/1.rc": "\ufeff3\r\n",
        "t/1.desc": "Complains\nat length\n",
        "t/2.run": "python3 echo.py\n",
        "t/2.out": "[]\n",
        "t/2.rc": "1\n",
        "t/3.run": "python3 echo.py\n",
        "t/3.out": "[]\n",
        "t/3.err": "oops\n",
        "d/quoted/args": `'a b' "c\\"" d\\ e '' $HOME\r\n`,
        "d/quoted/output": `['a b', 'c"', 'd e', '', '$HOME']\n`,
        "f/one.files/data.in": "seven\n",
        "f/one.out": "seven\n",
      }),
      "graders/scripts/same.ts": `export const play = async (program, params) => (await program.run(params.case)).stdout;
export const judge = (out, params) => out === params.case.stdout ? { status: "passed" } : { status: "failed", reason: out };`,
    },
  );
  const checks = await course.checks({ "echo.py": "import sys\nprint(sys.argv[1:])\n" });
  expect(outcomes(checks)).toEqual({
    "own/usual": "passed",
    "own/piped": "passed",
    "own/wrong": "wrong-output",
    "line/run": "passed",
    "line/probe": "passed",
    "folder/t-1": "passed",
    "folder/t-2": "wrong-output",
    "folder/t-3": "wrong-output",
    "folder/d-quoted": "passed",
    "folder/f-one": "passed",
    "folder/s-quoted": "passed",
  });
  expect([checks["own/wrong"].tried, checks["folder/t-1"].title]).toEqual(["python3 echo.py b", "Complains"]);
});

describe("a mistake is reported", () => {
  test.each([
    ['{ id: a, run: {}, cases: { folder: t, exit: "*.rc" } }', { "t/1.in": "", "t/2.rc": "0" }, '"t/2.rc" has no .in'],
    ['{ id: a, run: {}, cases: { folder: t, exit: "*.rc" } }', { "t/1.in": "", "t/1.rc": "x" }, "holds no exit status"],
    ['{ id: a, run: {}, cases: { folder: t, stderr: "*.eror" } }', { "t/1.in": "" }, 'has a file for "stderr"'],
    ['{ id: a, run: {}, cases: { folder: t, args: "*.args" } }', { "t/1.args": "'a" }, "is never closed"],
    ["{ id: a, run: {}, cases: { folder: t, stdin: input } }", { "t/1.in": "" }, "needs exactly one *"],
    ["{ id: a, command: ls, build: { command: ls } }", {}, '"command" does not go with "build"'],
    ["{ id: a, command: ls }, { id: b, run: {} }", {}, 'nothing says how to start a program in "sh"'],
  ])("%s", async (checks, files, message) => {
    const spec = `language: sh\nfiles: a.sh\nrubric: [{ id: l, points: 1, checks: [${checks}] }]`;
    await expect(loadSpec(courseWith(spec, {}, inputs(files)).spec)).rejects.toThrow(message);
  });
});
