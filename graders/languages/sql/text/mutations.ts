import type { Mutation } from "../../../syntax/mutation.ts";
import { clausesOf, closing, endOfClause, startsClause } from "./clauses.ts";
import { JOIN_WORDS } from "./keywords.ts";
import { createdBy, isQuery, type Statement, statementsOf } from "./statements.ts";
import type { Token } from "./tokens.ts";

/** One token of a statement. Offsets count tokens from it. */
interface Site {
  readonly tokens: readonly Token[];
  readonly at: number;
  readonly clause: string | undefined;
  readonly inTable: boolean;
  key(offset?: number): string;
  /** The tokens from `from` to `to`, both included, become `text`. */
  change(operator: string, text: string, from?: number, to?: number): Mutation;
}

const COMPARISONS: Readonly<Record<string, readonly string[]>> = {
  "<": ["<=", ">"],
  "<=": ["<", ">="],
  ">": [">=", "<"],
  ">=": [">", "<="],
  "=": ["<>"],
  "==": ["<>"],
  "<>": ["="],
  "!=": ["="],
};
const ARITHMETIC: Readonly<Record<string, string>> = { "+": "-", "-": "+", "*": "/", "/": "*" };
const AGGREGATES: Readonly<Record<string, string>> = { MIN: "MAX", MAX: "MIN", SUM: "MAX", AVG: "MAX" };

/** The mistakes that students make, one at a time. Those that the data cannot tell from the reference survive. */
export function mutationsOf(code: string): Mutation[] {
  const statements = statementsOf(code);
  return statements.flatMap((statement) => [
    ...(statements.length > 1 ? dropped(statement) : []),
    ...sitesOf(statement.tokens).flatMap((site) =>
      [conditions, operators, joins, ordering, selection, constraints].flatMap((mutate) => mutate(site)),
    ),
  ]);
}

function dropped(statement: Statement): Mutation[] {
  const { start, text, tokens } = statement;
  const isWork =
    createdBy(tokens) !== undefined || /^(INSERT|REPLACE|UPDATE|DELETE|ALTER|WITH)$/.test(tokens[0]?.key ?? "");
  if (!isWork || isQuery(statement)) return [];
  return [{ operator: "dropped-statement", edits: [{ start, end: start + text.length, text: "" }] }];
}

function sitesOf(tokens: readonly Token[]): Site[] {
  const clauses = clausesOf(tokens);
  const inTable = createdBy(tokens) === "TABLE" || tokens[0]?.key === "ALTER";
  return tokens.map((_, at) => ({
    tokens,
    at,
    clause: clauses[at],
    inTable,
    key: (offset = 0) => tokens[at + offset]?.key ?? "",
    change: (operator, text, from = 0, to = from) => ({
      operator,
      edits: [{ start: tokens[at + from]?.start ?? 0, end: tokens[at + to]?.end ?? 0, text }],
    }),
  }));
}

/** Drops each term of a condition, or the whole of one that has a single term. */
function conditions({ tokens, at, clause, key, change }: Site): Mutation[] {
  const isJoin = key() === "ON" && clause === "FROM";
  if (!isJoin && key() !== "WHERE" && key() !== "HAVING") return [];
  if (key(-2) === "FILTER") return [change("dropped-condition", "", -2, closing(tokens, at - 1) - at)];
  const end = endOfClause(tokens, at, isJoin ? [...JOIN_WORDS, ","] : ["ON"]) - at;
  const links: number[] = [];
  let [cases, betweens] = [0, 0];
  for (let offset = 1; offset < end; offset++) {
    if (tokens[at + offset]?.depth !== tokens[at]?.depth) continue;
    cases += Number(key(offset) === "CASE") - Number(key(offset) === "END");
    if (cases > 0) continue;
    if (key(offset) === "BETWEEN") betweens++;
    else if (key(offset) === "AND" && betweens > 0) betweens--;
    else if (key(offset) === "AND" || key(offset) === "OR") links.push(offset);
  }
  const [first] = links;
  if (first === undefined) return [change("dropped-condition", "", 0, end - 1)];
  return [
    change("dropped-condition", "", 1, first),
    ...links.map((link, index) => change("dropped-condition", "", link, (links[index + 1] ?? end) - 1)),
    ...links.map((link) => change("operator", key(link) === "AND" ? "OR" : "AND", link)),
  ];
}

function operators({ tokens, at, clause, key, change }: Site): Mutation[] {
  const [before, token] = [tokens[at - 1], tokens[at] as Token];
  const isAssignment = key() === "=" && clause === "SET" && ["SET", ","].includes(key(-2));
  const others = isAssignment || tokens[0]?.key === "PRAGMA" ? undefined : COMPARISONS[key()];
  if (others !== undefined)
    return others.map((other) =>
      change(other[0] === key()[0] && other !== "<>" ? "boundary" : "other-comparison", other),
    );
  if (key() === "NOT" && (key(-1) === "IS" || ["IN", "LIKE", "BETWEEN"].includes(key(1)) || key(2) === "("))
    return [change("negated-condition", "")];
  if (key() === "IS" && key(1) === "NULL") return [change("negated-condition", "IS NOT")];
  if ((key() === "IN" || (key() === "EXISTS" && key(1) === "(")) && key(-1) !== "NOT")
    return [change("negated-condition", `NOT ${key()}`)];
  if (token.kind === "string" && key(-1) === "LIKE") {
    const narrower = [token.text.replace(/^'%/, "'"), token.text.replace(/%'$/, "'")];
    const wider = token.text.replace(/^'%?/, "'%").replace(/%?'$/, "%'");
    return [...narrower, wider].filter((text) => text !== token.text).map((text) => change("other-pattern", text));
  }
  const followsValue =
    before !== undefined && !startsClause(tokens, at - 1) && !/^([^\w)]+|DISTINCT|ALL)$/.test(key(-1));
  const arithmetic = ARITHMETIC[key()];
  if (arithmetic !== undefined && followsValue) return [change("operator", arithmetic)];
  // A number may also be a column's place, the size of a type, or the `SELECT 1` of an EXISTS.
  const isPlace = (clause === "ORDER" || clause === "GROUP") && ["BY", ","].includes(key(-1));
  const isSize = [-2, -4].some((back) => /CHAR|DECIMAL|NUMERIC/.test(key(back)) && key(back + 1) === "(");
  if (token.kind !== "number" || !/^\d{1,15}(\.\d+)?$/.test(token.text) || isPlace || isSize || key(-3) === "EXISTS")
    return [];
  return [
    change(
      "constant",
      token.text.replace(/^\d+/, (digits) => String(Number(digits) + 1)),
    ),
  ];
}

function joins({ key, change }: Site): Mutation[] {
  if (key() === "JOIN" && key(-1) === "INNER") return [change("other-join", "LEFT", -1)];
  if (key() === "JOIN" && (key(-1) === "NATURAL" || !JOIN_WORDS.includes(key(-1))))
    return [change("other-join", "LEFT JOIN")];
  if (!["LEFT", "RIGHT", "FULL"].includes(key()) || !JOIN_WORDS.includes(key(1))) return [];
  return [change("other-join", "INNER", 0, key(1) === "OUTER" ? 1 : 0)];
}

function ordering({ tokens, at, key, change }: Site): Mutation[] {
  if (key() === "LIMIT") return [change("dropped-limit", "", 0, endOfClause(tokens, at) - at - 1)];
  if ((key() !== "ORDER" && key() !== "GROUP") || key(1) !== "BY") return [];
  const end = endOfClause(tokens, at, ["ROWS", "RANGE", "GROUPS"]) - at;
  const commas = [...Array(end).keys()].filter(
    (one) => key(one) === "," && tokens[at + one]?.depth === tokens[at]?.depth,
  );
  if (key() === "GROUP") return [change("dropped-grouping", "", 0, end - 1)];
  const lasts = [...commas, end].map((next) => next - 1 - (key(next - 2) === "NULLS" ? 2 : 0));
  const turned = (last: number): string =>
    key(last) === "DESC" ? "ASC" : key(last) === "ASC" ? "DESC" : `${tokens[at + last]?.text} DESC`;
  return [
    change("dropped-order", "", commas.at(-1) ?? 0, end - 1),
    ...lasts.map((last) => change("other-order", turned(last), last)),
  ];
}

function selection({ tokens, at, key, change }: Site): Mutation[] {
  if (key() === "DISTINCT" && key(1) !== "FROM") return [change("dropped-distinct", "")];
  if (key() === "UNION")
    return [change("other-set-operation", key(1) === "ALL" ? "UNION" : "UNION ALL", 0, Number(key(1) === "ALL"))];
  if (key() === "INTERSECT" || key() === "EXCEPT") return [change("other-set-operation", "UNION")];
  if (key(1) !== "(") return [];
  const other = AGGREGATES[key()];
  if (other !== undefined) return [change("other-aggregate", other)];
  // Only an outer join brings the NULLs that make the two differ for certain.
  const isOuter = tokens.some((token) => ["LEFT", "RIGHT", "FULL"].includes(token.key));
  if (key() !== "COUNT" || key(2) === "*" || !isOuter) return [];
  return [change("other-aggregate", "*", 2, closing(tokens, at + 1) - at - 1)];
}

function constraints({ tokens, at, inTable, key, change }: Site): Mutation[] {
  if (key() === "UNIQUE" && key(1) === "INDEX") return [change("dropped-constraint", "")];
  if (!inTable || (tokens[at]?.depth ?? 0) > 1) return [];
  const past = (offset: number): number => (key(offset + 1) === "(" ? closing(tokens, at + offset + 1) - at : offset);
  const drop = (last: number): Mutation[] => [change("dropped-constraint", "", key(-1) === "," ? -1 : 0, last)];
  if (key() === "NOT" && key(1) === "NULL") return drop(1);
  if (key() === "UNIQUE" || key() === "CHECK") return drop(past(0));
  if (key() === "PRIMARY") return drop(key(2) === "AUTOINCREMENT" ? 2 : past(1));
  if (key() === "DEFAULT" && key(-1) !== "SET") return drop(key(1) === "(" ? past(0) : key(1) === "-" ? 2 : 1);
  if (key() === "ON" && key(2) === "CASCADE") return drop(2);
  if (key() === "FOREIGN") return drop(endOfClause(tokens, at, [","]) - at - 1);
  return key() === "REFERENCES" && key(-1) !== ")" && key(past(1) + 1) !== "ON" ? drop(past(1)) : [];
}
