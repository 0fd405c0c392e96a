// What reads a notebook's code, and does not run it: source and structure checks, the audit's mutants, and similarity.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { mutantsOf } from "../../graders/audit/mutants.ts";
import { readNotebook } from "../../graders/languages/python/notebook/read.ts";
import { languageNamed } from "../../graders/languages/table.ts";
import { explainAsText } from "../../graders/reports/explain.ts";
import { compareClass } from "../../graders/similarity/compare.ts";
import { writeTidyFolders } from "../../graders/similarity/folders.ts";
import { similarityPages } from "../../graders/similarity/pages.tsx";
import { readerOf } from "../../graders/similarity/readers.ts";
import { DISGUISE, program } from "../similarity/programs.ts";
import { courseWith, outcomes } from "../support/assignment.ts";
import { folder, tree } from "../support/cli.ts";
import { markdown, notebook } from "../support/notebook.ts";

const course = courseWith(`language: python
files: [lab.ipynb]
rubric:
  - id: code
    points: 6
    checks:
      - { id: calls, source: { must: [{ calls: groupby }] } }
      - { id: no-loop, source: { must-not: [{ uses: while }] } }
      - { id: only-talk, source: { must: [{ imports: statistics }] } }
      - { id: helper, source: { must: [{ uses: lambda }] } }
      - { id: declared, structure: [{ members: ["mean(values)", total] }] }
      - { id: wrong, structure: [{ members: ["spread(values)"] }] }
`);

test("source and structure checks see the code cells, past magics and a cell that does not parse, and name cell and line", async () => {
  const lab = notebook(
    markdown("import statistics"),
    {
      source: "%matplotlib inline\n!pip install statistics\nimport tools",
      outputs: [{ output_type: "stream", text: "import statistics\n" }],
    },
    'note = """never closed',
    "%%time\ntotal = rain.groupby('a').sum()\nwhile total: pass",
    'def mean(values): return 1\n\ndef spread(values, middle):\n    """Closed."""',
  );
  const checks = await course.checks({ "lab.ipynb": lab, "tools.py": "f = lambda: 1\n" });
  expect(outcomes(checks)).toEqual({
    "code/calls": "passed",
    "code/no-loop": "requirement-unmet",
    "code/only-talk": "requirement-unmet",
    "code/helper": "passed",
    "code/declared": "passed",
    "code/wrong": "requirement-unmet",
  });
  expect(explainAsText(checks["code/no-loop"])).toContain("At lab.ipynb, cell 4, line 3:\n│ while total: pass");
  expect(checks["code/wrong"].location).toEqual({ file: "lab.ipynb", cell: 5, line: 3 });
});

test("a notebook that is cut short neither passes nor fails: a person looks at it", async () => {
  const checks = Object.values(await course.checks({ "lab.ipynb": notebook("x = 1").slice(0, 60) }));
  expect(
    new Set(checks.map(({ status, reason }) => `${status}: ${reason.includes("lab.ipynb is damaged or cut short")}`)),
  ).toEqual(new Set(["review: true"]));
});

test("a mutant is a notebook that differs in one cell, and keeps its magics and tags", async () => {
  const lab = notebook(
    "%matplotlib inline",
    markdown("1 < 2", { metadata: { nbgrader: { grade_id: "q1" } } }),
    "!ls\ndef count(xs):\n    n = 0\n    for x in xs:\n        n += x < 3\n    return n\n%who",
    "  y = 2 + 5",
  );
  const files = tree({ "lab.ipynb": lab });
  const mutants = await mutantsOf({ toolchain: { language: "python" }, rubric: [], blobs: {}, goldens: {} }, { files });
  const original = readNotebook(files.get("lab.ipynb")).cells;
  const changed = mutants.map(({ text }) => {
    const { cells } = readNotebook(Buffer.from(text));
    expect(cells.map(({ kind, tags }) => [kind, tags])).toEqual(original.map(({ kind, tags }) => [kind, tags]));
    const [cell, other] = cells.filter(({ source }, at) => source !== original[at].source);
    expect(other).toBeUndefined();
    if (cell.number === 3) expect(cell.source).toMatch(/^!ls\n.*\n%who$/s);
    return cell;
  });
  expect(changed.map(({ source }) => source)).toContain("y = 2 - 5");
  expect(changed.some(({ source }) => source.split("\n").length > 7)).toBe(true);
  expect(mutants.map(({ cell }) => cell)).toEqual(changed.map(({ number }) => number));
  expect(mutants.find(({ diff }) => diff.includes("x <= 3"))).toMatchObject({ cell: 3, line: 5 });
});

test("similarity compares the code alone, however large the pictures, and shows and exports it by cell", async () => {
  const readers = [await readerOf(languageNamed("python"))];
  const picture = {
    source: "",
    outputs: [{ output_type: "display_data", data: { "image/png": "A".repeat(600_000) } }],
  };
  const essay = markdown(program("python", [0, 1]));
  const students = Object.entries({
    ana: notebook(essay, program("python", [0]), picture, program("python", [1])),
    ben: notebook(`%%time\n${program("python", [1, 0], DISGUISE)}`),
    cy: notebook(essay, program("python", [2, 3])),
  }).map(([student, text]) => ({ student, files: tree({ "lab.ipynb": text }) }));
  const found = await compareClass(students, { readers, given: [], threshold: 0.5, top: 9 });
  expect(found.pairs.map(({ left, right }) => [left.author.student, right.author.student])).toEqual([["ana", "ben"]]);
  expect(similarityPages(found, "Lab", "").get("pair-1.html")).toMatch(
    /Cell 4<\/p><pre class="source"><a class="match/,
  );
  const out = folder();
  await writeTidyFolders(out, students, [], readers, String);
  expect(readFileSync(join(out, "submissions/cy/lab.ipynb.py"), "utf8")).toBe(
    `${program("python", [2, 3])}\n# ── end of cell 2 ──\n`,
  );
});
