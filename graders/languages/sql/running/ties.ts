import type { Rows } from "../../../model/query.ts";
import { endOfClause } from "../text/clauses.ts";
import { tokensOf } from "../text/tokens.ts";

/**
 * Finds which rows of the reference's ordered results tie. What a query sorts by need not be among its columns, so it
 * is run twice more, with its ties broken by all its columns: upwards, and downwards. The two results are then the same
 * runs of rows, each reversed.
 */
export class Ordering {
  /** The results of one run of a file, in the order in which they came. */
  readonly results: { readonly query: string; readonly rows: Rows }[] = [];
  readonly #breaking: { readonly first: Ordering; readonly direction: string } | undefined;

  /** With `breaking`, the queries that gave `first` its results have their ties broken. */
  constructor(breaking?: { readonly first: Ordering; readonly direction: "ASC" | "DESC" }) {
    this.#breaking = breaking;
  }

  /** What to run for this query. */
  reordered(query: string): string {
    const columns = this.#breaking?.first.results.find((one) => one.query === query)?.rows.columns;
    const end = columns && endOfOrder(query);
    if (columns === undefined || end === undefined) return query;
    const terms = columns.map((_, at) => `, ${at + 1} COLLATE BINARY ${this.#breaking?.direction}`);
    return query.slice(0, end) + terms.join("") + query.slice(end);
  }

  noted(query: string, rows: Rows): Rows {
    this.results.push({ query, rows });
    return rows;
  }

  get hasOrdered(): boolean {
    return this.results.some(({ query }) => endOfOrder(query) !== undefined);
  }

  /** Gives each ordered result its `ties`, in place. */
  addTies(upwards: Ordering, downwards: Ordering): void {
    for (const [at, { query, rows }] of this.results.entries()) {
      const [up, down] = [upwards.results[at]?.rows.rows, downwards.results[at]?.rows.rows];
      if (up && down && endOfOrder(query) !== undefined) Object.assign(rows, { ties: runsOf(up, down) });
    }
  }
}

/** Where the outermost ORDER BY ends. One in a subquery or a window promises nothing about the result. */
function endOfOrder(query: string): number | undefined {
  const tokens = tokensOf(query);
  const order = tokens.findIndex(({ key, depth }) => key === "ORDER" && depth === 0);
  return order < 0 ? undefined : tokens[endOfClause(tokens, order) - 1]?.end;
}

/** A run ends wherever both lists have had the same rows so far. */
function runsOf(up: Rows["rows"], down: Rows["rows"]): number[] {
  const runs: number[] = [];
  const unmatched = new Map<string, number>();
  let start = 0;
  for (const [at, row] of up.entries()) {
    for (const [key, step] of [[JSON.stringify(row), 1] as const, [JSON.stringify(down[at]), -1] as const]) {
      const count = (unmatched.get(key) ?? 0) + step;
      if (count === 0) unmatched.delete(key);
      else unmatched.set(key, count);
    }
    if (unmatched.size > 0 && at < up.length - 1) continue;
    runs.push(at + 1 - start);
    start = at + 1;
  }
  return runs;
}
