import { type Aspect, factsBeyond, type Rows, type SchemaFact, type TableChange } from "../../../model/query.ts";
import type { Engine } from "../engine/engine.ts";
import { quoted, tokensOf } from "../text/tokens.ts";
import { columnFacts, factsOf } from "./schema.ts";
import { select } from "./select.ts";
import type { Ordering } from "./ties.ts";

/** A table or a view. `indexes` holds the definitions of its indexes, and `columns` is a JSON list. */
type Listed = [
  name: string,
  kind: "table" | "view",
  definition: string,
  indexes: string | null,
  columns: string | null,
];

export interface ChangeReading {
  /** Only these are read. */
  readonly tables?: readonly string[];
  /** What is not judged stays out of the golden, which students may hold. */
  readonly aspects: readonly Aspect[];
  readonly ordering: Ordering;
}

/** A virtual table has no page of its own, and may need a module that this SQLite lacks. Its rows are in other tables. */
const LISTING = `
  SELECT m.name, m.type, m.sql,
    (SELECT group_concat(sql, ';' ORDER BY name) FROM sqlite_master WHERE type = 'index' AND tbl_name = m.name),
    CASE m.type WHEN 'table' THEN
      (SELECT json_group_array(name ORDER BY cid) FROM pragma_table_xinfo(m.name) WHERE hidden <> 1) END
  FROM sqlite_master m
  WHERE (m.type = 'view' OR m.type = 'table' AND m.rootpage > 0) AND substr(m.name, 1, 7) <> 'sqlite_' ORDER BY m.rowid`;

/** How the open database differs from the image that it was copied from. */
export async function changesIn(engine: Engine, reading: ChangeReading): Promise<TableChange[]> {
  const listing = async (original: boolean): Promise<Map<string, Listed>> => {
    const [all] = await select<[Listed]>(engine, [LISTING], original);
    const byName = all.map((listed) => [listed[0].toLowerCase(), listed] as const);
    return new Map(byName.filter(([id]) => reading.tables?.some((name) => name.toLowerCase() === id) !== false));
  };
  const [before, after] = [await listing(true), await listing(false)];
  const changes: TableChange[] = [];
  for (const [id, now] of after) {
    const change = await (now[1] === "view" ? ofView : ofTable)(engine, before.get(id), now, reading);
    if (change !== undefined) changes.push(change);
  }
  for (const [id, [name, kind]] of before)
    if (!after.has(id)) changes.push({ name, kind, fate: "dropped", gained: [], lost: [] });
  return changes;
}

async function ofTable(
  engine: Engine,
  was: Listed | undefined,
  now: Listed,
  { aspects }: ChangeReading,
): Promise<TableChange | undefined> {
  const [name] = now;
  const isRedefined = String(was) !== String(now);
  const had = isRedefined && was?.[1] === "table" ? await factsOf(engine, name, true) : [];
  const has = isRedefined ? await factsOf(engine, name, false) : [];
  const change = { name, kind: "table", fate: was ? "changed" : "created", ...factChanges(had, has, aspects) } as const;
  if (!aspects.includes("contents")) return isRedefined ? change : undefined;
  const columnsOf = (listed: Listed | undefined): string[] => JSON.parse(listed?.[4] ?? "[]") as string[];
  const namesOf = (listed: Listed | undefined): string =>
    String(
      columnsOf(listed)
        .map((one) => one.toLowerCase())
        .sort(),
    );
  const [{ rows: added, removed, error } = {}] = await engine.ask([
    namesOf(was) === namesOf(now)
      ? { do: "compare", table: name, columns: columnsOf(was) }
      : { do: "run", text: `SELECT * FROM ${quoted(name)}`, keep: true },
  ]);
  const isEmpty = (rows: Rows | undefined): boolean => rows?.rows.length === 0 && !rows.tooMany;
  if (!isRedefined && isEmpty(added) && isEmpty(removed)) return undefined;
  return { ...change, added, removed, error: error?.message };
}

/** A view that was left as it was follows its tables, which are judged themselves. */
async function ofView(
  engine: Engine,
  was: Listed | undefined,
  [name, , definition]: Listed,
  { aspects, ordering }: ChangeReading,
): Promise<TableChange | undefined> {
  if (was?.[2] === definition) return undefined;
  const all = `SELECT * FROM ${quoted(name)}`;
  const body = definition.slice(tokensOf(definition).find(({ key, depth }) => key === "AS" && depth === 0)?.end);
  const reordered = ordering.reordered(body);
  const [old, heading, contents] = await engine.ask([
    { do: "run", text: `${all} LIMIT 0`, keep: true, original: true },
    { do: "run", text: `${all} LIMIT 0`, keep: true },
    ...(aspects.includes("contents")
      ? [{ do: "run", text: reordered === body ? all : reordered, keep: true } as const]
      : []),
  ]);
  const columns = heading?.rows?.columns ?? [];
  return {
    name,
    kind: "view",
    fate: was ? "changed" : "created",
    ...factChanges(columnFacts(old?.rows?.columns ?? []), columnFacts(columns), aspects),
    added: contents?.rows && ordering.noted(body, { ...contents.rows, columns }),
    error: (heading?.error ?? contents?.error)?.message,
  };
}

function factChanges(
  had: readonly SchemaFact[],
  has: readonly SchemaFact[],
  aspects: readonly Aspect[],
): Pick<TableChange, "gained" | "lost"> {
  return { gained: factsBeyond(has, had, aspects), lost: factsBeyond(had, has, aspects) };
}
