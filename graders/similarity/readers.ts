import { decodeSaved } from "../files/encoding.ts";
import type { Language } from "../languages/language.ts";
import type { Passage } from "../languages/parts.ts";
import { isNotebook, LANGUAGES, languagesOf } from "../languages/table.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Tree } from "../model/data.ts";
import { inEachLanguage } from "../model/in-language.ts";
import { type CodeCell, embeddingOf } from "../syntax/grammar.ts";
import { withParsed } from "../syntax/parse.ts";
import { passagesOf } from "./tokens.ts";

export interface ShownCode {
  readonly code: string;
  readonly cells?: readonly CodeCell[] | undefined;
}

/** Turns one language's files into tokens. */
export interface Reader {
  readonly extensions: readonly string[];
  /** What the passages' lines refer to: the text itself, unless the file holds more than code. */
  codeIn(file: string, text: string): ShownCode;
  read(file: string, text: string): Promise<readonly Passage[]>;
}

/**
 * The assignment's own language comes first, since two languages may share an extension. After it come those of any
 * other files that the spec asks for. A spec that gives neither clue is read in every language.
 */
export async function readersFor(assignment: Assignment): Promise<Reader[]> {
  const all = inEachLanguage(assignment);
  const names = all.flatMap(({ handIn }) => [...handIn.files, ...handIn.optionalFiles]);
  const asked = LANGUAGES.filter(({ extensions }) =>
    extensions.some((end) => names.some((name) => name.endsWith(end))),
  );
  const languages = [...new Set([...all.flatMap(({ toolchain }) => languagesOf(toolchain)), ...asked])];
  const readers = await Promise.all((languages.length > 0 ? languages : LANGUAGES).map(readerOf));
  return readers.filter((reader) => reader !== undefined);
}

export async function readerOf({ extensions, syntax, tokenizer }: Language): Promise<Reader | undefined> {
  const tokenize = await tokenizer?.();
  if (tokenize !== undefined)
    return { extensions, codeIn: (_file, code) => ({ code }), read: async (_file, code) => tokenize(code) };
  const grammar = await syntax?.();
  return (
    grammar && {
      extensions: Object.keys(grammar.parsers),
      codeIn(file, text) {
        const embedding = embeddingOf(grammar, file);
        return { code: embedding.codeIn(text), cells: embedding.cellsIn?.(text) };
      },
      read: (file, text) =>
        withParsed(grammar, new Map([[file, Buffer.from(text)]]), (parsed) =>
          parsed.flatMap(({ root }) => passagesOf(root, grammar.roles)),
        ),
    }
  );
}

export function readerFor(file: string, readers: readonly Reader[]): Reader | undefined {
  return readers.find(({ extensions }) => extensions.some((extension) => file.endsWith(extension)));
}

/** For other tools, which cannot read a notebook: each becomes a plain source that holds its code. */
export function withPlainSources(files: Tree, readers: readonly Reader[]): Tree {
  return new Map(
    [...files].map(([file, bytes]) => {
      const reader = isNotebook(file) ? readerFor(file, readers) : undefined;
      const code = reader?.codeIn(file, decodeSaved(bytes)?.text ?? "").code;
      return code ? [file + reader?.extensions[0], Buffer.from(code)] : [file, bytes];
    }),
  );
}
