import { parse } from "yaml";
import { withoutMagics } from "../../../languages/python/notebook/magics.ts";
import { messageOf } from "../../../model/errors.ts";
import { errorLineIn, partsOf, withTree } from "../code-values.ts";
import type { ImportSource } from "../source.ts";
import { probeOf } from "./doctest.ts";
import { type Fields, fieldsOf, type NotebookFile, type SourceCell } from "./notebook-file.ts";
import { type Complaint, headOf, numberIn, probeOfFunction, textIn } from "./otter-tests.ts";
import type { OtterCase, Question } from "./question.ts";

/** The notebook that `otter assign` reads. It holds the questions, their tests and their solutions. */
export interface Master {
  readonly config: Fields;
  readonly questions: readonly Question[];
  /** With a cell that has a question's name as its tag, wherever students' copies call `grader.check`. */
  readonly solution: readonly Pick<SourceCell, "kind" | "source" | "metadata">[];
}

interface OpenQuestion {
  readonly start: SourceCell;
  readonly config: Fields;
  readonly tests: SourceCell[];
}

export const MASTER_SIGN = /(#\s+|```(\\r)?\\n["\s,]*)BEGIN QUESTION/i;
const MARKER = /^#\s+(?:(begin|end)\s+(question|solution|tests|prompt)|assignment\s+(config))\b/i;
/** Before version 4, a question began in a block of Markdown, and each test said that it was one. */
const OLD_MARKER = /^```\s*\nBEGIN (QUESTION|ASSIGNMENT)\s*\n([\s\S]*?)```/m;
const OLD_TEST = /^(##?\s*(hidden\s+)?test\b|["']{3}\s*#\s*BEGIN TEST CONFIG)/i;
const TEST_CONFIG =
  /^(?:.\s*=\s*)?["']{1,3}\s*#\s*BEGIN\s*TEST\s*CONFIG.*\n([\s\S]*?)^["']{1,3};?\s*#\s*END\s*TEST\s*CONFIG.*\n?/im;

export async function readMaster(source: ImportSource, { path, cells }: NotebookFile): Promise<Master> {
  const complaintAt =
    (cell: SourceCell): Complaint =>
    (line, message) =>
      source.problem(path, undefined, `cell ${cell.number}${line === undefined ? "" : `, line ${line}`}: ${message}`);
  const opened: OpenQuestion[] = [];
  const solution: Master["solution"][number][] = [];
  let config: Fields = {};
  let open: OpenQuestion | undefined;
  let block: string | undefined;
  let isOld = false;
  const begin = (start: SourceCell, text: string): void => {
    open = { start, config: settingsIn(text, complaintAt(start)), tests: [] };
    opened.push(open);
  };
  const addCheckCell = (): void => {
    if (open === undefined || open.tests.length === 0 || open.config.check_cell === false) return;
    const name = String(open.config.name);
    if (open.tests.some((test) => !isHidden(test, complaintAt(test))))
      solution.push({ kind: "code", source: `# The tests of ${name} run here.`, metadata: { tags: [name] } });
  };
  const all = cells.flatMap(withFencedCells).filter((cell) => !/^##\s*ignore\s*##/i.test(cell.source));
  for (const [at, cell] of all.entries()) {
    const [, edge = "", kind = "", isConfig] = (cell.kind === "raw" && MARKER.exec(cell.source)) || [];
    const [, oldKind, oldText = ""] = (cell.kind === "markdown" && OLD_MARKER.exec(cell.source)) || [];
    const marker = `${edge} ${kind}`.toLowerCase();
    const needsQuestion = marker !== " " && marker !== "begin question";
    if (needsQuestion ? open === undefined : marker === "begin question" && open !== undefined)
      throw complaintAt(cell)(
        undefined,
        `# ${marker.toUpperCase()} is ${open ? "inside another" : "outside any"} question.`,
      );
    if (isConfig || oldKind === "ASSIGNMENT") config = settingsIn(isConfig ? cell.source : oldText, complaintAt(cell));
    else if (marker === "begin question" || oldKind === "QUESTION") {
      isOld = oldKind !== undefined;
      begin(cell, isOld ? oldText : cell.source);
    } else if (marker === "end question") {
      addCheckCell();
      [open, block] = [undefined, undefined];
    } else if (marker !== " ") block = marker.startsWith("begin") ? kind.toLowerCase() : undefined;
    else if (
      cell.kind === "code" &&
      open !== undefined &&
      (block === "tests" || (isOld && OLD_TEST.test(cell.source)))
    ) {
      if (cell.source.trim() !== "") open.tests.push(cell);
      if (isOld && !OLD_TEST.test(all[at + 1]?.source ?? "")) addCheckCell();
    } else if (block !== "prompt") solution.push({ ...cell, source: withoutIgnoredLines(cell.source) });
  }
  if (open !== undefined && !isOld) throw complaintAt(open.start)(undefined, "this question has no # END QUESTION.");
  // A notebook that was saved without outputs does not say what its tests should print.
  const hasOutputs = cells.some(({ outputs }) => outputs.length > 0);
  const usesFunctions = fieldsOf(config.tests).ok_format === false;
  const questions = opened.map(async ({ start, config: own, tests }): Promise<Question> => {
    const { each } = fieldsOf(own.points);
    const points = typeof each === "number" ? each * tests.length : own.points;
    const cases = await Promise.all(
      tests.map((test) => caseOf(test, { hasOutputs, usesFunctions }, complaintAt(test))),
    );
    const manual = own.manual === true || tests.length === 0;
    return {
      ...headOf({ ...own, points }, start.place, complaintAt(start)),
      manual: manual && cases.length === 0,
      cases,
    };
  });
  return { config, questions: await Promise.all(questions), solution };
}

async function caseOf(
  cell: SourceCell,
  { hasOutputs, usesFunctions }: Record<string, boolean>,
  complain: Complaint,
): Promise<OtterCase> {
  const config = settingsIn(TEST_CONFIG.exec(cell.source)?.[1] ?? "", complain);
  const code = withoutMagics(withoutIgnoredLines(cell.source).replace(TEST_CONFIG, (text) => text.replace(/.+/g, "")));
  const read = await withTree("python", code, (root) => {
    const line = errorLineIn(root);
    if (line !== undefined) throw complain(line, "this test is not valid Python.");
    const [first] = partsOf(root);
    return usesFunctions && first?.type === "function_definition"
      ? probeOfFunction(first)
      : partsOf(root).map(({ text }) => text);
  });
  const saved = cell.outputs.flatMap(({ kind, data }) =>
    kind === "stdout" || kind === "display" ? (data["text/plain"] ?? "") : [],
  );
  const printed = hasOutputs ? saved.join("").replace(/\n+$/, "") : undefined;
  const examples = Array.isArray(read)
    ? read.map((text, at) => ({ code: text, printed: at === read.length - 1 ? printed : "" }))
    : [];
  return {
    place: cell.place,
    hidden: isHidden(cell, complain),
    points: numberIn(config.points, complain),
    hint: textIn(config.failure_message),
    probe: !Array.isArray(read) ? read : examples.length === 0 ? "it has no code" : await probeOf(examples),
  };
}

function isHidden({ source }: SourceCell, complain: Complaint): boolean {
  const { hidden } = settingsIn(TEST_CONFIG.exec(source)?.[1] ?? "", complain);
  return typeof hidden === "boolean" ? hidden : /^\s*#.*\bhidden\b/i.test(source.split("\n")[0] ?? "");
}

function settingsIn(text: string, complain: Complaint): Fields {
  try {
    return fieldsOf(parse(text, { version: "1.1", prettyErrors: false, uniqueKeys: false, logLevel: "error" }));
  } catch (error) {
    const offset = (error as { pos?: number[] }).pos?.[0];
    throw complain(
      offset === undefined ? undefined : text.slice(0, offset).split("\n").length,
      `this is not valid YAML. ${messageOf(error)}.`,
    );
  }
}

/** Where raw cells cannot be made, as in Colab, a block of Markdown marked `otter` stands for one. */
function withFencedCells(cell: SourceCell): SourceCell[] {
  if (cell.kind !== "markdown" || !cell.source.includes("```otter")) return [cell];
  const pieces = cell.source.split(/^[ \t]*```otter[ \t]*\n([\s\S]*?)\n[ \t]*```[ \t]*$/m);
  return pieces.flatMap((source, at): SourceCell[] =>
    source.trim() === "" ? [] : [{ ...cell, kind: at % 2 ? "raw" : "markdown", source }],
  );
}

function withoutIgnoredLines(source: string): string {
  return source.replace(/^.*# BEGIN IGNORE\s*$[\s\S]*?# END IGNORE[ \t]*$\n?|^.*# IGNORE[ \t]*$\n?/gm, "");
}
