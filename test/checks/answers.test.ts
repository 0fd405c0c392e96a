import { expect, test } from "vitest";
import { withHelperFiles } from "../../graders/checks/helper-files.ts";
import { containsText } from "../../graders/compare/text.ts";
import { courseWith } from "../support/assignment.ts";
import { tree } from "../support/cli.ts";

const specWith = (check, more = "") =>
  `language: python\nfiles: [a.py]\n${more}rubric: [{ id: line, points: 1, checks: [{ id: a, ${check} }] }]\n`;
const verdictOn = async (course, files) => (await course.checks(files))["line/a"];

test.each(["script: vague.js", "source: { must: [uses: recursion] }"])(
  "under %s, different work that fails alike is not one answer to accept",
  async (check) => {
    const script = `export const play = async (program) => (await program.run()).stdout;
export const judge = () => ({ status: "review", reason: "Is this polite?" });`;
    const course = courseWith(specWith(check), {}, { "graders/scripts/vague.js": script });
    const kind = await verdictOn(course, { "a.py": 'print("Hello")' });
    const rude = await verdictOn(course, { "a.py": 'print("Go away")' });
    expect(kind.group).toBe(rude.group);
    expect(kind.answer).not.toBe(rude.answer);
  },
);

test("a forbidden call is found in a helper that is imported, and not in a stray or a staff file", async () => {
  const staff = "staff-files: [{ file: given.py, text: '' }]\n";
  const course = courseWith(specWith("source: { must-not: [calls: sorted] }", staff));
  const files = { "helper.py": "sorted([])", "given.py": "sorted([])" };
  expect((await verdictOn(course, { ...files, "a.py": "import given # not helper" })).status).toBe("passed");
  expect((await verdictOn(course, { ...files, "a.py": "from helper import *" })).location.file).toBe("helper.py");
});

test.each([
  [
    "ruby",
    'require_relative "lib/one"\n# require "two"',
    { "lib/one.rb": "load './three.rb'", "three.rb": "" },
    "two.rb",
  ],
  ["c", '#include "one.h"\n#include <two.h>', { "one.h": "", "one.c": "" }, "two.c"],
  ["java", 'class A { int n = 1-One.n; /* Two */ String s = "Two"; }', { "One.java": "" }, "Two.java"],
])("in %s, helpers are the files that the code brings in", (language, code, helpers, stray) => {
  const found = withHelperFiles(language, tree({ main: code }), tree({ [stray]: "", ...helpers }));
  expect([...found.keys()]).toEqual(["main", ...Object.keys(helpers)]);
});

test("a number after a row of dots is not a fraction", () => {
  expect(["Thinking...5", "No.5", "about .5", "0.5"].map((text) => containsText(text, "5", {}))).toEqual([
    true,
    true,
    false,
    false,
  ]);
});

test("a file that asks for input as a probe loads it is told how to guard its program", async () => {
  const course = courseWith(specWith("probe: 'import a; show(1)', expect: { values: [1] }"));
  expect((await verdictOn(course, { "a.py": "def main(): input()\nmain()" })).advice).toContain("__name__");
});

test("a name that is missing is not taken for a slip for one of the launcher's", async () => {
  const course = courseWith(specWith("probe: 'import a; show(half(2))', expect: { values: [1] }"));
  const { reason, advice } = await verdictOn(course, { "a.py": "" });
  expect([reason, advice]).toEqual(["half is missing.", undefined]);
});

test("preload beside the spec's own command is a mistake in the spec", async () => {
  const course = courseWith(specWith("run: {}, preload: x = 1", "command: python3 a.py\n"));
  expect(await course.run("golden", "demo", "--check")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringMatching(/demo.yaml:5:\d+ +"preload" cannot reach/),
  });
});
