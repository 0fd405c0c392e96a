import { readFileSync } from "node:fs";
import { join } from "node:path";
import { execa } from "execa";
import { beforeAll, describe, expect, test } from "vitest";
import { observationHasher } from "../../graders/grading/identity.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { findWork } from "../../graders/submissions/intake.ts";
import { courseWith, recordedCourse } from "../support/assignment.ts";
import { checksIn, folder, tree, write } from "../support/cli.ts";

const SPEC = `language: python
files: double.py
other-languages:
  - { language: ruby, files: "*.rb", time-factor: 2 }
  - { language: sh, files: "*.sh", command: 'sh "./$GOLDSTAR_MAIN"' }
  - { language: dash, files: "*.sh", first-line: '^#!.*dash', command: 'dash "./$GOLDSTAR_MAIN"' }
  - { language: absent, files: double.abs, command: goldstar-no-such-tool double.abs }
  - { language: built, files: a.src, build: sh a.src, command: sh built.out }
rubric: [{ id: l, points: 1, checks: [{ id: a, run: { stdin: "4\\n" } }] }]
`;
const PYTHON = "print(2 * int(input()))\n";
const RUBY = "puts 2 * gets.to_i\n";
const STARTER = {
  "fixtures/demo/starter/double.py": "# Write here.\n",
  "fixtures/demo/starter/double.rb": "# Here.\n",
};

describe("the files that are handed in choose the language", () => {
  test.each([
    [{ "hw/double.py": PYTHON }, { language: "python" }],
    [{ "Double.py.txt": PYTHON, "notes.txt": "" }, { language: "python" }],
    [{ "mine.rb": RUBY }, { language: "ruby", main: "mine.rb" }],
    [
      { "a.rb": "", "Main.rb": "" },
      { language: "ruby", main: "Main.rb" },
    ],
    [{ "a.sh": "#!/bin/sh\n" }, { language: "sh", main: "a.sh" }],
    [{ "a.sh": "\ufeff#!/bin/dash\r\n" }, { language: "dash", main: "a.sh" }],
    [
      { "double.py": "# Write here.\r\n", "double.rb": RUBY },
      { language: "ruby", main: "double.rb" },
    ],
    [{ "double.py": "# Write here.\n", "double.rb": "# Here.\n" }, { language: "python" }],
    [{ "double.py": PYTHON, "double.rb": RUBY }, "There is work in both python (double.py) and ruby (double.rb)"],
    [{ "a.rb": "", "b.rb": "" }, "Any of a.rb and b.rb could start the program"],
  ])("%j", async (files, outcome) => {
    const { assignment } = await loadSpec(courseWith(SPEC, {}, STARTER).spec);
    const intake = findWork(tree(files), assignment);
    if (typeof outcome === "string") expect(intake).toEqual({ kind: "held", reason: expect.stringContaining(outcome) });
    else expect(intake.kind === "work" && intake.work.program).toEqual(outcome);
  });
});

describe("a class in several languages", () => {
  let course: Awaited<ReturnType<typeof recordedCourse>>;
  beforeAll(async () => {
    course = await recordedCourse(SPEC, { "any.sh": "read n; echo $((2 * n))" }, STARTER);
  });

  test("is graded, and those whose toolchain is missing or may be broken are left for staff", async () => {
    write(course.root, {
      "class/ana/double.py": PYTHON,
      "class/ben/it's -b.rb": RUBY,
      "class/cy/wrong.rb": "puts 9\n",
      "class/di/double.abs": "",
      "class/ed/notes.txt": "",
      "class/fay/a.src": "echo 'no default toolchain' >&2; exit 1",
      "class/gus/a.src": "echo 'a.src:1: unknown word' >&2; exit 1",
      "class/hal/a.src": "echo goldstar-no-such-runtime > built.out",
    });
    await course.run("grade", "demo", "class", "--out", "out");
    const results = ["ana", "ben", "cy", "di", "ed", "fay", "gus", "hal"].map((id) =>
      JSON.parse(readFileSync(join(course.root, `out/results/${id}.json`), "utf8")),
    );
    expect(results.map(({ score, state }) => score ?? state)).toEqual([1, 1, 0, "error", 0, "pending", 0, "pending"]);
    expect(checksIn(results[2])["l/a"].tried).toMatch(/^ruby wrong.rb/);
    expect(checksIn(results[3])["l/a"].reason).toContain("goldstar-no-such-tool is not installed");
    expect(results[4].notes).toContain(
      "No program was found. Hand in double.py, or *.rb, or *.sh, or double.abs, or a.src.",
    );
    const again = await course.run("grade", "demo", "class", "--out", "out");
    expect(again.stderr).toContain("Checks that had to run: 0");
  });

  test("has its copies found in a language that is not the spec's own", async () => {
    const program = (name) =>
      ["sum", "product", "least"]
        .map(
          (job, i) =>
            `def ${job}(${name})\n  t = ${i}\n  ${name}.each { |n| t ${"+*-"[i]}= n if n > ${i} }\n  while t > 9 do t /= 2 end\n  puts [t, ${name}.size].max\nend\n`,
        )
        .join("");
    write(course.root, {
      "two/ana/a.rb": program("list"),
      "two/ben/b.rb": program("items"),
      "two/cy/double.py": PYTHON,
    });
    await course.run("grade", "demo", "two", "--out", "two-out");
    const { stdout } = await course.run("similarity", "two-out", "--keep-common", "--format", "json");
    expect(JSON.parse(stdout).pairs).toHaveLength(1);
  });

  test("has doctor name the tools of them all", async () => {
    const { tools, missing } = JSON.parse((await course.run("doctor", "demo", "--format", "json")).stdout);
    expect([tools, missing].map((some) => some.map(({ name }) => name))).toEqual([
      ["python3", "ruby", "sh", "dash"],
      ["goldstar-no-such-tool"],
    ]);
  });

  test("has a bundle that checks any of them", async () => {
    const work = folder();
    await course.run("bundle", "demo", "--out", work);
    write(work, { "double.rb": RUBY });
    const { stdout } = await execa(process.execPath, [".goldstar/check.js", "--format", "json"], { cwd: work });
    expect(JSON.parse(stdout).score).toBe(1);
  });
});

test.each([
  ["other-languages: [{ language: Python, files: b.py }]", "{ id: a, run: {} }", '"python" is given twice'],
  [
    "other-languages: [{ language: ruby, files: a.rb, staff-files: [{ file: b.rb, text: x, hidden: true }] }]",
    "{ id: a, run: {} }",
    "cannot be hidden",
  ],
  ["other-languages: [{ language: zig, files: a.zig }]", "{ id: a, run: {} }", '"zig" is not one of'],
  ["other-languages: [{ language: ruby, files: a.rb }]", "{ id: a, probe: show(1) }", '"probe" cannot serve several'],
  ["other-languages: [{ language: ruby, files: a.rb }]", "{ id: a, command: ls }", '"command" cannot serve several'],
])("%s with %s is refused", async (others, check, message) => {
  const { spec } = courseWith(
    `language: python\nfiles: a.py\n${others}\nrubric: [{ id: l, points: 1, checks: [${check}] }]`,
  );
  await expect(loadSpec(spec)).rejects.toThrow(message);
});

test("an observation is not reused once another of the files starts the program", async () => {
  const { assignment } = await loadSpec(courseWith(SPEC).spec);
  const hashOf = observationHasher(assignment, { build: "", sandbox: "none", tools: {} });
  const files = tree({ "a.rb": "", "b.rb": "" });
  const [a, b] = ["a.rb", "b.rb"].map((main) => hashOf(assignment.rubric[0].checks[0], { files, program: { main } }));
  expect(a).not.toBe(b);
});
