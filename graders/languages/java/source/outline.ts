import { type Pairs, pairsIn } from "./braces.ts";
import { type Edit, isWord, namesIn, type Span, type Token, tokenize } from "./tokens.ts";

export interface Named extends Span {
  readonly name: string;
}

/** From its opening brace to its closing one. */
export interface Body extends Named {
  /** Where a stub may begin: after the brace, and after any `super(...)` or `this(...)`. */
  readonly kept: number;
  /** The headings of methods that begin inside it, as all that follow do when its own closing brace is missing. */
  readonly nested: readonly Named[];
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
  /** It has a main method outside any class. */
  readonly compact: boolean;
  /** Of methods and constructors. None where the braces do not balance. */
  readonly bodies: readonly Body[];
  readonly balanced: boolean;
}

const STATEMENT = /^(if|for|while|switch|catch|synchronized|try)$/;

export function outlineOf(source: string): Outline {
  const tokens = tokenize(source);
  const pairs = pairsIn(tokens);
  const balanced = pairs.unclosed === 0 && pairs.surplus.length === 0;
  const clauses: Record<"package" | "import", Named[]> = { package: [], import: [] };
  const types: Named[] = [];
  const bodies: Body[] = [];
  let [depth, from, parens, assigns, compact] = [0, 0, 0, false, false];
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
      const close = pairs.closers.get(at) ?? tokens.length - 1;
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
        if (method !== undefined && balanced) {
          const [kept, nested] = [keptUntil(tokens, at, close), nestedIn(tokens, pairs, at, close)];
          bodies.push({ name: method, start, end: last, kept, nested });
          compact ||= depth === 0 && method === "main";
        }
        at = close;
      }
    }
    if (text === ";" || text === "{" || text === "}") [from, parens, assigns] = [at + 1, 0, false];
  }
  const [clause] = clauses.package;
  const shape = { imports: clauses.import, types, compact, bodies, balanced };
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

function nestedIn(tokens: readonly Token[], { closers, openers }: Pairs, open: number, close: number): Named[] {
  const found: Named[] = [];
  const back = (from: number, goesOn: (text: string) => boolean): number => {
    let at = from;
    while (at > open && goesOn(tokens[at]?.text ?? "")) at--;
    return at;
  };
  for (let at = open + 1; at < close; at++) {
    if (tokens[at]?.text !== "{") continue;
    const beforeThrows = back(at - 1, (text) => isWord(text) || text === "," || text === ".");
    const bracket =
      tokens[beforeThrows + 1]?.text === "throws" || beforeThrows === at - 1 ? openers.get(beforeThrows) : undefined;
    const first = back((bracket ?? at) - 1, (text) => !/^[;{}]$/.test(text)) + 1;
    const head = tokens.slice(first, bracket === undefined ? at : bracket + 1).map(({ text }) => text);
    const name = head.at(-2) ?? "";
    // A class that is declared in a method has methods of its own.
    if (typeNamedIn(head) !== undefined || (bracket !== undefined && head.includes("new") && !STATEMENT.test(name))) {
      at = closers.get(at) ?? at;
    } else if (bracket !== undefined && isMethodHeading(head)) {
      found.push({ name, start: (tokens[first] as Token).start, end: keptUntil(tokens, at, closers.get(at) ?? close) });
    }
  }
  return found;
}

/** `head` ends with an opening bracket. */
function isMethodHeading(head: readonly string[]): boolean {
  const [before = "", name] = [head.at(-3), head.at(-2)];
  const hasResult = /^[>\]]$/.test(before) || (before !== "else" && isWord(before));
  return hasResult && isWord(name) && !STATEMENT.test(name) && !head.includes("=");
}

/** A class that ends too soon, and the first of the words that it leaves outside. */
export function strayIn({ tokens, types }: Outline): { type: Named; token: Token } | undefined {
  for (const [at, type] of types.entries()) {
    const token = tokens.find(({ start, text }) => start >= type.end && text !== ";");
    if (token !== undefined && token.start !== types[at + 1]?.start) return { type, token };
  }
  return undefined;
}

/** Puts `code` in place of a body from `start` on. Each method that is nested in it comes out, with the same code. */
export function replacing(body: Body, start: number, code: string): Edit[] {
  const starts = [start, ...body.nested.map(({ end }) => end)];
  return starts.map((from, at) => {
    const next = body.nested[at];
    return { start: from, end: next?.start ?? body.end - 1, text: next ? `${code}}` : code };
  });
}
