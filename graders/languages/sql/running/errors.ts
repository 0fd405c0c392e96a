import type { Trouble } from "../../../model/observation.ts";
import { nearMissAdvice } from "../../missing.ts";
import type { EngineError } from "../engine/protocol.ts";
import type { Statement } from "../text/statements.ts";
import { lineCounter, type Token, unquoted } from "../text/tokens.ts";
import type { Instruction } from "./script.ts";

const NAMED =
  /^(?:no such (?:column|table|function)|ambiguous column name|misuse of aggregate(?: function)?):? "?([^\s("]+)|has no column named (.+)/;
const WIDEST_LINE = 120;

/** What other databases have, by the word at which SQLite stops, or the one before it. */
const OTHER_DIALECTS: readonly (readonly [RegExp, string])[] = [
  [/^(TOP|FETCH)$/, "SQLite has LIMIT, at the end of the query."],
  [/^ILIKE$/, "SQLite has LIKE, which ignores the case of English letters."],
  [/^(AUTO_INCREMENT|IDENTITY)$/, "In SQLite, an INTEGER PRIMARY KEY numbers itself."],
  [
    /^(YEAR|MONTH|EXTRACT|NOW|GETDATE|DATEDIFF|DATE_FORMAT)$/,
    "SQLite has date(), strftime() and julianday() for dates.",
  ],
  [/^:$/, "SQLite has CAST(value AS type)."],
  [/^(USE|DATABASE|SHOW)$/, "In SQLite, the database is open already."],
  [/^(ANY|ALL|SOME)$/, "SQLite has no ANY or ALL in comparisons. Use IN, EXISTS, min() or max()."],
];

/** An error at its place. `names` are those of the database's tables and columns. */
export function explainError(instruction: Instruction, error: EngineError, names: readonly string[] = []): Trouble {
  const { source, statement } = instruction;
  const at = statement && placeOf(statement, error);
  const token = at === undefined ? undefined : statement?.tokens[at];
  const offset = token?.start ?? instruction.start;
  const line = lineCounter(source.code)(offset);
  const advice = statement && adviceOn(error.message, statement, at, source.code, names);
  return {
    reason: `SQL error: ${error.message.split("\n")[0]?.slice(0, 200).replace(/[.?]$/, "")}.`,
    detail: excerptOf(source.code, offset, token),
    location: { file: source.file, line },
    ...(advice && { advice }),
  };
}

/** The place of the token that is at fault, where the message tells. */
function placeOf({ tokens, start }: Statement, { message, offset }: EngineError): number | undefined {
  const first = (holds: (token: Token, at: number) => boolean): number | undefined => {
    const at = tokens.findIndex(holds);
    return at < 0 ? undefined : at;
  };
  if (offset !== undefined) return first(({ end }) => end > start + offset);
  if (message === "incomplete input") return tokens.length - 1;
  const unknown = /^unrecognized token: "(.*)"$/s.exec(message)?.[1];
  if (unknown !== undefined)
    return first(({ text }) => unknown.startsWith(text) && (text === unknown || /^\d/.test(text)));
  const [, name, column = name] = NAMED.exec(message) ?? [];
  const [last, qualifier] = column?.toLowerCase().split(".").reverse() ?? [];
  const says = (token: Token | undefined, text: string | undefined): boolean =>
    token !== undefined && token.kind !== "string" && unquoted(token).toLowerCase() === text;
  const isWritten = (token: Token, at: number): boolean =>
    says(token, last) && (qualifier === undefined ? tokens[at - 1]?.key !== "." : says(tokens[at - 2], qualifier));
  return first(isWritten) ?? first((token) => says(token, last));
}

function adviceOn(
  message: string,
  { tokens }: Statement,
  at: number | undefined,
  code: string,
  names: readonly string[],
): string | undefined {
  const bare = tokens.filter(({ kind }) => kind === "word").map(({ text }) => text);
  if (bare.some((text) => /[‘’“”]/.test(text))) return "The statement has curly quotes. Type straight ones: ' or \".";
  if (bare.some((text) => text.includes("\u00a0"))) return "The statement has a no-break space. Type an ordinary one.";
  if (tokens[0]?.key === "SQLITE") return "Leave the shell's prompt, sqlite>, out of the file.";
  if (/^unrecognized token: "['"]/.test(message)) return "A quote is opened and never closed.";
  if (message === "incomplete input") return "The statement ends too soon. Look for a parenthesis that is not closed.";
  if (message.startsWith("ambiguous")) return "More than one table has this column. Write it as table.column.";
  if (message.startsWith("misuse of aggregate")) return "A condition on an aggregate belongs in HAVING or a subquery.";
  const token = at === undefined ? undefined : tokens[at];
  if (at === undefined || token === undefined) return undefined;
  if (/^no such (column|table)|has no column/.test(message))
    return nearMissAdvice(unquoted(token), names.includes(unquoted(token)) ? [] : names)?.replace(
      /^Found (.*), expected .*/,
      "Did you mean $1?",
    );
  const dialect = OTHER_DIALECTS.find(([words]) => words.test(token.key) || words.test(tokens[at - 1]?.key ?? ""));
  if (dialect !== undefined) return dialect[1];
  const startsLine = at > 0 && code.slice(tokens[at - 1]?.end, token.start).includes("\n");
  if (startsLine && token.depth === 0 && /^(SELECT|INSERT|UPDATE|DELETE|CREATE|DROP|ALTER|WITH|\.)$/.test(token.key))
    return "The statement before this line may lack its semicolon.";
  if (tokens[at - 1]?.key === ",") return "Look at the comma just before this.";
  return at === 0 && /^(FROM|WHERE|AND|OR|GROUP|HAVING|ORDER|LIMIT|JOIN)$/.test(token.key)
    ? "A semicolon has ended the statement before this."
    : undefined;
}

/** The line, with a mark under the token. */
function excerptOf(code: string, offset: number, token: Token | undefined): string {
  const from = Math.max(code.lastIndexOf("\n", offset) + 1, offset - WIDEST_LINE / 2);
  const [line = ""] = code
    .slice(from, from + WIDEST_LINE)
    .replaceAll("\t", " ")
    .split(/\r?\n/);
  const width = Math.max(1, Math.min(token?.text.length ?? 0, line.length - (offset - from)));
  return token === undefined ? line : `${line}\n${" ".repeat(offset - from)}${"^".repeat(width)}`;
}
