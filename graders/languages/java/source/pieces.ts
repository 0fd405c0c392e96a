import { typeNamedIn } from "./outline.ts";
import { isWord, namesIn, type Token, tokenize } from "./tokens.ts";

/** One top-level statement or declaration of a probe or its set-up. */
export interface Piece {
  readonly kind: "import" | "type" | "method" | "variable" | "statement";
  readonly text: string;
  readonly declares: readonly string[];
  readonly names: ReadonlySet<string>;
  /** Its own modifiers, and `var`. */
  readonly marks: readonly string[];
}

const PREFIX =
  /^(?:@ \S+ (?:\( .*?\) )?|(?:public|protected|private|static|final|abstract|synchronized|volatile|transient|sealed) )*/;
const DECLARATION =
  /^(?!(?:new|return|throw|assert|do|else|break|continue) )([\p{L}_$]\S*) (?:\. \S+ )*(?:\[ \] )*([\p{L}_$]\S*) (?:\[ \] )*([(=;,])/u;
const BLOCK_STATEMENT = /^(\{|(\S+ : )?(if|for|while|try|switch|do) |synchronized \()/;
/** No statement begins with one of these, so the brace before it closed an array, a lambda or the like. */
const AFTER_A_VALUE = /^[;.,[*/%&|^?:=!>]$/;

export function splitPieces(code: string): Piece[] {
  const tokens = tokenize(code);
  const pieces: Piece[] = [];
  let [from, depth] = [0, 0];
  tokens.forEach(({ text }, at) => {
    if (/^[({[]$/.test(text)) depth++;
    if (/^[)}\]]$/.test(text)) depth--;
    const next = tokens[at + 1]?.text;
    if (next !== undefined && (depth !== 0 || (text !== ";" && text !== "}"))) return;
    const own = tokens.slice(from, at + 1);
    const words = own.map((token) => (/^["']/.test(token.text) ? '""' : token.text));
    const piece = classify(code, own, words);
    const endsWithBlock = piece.kind === "type" || piece.kind === "method" || BLOCK_STATEMENT.test(words.join(" "));
    const goesOn = /^(else|catch|finally)$/.test(next ?? "") || (words[0] === "do" && next === "while");
    if (next !== undefined && (goesOn || (text === "}" && (!endsWithBlock || AFTER_A_VALUE.test(next))))) return;
    if (words.length > 1 || text !== ";") pieces.push(piece);
    from = at + 1;
  });
  return pieces;
}

function classify(code: string, tokens: readonly Token[], words: readonly string[]): Piece {
  const line = `${words.join(" ")} `;
  const prefix = line.match(PREFIX)?.[0] ?? "";
  const rest = line.slice(prefix.length);
  const common = {
    text: code.slice(tokens[0]?.start, tokens.at(-1)?.end),
    names: namesIn(tokens),
    marks: prefix.split(" "),
  };
  if (words[0] === "import") return { ...common, kind: "import", declares: [] };
  const typeName = typeNamedIn(rest.split(" ").slice(0, 3));
  if (typeName !== undefined) return { ...common, kind: "type", declares: [typeName] };
  const plain = withoutGenerics(rest);
  const [, type, name, after] = plain.match(DECLARATION) ?? [];
  if (name === undefined) return { ...common, kind: "statement", declares: [] };
  if (after === "(") return { ...common, kind: "method", declares: [name] };
  const marks = type === "var" ? [...common.marks, type] : common.marks;
  return { ...common, marks, kind: "variable", declares: [name, ...namesAfterCommas(plain.split(" "))] };
}

function withoutGenerics(line: string): string {
  const shorter = line.replace(/< [^<>=;(){}]*> /g, "");
  return shorter === line ? line : withoutGenerics(shorter);
}

function namesAfterCommas(words: readonly string[]): string[] {
  let depth = 0;
  return words.filter((word, at) => {
    depth += /^[({[]$/.test(word) ? 1 : /^[)}\]]$/.test(word) ? -1 : 0;
    return depth === 0 && words[at - 1] === "," && isWord(word);
  });
}
