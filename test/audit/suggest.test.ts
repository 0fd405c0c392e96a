import { readFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { readStaffTree } from "../../graders/files/disk.ts";
import { hashTree } from "../../graders/files/hash.ts";
import { recordedCourse } from "../support/assignment.ts";
import { write } from "../support/cli.ts";

const jsonOf = async (course, ...flags) => {
  const { exitCode, stdout, stderr } = await course.run("audit", "demo", "--format", "json", ...flags);
  expect(stdout, stderr).not.toBe("");
  return { exitCode, ...JSON.parse(stdout) };
};

describe("--suggest --write", () => {
  const SPEC = `language: python
files: [a.py]
definitions-only: true
setup: from a import *
rubric:
  - id: size
    points: 2
    checks:
      - id: one # the example from the handout
        probe: show(size(3), "size(3)")

  # Sorting.
  - { id: ordered, points: 2, checks: [{ id: one, probe: "show(ordered([3, 1, 2]))" }] }
`;
  const SOLUTION = `def size(n):
    return "<small>" if n < 10 else "large" if n < 50 else "huge"

def ordered(values):
    return sorted(values)
`;
  let course: Awaited<ReturnType<typeof recordedCourse>>;
  let found: Awaited<ReturnType<typeof jsonOf>>;
  beforeAll(async () => {
    // The handout leaves 50 open, as this correct sample shows.
    course = await recordedCourse(
      SPEC,
      { "a.py": SOLUTION },
      {
        "fixtures/demo/submissions/ok/a.py": SOLUTION.replace("< 50", "<= 50"),
        "fixtures/demo/expected.yaml": "ok: { score: 4 }\n",
      },
    );
    found = await jsonOf(course, "--write", "--tries", "60", "--page", "audit.html");
  });

  test("catches every survivor but those that a correct sample shares, each in the line of its function", () => {
    const described = (ids) =>
      found.mutants.survivors.filter(({ id }) => ids.includes(id)).map(({ diff }) => diff.split("\n").at(-1));
    const { checks, uncaught } = found.suggestions;
    expect(described(uncaught)).toEqual([expect.stringContaining("n <= 50"), expect.stringContaining("n < 51")]);
    expect(checks.map(({ line }) => line).sort()).toEqual(["ordered", "size"]);
    expect(checks.find(({ line }) => line === "size").yaml).toContain("    show(size(10))\n");
    expect(checks.filter(({ yaml }) => yaml.includes("hidden: true"))).toHaveLength(1);
  });

  test("the spec keeps its comments, and its next audit leaves only those", async () => {
    expect(readFileSync(course.spec, "utf8")).toMatch(
      /# the example from the handout\n.*\n {6}- id: suggested-1\n[^#]*\n\n {2}# Sorting\./,
    );
    const { mutants, samples } = await jsonOf(course);
    expect(mutants.survivors.map(({ id }) => id)).toEqual(found.suggestions.uncaught);
    expect(samples).toMatchObject([{ agrees: true }]);
  });

  test("the page marks each survivor in the reference, as text", () => {
    const page = readFileSync(join(course.root, "audit.html"), "utf8");
    for (const { id } of found.mutants.survivors) expect(page).toContain(`id="m-${id}"`);
    expect([page.includes("&lt;small"), page.includes("<small>")]).toEqual([true, false]);
  });
});

test("a correct sample has a say in an extra-credit line only if it earns it", async () => {
  const solution = (bonus) => `def greet():\n    return "Hello"\n\ndef size(n):\n    return ${bonus}\n`;
  const course = await recordedCourse(
    `language: python
files: [a.py]
setup: from a import *
rubric:
  - { id: greet, points: 1, checks: [{ id: word, hidden: true, probe: show(greet()) }] }
  - { id: size, points: 1, extra-credit: true, checks: [{ id: both, probe: "show(size(3)); show(size(30))" }] }
`,
    { "a.py": solution("n < 10") },
    {
      "fixtures/demo/submissions/plain/a.py": solution("None"),
      "fixtures/demo/submissions/keen/a.py": solution("n <= 10"),
      "fixtures/demo/expected.yaml": "plain: { score: 1 }\n",
    },
  );
  const suggested = async () => (await jsonOf(course, "--suggest", "--tries", "30")).suggestions.checks;
  expect(await suggested()).toMatchObject([{ line: "size", yaml: expect.stringContaining("size(10)") }]);
  write(course.root, { "fixtures/demo/expected.yaml": "plain: { score: 1 }\nkeen: { score: 2 }\n" });
  expect(await suggested()).toEqual([]);
});

test("a correct sample is built as it would be graded, so an unused method that does not compile vetoes nothing", async () => {
  const solution = (more) => `class A {\n  static boolean small(int n) { return n < 10; }\n  ${more}\n}\n`;
  const course = await recordedCourse(
    `language: java
files: [A.java]
rubric:
  - { id: small, points: 1, checks: [{ id: both, hidden: true, probe: "show(A.small(9)); show(A.small(11));" }] }
`,
    { "A.java": solution("") },
    {
      "fixtures/demo/submissions/ok/A.java": solution("static int unused() { return missing; }"),
      "fixtures/demo/expected.yaml": "ok: { score: 1 }\n",
    },
  );
  expect(await jsonOf(course, "--suggest", "--tries", "12")).toMatchObject({
    samples: [{ agrees: true }],
    suggestions: { samples: 1, checks: [{ yaml: expect.stringContaining("A.small(10)") }], uncaught: [] },
  });
});

test("a class shows who has full marks wrongly and which check is too strict, and its grades stay as they are", async () => {
  const solution = (test, word) =>
    `def size(n):\n    return "small" if ${test} else "large"\n\ndef greet():\n    return "${word}"\n`;
  const course = await recordedCourse(
    `language: python
files: [a.py]
setup: from a import *
rubric:
  - { id: size, points: 2, checks: [{ id: both, probe: "show(size(3)); show(size(30))" }] }
  - { id: greet, points: 1, checks: [{ id: word, probe: show(greet()) }] }
`,
    { "a.py": solution("n < 10", "Helo") },
  );
  write(course.root, {
    "class/ann/a.py": solution("n <= 10", "Hello"),
    "class/bob/a.py": solution("n < 11", "Hello"),
    "class/cy/a.py": solution("10 > n", "Hello"),
    "class/di/a.py": solution("False", "Helo"),
  });
  await course.run("grade", "demo", "class", "--out", "graded");
  const graded = () => hashTree(readStaffTree(join(course.root, "graded")));
  const before = graded();
  expect(await jsonOf(course, "--class", "graded", "--tries", "50")).toMatchObject({
    exitCode: 1,
    students: 4,
    differences: [
      {
        students: ["ann", "bob"],
        outOf: 3,
        expected: "large",
        actual: "small",
        check: { line: "size", yaml: expect.stringMatching(/\|\n {4}show\(size\(10\)\)\n$/) },
      },
    ],
    suspectChecks: [{ check: "greet/word", students: ["ann", "bob", "cy"], actual: "Hello" }],
  });
  expect(graded()).toBe(before);
});

test("a check that strong students fail in two shared ways is one problem, with both ways listed", async () => {
  const course = await recordedCourse(
    "language: python\nfiles: [a.py]\nrubric: [{ id: greet, points: 1, checks: [{ id: word, run: {} }] }]\n",
    { "a.py": 'print("Helo")' },
  );
  for (const [at, word] of ["Hello", "Hi", "Hello", "Hi", "Hello", "Hi"].entries())
    write(course.root, { [`class/s${at}/a.py`]: `print("${word}") # ${at}` });
  expect(await jsonOf(course, "--class", "class")).toMatchObject({
    problems: ["Strong students fail greet/word in one shared way."],
    suspectChecks: [{ students: ["s0", "s2", "s4"] }, { students: ["s1", "s3", "s5"] }],
  });
});
