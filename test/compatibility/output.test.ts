// output/ is a class of synthetic students as release 1 left it, after six commands: a grade with a roster and times, a
// merge, two overrides, an unset, and a regrade with --keep-higher. By then cy had gone from the class and ed had come,
// and release 1 gave each of them a second row. ana's file is misnamed, with CRLF, and di is held.
import { cpSync, existsSync, readFileSync, renameSync, rmSync, truncateSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { renderExplanation } from "../../graders/batch/explain.ts";
import { gradeClass } from "../../graders/batch/grade.ts";
import { restoreRun, runsIn } from "../../graders/batch/history.ts";
import { setMark } from "../../graders/marking/marks.ts";
import { openOutput } from "../../graders/store/output.ts";
import { folder, ROOT, write } from "../support/cli.ts";
import { snapshot } from "../support/course.ts";

const SCORES = { ana: "8", ben: "5", cy: "9", di: "5", ed: "pending", fay: "pending" };

function copy() {
  const root = folder();
  cpSync(join(ROOT, "test/compatibility/output"), root, { recursive: true });
  const [assignment, submissions, out] = ["course/specs/double.yaml", "class", "graded"].map((path) =>
    join(root, path),
  );
  const rows = () => parse(readFileSync(join(out, "grades.csv")), { columns: true });
  return {
    root,
    out,
    rows,
    scores: () => Object.fromEntries(rows().map(({ student, score, state }) => [student, score || state])),
    async grade(options = {}) {
      const said = [];
      await gradeClass({
        assignment,
        submissions,
        out,
        level: "none",
        announce: (lines) => said.push(...lines),
        ...options,
      });
      return said.join("\n");
    },
  };
}

test("it is read whole, and tried in a dry run, without a change to any file", async () => {
  const { out, grade } = copy();
  const before = snapshot(out);
  const output = openOutput(out);
  expect([output.students.length, output.unfinished, runsIn(out).length]).toEqual([8, undefined, 6]);
  expect([...(await output.work("cy")).files.keys()]).toEqual(["double.py"]);
  expect(await renderExplanation(out, "fay", undefined, false)).toMatch(
    /style: 2 of 2, by kim.*large: 3 of 4, by kim. Nearly.*style: taken away/s,
  );
  await grade({ dryRun: true });
  expect(snapshot(out)).toEqual(before);
});

test("a mark migrates it, and leaves every other result as it was", async () => {
  const { out, scores } = copy();
  const grades = () =>
    openOutput(out).students.map((id) => {
      const { state, score, adjustments, rubric } = openOutput(out).result(id);
      return [id, state, score, adjustments, rubric.map((line) => [line.score, line.comment])];
    });
  const before = grades();
  await setMark(out, "fay", "1", { item: "style" });
  expect(grades().slice(0, -1)).toEqual(before.slice(0, -1));
  expect(scores().fay).toBe("8");
  expect(["marks.json", "allowances.json", "work"].filter((name) => existsSync(join(out, "record", name)))).toEqual([]);
});

test("a regrade under an edited spec keeps its marks, overrides, penalties and promises, and joins its double rows", async () => {
  const { root, rows, scores, grade } = copy();
  const spec = readFileSync(join(root, "course/specs/double.yaml"), "utf8");
  write(root, { "course/specs/double.yaml": `${spec}optional-files: [README.md]\n` });
  const said = await grade();
  expect(said).toContain("cy and 3 are one student");
  expect(said).not.toMatch(/damaged/i);
  expect(scores()).toEqual(SCORES);
  expect(rows().map((row) => row.roster_id)).toEqual(["1", "2", "3", "4", "5", "6"]);
});

test("work that changed since release 1 marked it is flagged, and work that only moved is not", async () => {
  const { root, scores, grade } = copy();
  renameSync(join(root, "class/ana/hw"), join(root, "class/ana/week1"));
  write(root, { "class/ben/helper.py": "print(2)\n" });
  rmSync(join(root, "class/di/b"), { recursive: true });
  await grade();
  expect(scores()).toEqual({ ...SCORES, ben: "pending", di: "pending" });
});

test("each of its runs is restored with the marks that it had", async () => {
  const { out, scores } = copy();
  await restoreRun(out, 2, { withMarks: true });
  expect(scores()).toMatchObject({ ana: "8", ben: "5", di: "held", fay: "6" });
  await restoreRun(out, 4, { withMarks: true });
  expect(scores()).toMatchObject({ di: "5", fay: "9" });
});

test.each([
  "manifest.json",
  "marks.json",
  "allowances.json",
  "students/ana.json",
  "snapshots/",
  "work/ana",
  "observations/ed",
])("with its record/%s emptied, it is mended to the same grades", async (name) => {
  const { out, scores, grade } = copy();
  const workOf = (id) => JSON.parse(readFileSync(join(out, `record/students/${id}.json`))).submissions.at(-1).work;
  const start = `record/${name.replace(/(?<=\/)(ana|ed)$/, workOf)}`;
  const paths = Object.keys(snapshot(out)).filter((path) => path.startsWith(start));
  for (const path of paths) truncateSync(join(out, path));
  expect(await grade()).toContain(paths[0]);
  expect(scores()).toEqual(SCORES);
});
