/** One token of SQLite's dialect. Comments and white space are none. */
export interface Token {
  /** A `word` is a keyword or a bare name, and `quoted` is a name in quotes or brackets. */
  readonly kind: "word" | "quoted" | "string" | "number" | "symbol";
  readonly text: string;
  /** The text of a word in capitals, and of a symbol as it is. Empty for the rest, which are never keywords. */
  readonly key: string;
  readonly start: number;
  readonly end: number;
  /** How many parentheses are open around it. A parenthesis is outside itself. */
  readonly depth: number;
}

const SKIPPED = /[ \t\n\f\r\ufeff]+|--[^\n]*|\/\*.*?(?:\*\/|$)/sy;

/** As in SQLite, a quote that is never closed runs to the end. */
const FORMS: readonly (readonly [Token["kind"], RegExp])[] = [
  ["string", /[xX]?'[^']*(?:''[^']*)*'?/y],
  ["word", /[A-Za-z_\u0080-\uffff][\w$\u0080-\uffff]*/y],
  ["quoted", /"[^"]*(?:""[^"]*)*"?|`[^`]*(?:``[^`]*)*`?|\[[^\]]*\]?/y],
  ["number", /0[xX][\da-fA-F_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?/y],
  ["symbol", /->>|->|\|\||<<|>>|<=|>=|<>|!=|==|./sy],
];

/** The first token from `from` on. `previous` is the one before it in its statement. */
export function tokenAfter(code: string, from: number, previous?: Token): Token | undefined {
  let start = from;
  for (SKIPPED.lastIndex = from; SKIPPED.test(code); ) start = SKIPPED.lastIndex;
  for (const [kind, form] of FORMS) {
    form.lastIndex = start;
    const text = form.exec(code)?.[0];
    if (text === undefined) continue;
    const key = kind === "word" ? text.toUpperCase() : kind === "symbol" ? text : "";
    const depth = (previous?.depth ?? 0) + Number(previous?.key === "(") - Number(key === ")");
    return { kind, text, key, start, end: start + text.length, depth: Math.max(depth, 0) };
  }
  return undefined;
}

export function tokensOf(code: string): Token[] {
  const tokens: Token[] = [];
  for (let token = tokenAfter(code, 0); token !== undefined; token = tokenAfter(code, token.end, token))
    tokens.push(token);
  return tokens;
}

/** What a name or a string says, without its quotes. */
export function unquoted({ kind, text }: Token): string {
  if (kind !== "quoted" && kind !== "string") return text;
  const quote = text.at(-1) ?? "";
  return text.slice(1, -1).replaceAll(quote + quote, quote);
}

export function quoted(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

export function literal(text: string): string {
  return `'${text.replaceAll("'", "''")}'`;
}

/** Gives the line, from 1, that an offset lies on. Offsets that rise cost one pass over the code in all. */
export function lineCounter(code: string): (offset: number) => number {
  let [at, line] = [0, 1];
  return (offset) => {
    if (offset < at) [at, line] = [0, 1];
    for (; at < offset; at++) if (code[at] === "\n") line++;
    return line;
  };
}
