import { posix } from "node:path";
import type { Location, Tree } from "../../../model/data.ts";
import type { Fault } from "../../../model/observation.ts";
import type { Task } from "../../language.ts";
import { missingFile } from "../../missing.ts";
import { helperFiles, textFiles } from "../../support.ts";
import { type Magic, withoutMagics } from "./magics.ts";
import { type Cell, readNotebook } from "./read.ts";

/** Otter and nbclient leave these out too. */
const SKIPPED_TAGS = ["otter_ignore", "skip-execution"];
const HELPERS = ["kernel.py", "needs.py", "jupyter.py", "copies.py"];

/** A notebook, as one task's settings have it run. */
export interface NotebookProgram {
  readonly file: string;
  readonly cells: readonly Cell[];
  /** Each code cell as Python, and how many lines of code cells come before it. A skipped one has only empty lines. */
  readonly code: readonly { readonly number: number; readonly offset: number; readonly code: string }[];
  readonly runnable: ReadonlySet<number>;
  /** Where each line of the code cells is, from the first. */
  readonly places: readonly Required<Omit<Location, "file">>[];
}

export function programOf(file: string, task: Task): NotebookProgram | Fault {
  const bytes = task.files.get(file);
  if (bytes === undefined) return missingFile(file, task.files);
  const notebook = readNotebook(bytes);
  if ("problem" in notebook) {
    const reason = `${posix.basename(file)} ${notebook.problem}`;
    // Work that is there but cannot be read is for a person to recover, and is no zero.
    return { cause: "does-not-compile", reason, advice: notebook.advice, ...(notebook.damaged && { doubtful: true }) };
  }
  const { cells } = notebook;
  const skipped = [...SKIPPED_TAGS, ...[task.skipCells ?? []].flat()];
  let lines = 0;
  const code = cells
    .filter(({ kind }) => kind === "code")
    .map(({ number, source, tags }) => {
      const offset = lines;
      lines += source.split("\n").length;
      const isSkipped = tags.some((tag) => skipped.includes(tag));
      return { number, offset, code: isSkipped ? source.replace(/[^\n]/g, "") : withoutMagics(source, callOf) };
    });
  const runnable = new Set(code.flatMap(({ number, code }) => (code.trim() === "" ? [] : [number])));
  const places = code.flatMap(({ number, code }) => code.split("\n").map((_, at) => ({ cell: number, line: at + 1 })));
  return { file, cells, code, runnable, places };
}

/** With no `mark`, the kernel takes no orders, and runs every cell at once. */
export function kernelSupport({ file, code }: NotebookProgram, modules: readonly string[], mark?: string): Tree {
  const notebook = JSON.stringify({ file, cells: code, modules, mark: mark ?? null });
  return new Map([...helperFiles("python/notebook", HELPERS), ...textFiles({ notebook })]);
}

function callOf({ name, argument, body }: Magic): string {
  return `__magic__(${[name, argument, ...(body === undefined ? [] : [body])].map((text) => JSON.stringify(text))})`;
}
