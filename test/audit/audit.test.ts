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
    mutants: { total: 3, compiled: 3, caught: 1, survived: 2, neverTripped: ["line/name"] },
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
    ],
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
