import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { importTests } from "../../graders/authoring/importers/import.ts";
import { checksOf } from "../../graders/model/assignment.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { folder, goldstar } from "../support/cli.ts";

const CURRENT = "problem_format_version: 2025-09\n";
const RIGHT = "print(2 * int(input()))\n";
const cases = (...names) =>
  Object.fromEntries(
    names.flatMap((name, index) => [
      [`data/${name}.in`, `${index + 1}\n`],
      [`data/${name}.ans`, `${2 * (index + 1)}\n`],
    ]),
  );

async function imported(files) {
  const course = folder();
  const source = folder({ "problem.yaml": "name: Double\n", "submissions/accepted/a.py": RIGHT, ...files });
  const outcome = await importTests(course, source, { id: "p" });
  expect(outcome.specProblems).toBeUndefined();
  const { assignment } = await loadSpec(join(course, "specs/p.yaml"));
  return { ...outcome, course, assignment, checks: checksOf(assignment) };
}

const linesOf = ({ rubric }) =>
  rubric.map(({ id, points, allOrNothing, checks }) =>
    [
      id,
      points,
      allOrNothing && "all",
      checks[0].hidden && "hidden",
      ...new Set(checks[0].requires.map((key) => `needs ${key.split("/")[0]}`)),
    ]
      .filter((word) => word !== false)
      .join(" "),
  );

describe("groups become rubric lines", () => {
  const data = cases("sample/1", "secret/a/1", "secret/a/2", "secret/b/1", "secret/b/deep/2");
  const lenient = "on_reject: continue\ngrader_flags: accept_if_any_accepted";
  test.each([
    ["pass-fail", {}, ["sample 0", "secret 100 all hidden needs sample"]],
    [
      "legacy scoring",
      {
        "problem.yaml": "type: scoring",
        "data/testdata.yaml": "grader_flags: ignore_sample",
        "data/secret/testdata.yaml": lenient,
        "data/secret/a/testdata.yaml": "accept_score: 30\ngrader_flags: min",
        "data/secret/b/testdata.yaml": "accept_score: 35\ngrader_flags: sum",
      },
      ["sample 0", "a 30 all hidden", "b 70 all hidden"],
    ],
    [
      "legacy averages, with samples that count",
      { "problem.yaml": "type: scoring", "data/testdata.yaml": `accept_score: 8\n${lenient} avg` },
      ["sample 4", "a 2 hidden", "b 1 hidden", "b-deep 1 hidden"],
    ],
    [
      "current scoring",
      {
        "problem.yaml": `${CURRENT}type: [scoring]`,
        "data/secret/a/test_group.yaml": "max_score: 40\nrequire_pass: sample",
        "data/secret/b/test_group.yaml": "max_score: 60\nscore_aggregation: sum\nrequire_pass: [secret/a]",
      },
      ["sample 0", "a 40 all hidden needs sample", "b 60 hidden needs a"],
    ],
    [
      "current scoring with no groups",
      { "problem.yaml": `${CURRENT}type: scoring` },
      ["sample 0", "secret 100 hidden"],
    ],
  ])("%s", async (_, files, lines) => {
    const { assignment, checks, leftOut } = await imported({ ...data, ...files });
    expect([linesOf(assignment), checks.length, leftOut]).toEqual([lines, 5, []]);
  });
});

test("a validator's part scores are kept", async () => {
  const { assignment, checks } = await imported({
    ...cases("secret/a/1", "secret/a/2"),
    "problem.yaml": "type: scoring\nvalidation: custom score",
    "data/secret/a/testdata.yaml": "range: 0 30",
    "output_validators/v.py": "",
  });
  expect([linesOf(assignment), checks[0].action.validator.outOf]).toEqual([["a 30 hidden"], 15]);
});

test("flags, arguments, files, hints and limits reach their checks, however the YAML was saved", async () => {
  const { checks } = await imported({
    ...cases("secret/1", "secret/2"),
    "problem.yaml": `\ufeff${CURRENT}constants: { eps: { value: 1e-3 } }\r\nlimits:\r\n  time_limit: 2.5\r\n  memory: 64\r\n`,
    "data/secret/test_group.yaml": "output_validator_args: [float_absolute_tolerance, '{{eps}}']",
    "data/secret/2.yaml": `args: ["it's", 007]\nhint: Think.\noutput_validator_args: [case_sensitive, space_change_sensitive]`,
    "data/secret/2.files/more.in": "x",
  });
  expect(checks).toMatchObject([
    { compare: { tokens: true, ignoreCase: true, tolerance: 0.001, relativeTolerance: 0 }, action: { args: [] } },
    {
      compare: { exact: true, ignoreCase: undefined },
      action: { args: ["it's", "007"] },
      hint: "Think.",
      scene: { staffFiles: [{ file: "more.in" }], limits: { time: 2500, memory: 64 * 2 ** 20 } },
    },
  ]);
});

test("what cannot be carried over is listed", async () => {
  const { leftOut, differences } = await imported({
    ...cases("secret/1"),
    "problem.yaml": "validation: custom",
    "data/secret/lone.ans": "",
    "output_validators/a.py": "",
    "output_validators/b/b.py": "",
    "submissions/accepted/a.cob": "",
    "submissions/odd/a.py": "",
  });
  expect([leftOut, differences].map((some) => some.map(({ place }) => place))).toEqual([
    ["data/secret/lone.ans", "output_validators/b/"],
    ["submissions/accepted/a.cob", "submissions/odd/a.py"],
  ]);
});

test.each([
  [{ "problem.yaml": "name: x\nlimits:\n  memory: lots" }, 'problem.yaml:3  "memory" must be a number'],
  [{ "problem.yaml": "name: x\nvalidation: custom" }, "problem.yaml:2  the problem needs an output validator"],
  [{ "problem.yaml": "problem_format_version: 2040-01" }, 'problem.yaml:1  the format "2040-01" is unknown'],
  [{ "problem.yaml": "validator_flags: float_tolerance" }, 'does not understand "float_tolerance"'],
  [{ "data/secret/testdata.yaml": "a: [" }, "testdata.yaml:1  this is not valid YAML"],
])("a bad package is refused: %j", async (files, message) => {
  await expect(imported({ ...cases("secret/1"), ...files })).rejects.toThrow(message);
});

test("the audit of an imported package checks its solutions' verdicts", async () => {
  const { course } = await imported({
    ...cases("secret/a/1", "secret/b/1"),
    "problem.yaml": `${CURRENT}type: scoring\nlanguages: [python3, ruby]\nlimits: { time_resolution: 0.5 }`,
    "data/secret/a/test_group.yaml": "max_score: 30",
    "data/secret/b/test_group.yaml": "max_score: 70",
    "include/ruby/main.rb": "require_relative 'double'\nputs double(gets.to_i)\n",
    "submissions/accepted/double.rb": "def double(n) = 2 * n\n",
    "submissions/partially_accepted/two.py": "print(2)\n",
    "submissions/wrong_answer/none.py": "print(0)\n",
    "submissions/wrong_answer/mislabelled.py": "raise KeyError\n",
    "submissions/run_time_error/exits.py": `${RIGHT}exit(1)\n`,
    "submissions/time_limit_exceeded/loops.py": "while input() != '2': exit(print(2))\nwhile True: pass\n",
  });
  const { stdout } = await goldstar(["audit", "p", "--format", "json"], { cwd: course });
  const { samples, mutants } = JSON.parse(stdout);
  expect(Object.fromEntries(samples.map(({ student, actual, agrees }) => [student, [actual.score, agrees]]))).toEqual({
    "accepted-a-py": [100, true],
    "accepted-double-rb": [100, true],
    "partially-accepted-two-py": [30, true],
    "run-time-error-exits-py": [0, true],
    "time-limit-exceeded-loops-py": [30, true],
    "wrong-answer-mislabelled-py": [0, false],
    "wrong-answer-none-py": [0, true],
  });
  expect(mutants.caught).toBeGreaterThan(0);
});
