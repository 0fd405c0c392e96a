export interface Cell {
  /** With its quotes undone. */
  readonly text: string;
  /** Where it is in the file's text, quotes included. */
  readonly start: number;
  readonly end: number;
  readonly quoted: boolean;
}

export interface ParsedLine {
  /** Of its first character, from 1. */
  readonly line: number;
  readonly cells: readonly Cell[];
  /** A quote opens here and never closes, so nothing after it can be trusted. */
  readonly unclosed?: boolean;
}

const QUOTED = / *"([^"]*(?:""[^"]*)*)" */y;
const LINE_END = /\r+\n|[\r\n]/y;

/** Splits delimited text. A CSV library would not say where each cell is, which changing one cell alone needs. */
export function* parseLines(text: string, delimiter: string): Generator<ParsedLine> {
  const plain = new RegExp(`[^${delimiter}\\r\\n]*`, "y");
  const matchAt = (pattern: RegExp, at: number): RegExpExecArray | null => {
    pattern.lastIndex = at;
    return pattern.exec(text);
  };
  let at = 0;
  for (let line = 1; at < text.length; line++) {
    const first = line;
    const cells: Cell[] = [];
    for (;;) {
      const start = at;
      const bare = matchAt(plain, at)?.[0] ?? "";
      const [whole = "", inner] = matchAt(QUOTED, at) ?? [];
      const breaks = inner?.match(/\r\n?|\n/g)?.length ?? 0;
      const quoted = inner !== undefined && `${delimiter}\r\n`.includes(text.charAt(at + whole.length));
      // `"Bud" Smith` is a name. A quote that runs on into other rows is a slip.
      if (!quoted && /^ *"/.test(bare) && (inner === undefined || breaks > 0)) {
        return yield { line, cells, unclosed: true };
      }
      at += quoted ? whole.length : bare.length;
      line += quoted ? breaks : 0;
      cells.push({ text: quoted ? inner.replaceAll('""', '"') : bare, start, end: at, quoted });
      if (text[at] !== delimiter) break;
      at++;
    }
    at += matchAt(LINE_END, at)?.[0].length ?? 0;
    yield { line: first, cells };
  }
}
