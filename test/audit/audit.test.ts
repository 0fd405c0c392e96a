import { expect, test } from "vitest";
import { mutationsIn } from "../../graders/audit/mutations.ts";
import { grammarOf } from "../../graders/languages/table.ts";
import { withParsed } from "../../graders/syntax/parse.ts";
import { recordedCourse } from "../support/assignment.ts";
import { tree, write } from "../support/cli.ts";

const auditOf = async (course) => {
  const { exitCode, stdout } = await course.run("audit", "demo", "--format", "json");
  return { exitCode, ...JSON.parse(stdout) };
};

test("a bug that would earn full marks is shown, until it is dismissed with a reason", async () => {
  const solution = "def size(n) = n < 10 ? :small : :large\ndef name = :fixed\n";
  const course = await recordedCourse(
    `language: ruby
files: [a.rb]
setup: require "./a"
rubric:
  - { id: line, points: 2, checks: [{ id: size, probe: "show size(1); show size(11)" }, { id: name, probe: show name }] }
  - { id: edge, points: 1, checks: [{ id: ten, hidden: true, probe: show size(9) }] }
`,
    { "a.rb": solution },
  );
  const found = await auditOf(course);
  expect(found).toMatchObject({
    exitCode: 1,
    mutants: { total: 4, compiled: 4, caught: 2, survived: 2, neverTripped: ["line/name"] },
  });
  expect(found.mutants.survivors[0]).toMatchObject({ file: "a.rb", line: 1, operator: "boundary", score: 3 });
  expect((await course.run("audit", "demo")).stdout).toContain(
    "    - def size(n) = n < 10 ? :small : :large\n    + def size(n) = n <= 10 ? :small : :large",
  );

  const dismissals = (reason) => ({
    "fixtures/demo/dismissed.yaml": found.mutants.survivors.map(({ id }) => `${id}: ${reason}\n`).join(""),
  });
  write(course.root, dismissals(""));
  expect(await course.run("audit", "demo")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("has no reason"),
  });
  write(course.root, {
    ...dismissals("Ten is not specified."),
    "reference/demo/a.rb": `# A new first line.\n${solution}`,
  });
  await course.run("golden", "demo");
  expect(await auditOf(course)).toMatchObject({ exitCode: 0, problems: [], mutants: { survived: 2, dismissed: 2 } });
});

test("a reference with no headroom, a starter that earns, and a sample that is misjudged are problems", async () => {
  const course = await recordedCourse(
    `language: shell
files: [a.sh]
command: sh a.sh
limits: { output: 12B }
rubric: [{ id: line, points: 2, checks: [{ id: prints, run: {} }] }]
`,
    { "a.sh": "echo 123456789" },
    {
      "fixtures/demo/starter/a.sh": "echo 123456789",
      "fixtures/demo/submissions/wrong/a.sh": "echo 1",
      "fixtures/demo/submissions/unlisted/a.sh": "echo 1",
      "fixtures/demo/expected.yaml": "wrong: { score: 2 }\n",
    },
  );
  expect(await auditOf(course)).toMatchObject({
    exitCode: 1,
    empty: { score: 0 },
    mutants: null,
    problems: [
      expect.stringContaining("needs over half of a limit in line/prints"),
      "The starter earns points for behaviour, in line/prints.",
      expect.stringContaining("unlisted has no expected score"),
      "The sample wrong does not get what is expected.",
      expect.stringContaining("No mutants were tried, because Goldstar cannot make them in this language"),
    ],
  });
});

test("an audit with no mutants passes only once that is accepted, and never says that there is no problem", async () => {
  const course = await recordedCourse(
    `language: ruby\nfiles: [a.rb]\nsetup: require "./a"\nrubric: [{ id: line, points: 2, checks: [{ id: name, probe: show name }] }]\n`,
    { "a.rb": "def name = :fixed\n" },
  );
  expect(await auditOf(course)).toMatchObject({
    exitCode: 1,
    problems: [expect.stringContaining("nothing that Goldstar can change")],
  });
  write(course.root, { "fixtures/demo/dismissed.yaml": "no-mutants: There is one right answer.\n" });
  const { exitCode, stdout } = await course.run("audit", "demo");
  expect([exitCode, stdout.includes("no problem"), stdout.includes("No mutants were tried")]).toEqual([0, false, true]);
});

test("a mistake that is charged on two lines, or through one line of output, is reported, as are hard-coded answers", async () => {
  const course = await recordedCourse(
    `language: python
files: [a.py]
rubric:
  - { id: one, points: 2, checks: [{ id: a, run: { stdin: a } }, { id: b, run: { stdin: b } }] }
  - { id: two, points: 1, checks: [{ id: c, run: { stdin: c } }, { id: again, hidden: true, run: { stdin: c } }] }
`,
    { "a.py": 'print("Welcome")\nprint(input())\n' },
  );
  const { survivors, prices } = (await auditOf(course)).mutants;
  expect(survivors).toMatchObject([{ operator: "hard-coded", score: 3 }]);
  expect(prices).toMatchObject({
    complete: true,
    severalLines: [{ lines: ["one", "two"], mutants: [{ line: 1, score: 0 }, { line: 2 }] }],
    sharedOutput: [{ text: "Welcome", checks: ["one/a", "one/b", "two/c", "two/again"], mutants: [{ line: 1 }] }],
  });
});

test.each([
  [
    "java",
    "A.java",
    'class A { void f() { if (a < 1 && b) g("2 < 3" + c); } }',
    ["(!(a < 1 && b))", "||", "<=", "2", ";"],
  ],
  ["c", "a.c", "int f() { while (n % 2) n--; /* 1 + 1 */ return 'a'; }", ["(!(n % 2))", "*", "3", ";", "++", "'?'"]],
  ["python", "a.py", 'def f():\n  "doc"\n  return x if a in b else True', ["pass", "not (a in b)", "not in", "False"]],
  ["ruby", "a.rb", "puts((1..n).sum) unless a == b", ["nil", "...", "2", "!="]],
])("mutants in %s change code, and never comments or strings", async (language, file, code, replacements) => {
  const grammar = await grammarOf(language);
  const made = await withParsed(grammar, tree({ [file]: code }), ([{ root }]) =>
    mutationsIn(root, grammar.roles, grammar.mutation).map(({ edits }) => edits[0].text),
  );
  expect(made).toEqual(replacements);
});
