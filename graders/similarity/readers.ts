import type { Language } from "../languages/language.ts";
import type { Passage } from "../languages/parts.ts";
import { LANGUAGES, languagesOf } from "../languages/table.ts";
import type { Assignment } from "../model/assignment.ts";
import { withParsed } from "../syntax/parse.ts";
import { passagesOf } from "./tokens.ts";

/** Turns one language's files into tokens. */
export interface Reader {
  readonly extensions: readonly string[];
  /** `code` is what the passages' lines refer to: the text itself, unless the file holds more than code. */
  read(file: string, text: string): Promise<{ readonly code: string; readonly passages: readonly Passage[] }>;
}

/**
 * The assignment's own language comes first, since two languages may share an extension. After it come those of any
 * other files that the spec asks for. A spec that gives neither clue is read in every language.
 */
export async function readersFor({ toolchain, handIn }: Assignment): Promise<Reader[]> {
  const names = [...handIn.files, ...handIn.optionalFiles];
  const asked = LANGUAGES.filter(({ extensions }) =>
    extensions.some((end) => names.some((name) => name.endsWith(end))),
  );
  const languages = [...new Set([...languagesOf(toolchain), ...asked])];
  const readers = await Promise.all((languages.length > 0 ? languages : LANGUAGES).map(readerOf));
  return readers.filter((reader) => reader !== undefined);
}

export async function readerOf({ extensions, syntax, tokenizer }: Language): Promise<Reader | undefined> {
  const tokenize = await tokenizer?.();
  if (tokenize !== undefined) return { extensions, read: async (_file, code) => ({ code, passages: tokenize(code) }) };
  const grammar = await syntax?.();
  return (
    grammar && {
      extensions: Object.keys(grammar.parsers),
      read: (file, text) =>
        withParsed(grammar, new Map([[file, Buffer.from(text)]]), ([parsed]) => ({
          code: parsed?.text ?? text,
          passages: parsed ? passagesOf(parsed.root, grammar.roles) : [],
        })),
    }
  );
}
