import { notebookIn } from "../../languages/table.ts";
import type { Cell } from "../../model/notebook.ts";

/** Text, or an element from a short list that can neither run nor fetch anything. It is plain JSON. */
export type Markup =
  | string
  | {
      readonly tag: string;
      readonly attributes: Readonly<Record<string, string>>;
      readonly children: readonly Markup[];
    };

/** A cell that is safe to put in a page. Its `source` is still the student's own text. */
export interface ShownCell extends Pick<Cell, "number" | "kind" | "source"> {
  /** A Markdown cell as it reads, or what a code cell showed when the notebook was saved. */
  readonly shown: readonly Markup[];
}

/** A notebook holds its pictures, so it is far larger than a source file. */
export const LARGEST_NOTEBOOK = 64 * 1024 * 1024;

/** Undefined unless the file is a notebook that can be read. The libraries for Markdown load only for one. */
export async function shownCells(path: string, bytes: Uint8Array): Promise<readonly ShownCell[] | undefined> {
  const notebook = notebookIn(path, bytes);
  if (notebook === undefined || !("cells" in notebook)) return undefined;
  return (await import("./cells.ts")).showCells(notebook.cells);
}
