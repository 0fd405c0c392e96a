import type { Occurrence, Search, SourceSearch } from "../../../syntax/patterns.ts";
import { clausesOf, closing } from "./clauses.ts";
import { AGGREGATES } from "./keywords.ts";
import { partOf } from "./parts.ts";
import { sourceOf } from "./source.ts";
import { createdBy, statementsOf } from "./statements.ts";
import { lineCounter, type Token } from "./tokens.ts";

/** One token of a statement. */
interface Place {
  readonly tokens: readonly Token[];
  readonly at: number;
  readonly clause: string | undefined;
  /** Of the token so many places on. */
  key(offset?: number): string;
}

/** Doubt goes the student's way: what is `forbidden` is found only where it surely occurs. */
type Test = (place: Place, forbidden: boolean) => boolean;

const word =
  (...keys: string[]): Test =>
  ({ key }) =>
    keys.every((one, offset) => key(offset) === one) && key(-1) !== ".";

/** A table's name also stands before a parenthesis, where its columns are listed. */
const calls =
  (name: string): Test =>
  (place, forbidden) =>
    word(name, "(")(place, forbidden) && !BEFORE_A_TABLE.includes(place.key(-1)) && withQueryAt(place) === undefined;

const BEFORE_A_TABLE = ["INTO", "TABLE", "VIEW", "EXISTS", "REFERENCES"];

const creates =
  (what: string): Test =>
  ({ tokens, at }) =>
    at === 0 && createdBy(tokens) === what;

const CONSTRUCTS: Readonly<Record<string, Test>> = {
  join: ({ key, clause }) => key() === "JOIN" || (key() === "," && clause === "FROM"),
  "explicit-join": word("JOIN"),
  "outer-join": ({ key }) => key() === "JOIN" && ["LEFT", "RIGHT", "FULL", "OUTER"].includes(key(-1)),
  "natural-join": ({ key, clause }) => key() === "NATURAL" && clause === "FROM",
  // Some call the query of a WITH clause a subquery, and some do not.
  subquery: ({ key }, forbidden) =>
    key() === "(" && ["SELECT", "WITH"].includes(key(1)) && !(forbidden && ["AS", "MATERIALIZED"].includes(key(-1))),
  with: word("WITH"),
  recursion: isRecursiveWith,
  where: ({ key }) => key() === "WHERE" && key(-2) !== "FILTER",
  "group-by": word("GROUP", "BY"),
  having: word("HAVING"),
  "order-by": word("ORDER", "BY"),
  limit: word("LIMIT"),
  distinct: ({ key }) => key() === "DISTINCT" && key(1) !== "FROM",
  aggregate: isAggregate,
  window: ({ key }) => key() === "OVER" && key(-1) === ")",
  union: word("UNION"),
  intersect: word("INTERSECT"),
  except: word("EXCEPT"),
  exists: word("EXISTS", "("),
  in: word("IN"),
  like: word("LIKE"),
  between: ({ key }) => key() === "BETWEEN" && !["ROWS", "RANGE", "GROUPS"].includes(key(-1)),
  case: word("CASE"),
  // In EXISTS (SELECT * ...), no column is selected.
  "select-star": ({ key }, forbidden) =>
    key() === "*" && ["SELECT", "DISTINCT", "ALL", ",", "."].includes(key(-1)) && !(forbidden && key(-3) === "EXISTS"),
  view: creates("VIEW"),
  index: creates("INDEX"),
  trigger: creates("TRIGGER"),
  transaction: ({ key, at }) => at === 0 && ["BEGIN", "SAVEPOINT"].includes(key()),
};

export const sourceSearch: SourceSearch = {
  problemWith({ kind, text, within }) {
    if (within !== undefined && !/\d[a-z]?$/i.test(within)) return `in sql, "within" names a part, such as Q3`;
    if (kind === "uses") return Object.hasOwn(CONSTRUCTS, text) ? undefined : `sql has no "${text}"`;
    return kind === "calls" ? undefined : `sql has only "uses" and "calls"`;
  },
  firstOccurrences(files, searches) {
    const sources = [...files].filter(([file]) => file.endsWith(".sql")).map(([file, bytes]) => sourceOf(file, bytes));
    const scopes = searches.map(({ within }) =>
      sources.flatMap(({ file, code }) => {
        const part = within === undefined ? code : partOf(code, within);
        return part === undefined ? [] : [{ file, code: part }];
      }),
    );
    return {
      found: searches.map((search, index) => scopes[index]?.flatMap((one) => firstIn(one, search) ?? [])[0]),
      absentScope: searches.find(({ within }, index) => within !== undefined && scopes[index]?.length === 0)?.within,
    };
  },
};

function firstIn({ file, code }: { file: string; code: string }, search: Search): Occurrence | undefined {
  const holds = search.kind === "calls" ? calls(search.text.toUpperCase()) : CONSTRUCTS[search.text];
  for (const { tokens } of statementsOf(code)) {
    const clauses = clausesOf(tokens);
    const token = tokens.find((_, at) => {
      const key = (offset = 0): string => tokens[at + offset]?.key ?? "";
      return holds?.({ tokens, at, clause: clauses[at], key }, search.forbidden);
    });
    if (token === undefined) continue;
    const line = lineCounter(code)(token.start);
    return { file, line, text: (code.split("\n")[line - 1] ?? "").trim().slice(0, 200) };
  }
  return undefined;
}

/** With two arguments, min and max are ordinary functions. */
function isAggregate(place: Place, forbidden: boolean): boolean {
  const { tokens, at, key } = place;
  if (!AGGREGATES.includes(key()) || !calls(key())(place, forbidden)) return false;
  if (key() !== "MIN" && key() !== "MAX") return true;
  const inside = tokens.slice(at + 2, closing(tokens, at + 1));
  return !inside.some((token) => token.key === "," && token.depth === (tokens[at]?.depth ?? 0) + 1);
}

/** SQLite needs no RECURSIVE, so it is a WITH query that reads from itself. */
function isRecursiveWith(place: Place): boolean {
  const body = withQueryAt(place) ?? [];
  const bare = (token: Token | undefined): string | undefined => token?.text.replace(/["`[\]]/g, "").toUpperCase();
  const clauses = clausesOf(body);
  const namesTable = (index: number): boolean =>
    clauses[index] === "FROM" && ["FROM", "JOIN", ","].includes(body[index - 1]?.key ?? "");
  return body.some((token, index) => namesTable(index) && bare(token) === bare(place.tokens[place.at]));
}

/** The query that a WITH clause gives the name at this place, if it is such a name. */
function withQueryAt({ tokens, at, key }: Place): readonly Token[] | undefined {
  if (!["WITH", "RECURSIVE", ","].includes(key(-1))) return undefined;
  const as = key(1) === "(" ? closing(tokens, at + 1) + 1 : at + 1;
  let open = as + 1;
  while (["NOT", "MATERIALIZED"].includes(tokens[open]?.key ?? "")) open++;
  if (tokens[as]?.key !== "AS" || tokens[open]?.key !== "(") return undefined;
  return tokens.slice(open + 1, closing(tokens, open));
}
