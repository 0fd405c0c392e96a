import { UsageError } from "../../../model/errors.ts";
import { folderOf, nameOf } from "../../../submissions/paths.ts";
import { type DataValue, readDataFile } from "../data-file.ts";
import type { Importer, ImportRequest } from "../importer.ts";
import type { ImportSource } from "../source.ts";
import type { ClassroomTest, ClassroomTests } from "./classroom-test.ts";
import { draftOf } from "./draft.ts";

const COMPARISONS = { exact: "exact", included: "included", regex: "multiline-regex" } as const;

export const classroom50: Importer = {
  name: "classroom50",
  title: "Classroom 50",
  sign: "an assignments.json, or a JSON list of tests",
  recognises: (source) => testFilesIn(source).length > 0,
  read(source, request) {
    // The tests lie apart from the students' template, so only a solution shows what the work consists of.
    const repository = request.reference ?? new Map();
    return draftOf(source, testsIn(source, request), repository, { ...request, reference: undefined });
  },
};

function testFilesIn(source: ImportSource): string[] {
  const paths = source.named
    ? [source.named]
    : source.paths().filter((path) => /^(assignments|tests)\.json$/.test(nameOf(path)));
  const shape = /"classroom50\\?\/(assignments|tests)|^\s*\[\s*\{[\s\S]*"type"\s*:\s*"(io|run|python)"/;
  return paths.filter((path) => /\.json$/i.test(path) && shape.test(source.text(path)));
}

function testsIn(source: ImportSource, { id, assignment }: ImportRequest): ClassroomTests {
  const all = testFilesIn(source).flatMap((path) => {
    const file = readDataFile(source, path);
    const folder = folderOf(path);
    const alone = file.kind === "list" ? file : file.get("tests");
    if (alone.kind === "list") return [{ slug: path, title: undefined, entry: file, tests: alone.list(), folder }];
    return file
      .get("assignments")
      .list()
      .map((entry) => {
        const slug = entry.get("slug").requiredText();
        const title = entry.get("name").text();
        return { slug, title, entry, tests: entry.get("tests").list(), folder: `${folder}autograders/${slug}/` };
      });
  });
  const fitting = all.filter(({ slug }) => slug === (assignment ?? id) || (all.length === 1 && !assignment));
  const [chosen, second] = fitting;
  if (chosen === undefined) {
    const slugs = all.map(({ slug }) => slug).join(", ");
    throw new UsageError(`Say which assignment with --assignment. ${source.root} holds: ${slugs || "none"}.`);
  }
  if (second !== undefined)
    throw new UsageError(`Two classrooms have an assignment "${chosen.slug}". Give the folder of one of them.`);
  const { title, entry, tests, folder } = chosen;
  if (source.has(`${folder}autograder.py`)) {
    const problem = "this program grades the assignment in place of its tests, and cannot be imported.";
    throw source.problem(
      `${folder}autograder.py`,
      undefined,
      `${problem} Run it as a suite, or write its checks anew.`,
    );
  }
  if (tests.length === 0) throw entry.problem("this assignment has no tests.");
  const runtime = entry.kind === "mapping" ? entry.get("runtime") : undefined;
  const text = 'The "runtime" is not set up. Grade on a machine that has those versions and packages.';
  const remarks = runtime?.kind === "mapping" ? [{ place: runtime.place, text }] : [];
  return { title, preparation: [], tests: tests.map((test) => testOf(test, source, folder)), remarks };
}

function testOf(test: DataValue, source: ImportSource, folder: string): ClassroomTest {
  const textOf = (key: string): string => {
    const file = test.get(`${key}-file`).text();
    if (file && !source.has(folder + file)) throw test.get(`${key}-file`).problem(`there is no file ${folder}${file}.`);
    return file ? source.text(folder + file) : (test.get(key).text() ?? "");
  };
  const common = {
    name: test.get("name").requiredText(),
    place: test.place,
    points: test.get("points").number() ?? 0,
    setup: test.get("setup").text() ?? "",
    run: test.get("run").requiredText(),
    input: textOf("input"),
    seconds: test.get("timeout").number() || 10,
  };
  const type = test.get("type").requiredText();
  if (type === "run") return { ...common, exit: test.get("exit-code").number() ?? 0 };
  if (type === "python") return { ...common, exit: 0, sharesPoints: true };
  if (type !== "io") throw test.get("type").problem(`"${type}" is no type of test. Write io, run or python.`);
  const method = test.get("comparison").requiredText();
  if (!Object.hasOwn(COMPARISONS, method))
    throw test.get("comparison").problem(`"${method}" is no comparison. Write included, exact or regex.`);
  return {
    ...common,
    output: {
      text: textOf("expected"),
      comparison: COMPARISONS[method as keyof typeof COMPARISONS],
      untrimmed: method !== "exact",
    },
  };
}
