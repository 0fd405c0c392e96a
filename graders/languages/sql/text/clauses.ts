import { CLAUSE_STARTS } from "./keywords.ts";
import type { Token } from "./tokens.ts";

/** Whether this token starts a clause. The FROM of `IS DISTINCT FROM` does not. */
export function startsClause(tokens: readonly Token[], at: number): boolean {
  const key = tokens[at]?.key ?? "";
  return CLAUSE_STARTS.has(key) && !(key === "FROM" && tokens[at - 1]?.key === "DISTINCT");
}

/** For each token, the keyword of the clause that it stands directly in, and not within further parentheses. */
export function clausesOf(tokens: readonly Token[]): (string | undefined)[] {
  const open: (string | undefined)[] = [];
  return tokens.map(({ key, depth }, at) => {
    open.length = depth + 1;
    if (startsClause(tokens, at)) open[depth] = key;
    return open[depth];
  });
}

/** The place just past the clause that starts at `from`, or past as much of it as comes before one of `stops`. */
export function endOfClause(tokens: readonly Token[], from: number, stops: readonly string[] = []): number {
  const level = tokens[from]?.depth ?? 0;
  for (let at = from + 1; at < tokens.length; at++) {
    const { key, depth } = tokens[at] as Token;
    if (depth < level || (depth === level && (startsClause(tokens, at) || stops.includes(key)))) return at;
  }
  return tokens.length;
}

/** The place of the parenthesis that closes the one at `open`. */
export function closing(tokens: readonly Token[], open: number): number {
  let at = open + 1;
  while (at < tokens.length && (tokens[at]?.depth ?? 0) > (tokens[open]?.depth ?? 0)) at++;
  return at;
}
