import { withoutMagics } from "./magics.ts";
import type { Cell } from "./read.ts";

/** Both count from 1. */
export interface CellLine {
  readonly cell: number;
  readonly line: number;
}

/** A notebook's code as one Python file, for what reads code and does not run it. */
export interface NotebookScript {
  readonly text: string;
  /** Where each line of `text` is in the notebook. The first line's place is at index 0. */
  readonly places: readonly CellLine[];
}

/** Each magic becomes `...`. A cell that does not parse is kept as it is, so it may disturb the parsing of the next. */
export function scriptOf(cells: readonly Cell[]): NotebookScript {
  const code = cells.filter(({ kind }) => kind === "code");
  return {
    text: code.map(({ source }) => `${withoutMagics(source)}\n`).join(""),
    places: code.flatMap(({ number, source }) => source.split("\n").map((_, at) => ({ cell: number, line: at + 1 }))),
  };
}
