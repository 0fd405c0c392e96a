import { withoutMagics } from "../../../languages/python/notebook/magics.ts";
import { isNotebook } from "../../../languages/python/notebook/read.ts";
import { UsageError } from "../../../model/errors.ts";
import { folderOf, listOf, nameOf, segmentsOf, stemOf } from "../../../submissions/paths.ts";
import { errorLineIn, partsOf, withTree } from "../code-values.ts";
import { idMaker } from "../ids.ts";
import type { Importer, ImportRequest, Remark, SpecData } from "../importer.ts";
import { manualLine, sumOf, topLevelOf, under, unlessEmpty } from "../rubric.ts";
import type { ImportSource } from "../source.ts";
import { probeOfAsserts } from "./doctest.ts";
import {
  codeOf,
  fieldsOf,
  type NotebookFile,
  notebookBytes,
  notebooksWith,
  readNotebookFile,
  type SourceCell,
  usualPackagesIn,
} from "./notebook-file.ts";

const SIGN = /"nbgrader":\s*\{[^{}]*"(grade|task)":\s*true/;
const HIDDEN_TESTS = /^.*BEGIN HIDDEN TESTS.*\n[\s\S]*?END HIDDEN TESTS.*\n?/gm;
const HIDDEN_MARK = /^.*(BEGIN|END) HIDDEN TESTS.*\n?/gm;

export const nbgrader: Importer = {
  name: "nbgrader",
  title: "nbgrader",
  sign: "notebooks with graded cells",
  recognises: (source) => notebooksWith(source, SIGN).length > 0,
  async read(source, request) {
    const notebooks = notebooksIn(source, request).map((path) => readNotebookFile(source, path));
    const top = folderOf(notebooks[0]?.path ?? "");
    const code = codeOf(notebooks.flatMap(({ cells }) => cells));
    const newId = idMaker();
    const lines: Line[] = [];
    for (const notebook of notebooks)
      for (const cell of notebook.cells) lines.push(await lineOf(source, notebook, cell, notebooks.length > 1, newId));
    const rubric = lines.flatMap(({ line }) => (line === undefined ? [] : [line]));
    const isSolved = /BEGIN SOLUTION/.test(code) || !/raise NotImplementedError/.test(code);
    // A notebook that was named may lie among anything.
    const isSupport = (path: string): boolean =>
      !isNotebook(path) && !/(^|\/)\./.test(path) && (source.named === undefined || code.includes(stemOf(path)));
    const support = source
      .paths(top)
      .filter(isSupport)
      .map((path) => [path.slice(top.length), source.bytes(path)] as const);
    const solved = notebooks.map(({ path, cells }) => {
      const released = cells.map((cell) => ({ ...cell, source: cell.source.replace(HIDDEN_TESTS, "") }));
      return [nameOf(path), notebookBytes(released)] as const;
    });
    const text =
      "This is the students' copy, with no solutions and no hidden tests. Import the one in source/ instead.";
    return {
      spec: {
        language: "python",
        files: notebooks.map(({ path }) => nameOf(path)),
        total: sumOf(rubric.map(({ points }) => Number(points))),
        packages: unlessEmpty(usualPackagesIn(code)),
        "staff-files": unlessEmpty(topLevelOf(support.map(([path]) => path))),
        "#limits": "The time is for each cell.",
        limits: { time: "30s", memory: "1GB" },
        "#rubric":
          "A line for each graded cell. A test runs where its cell stands, in place of the student's copy of it.",
        rubric,
      },
      fixtures: new Map(under("inputs", support)),
      reference: isSolved ? new Map(solved) : undefined,
      leftOut: lines.flatMap(({ leftOut }) => leftOut ?? []),
      differences: [
        ...(isSolved ? [] : [{ place: notebooks[0]?.path ?? "", text }]),
        ...lines.flatMap(({ difference }) => difference ?? []),
      ],
    };
  },
};

/** Those of one folder, which is one assignment. */
function notebooksIn(source: ImportSource, { assignment, id }: ImportRequest): string[] {
  const paths = notebooksWith(source, SIGN);
  const folders = [...new Set(paths.map(folderOf))];
  const [folder] =
    folders.length === 1 ? folders : folders.filter((one) => segmentsOf(one).at(-1) === (assignment ?? id));
  if (folder === undefined)
    throw new UsageError(
      `There are several assignments: ${listOf(folders)}. Give the path of one, or its name with --assignment.`,
    );
  return paths.filter((path) => folderOf(path) === folder);
}

interface Line {
  readonly line?: SpecData;
  readonly leftOut?: Remark;
  readonly difference?: Remark;
}

async function lineOf(
  source: ImportSource,
  notebook: NotebookFile,
  cell: SourceCell,
  isOneOfSeveral: boolean,
  newId: (name: string) => string,
): Promise<Line> {
  const { grade, solution, task, grade_id: tag, points: written } = fieldsOf(cell.metadata.nbgrader);
  if (grade !== true && task !== true) return {};
  const { place } = cell;
  const problem = (message: string): Error => source.problem(notebook.path, undefined, `cell ${cell.number}${message}`);
  const points = Number(written ?? Number.NaN);
  if (!(points >= 0 && Number.isFinite(points))) throw problem(': "points" must be a number, 0 or more.');
  if (typeof tag !== "string" || tag === "") throw problem(": this graded cell has no id.");
  if (notebook.cells.some((other) => other.number < cell.number && fieldsOf(other.metadata.nbgrader).grade_id === tag))
    throw problem(`: an earlier cell also has the id "${tag}".`);
  const id = newId(isOneOfSeveral ? `${stemOf(notebook.path)}-${tag}` : tag);
  if (solution === true || task === true || cell.kind !== "code")
    return { line: points > 0 ? { id, points, manual: true } : undefined };
  if (/^\s*#+\s*(HASHED )?AUTOTEST\b/m.test(cell.source)) {
    const text = `${tag} is left out, because nbgrader writes its AUTOTEST lines by running the solution. Show those values in a probe.`;
    return { line: manualLine(id, tag, points), leftOut: { place, text } };
  }
  const code = withoutMagics(cell.source);
  const last = await withTree("python", code, (root) => {
    const line = errorLineIn(root);
    if (line !== undefined) throw problem(`, line ${line}: this test is not valid Python.`);
    const statement = partsOf(root).at(-1);
    return statement?.type === "expression_statement" ? partsOf(statement)[0]?.type : statement?.type;
  });
  const [visible, whole] = [code.replace(HIDDEN_TESTS, ""), code.replace(HIDDEN_MARK, "")];
  if (visible.includes("BEGIN HIDDEN TESTS")) throw problem(": BEGIN HIDDEN TESTS has no END HIDDEN TESTS.");
  const hasVisible = /^\s*[^\s#]/m.test(visible.replace(/^\s*("""|''')[\s\S]*?\1/, ""));
  const checks = [
    ...(hasVisible || visible === whole ? [{ id: "visible", ...(await probeOfAsserts(visible)) }] : []),
    ...(visible === whole ? [] : [{ id: "hidden", hidden: true, ...(await probeOfAsserts(whole)) }]),
  ];
  // Students' copies of earlier cells lack their hidden parts, and so the imports in those.
  const earlier =
    codeOf(notebook.cells.slice(0, cell.number - 1))
      .match(HIDDEN_TESTS)
      ?.join("\n") ?? "";
  const line = {
    id,
    title: /^\s*("""|''')\s*(.+?)\s*(\1|\n)/.exec(code)?.[2],
    points,
    "all-or-nothing": checks.length > 1 || undefined,
    main: isOneOfSeveral ? nameOf(notebook.path) : undefined,
    after: { tag },
    "skip-cells": [tag],
    setup: unlessEmpty(earlier.match(/^(import [\w., ]+|from [\w.]+ import [\w*, ]+)$/gm) ?? [])?.join("\n"),
    checks,
  };
  const mayGiveAScore =
    /^(identifier|integer|float|binary_operator|subscript)$/.test(last ?? "") ||
    (last === "call" && /^\s*return\s+\S/m.test(code));
  const text = `If ${tag} ends in a number, nbgrader gave that as partial credit. It now earns all its points unless it raises an error.`;
  return { line, difference: mayGiveAScore ? { place, text } : undefined };
}
