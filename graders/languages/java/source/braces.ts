import { edited, type Token } from "./tokens.ts";

/** Which marks close which, by their places among the tokens. */
export interface Pairs {
  /** For braces. */
  readonly closers: ReadonlyMap<number, number>;
  /** For round brackets. */
  readonly openers: ReadonlyMap<number, number>;
  /** How many braces are still open at the end. */
  readonly unclosed: number;
  /** For each `}` too many: the one before it that closed a top-level class, most likely too soon. */
  readonly surplus: readonly Token[];
}

export function pairsIn(tokens: readonly Token[]): Pairs {
  const [closers, openers] = [new Map<number, number>(), new Map<number, number>()];
  const braces: number[] = [];
  const brackets: number[] = [];
  const surplus: Token[] = [];
  let [inType, endOfType]: [boolean, Token | undefined] = [false, undefined];
  tokens.forEach((token, at) => {
    if (token.text === "(") brackets.push(at);
    if (token.text === ")" && brackets.length > 0) openers.set(at, brackets.pop() as number);
    if (token.text === "{") braces.push(at);
    if (braces.length === 0 && /^(class|interface|enum|record)$/.test(token.text)) inType = true;
    if (token.text !== "}") return;
    const opener = braces.pop();
    if (opener !== undefined) closers.set(opener, at);
    else surplus.push(endOfType ?? token);
    if (braces.length === 0 && (inType || opener === undefined)) [inType, endOfType] = [false, token];
  });
  return { closers, openers, unclosed: braces.length, surplus };
}

/** The text with braces that pair up. It shows what the student meant to declare, and is never run. */
export function rebalanced(text: string, tokens: readonly Token[]): string {
  const { unclosed, surplus } = pairsIn(tokens);
  const blanked = surplus.map(({ start, end }) => ({ start, end }));
  return `${edited(text, blanked)}\n${"}".repeat(unclosed)}`;
}
