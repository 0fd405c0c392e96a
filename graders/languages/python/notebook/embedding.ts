import type { Cell } from "../../../model/notebook.ts";
import type { Embedding } from "../../../syntax/grammar.ts";
import { withoutMagics } from "./magics.ts";
import { parseNotebook } from "./read.ts";

/** Ends each cell's code, so that a changed text can be cut into its cells again. No edit of code touches a comment. */
const CELL_END = /^# ── end of cell (\d+) ──\n/m;

/** A notebook's code as one Python file, for what reads code and does not run it. */
export const notebookEmbedding: Embedding = {
  codeIn: (saved) =>
    codeCellsIn(saved)
      .map((cell) => `${codeOf(cell)}\n# ── end of cell ${cell.number} ──\n`)
      .join(""),
  cellsIn: (saved) =>
    codeCellsIn(saved).map(({ number, source }) => ({ number, source, lines: source.split("\n").length + 1 })),
  withCode(saved, code) {
    const notebook = parseNotebook(saved);
    const parts = code.split(CELL_END);
    const changed = new Map<number, string>();
    for (let at = 1; at < parts.length; at += 2) {
      const rest = at === parts.length - 2 ? parts[at + 1] : "";
      changed.set(Number(parts[at]), `${parts[at - 1]}${rest}`.replace(/\n$/, ""));
    }
    const cells = ("cells" in notebook ? notebook.cells : []).map((cell) => ({
      cell_type: cell.kind,
      metadata: { tags: cell.tags },
      source: withChange(cell, changed.get(cell.number)),
      ...(cell.kind === "code" && { execution_count: null, outputs: [] }),
    }));
    return `${JSON.stringify({ cells, metadata: {}, nbformat: 4, nbformat_minor: 4 }, null, 1)}\n`;
  },
};

function codeCellsIn(saved: string): Cell[] {
  const notebook = parseNotebook(saved);
  return "cells" in notebook ? notebook.cells.filter(({ kind }) => kind === "code") : [];
}

/** A magic that stands alone becomes `pass`, which gives an audit nothing to change. */
function codeOf({ source }: Cell): string {
  const typed = source.split("\n");
  return withoutMagics(source)
    .split("\n")
    .map((line, at) => (line.trim() === "..." && !typed[at]?.includes("...") ? line.replace("...", "pass") : line))
    .join("\n");
}

/** The lines before and after the change are kept as they were typed, with their magics. */
function withChange(cell: Cell, code: string | undefined): string {
  const [typed, before, after] = [cell.source, codeOf(cell), code ?? ""].map((text) => text.split("\n")) as [
    string[],
    string[],
    string[],
  ];
  if (code === undefined || code === before.join("\n")) return cell.source;
  // A cell that is indented as a whole, or has the interpreter's prompts, cannot mix its lines with new ones.
  if (/^(\s*\n)?([ \t]+\S|>>>)/.test(cell.source)) return code;
  const most = Math.min(before.length, after.length);
  let [start, end] = [0, 0];
  while (start < most && before[start] === after[start]) start++;
  while (start + end < most && before.at(-1 - end) === after.at(-1 - end)) end++;
  return [...typed.slice(0, start), ...after.slice(start, after.length - end), ...typed.slice(typed.length - end)].join(
    "\n",
  );
}
