import { type Cell, isNotebook, parseNotebook } from "../../../languages/python/notebook/read.ts";
import { readDataFile } from "../data-file.ts";
import type { ImportSource } from "../source.ts";

export type Fields = Readonly<Record<string, unknown>>;

export interface SourceCell extends Cell {
  readonly metadata: Fields;
  /** As a `Remark` has it. */
  readonly place: string;
}

export interface NotebookFile {
  readonly path: string;
  readonly metadata: Fields;
  readonly cells: readonly SourceCell[];
}

/** The notebooks whose text has this in it. Those that were handed in or released are copies, and are passed over. */
export function notebooksWith(source: ImportSource, sign: RegExp): string[] {
  const isCopy = /(^|\/)(\.ipynb_checkpoints|submissions|submitted|autograded|feedback|release|downloaded)\//;
  const paths = source.named === undefined ? source.paths().filter((path) => !isCopy.test(path)) : [source.named];
  return paths.filter((path) => isNotebook(path) && sign.test(source.text(path)));
}

export function readNotebookFile(source: ImportSource, path: string): NotebookFile {
  const text = source.text(path);
  const notebook = parseNotebook(text);
  if ("problem" in notebook) {
    // This reader names the line of a mistake in the JSON.
    readDataFile(source, path);
    throw source.problem(path, undefined, `this file ${notebook.problem} ${notebook.advice}`);
  }
  const { metadata, cells = [] } = JSON.parse(text);
  const { language = "python" } = fieldsOf(fieldsOf(metadata).kernelspec);
  if (!/^python/i.test(String(language)))
    throw source.problem(path, undefined, `this notebook is in ${language}. Goldstar runs notebooks in Python only.`);
  return {
    path,
    metadata: fieldsOf(metadata),
    cells: notebook.cells.map((cell, at) => ({
      ...cell,
      metadata: fieldsOf(cells[at]?.metadata),
      place: `${path}, cell ${cell.number}`,
    })),
  };
}

/** A notebook of these cells, with no outputs. */
export function notebookBytes(cells: readonly Pick<SourceCell, "kind" | "source" | "metadata">[]): Uint8Array {
  const written = cells.map(({ kind, metadata, source }) => ({
    cell_type: kind,
    metadata,
    source: source.split(/(?<=\n)/),
    ...(kind === "code" && { execution_count: null, outputs: [] }),
  }));
  const kernelspec = { display_name: "Python 3", language: "python", name: "python3" };
  return Buffer.from(
    `${JSON.stringify({ cells: written, metadata: { kernelspec }, nbformat: 4, nbformat_minor: 4 }, null, 1)}\n`,
  );
}

export function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

/** What Otter's and Jupyter's images hold, so that a course seldom lists them. */
const USUAL_PACKAGES =
  /^(numpy|pandas|matplotlib|scipy|sklearn|seaborn|sympy|datascience|statsmodels|networkx|plotly|altair|nose|torch)$/;

export function usualPackagesIn(code: string): string[] {
  const modules = [...code.matchAll(/^[ \t]*(?:import|from)[ \t]+(\w+)/gm)].map(([, name = ""]) => name);
  return [...new Set(modules.filter((name) => USUAL_PACKAGES.test(name)))];
}

export function codeOf(cells: readonly Pick<Cell, "kind" | "source">[]): string {
  return cells.flatMap(({ kind, source }) => (kind === "code" ? source : [])).join("\n");
}
