import { expect, test } from "vitest";
import { courseWith } from "../support/assignment.ts";
import { folder } from "../support/cli.ts";

const specWith = (more) => `language: python
files: [a.py]
${more}
rubric:
  - { id: runs, points: 1, checks: [{ id: a, run: {}, expect: { stdout: 1 } }] }
  - { id: reads, points: 1, checks: [{ id: a, source: { must: [calls: print] } }] }
  - { id: style, points: 1, manual: true }
`;

test.each([
  ["marks by hand are all that is left", "", { "a.py": "print(1)" }, 0],
  ["a check failed", "", { "a.py": "print(2)" }, 1],
  ["the work is held", "", { "x/a.py": "print(1)", "y/a.py": "print(2)" }, 1],
  ["the code could be read, but not run", "version: 99", { "a.py": "print(1)" }, 3],
])("check's exit status when %s", async (_when, more, files, status) => {
  expect((await courseWith(specWith(more)).run("check", "demo", folder(files))).exitCode).toBe(status);
});
