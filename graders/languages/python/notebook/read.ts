import { decodeSaved } from "../../../files/encoding.ts";
import { withLineFeeds } from "../../../files/text.ts";
import type { Cell, Notebook, SavedOutput } from "../../../model/notebook.ts";

export const NOTEBOOK_EXTENSION = ".ipynb";

export type { Cell, Notebook, SavedOutput };

type Fields = Readonly<Record<string, unknown>>;

const SAVE_AGAIN = "Open it in Jupyter or Colab, and save or download it again as a .ipynb file.";
const OTTER_CHECK = /^\w+\.check\(\s*["'](?:tests\/)?([^"'\n]+?)(?:\.py)?["']/gm;
/** Format 3 keeps a display's data beside its other fields, under these short names. */
const OLD_MEDIA_TYPES: Readonly<Record<string, string>> = {
  text: "text/plain",
  html: "text/html",
  latex: "text/latex",
  svg: "image/svg+xml",
  png: "image/png",
  jpeg: "image/jpeg",
};

export function isNotebook(path: string): boolean {
  return path.toLowerCase().endsWith(NOTEBOOK_EXTENSION);
}

const known = new WeakMap<Uint8Array, Notebook>();

/** Reads formats 3 and 4, in any encoding. It never throws. */
export function readNotebook(bytes: Uint8Array): Notebook {
  const notebook = known.get(bytes) ?? parseNotebook(decodeSaved(bytes)?.text);
  known.set(bytes, notebook);
  return notebook;
}

/** `text` is undefined for a file that is not text. */
export function parseNotebook(text: string | undefined): Notebook {
  let top: Fields;
  try {
    top = fieldsOf(parseJson(text ?? ""));
  } catch {
    return whyNotJson(text);
  }
  const cells = Array.isArray(top.worksheets)
    ? top.worksheets.flatMap((one) => listOf(fieldsOf(one).cells))
    : top.cells;
  if (!Array.isArray(cells)) return { problem: "is not a notebook: it has no list of cells.", advice: SAVE_AGAIN };
  return { cells: cells.map((cell, index) => cellOf(fieldsOf(cell), index + 1)) };
}

/** Python writes NaN and Infinity into JSON, as in the data of a saved chart, and Jupyter reads them back. */
function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(text.replace(/("[^"\\]*(?:\\.[^"\\]*)*"?)|NaN|-?Infinity/g, (_, string) => string ?? "null"));
  }
}

function whyNotJson(text: string | undefined): Notebook {
  const start = text?.trimStart();
  if (start === "") return { problem: "is empty.", advice: SAVE_AGAIN };
  if (text !== undefined && /^<{7} /m.test(text)) {
    const advice = "Look for the lines that start with <<<<<<<, keep one version of each, and save the notebook again.";
    return { problem: "holds the marks of a git merge conflict, so it cannot be opened.", advice, damaged: true };
  }
  if (start?.startsWith("{"))
    return { problem: "is damaged or cut short, so it cannot be opened.", advice: SAVE_AGAIN, damaged: true };
  const what = start === undefined || start.startsWith("%PDF") ? "a PDF or an archive" : "a web page or a script";
  return { problem: `is not a notebook. It may be ${what} that was renamed.`, advice: SAVE_AGAIN };
}

function cellOf(cell: Fields, number: number): Cell {
  const metadata = fieldsOf(cell.metadata);
  const isHeading = cell.cell_type === "heading";
  const heading = isHeading ? `${"#".repeat(Math.max(1, Math.min(6, Number(cell.level) || 1)))} ` : "";
  const attachments = Object.entries(fieldsOf(cell.attachments)).map(([name, data]) => [name, dataOf(fieldsOf(data))]);
  const source = heading + withLineFeeds(textOf(cell.source ?? cell.input));
  const questions = cell.cell_type === "code" ? [...source.matchAll(OTTER_CHECK)].map(([, name]) => name) : [];
  const tags = [...listOf(metadata.tags), fieldsOf(metadata.nbgrader).grade_id, ...questions];
  return {
    number,
    kind: cell.cell_type === "code" ? "code" : cell.cell_type === "markdown" || isHeading ? "markdown" : "raw",
    source,
    tags: tags.filter((tag) => typeof tag === "string"),
    outputs: listOf(cell.outputs).map((output) => outputOf(fieldsOf(output))),
    attachments: Object.fromEntries(attachments),
  };
}

function outputOf(output: Fields): SavedOutput {
  if (output.output_type === "stream") {
    const kind = (output.name ?? output.stream) === "stderr" ? "stderr" : "stdout";
    return { kind, data: { "text/plain": textOf(output.text) } };
  }
  if (output.output_type === "error" || output.output_type === "pyerr")
    return { kind: "error", data: { "text/plain": `${textOf(output.ename)}: ${textOf(output.evalue)}` } };
  const old = Object.entries(OLD_MEDIA_TYPES).map(([name, type]) => [type, output[name]]);
  return { kind: "display", data: dataOf({ ...Object.fromEntries(old), ...fieldsOf(output.data) }) };
}

function dataOf(data: Fields): SavedOutput["data"] {
  return Object.fromEntries(
    Object.entries(data).flatMap(([type, value]) => (textOf(value) === "" ? [] : [[type, textOf(value)]])),
  );
}

/** A text is saved whole, or as a list of its lines. */
function textOf(value: unknown): string {
  return [value]
    .flat()
    .filter((part) => typeof part === "string")
    .join("");
}

function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

function fieldsOf(value: unknown): Fields {
  return typeof value === "object" && value !== null ? (value as Fields) : {};
}
