import { notebookIn } from "../../languages/table.ts";
import type { ShownCell } from "./markup.ts";

/** A notebook holds its pictures, so it is far larger than a source file. */
export const LARGEST_NOTEBOOK = 64 * 1024 * 1024;

/** Undefined unless the file is a notebook that can be read. The libraries for Markdown load only for one. */
export async function shownCells(path: string, bytes: Uint8Array): Promise<readonly ShownCell[] | undefined> {
  const notebook = notebookIn(path, bytes);
  if (notebook === undefined || !("cells" in notebook)) return undefined;
  return (await import("./cells.ts")).showCells(notebook.cells);
}
