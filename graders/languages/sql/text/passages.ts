import type { Passage } from "../../parts.ts";
import { AGGREGATES, KEYWORDS } from "./keywords.ts";
import { statementsOf } from "./statements.ts";
import { lineCounter, type Token } from "./tokens.ts";

/** What can be put in or left out at no cost. */
const OPTIONAL = new Set(["(", ")", ",", ";", "AS", "ASC", "INNER", "OUTER"]);
const SPELLINGS: Readonly<Record<string, string>> = { "==": "=", "!=": "<>" };

/** The shape of each statement, with no names, aliases, comments or wording. */
export function passagesOf(code: string): Passage[] {
  const lineOf = lineCounter(code);
  return statementsOf(code).map(({ tokens }) => {
    const shaped = tokens.flatMap((token, at) => {
      const next = tokens[at + 1]?.key;
      const isLeftOut = OPTIONAL.has(token.key) || token.key === "." || next === ".";
      return isLeftOut ? [] : [{ shape: shapeOf(token, next), line: lineOf(token.start) }];
    });
    // A name and its alias count as one.
    const kept = shaped.filter(({ shape }, at) => shape !== "name" || shaped[at - 1]?.shape !== "name");
    return { tokens: kept.map(({ shape }) => shape), lines: kept.map(({ line }) => line) };
  });
}

function shapeOf({ kind, key, text }: Token, next: string | undefined): string {
  if (kind === "number") return text;
  if (kind === "symbol") return SPELLINGS[key] ?? key;
  if (kind === "string") return "string";
  return kind === "word" && (KEYWORDS.has(key) || (next === "(" && AGGREGATES.includes(key))) ? key : "name";
}
