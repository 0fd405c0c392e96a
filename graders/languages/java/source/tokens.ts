export interface Span {
  readonly start: number;
  readonly end: number;
}

export interface Token extends Span {
  readonly text: string;
}

export interface Edit extends Span {
  readonly text?: string;
}

// Every branch consumes what it starts, closed or not, so no source can make the scan slow.
const TOKEN = new RegExp(
  [
    /\/\/[^\r\n]*|\/\*[\s\S]*?(?:\*\/|$)/u,
    /"""[^"\\]*(?:(?:\\[\s\S]?|"(?!""))[^"\\]*)*(?:"""|$)/u,
    /"[^"\\\n]*(?:\\[^\n][^"\\\n]*)*("?)/u,
    /'(?:\\[^\n][^'\n]{0,5}|[^'\\\n])'/u,
    /[\p{L}\p{N}\p{Sc}\p{Pc}][\p{L}\p{N}\p{Sc}\p{Pc}\p{M}\p{Cf}]*|\S/u,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gu",
);
/** A backslash that is itself escaped begins no Unicode escape. */
const UNICODE_ESCAPE = /\\\\|\\u+([\da-fA-F]{4})/g;

/** Words, literals and single marks, without comments. It accepts any text, since broken code is its main use. */
export function tokenize(source: string): Token[] {
  const { text: unescaped, placeOf } = withoutEscapes(source);
  const tokens: Token[] = [];
  const add = (text: string, start: number, length: number): void => {
    tokens.push({ text, start: placeOf(start), end: placeOf(start + length) });
  };
  for (const { 0: text, 1: closingQuote, index } of unescaped.matchAll(TOKEN)) {
    if (text.startsWith("//") || text.startsWith("/*")) continue;
    // Java ignores invisible characters inside a name.
    add(isWord(text) ? text.replace(/\p{Cf}/gu, "") : text, index, text.length);
    // A string that is never closed must not hide the brace that ends its line.
    const last = closingQuote === "" ? text.trimEnd() : "";
    if (last.endsWith("{") || last.endsWith("}")) add(last.slice(-1), index + last.length - 1, 1);
  }
  return tokens;
}

/** Java replaces Unicode escapes before all else, so one can spell a name, end a comment or open a string. */
function withoutEscapes(source: string): { text: string; placeOf(position: number): number } {
  if (!source.includes("\\u")) return { text: source, placeOf: (position) => position };
  const places: number[] = [];
  let from = 0;
  const keepUntil = (end: number): void => {
    while (from <= end) places.push(from++);
  };
  const text = source.replace(UNICODE_ESCAPE, (written, digits: string | undefined, at: number) => {
    if (digits === undefined) return written;
    keepUntil(at);
    from = at + written.length;
    return String.fromCharCode(Number.parseInt(digits, 16));
  });
  keepUntil(source.length);
  return { text, placeOf: (position) => places[position] as number };
}

export function isWord(text: string | undefined): text is string {
  return text !== undefined && /^[\p{L}\p{Nl}\p{Sc}\p{Pc}]/u.test(text);
}

/** The words of the code, and a name given as a whole string, as reflection takes it. */
export function namesIn(tokens: readonly Token[]): Set<string> {
  const names = new Set<string>();
  for (const { text } of tokens) names.add(text[0] === '"' ? text.slice(1, -1).replace(/^[\w.]*\./, "") : text);
  return names;
}

/** Each span is replaced, and keeps its line ends, so that line numbers stay true. */
export function edited(source: string, edits: readonly Edit[]): string {
  let result = "";
  let at = 0;
  // At one place, an insertion comes first, and then the longest span, which swallows the others.
  const widthOf = ({ start, end }: Span): number => end - start || source.length + 1;
  for (const { start, end, text = "" } of [...edits].sort((a, b) => a.start - b.start || widthOf(b) - widthOf(a))) {
    if (start < at) continue;
    result += source.slice(at, start) + text + source.slice(start, end).replace(/[^\n]+/g, "");
    at = end;
  }
  return result + source.slice(at);
}

export function holds({ start, end }: Span, position: number): boolean {
  return start <= position && position < end;
}

export function lineAt(source: string, position: number): number {
  let line = 1;
  for (let at = source.indexOf("\n"); at >= 0 && at < position; at = source.indexOf("\n", at + 1)) line++;
  return line;
}

/** All that can be reached from `start`, `start` included. */
export function reachable<T>(start: Iterable<T>, next: (item: T) => Iterable<T>): Set<T> {
  const found = new Set(start);
  for (const item of found) for (const other of next(item)) found.add(other);
  return found;
}
