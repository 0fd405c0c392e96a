import { type Token, tokenAfter } from "./tokens.ts";

/** Without its semicolon. The tokens' offsets, like `start`, count into the whole code. */
export interface Statement {
  readonly kind: "statement";
  readonly text: string;
  readonly start: number;
  readonly tokens: readonly Token[];
}

/** A line for the shell, such as `.mode column`. */
export interface DotLine {
  readonly kind: "dot-line";
  readonly text: string;
  readonly start: number;
}

const VERBS = ["SELECT", "VALUES", "INSERT", "REPLACE", "UPDATE", "DELETE"];

/** Splits code as the sqlite3 shell does. The last statement needs no semicolon. */
export function piecesOf(code: string): (Statement | DotLine)[] {
  const pieces: (Statement | DotLine)[] = [];
  let tokens: Token[] = [];
  const finish = (): void => {
    const start = tokens[0]?.start;
    if (start !== undefined)
      pieces.push({ kind: "statement", text: code.slice(start, tokens.at(-1)?.end), start, tokens });
    tokens = [];
  };
  for (let at = 0; ; ) {
    const token = tokenAfter(code, at, tokens.at(-1));
    if (token === undefined) break;
    at = token.end;
    if (tokens.length === 0 && [".", "#", "\\"].includes(token.key)) {
      // The shell takes `#` for a comment. A backslash starts a line for another database's shell.
      const end = code.indexOf("\n", at);
      at = end < 0 ? code.length : end;
      if (token.key === ".") pieces.push({ kind: "dot-line", text: code.slice(token.start, at), start: token.start });
    } else if (token.key === ";" && !isInsideTrigger(tokens)) finish();
    else tokens.push(token);
  }
  finish();
  return pieces;
}

export function statementsOf(code: string): Statement[] {
  return piecesOf(code).filter((piece) => piece.kind === "statement");
}

/** What a CREATE statement makes, such as TABLE or INDEX. */
export function createdBy(tokens: readonly Token[]): string | undefined {
  if (tokens[0]?.key !== "CREATE") return undefined;
  return tokens.slice(1, 3).find(({ key }) => !["TEMP", "TEMPORARY", "UNIQUE", "VIRTUAL"].includes(key))?.key;
}

/** It gives rows, and changes nothing. */
export function isQuery({ tokens }: Statement): boolean {
  const [first] = tokens;
  const verb = first?.key === "WITH" ? tokens.find(({ key, depth }) => depth === 0 && VERBS.includes(key)) : first;
  return verb?.key === "SELECT" || verb?.key === "VALUES";
}

function isInsideTrigger(tokens: readonly Token[]): boolean {
  return createdBy(tokens) === "TRIGGER" && !(tokens.at(-1)?.key === "END" && tokens.at(-2)?.key === ";");
}
