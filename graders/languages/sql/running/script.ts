import { posix } from "node:path";
import { parse } from "csv-parse/sync";
import type { Tree } from "../../../model/data.ts";
import { messageOf } from "../../../model/errors.ts";
import type { Step } from "../engine/protocol.ts";
import { type Source, sourceOf } from "../text/source.ts";
import { piecesOf, type Statement } from "../text/statements.ts";

/** One thing that a file asks for: a step for the engine, or a dot line that cannot be done. */
export type Instruction = { readonly source: Source; readonly start: number } & (
  | { readonly step: Step; readonly statement?: Statement; readonly problem?: undefined }
  | { readonly step?: undefined; readonly statement?: undefined; readonly problem: string }
);

/** A file may read itself. */
const MOST_READS = 100;
const SEPARATORS: Readonly<Record<string, string>> = { csv: ",", tabs: "\t", list: "|" };
const NOT_AVAILABLE = ["shell", "system", "load", "restore"];

/** Does what the sqlite3 shell would with `.read`, `.import` and `.quit`. Dot lines that only set its display are passed over. */
export function instructionsOf(main: Source, files: Tree): Instruction[] {
  const instructions: Instruction[] = [];
  let [reads, separator, hasQuit] = [0, "|", false];
  const read = (source: Source): void => {
    for (const piece of piecesOf(source.code)) {
      if (hasQuit) return;
      const place = { source, start: piece.start };
      if (piece.kind === "statement") {
        instructions.push({ ...place, statement: piece, step: { do: "run", text: piece.text } });
        continue;
      }
      const [command = "", ...words] = wordsOf(piece.text.slice(1));
      const refuse = (problem: string): void => void instructions.push({ ...place, problem });
      if (["q", "quit", "exit"].includes(command)) hasQuit = true;
      else if (command === "mode") separator = SEPARATORS[words[0] ?? ""] ?? separator;
      else if (command === "separator") separator = words[0]?.replace("\\t", "\t") ?? separator;
      else if (NOT_AVAILABLE.includes(command)) refuse(`.${command} is not available here`);
      else if (command === "import") instructions.push({ ...place, ...importOf(words, separator, files) });
      else if (command === "read") {
        const other = fileNamed(words[0] ?? "", files);
        if (other === undefined) refuse(`cannot open "${words[0] ?? ""}"`);
        else if (++reads > MOST_READS) refuse("too many files are read");
        else read(other);
      }
    }
  };
  read(main);
  return instructions;
}

function wordsOf(line: string): string[] {
  const words = line.replace(/;\s*$/, "").matchAll(/"([^"]*)"|'([^']*)'|\S+/g);
  return [...words].map(([bare, double, single]) => double ?? single ?? bare);
}

/** The folders that a student names are those of their own machine. */
function fileNamed(path: string, files: Tree): Source | undefined {
  const wanted = posix.normalize(path.replaceAll("\\", "/"));
  const file = files.has(wanted)
    ? wanted
    : [...files.keys()].find((one) => posix.basename(one) === posix.basename(wanted));
  return file === undefined ? undefined : sourceOf(file, files.get(file) as Uint8Array);
}

function importOf(words: readonly string[], separator: string, files: Tree): { step: Step } | { problem: string } {
  const flags = words.map((word) => word.replace(/^--/, "-"));
  const skip = flags.includes("-skip") ? Number(words[flags.indexOf("-skip") + 1]) : 0;
  const [name = "", table] = words.filter(
    (word, at) => !word.startsWith("-") && !/^-(skip|schema)$/.test(flags[at - 1] ?? ""),
  );
  if (table === undefined) return { problem: ".import needs a file and a table" };
  const data = fileNamed(name, files);
  if (data === undefined) return { problem: `cannot open "${name}"` };
  try {
    const delimiter = flags.includes("-csv") ? "," : separator;
    const options = { delimiter, record_delimiter: ["\r\n", "\n"], relax_column_count: true, relax_quotes: true };
    return { step: { do: "import", table, rows: parse(data.code, options).slice(skip) } };
  } catch (error) {
    return { problem: `cannot import "${name}" (${messageOf(error)})` };
  }
}
