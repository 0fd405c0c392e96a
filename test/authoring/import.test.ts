import { existsSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { casesAmong } from "../../graders/authoring/importers/cases/case-files.ts";
import { importTests } from "../../graders/authoring/importers/import.ts";
import { specText } from "../../graders/authoring/importers/spec-text.ts";
import { folder, goldstar } from "../support/cli.ts";
import { snapshot } from "../support/course.ts";
import { imported, scoresOf } from "./importing.ts";

const DOUBLE = { "double.py": "print(int(input()) * 2)\n" };

describe("the command", () => {
  test("lists what it left out, exits 1 for that, and never overwrites", async () => {
    const tests = folder({ "1.in": "1\n", "1.out": "2\n", "2.out": "4\n", "solution/double.py": DOUBLE["double.py"] });
    const cwd = folder();
    const first = await goldstar(["import", tests, "--id", "lab"], { cwd });
    expect([first.exitCode, first.stdout]).toEqual([
      1,
      expect.stringMatching(/NOT IMPORTED:\n {2}2\.out {2}This answer/),
    ]);
    const before = snapshot(cwd);
    expect(before["specs/lab.yaml"]).toContain("# NOT IMPORTED, 2.out");
    await expect(importTests(cwd, tests, { id: "lab" })).rejects.toThrow("specs/lab.yaml exists already");
    expect(snapshot(cwd)).toEqual(before);
  });

  test("says what it looked for, and writes nothing", async () => {
    const course = folder();
    await expect(importTests(course, folder({ "a.txt": "" }), { id: "lab" })).rejects.toThrow(
      /looked for:.*run_autograder/s,
    );
    await expect(importTests(course, ".", { id: "lab", format: "x" })).rejects.toThrow('There is no format "x"');
    expect(existsSync(join(course, "specs"))).toBe(false);
  });

  test("follows no link out of the folder", async () => {
    const tests = folder({ "1.in": "1\n", "1.out": "2\n" });
    symlinkSync(join(folder({ "other.txt": "elsewhere" }), "other.txt"), join(tests, "2.in"));
    const course = folder();
    const { differences } = await importTests(course, tests, { id: "lab", reference: folder(DOUBLE) });
    expect(differences).toEqual([{ place: "2.in", text: expect.stringContaining("was not followed") }]);
    expect(JSON.stringify(snapshot(course))).not.toContain("elsewhere");
  });

  test("writes any text so that it reads back the same", () => {
    const piece = fc.constantFrom(
      " ",
      "\n",
      "\r",
      "\t",
      "#",
      ": ",
      "- ",
      '"',
      "'",
      "{",
      "007",
      "no",
      "é",
      "\0",
      "long words here",
    );
    const text = fc.array(piece, { maxLength: 12 }).map((pieces) => pieces.join(""));
    const roundTrips = (one, comment) => {
      const spec = { a: one, rubric: [{ checks: [{ id: "x", run: { stdin: one }, args: [one] }] }] };
      expect(parse(specText({ ...spec, "#a": comment, "#rubric": comment }, [comment]))).toEqual(spec);
    };
    fc.assert(fc.property(text, text, roundTrips), { seed: 1, numRuns: 300 });
  });
});

describe("a folder of cases", () => {
  test.each([
    ["t/1.in", "t/1.ans"],
    ["input/input07.txt", "output/output07.txt"],
    ["sum/input", "sum/expected_output"],
    ["err/input", "err/output"],
    ["test1_in.txt", "test1_out.txt"],
    ["out-of-range.in", "out-of-range.out"],
    ["in/run-length.txt", "out/run-length.txt"],
    ["a.in.txt", "a.expected"],
    ["tests/INPUT1.TXT", "tests/OUTPUT1.TXT"],
  ])("pairs %s with %s", (stdin, stdout) => {
    expect(casesAmong([stdin, stdout, "README.md", "input.py"]).map(({ parts }) => parts)).toEqual([{ stdin, stdout }]);
  });

  test("keeps groups, weights and what is hidden", async () => {
    const made = await imported(
      {
        ...{ "public/a/input": "2\r\n", "public/a/output": "\ufeff4\r\n" },
        ...{ "public/b/input": "5\n", "public/b/output": "10\n", "public/b/settings.yml": "weight: 2.5\nmsg: Twice." },
        ...{ "secret/c/input": "0\n", "secret/c/output": "0\n" },
      },
      { reference: DOUBLE },
    );
    expect(made.spec.rubric.map(({ points, hidden }) => [points, hidden])).toEqual([
      [1, undefined],
      [2.5, undefined],
      [1, true],
    ]);
    expect(await scoresOf(made, { "double.py": "print(int(input()) ** 2)\n" })).toEqual([[2, "public-2/case-b"]]);
  });

  test("are hidden though they all lie in the one hidden folder, and say which steps are not run", async () => {
    const files = { "hidden/1.in": "1", "hidden/1.out": "2", "hidden/1.pre": "touch a", "hidden/1.post": "rm a" };
    const made = await imported(files, { reference: DOUBLE });
    expect(made.spec.rubric).toMatchObject([{ hidden: true }]);
    expect(made.notes).toMatch(/hidden\/1\.pre This step is not run.*hidden\/1\.post This step is not run/s);
  });

  test("gives commands the files that they name, and judges their error output and status", async () => {
    const program = 'cat "$@" 2>/dev/null || { echo none >&2; exit 1; }\n';
    const made = await imported(
      {
        ...{
          "tests/1.run": "sh cat.sh tests/1.in tests/1.in.b",
          "tests/1.in": "a\n",
          "tests/1.in.b": "b\n",
          "tests/1.out": "a\nb\n",
        },
        ...{ "tests/2.run": "sh cat.sh x", "tests/2.out": "", "tests/2.err": "none\n", "tests/2.rc": "1\n" },
      },
      { reference: { "cat.sh": program } },
    );
    expect(await scoresOf(made, { "cat.sh": program.replace("exit 1", "exit 2") })).toEqual([[1, "cases/case-2"]]);
  });
});
