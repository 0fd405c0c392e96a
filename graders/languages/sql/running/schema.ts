import type { SchemaFact } from "../../../model/query.ts";
import type { Engine } from "../engine/engine.ts";
import { literal, tokensOf, unquoted } from "../text/tokens.ts";
import { select } from "./select.ts";

type Column = [name: string, type: string, notNull: number, initial: string | null, keyPlace: number];
type IndexColumn = [index: string, unique: number, partial: number, column: string | null];
type KeyColumn = [id: number, parent: string, from: string, to: string | null, onUpdate: string, onDelete: string];

/** The first that a declared type matches is how SQLite stores its values. */
const AFFINITIES: readonly (readonly [RegExp, string])[] = [
  [/INT/i, "the type INTEGER"],
  [/CHAR|CLOB|TEXT/i, "the type TEXT"],
  [/BLOB|^$/i, "no type, or BLOB,"],
  [/REAL|FLOA|DOUB/i, "the type REAL"],
  [/./, "the type NUMERIC"],
];
const SAME_DEFAULTS: Readonly<Record<string, string>> = {
  TRUE: "1",
  FALSE: "0",
  "DATETIME now": "CURRENT_TIMESTAMP",
  "DATE now": "CURRENT_DATE",
  "TIME now": "CURRENT_TIME",
};

export function columnFacts(columns: readonly string[]): SchemaFact[] {
  return columns.map((name) => ({ aspect: "columns", text: `the column ${name}` }));
}

/** What a table's definition comes to, however it was written. The names of constraints and indexes are no part of it. */
export async function factsOf(engine: Engine, table: string, original: boolean): Promise<SchemaFact[]> {
  const name = literal(table);
  const [columns, indexes, keys] = await select<[Column, IndexColumn, KeyColumn]>(
    engine,
    [
      `SELECT name, type, "notnull", dflt_value, pk FROM pragma_table_xinfo(${name}) WHERE hidden <> 1 ORDER BY cid`,
      `SELECT l.name, l."unique", l.partial, c.name FROM pragma_index_list(${name}) l, pragma_index_info(l.name) c
       WHERE l.origin <> 'pk' ORDER BY l.name, c.seqno`,
      `SELECT k.id, k."table", k."from", coalesce(k."to", (SELECT name FROM pragma_table_info(k."table") WHERE pk = k.seq + 1)),
       k.on_update, k.on_delete FROM pragma_foreign_key_list(${name}) k ORDER BY k.id, lower(k."from")`,
    ],
    original,
  );
  const primary = columns.filter(([, , , , keyPlace]) => keyPlace > 0).map(([column]) => column);
  const facts = [
    ...columnFacts(columns.map(([column]) => column)),
    ...(primary.length > 0 ? [inAnyOrder("primary-key", "the primary key", primary)] : []),
    ...columns.flatMap(ofColumn),
    ...groupsOf(indexes).flatMap((index) => ofIndex(index, primary)),
    ...groupsOf(keys).flatMap(ofForeignKey),
  ];
  return [...new Map(facts.map((fact) => [`${fact.aspect} ${fact.key ?? fact.text}`, fact])).values()];
}

function ofColumn([name, type, notNull, initial, keyPlace]: Column): SchemaFact[] {
  const facts: SchemaFact[] = [
    { aspect: "types", text: `${AFFINITIES.find(([is]) => is.test(type))?.[1]} for ${name}` },
  ];
  // A key is never null in any database that is taught, so saying so adds nothing.
  if (notNull && keyPlace === 0) facts.push({ aspect: "not-null", text: `NOT NULL on ${name}` });
  const words = tokensOf(initial ?? "NULL").filter(({ key }) => key !== "(" && key !== ")");
  const value = words
    .map((one) => (one.kind === "number" ? String(Number(one.text)) : one.key || unquoted(one)))
    .join(" ");
  const key = `${name.toLowerCase()} ${Object.hasOwn(SAME_DEFAULTS, value) ? SAME_DEFAULTS[value] : value}`;
  if (words[0]?.key !== "NULL") facts.push({ aspect: "defaults", text: `the default ${initial} for ${name}`, key });
  return facts;
}

function ofIndex(index: readonly IndexColumn[], primary: readonly string[]): SchemaFact[] {
  const [, unique, partial] = index[0] ?? [];
  const columns = index.map(([, , , column]) => column ?? "an expression");
  if (!unique) return [{ aspect: "indexes", text: `${partial ? "a partial" : "an"} index on (${columns.join(", ")})` }];
  const isImplied = primary.length > 0 && primary.every((column) => columns.includes(column));
  return isImplied ? [] : [inAnyOrder("unique", partial ? "a partial unique index on" : "UNIQUE on", columns)];
}

function ofForeignKey(key: readonly KeyColumn[]): SchemaFact[] {
  const [, parent, , , onUpdate = "", onDelete = ""] = key[0] ?? [];
  const actions = Object.entries({ UPDATE: onUpdate, DELETE: onDelete })
    .filter(([, action]) => action !== "NO ACTION" && action !== "RESTRICT")
    .map(([event, action]) => ` ON ${event} ${action}`);
  const [from, to] = [key.map((column) => column[2]), key.map((column) => column[3] ?? "its key")];
  const text = `a foreign key from (${from.join(", ")}) to ${parent} (${to.join(", ")})${actions.join("")}`;
  return [{ aspect: "foreign-keys", text }];
}

function inAnyOrder(aspect: SchemaFact["aspect"], what: string, columns: readonly string[]): SchemaFact {
  const key = `${what} ${columns.map((column) => column.toLowerCase()).sort()}`;
  return { aspect, text: `${what} (${columns.join(", ")})`, key };
}

/** By their first cell. */
function groupsOf<Row extends readonly unknown[]>(rows: readonly Row[]): Row[][] {
  return [...new Set(rows.map(([id]) => id))].map((id) => rows.filter(([other]) => other === id));
}
