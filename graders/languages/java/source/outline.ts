import { isWord, namesIn, type Span, type Token, tokenize } from "./tokens.ts";

export interface Named extends Span {
  readonly name: string;
}

/** From its opening brace to its closing one. */
export interface Body extends Named {
  /** Where a stub may begin: after the brace, and after any `super(...)` or `this(...)`. */
  readonly kept: number;
}

/** The shape of a source file, read from its braces alone, so that it holds for code that does not compile. */
export interface Outline {
  readonly tokens: readonly Token[];
  readonly names: ReadonlySet<string>;
  readonly package?: Named;
  /** Named like `java.util.*` or `static shop.Cart.LIMIT`. */
  readonly imports: readonly Named[];
  /** At the top level. */
  readonly types: readonly Named[];
  /** Of methods and constructors. None where the braces do not balance. */
  readonly bodies: readonly Body[];
  readonly balanced: boolean;
}

export function outlineOf(source: string): Outline {
  const tokens = tokenize(source);
  const { closers, balanced } = matchBraces(tokens);
  const clauses: Record<"package" | "import", Named[]> = { package: [], import: [] };
  const types: Named[] = [];
  const bodies: Body[] = [];
  let [depth, from, parens, assigns] = [0, 0, 0, false];
  for (let at = 0; at < tokens.length; at++) {
    const { text, start, end } = tokens[at] as Token;
    const first = tokens[from] as Token;
    if (text === "(") parens++;
    else if (text === ")") parens--;
    else if (text === "=" && parens === 0) assigns = true;
    else if (text === "}") depth = Math.max(0, depth - 1);
    else if (text === ";" && depth === 0 && (first.text === "package" || first.text === "import")) {
      const words = tokens.slice(from + 1, at).map((token) => (token.text === "static" ? "static " : token.text));
      const wellFormed = words
        .filter((word) => word !== "static ")
        .every((word, i) => (word === ".") === (i % 2 === 1));
      if (wellFormed) clauses[first.text].push({ name: words.join(""), start: first.start, end });
    } else if (text === "{") {
      const close = closers.get(at) ?? tokens.length - 1;
      const last = (tokens[close] as Token).end;
      if (parens > 0 || assigns) {
        at = close;
        continue;
      }
      const head = tokens.slice(from, at).map((token) => token.text);
      const type = typeNamedIn(head);
      const method = methodNamedIn(head);
      if (type !== undefined && depth === 0) types.push({ name: type, start: first.start, end: last });
      if (type !== undefined) depth++;
      else {
        if (method !== undefined) bodies.push({ name: method, start, end: last, kept: keptUntil(tokens, at, close) });
        at = close;
      }
    }
    if (text === ";" || text === "{" || text === "}") [from, parens, assigns] = [at + 1, 0, false];
  }
  const [clause] = clauses.package;
  const shape = { imports: clauses.import, types, bodies: balanced ? bodies : [], balanced };
  return { tokens, names: namesIn(tokens), ...shape, ...(clause && { package: clause }) };
}

/** `head` is the words before an opening brace. */
export function typeNamedIn(head: readonly string[]): string | undefined {
  return head.find((word, at) => {
    const keyword = head[at - 1] ?? "";
    if (keyword === "record") return isWord(word) && /^[(<]$/.test(head[at + 1] ?? "");
    return /^(class|interface|enum)$/.test(keyword) && head[at - 2] !== "." && isWord(word);
  });
}

function methodNamedIn(head: readonly string[]): string | undefined {
  return head.find((word, at) => isWord(word) && head[at + 1] === "(" && !/^[@.]$/.test(head[at - 1] ?? ""));
}

function keptUntil(tokens: readonly Token[], open: number, close: number): number {
  const afterBrace = (tokens[open] as Token).end;
  if (!/^(super|this)$/.test(tokens[open + 1]?.text ?? "") || tokens[open + 2]?.text !== "(") return afterBrace;
  for (let at = open + 2, parens = 0; at < close; at++) {
    const { text, end } = tokens[at] as Token;
    parens += text === "(" ? 1 : text === ")" ? -1 : 0;
    if (parens === 0) return end;
  }
  return afterBrace;
}

function matchBraces(tokens: readonly Token[]): { closers: ReadonlyMap<number, number>; balanced: boolean } {
  const closers = new Map<number, number>();
  const open: number[] = [];
  let surplus = false;
  tokens.forEach(({ text }, at) => {
    if (text === "{") open.push(at);
    if (text !== "}") return;
    const opener = open.pop();
    if (opener === undefined) surplus = true;
    else closers.set(opener, at);
  });
  return { closers, balanced: !surplus && open.length === 0 };
}
