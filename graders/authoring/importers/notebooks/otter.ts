import { readFileSync } from "node:fs";
import { posix } from "node:path";
import { assetPath } from "../../../files/installation.ts";
import { isNotebook, readNotebook } from "../../../languages/python/notebook/read.ts";
import type { Tree } from "../../../model/data.ts";
import { UsageError } from "../../../model/errors.ts";
import { folderOf, listOf, nameOf, stemOf } from "../../../submissions/paths.ts";
import { readDataFile } from "../data-file.ts";
import { idMaker } from "../ids.ts";
import type { Importer, ImportRequest, Remark } from "../importer.ts";
import { Installs } from "../installs.ts";
import { sumOf, topLevelOf, under, unlessEmpty } from "../rubric.ts";
import type { ImportSource } from "../source.ts";
import { USES_DOCTESTS } from "./doctest.ts";
import { codeOf, fieldsOf, notebookBytes, notebooksWith, readNotebookFile, usualPackagesIn } from "./notebook-file.ts";
import { MASTER_SIGN, readMaster } from "./otter-master.ts";
import { questionInCode, questionOfDoctests } from "./otter-tests.ts";
import { linesOf, pointsOfCases, type Question } from "./question.ts";

/** An assignment, from a master notebook or from what `otter assign` made of one. */
interface OtterAssignment {
  /** What students hand in. */
  readonly file: string;
  readonly questions: readonly Question[];
  readonly reference?: Tree;
  /** The questions that are checked at their own place in the notebook. */
  readonly placed: readonly string[];
  readonly code: string;
  readonly support: Tree;
  readonly seed?: number;
  readonly remarks: readonly Remark[];
}

const TEST_FILE_SIGN = /^OK_FORMAT\s*=|^test\s*=\s*\{[\s\S]*["']suites["']/m;
const METADATA_SIGN = /"otter":\s*\{[\s\S]*"tests":\s*\{\s*"/;
/** Settings by which Otter turned the tests' points into another score. */
const RESCALING = ["points_possible", "points", "score_threshold", "threshold"];

export const otter: Importer = {
  name: "otter",
  title: "Otter",
  sign: "a master notebook, or tests in tests/*.py or in a notebook's metadata",
  recognises: (source) =>
    notebooksWith(source, MASTER_SIGN).length +
      notebooksWith(source, METADATA_SIGN).length +
      testFilesIn(source).length >
    0,
  async read(source, request) {
    const installs = new Installs((path) => (source.has(path) ? source.text(path) : undefined));
    const master = onlyOne(notebooksWith(source, MASTER_SIGN), request);
    const found =
      master === undefined ? await fromTests(source, request, installs) : await fromMaster(source, master, installs);
    const { file, questions, support } = found;
    for (const question of questions) requireSoundPoints(source, question);
    const newId = idMaker();
    const rubric = questions.flatMap((one) =>
      linesOf(one, newId, { after: found.placed.includes(one.name) ? { tag: one.name } : undefined }),
    );
    const cases = questions.flatMap((question) => question.cases.map((one) => ({ ...one, question })));
    const probes = cases.flatMap(({ probe }) => (typeof probe === "string" ? [] : probe.probe)).join("\n");
    const imported = isNotebook(file) ? "" : `from ${stemOf(file)} import *\n`;
    const doctests = USES_DOCTESTS.test(probes)
      ? readFileSync(assetPath("authoring/importers/notebooks/doctests.py"), "utf8")
      : undefined;
    const unmarked = questions.filter(({ manual, points }) => manual && !points);
    const text = `Nobody is asked to mark ${listOf(
      unmarked.map(({ name }) => name),
      12,
    )}, for lack of points. To do so, add a line with manual: true.`;
    return {
      spec: {
        language: "python",
        files: [file],
        total: sumOf(rubric.map(({ points }) => Number(points))),
        packages: unlessEmpty([...installs.packagesFor("python"), ...usualPackagesIn(`${found.code}\n${probes}`)]),
        "staff-files": unlessEmpty(topLevelOf(support.keys())),
        seed: found.seed,
        setup: doctests === undefined ? imported || undefined : { from: "doctests.py" },
        "#limits": "The time is for each cell.",
        limits: { time: "30s", memory: "1GB" },
        "#rubric": "A line for each question, and a check for each of its tests.",
        rubric,
      },
      fixtures: new Map<string, string | Uint8Array>([
        ...under("inputs", support),
        ...(doctests === undefined
          ? []
          : [["inputs/doctests.py", `${doctests}${imported && `\n\n${imported}`}`] as const]),
      ]),
      reference: found.reference,
      leftOut: cases.flatMap(({ place, probe, question }) =>
        typeof probe === "string" ? { place, text: `A test of ${question.name} is left out, because ${probe}.` } : [],
      ),
      differences: [
        ...(unmarked[0] ? [{ place: unmarked[0].place, text }] : []),
        ...found.remarks,
        ...installs.remarksFor("python"),
      ],
    };
  },
};

async function fromMaster(source: ImportSource, path: string, installs: Installs): Promise<OtterAssignment> {
  const { config, questions, solution } = await readMaster(source, readNotebookFile(source, path));
  const top = folderOf(path);
  const { requirements, environment } = config;
  if (typeof environment === "string") addEnvironment(source, top + environment, installs);
  if (Array.isArray(requirements)) for (const name of requirements) installs.add("pip", String(name), path);
  else if (typeof requirements === "string") installs.addRequirements(top + requirements, path);
  const wanted = [config.files, config.autograder_files]
    .flat()
    .filter((name) => typeof name === "string")
    .map((name) => posix.normalize(name).replace(/\/$/, ""));
  const pathsOf = (name: string): string[] => (source.has(top + name) ? [top + name] : source.paths(`${top}${name}/`));
  const { seed } = fieldsOf(config.generate);
  const unused = ["seed", "plugins"].filter((key) => config[key]);
  const rescaled = RESCALING.filter((key) => fieldsOf(config.generate)[key]);
  const texts = [
    ...wanted
      .filter((name) => pathsOf(name).length === 0)
      .map((name) => `${name} is not beside the notebook. Put it in the inputs, and under staff-files.`),
    ...[...unused, ...rescaled].map(notCarriedOver),
    ...(typeof seed === "number" ? ["The seed is set once, before the first cell, and not before each."] : []),
  ];
  return {
    file: nameOf(path),
    questions,
    reference: new Map([[nameOf(path), notebookBytes(solution)]]),
    placed: solution.flatMap(({ metadata }) => (Array.isArray(metadata.tags) ? metadata.tags : [])),
    code: codeOf(solution),
    support: new Map(wanted.flatMap(pathsOf).map((one) => [one.slice(top.length), source.bytes(one)])),
    seed: typeof seed === "number" ? seed : undefined,
    remarks: texts.map((text) => ({ place: path, text })),
  };
}

async function fromTests(source: ImportSource, request: ImportRequest, installs: Installs): Promise<OtterAssignment> {
  const all = testFilesIn(source);
  // `otter assign` writes the tests twice, and the students' copy lacks the hidden ones.
  const staffs = (paths: readonly string[]): string[] =>
    paths.some((path) => /(^|\/)autograder\//.test(path))
      ? paths.filter((path) => !/(^|\/)student\//.test(path))
      : [...paths];
  const folder = onlyOne([...new Set(staffs(all).map(folderOf))], request);
  const holder = folder === undefined ? onlyOne(staffs(notebooksWith(source, METADATA_SIGN)), request) : undefined;
  const top = folderOf(holder ?? folder?.slice(0, -1) ?? "");
  const beside = source.paths(top).filter((path) => folderOf(path) === top && isNotebook(path));
  const path = holder ?? (source.named !== undefined && isNotebook(source.named) ? source.named : beside[0]);
  const notebook = path === undefined ? undefined : readNotebookFile(source, path);
  const inFiles = all
    .filter((one) => folderOf(one) === folder)
    .map((one) => questionInCode(source.text(one), one, (line, message) => source.problem(one, line, message)));
  const inMetadata = Object.entries(holder === undefined ? {} : fieldsOf(fieldsOf(notebook?.metadata.otter).tests)).map(
    ([name, test]) => {
      const complain = (_: unknown, message: string): Error =>
        source.problem(holder ?? "", undefined, `in the test ${name}, ${message}`);
      const place = `${holder}, test ${name}`;
      return typeof test === "string"
        ? questionInCode(test, place, complain)
        : questionOfDoctests(fieldsOf(test), place, complain);
    },
  );
  const questions = await Promise.all([...inFiles, ...inMetadata]);
  const given = [...(request.reference ?? [])];
  const [solutionName, solutionBytes] =
    given.find(([name]) => isNotebook(name)) ?? given.find(([name]) => /^[^/]*\.py$/.test(name)) ?? [];
  const solved = solutionBytes && readNotebook(solutionBytes);
  const code = codeOf(notebook?.cells ?? (solved && "cells" in solved ? solved.cells : []));
  const file = path === undefined ? (solutionName ?? `${request.id}.ipynb`) : nameOf(path);
  if (source.has(`${top}requirements.txt`)) installs.addRequirements(`${top}requirements.txt`, "");
  addEnvironment(source, `${top}environment.yml`, installs);
  const isZip = source.has(`${top}otter_config.json`) && source.has(`${top}run_autograder`);
  const read = source
    .paths(top)
    .filter((one) => !one.startsWith(folder ?? "\0") && one !== path && code.includes(nameOf(one)) && !isNotebook(one));
  const hasHidden = questions.some(({ cases }) => cases.some(({ hidden }) => hidden));
  const isSolved = /#\s*(BEGIN )?SOLUTION\b/.test(code) && path !== undefined;
  const isChecked = (name: string): boolean =>
    code === "" || [`check("${name}")`, `check('${name}')`].some((call) => code.includes(call));
  const noneHidden =
    "No test is hidden. If this is the students' copy, import the master notebook or the autograder instead.";
  return {
    file,
    questions,
    reference: isSolved ? new Map([[file, source.bytes(path)]]) : undefined,
    placed: isNotebook(file) ? questions.map(({ name }) => name).filter(isChecked) : [],
    code,
    support: isZip
      ? source.tree(`${top}files/`)
      : new Map(read.map((one) => [one.slice(top.length), source.bytes(one)])),
    remarks: [
      ...(hasHidden ? [] : [{ place: holder ?? folder ?? "", text: noneHidden }]),
      ...settingsLeftIn(source, `${top}otter_config.json`),
    ],
  };
}

function settingsLeftIn(source: ImportSource, path: string): Remark[] {
  const config = source.has(path) ? readDataFile(source, path) : undefined;
  return ["seed", "plugins", ...RESCALING].flatMap((key) => {
    const value = config?.get(key);
    const isSet = value?.kind === "list" ? value.list().length > 0 : value?.kind === "scalar";
    return value && isSet ? { place: value.place, text: notCarriedOver(key) } : [];
  });
}

function notCarriedOver(setting: string): string {
  return `The setting "${setting}" is not carried over.`;
}

/** The packages of a conda environment, and those of its list for pip. */
function addEnvironment(source: ImportSource, path: string, installs: Installs): void {
  const entries = source.has(path) ? readDataFile(source, path).get("dependencies").list() : [];
  for (const entry of entries.flatMap((one) => (one.kind === "mapping" ? one.get("pip").list() : one)))
    installs.add("conda", entry.text()?.replace(/.*::/, "") ?? "", entry.place);
}

function testFilesIn(source: ImportSource): string[] {
  if (source.named !== undefined && !isNotebook(source.named)) return [];
  const paths = source
    .paths(source.named === undefined ? "" : "tests/")
    .filter((path) => /(^|\/)(hidden[-_])?tests\/[^/]+\.py$/.test(path) || /^[^/]+\.py$/.test(path));
  return paths.filter((path) => TEST_FILE_SIGN.test(source.text(path)));
}

function onlyOne(paths: readonly string[], { assignment }: ImportRequest): string | undefined {
  const fitting =
    paths.length < 2
      ? paths
      : paths.filter((path) =>
          path
            .split("/")
            .map(stemOf)
            .includes(assignment ?? "\0"),
        );
  if (paths.length > 1 && fitting.length !== 1)
    throw new UsageError(
      `There are several assignments: ${listOf(paths)}. Give the path of one, or its name with --assignment.`,
    );
  return fitting[0];
}

function requireSoundPoints(source: ImportSource, question: Question): void {
  const { points, cases, place, name } = question;
  if (typeof points === "object" && points.length !== cases.length)
    throw source.problem(place, undefined, `${name} lists ${points.length} points for ${cases.length} tests.`);
  if (typeof points === "number" && pointsOfCases(question).some((one) => one < -1e-9))
    throw source.problem(place, undefined, `the tests of ${name} are worth more than its ${points} points.`);
}
