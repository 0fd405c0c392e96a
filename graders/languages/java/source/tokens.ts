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
const TOKEN =
  /\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)|"""[\s\S]*?(?:(?<!\\)"""|$)|"[^"\\\n]*(?:\\.[^"\\\n]*)*("?)|'(?:\\.[^'\n]{0,5}|[^'\\\n])'|[\p{L}\p{N}_$]+|\S/gu;

/** Words, literals and single marks, without comments. It accepts any text, since broken code is its main use. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  for (const match of source.matchAll(TOKEN)) {
    const [text, closingQuote] = match;
    if (text.startsWith("//") || text.startsWith("/*")) continue;
    const end = match.index + text.length;
    tokens.push({ text, start: match.index, end });
    // A string that is never closed must not hide the brace that ends its line.
    const last = closingQuote === "" ? text.trimEnd() : "";
    const at = match.index + last.length - 1;
    if (last.endsWith("{") || last.endsWith("}")) tokens.push({ text: last.slice(-1), start: at, end: at + 1 });
  }
  return tokens;
}

export function isWord(text: string | undefined): text is string {
  return text !== undefined && /^[\p{L}_$]/u.test(text);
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
  for (const { start, end, text = "" } of [...edits].sort((a, b) => a.start - b.start || b.end - a.end)) {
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
