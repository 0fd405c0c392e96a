import { bytesToText } from "../../../files/text.ts";
import { type DataValue, readDataFile } from "../data-file.ts";
import type { Remark } from "../importer.ts";
import type { ImportSource } from "../source.ts";

/** What problem.yaml says, in either version of the format. */
export interface Problem {
  readonly source: ImportSource;
  readonly data: DataValue;
  readonly isLegacy: boolean;
  readonly isScoring: boolean;
  readonly isInteractive: boolean;
  readonly isMultiPass: boolean;
  /** Its validator may give an accepted case less than the best score. */
  readonly givesScores: boolean;
  /** Filled while the package is read. */
  readonly fixtures: Map<string, string | Uint8Array>;
  readonly leftOut: Remark[];
  readonly differences: Remark[];
}

export const PROBLEM_FILE = "problem.yaml";

const TYPES = ["pass-fail", "scoring", "interactive", "multi-pass", "submit-answer"];

export function readProblem(source: ImportSource): Problem {
  const data = readDataFile(source, PROBLEM_FILE);
  const version = data.get("problem_format_version");
  const isLegacy = (version.text() ?? "legacy").startsWith("legacy");
  if (!isLegacy && !/^(2023-07|2025-09|draft)/.test(version.text() ?? ""))
    throw version.problem(
      `the format "${version.text()}" is unknown. Goldstar reads legacy, 2023-07-draft and 2025-09.`,
    );
  const type = data.get("type");
  const unknown = wordsOf(type).find((word) => !TYPES.includes(word));
  if (unknown !== undefined) throw type.problem(`the type "${unknown}" is not one of ${TYPES.join(", ")}.`);
  if (wordsOf(type).includes("submit-answer"))
    throw type.problem("in a submit-answer problem no program is handed in, so it cannot be imported.");
  const kinds = [...wordsOf(type), ...wordsOf(data.get("validation"))];
  return {
    source,
    data,
    isLegacy,
    isScoring: kinds.includes("scoring"),
    isInteractive: kinds.includes("interactive"),
    isMultiPass: kinds.includes("multi-pass"),
    givesScores: kinds.includes("scoring") && (isLegacy ? kinds.includes("score") : mentionsScores(source)),
    fixtures: new Map(),
    leftOut: [],
    differences: [],
  };
}

/** The current format has no key that says so. */
function mentionsScores(source: ImportSource): boolean {
  return source
    .paths("output_validator")
    .some((path) => /score(_multiplier)?\.txt/.test(bytesToText(source.bytes(path))));
}

/** The legacy format writes a list as one text with spaces. */
export function wordsOf(value: DataValue): string[] {
  return value.kind === "list" ? value.list().map((item) => item.text() ?? "") : (value.text()?.match(/\S+/g) ?? []);
}

export function titleOf({ data }: Problem): string | undefined {
  const name = data.get("name");
  return name.kind === "mapping" ? (name.get("en").text() ?? [...name.entries().values()][0]?.text()) : name.text();
}

/** `also` names the samples that are timed beside the reference. */
export function limitsOf(problem: Problem, also: string | undefined): Record<string, unknown> {
  const limits = problem.data.get("limits");
  const stated = limits.get("time_limit").number() ?? timeLimitInOtherFiles(problem.source);
  const factor = problem.isLegacy
    ? (limits.get("time_multiplier").number({ least: 1 }) ?? 5)
    : (limits.get("time_multipliers").get("ac_to_time_limit").number({ least: 1 }) ?? 2);
  const atLeast = `${limits.get("time_resolution").number() ?? 1}s`;
  return {
    time: stated === undefined ? { "times-reference": factor, "at-least": atLeast, also } : `${stated}s`,
    memory: `${limits.get("memory").number({ least: 1 }) ?? 2048}MB`,
    output: `${limits.get("output").number({ least: 1 }) ?? 8}MB`,
  };
}

/** Where the legacy format has no key for it, DOMjudge and BAPCtools keep it. */
function timeLimitInOtherFiles(source: ImportSource): number | undefined {
  const textOf = (path: string): string => (source.has(path) ? source.text(path) : "");
  const stated =
    textOf("domjudge-problem.ini").match(/^\s*timelimit\s*=\s*["']?([\d.]+)/m)?.[1] ?? textOf(".timelimit").trim();
  return Number(stated) > 0 ? Number(stated) : undefined;
}

/** Copies a folder of the package, given with its final `/`, into the fixtures. */
export function copyFolder({ source, fixtures }: Problem, from: string, to: string): void {
  for (const [name, bytes] of source.tree(from)) fixtures.set(`${to}/${name}`, bytes);
}

/** The names of the files and folders right inside a folder. A folder's ends in `/`. */
export function entriesIn(source: ImportSource, folder: string): string[] {
  const names = source.paths(folder).map((path) => path.slice(folder.length).replace(/\/.*/s, "/"));
  return [...new Set(names)].filter((name) => !name.startsWith("."));
}
