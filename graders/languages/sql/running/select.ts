import { type Engine, EngineStopped } from "../engine/engine.ts";

/** The rows of Goldstar's own queries, as the types that the caller knows them to have. */
export async function select<Row extends readonly unknown[]>(
  engine: Engine,
  queries: { readonly [At in keyof Row]: string },
  original = false,
): Promise<{ [At in keyof Row]: Row[At][] }> {
  const answers = await engine.ask(queries.map((text) => ({ do: "run", text, keep: true, original })));
  return answers.map(({ rows, error }) => {
    if (rows !== undefined && !rows.tooMany) return rows.rows;
    const reason = `The database's schema cannot be read: ${error?.message ?? "it is too large"}.`;
    throw new EngineStopped({ cause: "crash", reason, doubtful: true });
  }) as { [At in keyof Row]: Row[At][] };
}
