import { GraderError } from "../../../model/errors.ts";
import type { Engine } from "../engine/engine.ts";
import { quoted, tokensOf } from "../text/tokens.ts";
import { select } from "./select.ts";

export interface Shuffle {
  readonly seed: number;
  /**
   * A table with an INTEGER PRIMARY KEY is stored in that key's order, whatever order its rows came in. To shuffle it,
   * the key is made an ordinary one. That cannot be done for a file that inserts rows, and relies on their numbering.
   */
  readonly keepsKeys: boolean;
}

const PRIME = 2147483647;

const TABLES = `
  SELECT m.name, m.sql, (SELECT json_group_array(name) FROM pragma_table_info(m.name))
  FROM sqlite_master m JOIN pragma_table_list t ON t.name = m.name AND t.schema = 'main'
  WHERE t.type = 'table' AND substr(m.name, 1, 7) <> 'sqlite_'`;
const OTHERS = "SELECT type, name, sql FROM sqlite_master WHERE type IN ('index', 'trigger') AND sql IS NOT NULL";

/** Stores the rows of every table of the open database in another order. The same seed gives the same order. */
export async function shuffleRows(engine: Engine, { seed, keepsKeys }: Shuffle): Promise<void> {
  const [tables, others] = await select<[[string, string, string], [string, string, string]]>(engine, [TABLES, OTHERS]);
  const mixed = `((rowid * ${48271 + 2 * seed} + ${seed * 7919}) * 16807 % ${PRIME})`;
  const statements = [
    "PRAGMA ignore_check_constraints = ON",
    "BEGIN",
    ...others.map(([type, name]) => `DROP ${type} ${quoted(name)}`),
    ...tables.flatMap(([name, definition, names]) => {
      const [table, columns] = [`main.${quoted(name)}`, (JSON.parse(names) as string[]).map(quoted)];
      return [
        // The plus sign keeps each value's type from being converted.
        `CREATE TEMP TABLE goldstar_rows AS SELECT ${columns.map((one, at) => `+${one} AS c${at}`)} FROM ${table}`,
        ...(keepsKeys ? [`DELETE FROM ${table}`] : [`DROP TABLE ${table}`, withOrdinaryKey(definition)]),
        `INSERT INTO ${table} (${columns}) SELECT * FROM goldstar_rows ORDER BY ${mixed} * ${mixed} % ${PRIME}`,
        "DROP TABLE goldstar_rows",
      ];
    }),
    ...others.map(([, , definition]) => definition),
    "COMMIT",
  ];
  const answers = await engine.ask(statements.map((text) => ({ do: "run", text })));
  const error = answers.find((answer) => answer.error !== undefined)?.error;
  if (error !== undefined) throw new GraderError(`The database's rows could not be shuffled: ${error.message}.`);
}

/** INT has the same affinity as INTEGER, and does not make a key the row's number. */
function withOrdinaryKey(definition: string): string {
  const tokens = tokensOf(definition);
  const body = tokens.slice(0, tokens.findLastIndex(({ key }) => key === ")") + 1);
  const words = body.map(({ key, text, depth }, at) => {
    const isType = depth === 1 && !["(", ","].includes(body[at - 1]?.key ?? "");
    return key === "AUTOINCREMENT" ? "" : key === "INTEGER" && isType ? "INT" : text;
  });
  return words.join(" ") + (tokens.slice(body.length).some(({ key }) => key === "STRICT") ? " STRICT" : "");
}
