import { describe, expect, test } from "vitest";
import { pointsOfCases } from "../../graders/authoring/importers/notebooks/question.ts";
import { imported, scoresOf } from "./importing.ts";

const raw = (source) => ({ cell_type: "raw", metadata: {}, source });
const code = (source, printed, metadata = {}) => {
  const outputs = printed ? [{ output_type: "execute_result", data: { "text/plain": printed } }] : [];
  return { cell_type: "code", metadata, source, outputs };
};
const notebook = (cells, metadata = {}) => JSON.stringify({ cells: cells.flat(), metadata, nbformat: 4 }, null, 1);
const question = (config, solution, ...tests) => [
  ...[raw(`# BEGIN QUESTION\n${config}`), raw("# BEGIN SOLUTION"), code(solution), raw("# END SOLUTION")],
  ...[raw("# BEGIN TESTS"), ...tests, raw("# END TESTS"), raw("# END QUESTION")],
];

describe("Otter", () => {
  test("a master notebook's tests run where their question is checked", async () => {
    const config = '""" # BEGIN TEST CONFIG\npoints: 3\nhidden: true\n""" # END TEST CONFIG\n';
    const master = notebook([
      question(
        "name: q1\npoints: 4",
        "x = [1, 2] # SOLUTION",
        code("len(x) == 2", "True"),
        code(`${config}y = x\ny`, "[1, 2]"),
      ),
      question("name: q2", "x = 5 # SOLUTION", code("assert x > 0"), code("# HIDDEN\nassert x == 5")),
      question("name: essay\nmanual: true\npoints: 2", ""),
    ]);
    const made = await imported({ "hw.ipynb": master }, { path: "hw.ipynb" });
    expect(made.spec.rubric.map(({ id, points }) => [id, points])).toEqual([
      ["q1", 4],
      ["q2", 1],
      ["essay", 2],
    ]);
    expect(made.read("reference/lab/hw.ipynb")).not.toContain("assert");
    const work = (first, second) => ({
      "mine.ipynb": notebook([code(first), code('grader.check("q1")'), code(second)]),
    });
    expect(await scoresOf(made, work("x = (1, 2)", "x = 5"), work("x = [1, 2]", "x = 4"))).toEqual([
      [2, "q1/case-2"],
      [4.5, "q2/case-2"],
    ]);
  });

  test("test files in both formats are read without running them", async () => {
    const doctests = String.raw`OK_FORMAT = True
test = {'name': 'a', 'points': None, 'suites': [{'type': 'doctest', 'scored': False, 'cases': [
  {'code': '>>> for n in (1, 2):\n...     print(half(n))\n' '0.5\n1.0', 'hidden': False},
  {'code': r"""
	>>> half("a")
	Traceback (most recent call last):
	TypeError: text
    """},
  {'code': '>>> half(2)\n5a3f', 'locked': True, 'points': 0},
]}]}`;
    const functions = `from otter.test_files import test_case
import math
OK_FORMAT = False
name = "b"
@test_case(points=2, hidden=True)
def test_half(half, env):
    assert math.isclose(half(3), 1.5) and "half" in env
`;
    const right = 'def half(n):\n    if n == "a": raise TypeError("text")\n    return n / 2\n';
    const made = await imported(
      { "tests/a.py": doctests, "tests/b.py": functions },
      { reference: { "hw.ipynb": notebook([code(right)]) } },
    );
    expect(made.leftOut).toContain("tests/a.py, case 3 A test of a is left out, because its answer is locked");
    const work = (source) => ({ "hw.ipynb": notebook([code(source)]) });
    expect(await scoresOf(made, work(right.replace("/", "//")), work("def half(n): return n / 2"))).toEqual([
      [0.5, "a/case-1", "b/case-1"],
      [2.5, "a/case-2"],
    ]);
  });

  test("a doctest that prints nothing fails where it gives a value", async () => {
    const doctest = `test = {'name': 'a', 'suites': [{'cases': [{'code': '>>> find([])'}]}]}`;
    const made = await imported({ "tests/a.py": doctest }, { reference: { "hw.py": "def find(xs): return None\n" } });
    expect(await scoresOf(made, { "hw.py": "def find(xs): return -1\n" })).toEqual([[0, "a/case-1"]]);
  });

  test("an autograder's settings that change scores are not dropped in silence", async () => {
    const made = await imported({
      "tests/a.py": `test = {'name': 'a', 'suites': [{'cases': [{'code': '>>> 1\\n1'}]}]}`,
      "otter_config.json": '{"points_possible": 50, "score_threshold": null, "seed": 0, "show_hidden": true}',
    });
    expect(made.notes.match(/(?<=The setting ")\w+/g)).toEqual(["seed", "points_possible"]);
  });

  test("an autograder's environment gives the packages, less Otter's own", async () => {
    const { spec } = await imported({
      "tests/a.py": "test = {'name': 'a', 'suites': [{'cases': [{'code': '>>> import tqdm'}]}]}",
      "environment.yml": "dependencies:\n- python=3.9\n- conda-forge::numpy\n- pip:\n  - tqdm\n  - otter-grader==6.0\n",
    });
    expect(spec).toMatchObject({ files: ["lab.ipynb"], packages: ["numpy", "tqdm"] });
  });

  test.each([
    [undefined, [undefined, undefined], [0.5, 0.5]],
    [undefined, [2, undefined], [2, 0]],
    [undefined, [0, undefined], [0, 1]],
    [5, [1, undefined, undefined], [1, 2, 2]],
    [
      [1, 2],
      [undefined, undefined],
      [1, 2],
    ],
  ])("a question of %j points with cases of %j gives %j", (points, own, shares) => {
    expect(pointsOfCases({ points, cases: own.map((one) => ({ points: one })) })).toEqual(shares);
  });

  test("a mistake is named by its cell", async () => {
    const importing = (...cells) => imported({ "hw.ipynb": notebook(cells) });
    await expect(importing(question("points: 1", "", code("1", "1")))).rejects.toThrow(
      'cell 1: the question has no "name"',
    );
    await expect(importing(question("name: q", "", code("1\nx = = 1")))).rejects.toThrow(
      "cell 6, line 2: this test is not valid",
    );
    await expect(importing(raw("# BEGIN QUESTION\nname: q"))).rejects.toThrow("has no # END QUESTION");
    await expect(imported({ "hw.ipynb": '{\n"cells": ["# BEGIN QUESTION",\n}' })).rejects.toThrow(
      /hw\.ipynb:3 {2}this is not valid JSON/,
    );
  });
});

test("hidden nbgrader tests that are never closed do not become public", async () => {
  const nbgrader = { grade: true, grade_id: "t", points: 1 };
  const source = notebook([code("assert a\n### BEGIN HIDDEN TESTS\nassert b", undefined, { nbgrader })]);
  await expect(imported({ "p.ipynb": source })).rejects.toThrow("cell 1: BEGIN HIDDEN TESTS has no END");
});

test("an nbgrader test runs once, at its place, and its hidden part stays hidden", async () => {
  const cell = (id, source, more) =>
    code(source, "", { nbgrader: { grade_id: id, grade: false, solution: false, ...more } });
  const hidden = "### BEGIN HIDDEN TESTS\nassert stack.pop() == 1\n### END HIDDEN TESTS\n";
  const cells = (answer, secret, pops = "assert stack.pop() == 2\n") => [
    cell("answer", answer, { solution: true }),
    cell("pops", pops + secret, { grade: true, points: 2 }),
    cell("later", "stack = None"),
    cell("none", "assert stack is None", { grade: true, points: 1 }),
    cell("why", "", { grade: true, solution: true, points: 3 }),
  ];
  const source = notebook([
    ...cells("stack = [1, 2]", hidden),
    cell("auto", "### AUTOTEST stack", { grade: true, points: 4 }),
  ]);
  const made = await imported({ "source/ps1/p.ipynb": source, "release/ps1/p.ipynb": source });
  expect(made.spec.rubric.map(({ points, manual }) => [points, manual])).toEqual([
    [2, undefined],
    [1, undefined],
    [3, true],
    [4, true],
  ]);
  expect(made.leftOut).toContain("p.ipynb, cell 6 auto is left out");
  expect(made.checks.hidden.hidden).toBe(true);
  expect(await scoresOf(made, { "p.ipynb": notebook(cells("stack = [0, 2]", "", "pass")) })).toEqual([
    [1, "pops/hidden"],
  ]);
});
