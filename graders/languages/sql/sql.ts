import type { Language } from "../language.ts";
import { ENGINE } from "./engine/tool.ts";

declare module "../language.ts" {
  interface Task {
    /** The time on the database's clock, in UTC. */
    readonly now?: string;
  }
}

export const sql: Language = {
  name: "sql",
  title: "SQL",
  intake: {
    reachedBy: { ".sql": "name" },
    imports: (code) => code.match(/(?<=^[ \t]{0,40}\.read ).*/gm) ?? [],
  },
  options: {
    now: {
      description: "The time that queries take for the present, in UTC, such as 2026-09-01 or 2026-09-01 12:00.",
      schema: {
        type: ["string", "number", "boolean"],
        pattern: "^\\d{4}-(0[1-9]|1[0-2])-(0[1-9]|[12]\\d|3[01])( ([01]\\d|2[0-3]):[0-5]\\d)?$",
        form: "a date, such as 2026-09-01 or 2026-09-01 12:00",
      },
      place: "scene",
    },
  },
  constructs: {
    join: "a join",
    "explicit-join": "the word JOIN",
    "outer-join": "an outer join",
    "natural-join": "a natural join",
    subquery: "a subquery",
    with: "a WITH clause",
    where: "WHERE",
    "group-by": "GROUP BY",
    having: "HAVING",
    "order-by": "ORDER BY",
    limit: "LIMIT",
    distinct: "DISTINCT",
    aggregate: "an aggregate function",
    window: "a window function",
    union: "UNION",
    intersect: "INTERSECT",
    except: "EXCEPT",
    exists: "EXISTS",
    in: "IN",
    like: "LIKE",
    between: "BETWEEN",
    case: "CASE",
    "select-star": "SELECT *",
    view: "a view",
    index: "an index",
    trigger: "a trigger",
    transaction: "a transaction",
  },
  sourceSearch: async () => (await import("./text/constructs.ts")).sourceSearch,
  tokenizer: async () => (await import("./text/passages.ts")).passagesOf,
  mutator: async () => (await import("./text/mutations.ts")).mutationsOf,
  example: async () => (await import("./example/example.ts")).example,
  tools: {
    programs: { [ENGINE]: {} },
    search: async () => (await import("./engine/search.ts")).findEngine,
    // It comes with Goldstar.
    provision: async () => () => ({}),
  },
  extensions: [".sql"],
  runsQueries: true,
  launcher: (main) => `sqlite3 < ${main}`,
  needs: () => [ENGINE],
  open: async (context) => (await import("./runtime.ts")).openSqlite(context),
};
