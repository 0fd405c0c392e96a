import { describe, expect, test } from "vitest";
import { courseWith, outcomes, recordedCourse } from "../support/assignment.ts";

describe("checks that doing nothing would pass", async () => {
  const GOOD = `abort "usage" if ARGV == ["bad"]
gets if ARGV.empty?
puts ARGV.map(&:to_i).select(&:positive?).map { |n| 12 / n }.join("\\n")
`;
  const course = await recordedCourse(
    `language: ruby
files: [a.rb]
rubric:
  - id: a
    points: 5
    checks:
      - { id: works, run: { args: [4] } }
      - { id: silent, run: { args: [0] } }
      - { id: calm, run: { args: [0] }, expect: { stdout: { not: { contains: Infinity } } } }
      - { id: refuses, run: { args: [bad] }, expect: { stderr: { pattern: '\\S' }, exit: nonzero } }
      - { id: quits, dialogue: [send: quit, expect: { not: Invalid }] }
`,
    { "a.rb": GOOD },
  );

  test("an empty golden is recorded beside one that takes work, and the reference earns both", async () => {
    expect((await course.result({ "a.rb": GOOD })).score).toBe(5);
  });

  test.each(["", "raise NotImplementedError"])("the program %j earns nothing", async (code) => {
    expect((await course.result({ "a.rb": code })).score).toBe(0);
  });

  test("a real error message counts, though nothing else works", async () => {
    expect((await course.checks({ "a.rb": 'abort "usage" if ARGV == ["bad"]' }))["a/refuses"].status).toBe("passed");
  });

  test("a crash is no silence, but may be an error message, and does not undo right output", async () => {
    const code = 'gets if ARGV.empty?; puts 12 / Integer(ARGV[0]); raise "afterwards"';
    expect(outcomes(await course.checks({ "a.rb": code }))).toEqual({
      "a/works": "passed",
      "a/silent": "crash",
      "a/calm": "crash",
      "a/refuses": "passed",
      "a/quits": "crash",
    });
  });
});

test("goldens that are all empty, and generated probes that show nothing, are refused", async () => {
  const generator = { "graders/scripts/n.js": "export const generate = (random, n) => ({ n });" };
  for (const checks of [
    "{ id: a, run: {} }, { id: b, run: { args: [1] } }",
    "{ id: a, probe: show(1) }, { id: b, probe: 'x = {{n}}', generate: { script: n.js, count: 2 } }",
  ]) {
    const spec = `language: ruby\nfiles: [a.rb]\nrubric: [{ id: line, points: 1, checks: [${checks}] }]\n`;
    const { exitCode, stderr } = await courseWith(spec, { "a.rb": "" }, generator).run("golden", "demo");
    expect([exitCode, stderr]).toEqual([2, expect.stringMatching(/line\/b: .*an empty program would pass/)]);
  }
});

test("prohibitions that checks of behaviour require earn with them, and never without", async () => {
  const course = courseWith(`language: ruby
files: [a.rb]
rubric:
  - id: a
    points: 4
    checks:
      - { id: no-sort, source: { must-not: [calls: sort] } }
      - { id: no-max, source: { must-not: [calls: max] } }
      - { id: one, requires: no-sort, run: { args: [1] }, expect: { stdout: 1 } }
      - { id: two, requires: no-max, run: { args: [2] }, expect: { stdout: 2 } }
`);
  const score = async (code) => (await course.result({ "a.rb": code })).score;
  expect([await score("puts ARGV"), await score("puts ARGV.sort"), await score("")]).toEqual([4, 2, 0]);
});
