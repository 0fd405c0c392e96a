import type { Json } from "./data.ts";

/** What is judged of the tables that a file's statements leave. */
export const TABLE_ASPECTS = [
  "contents",
  "columns",
  "types",
  "not-null",
  "defaults",
  "primary-key",
  "unique",
  "foreign-keys",
  "indexes",
] as const;

/** `result` is the rows that the file's last query gives. */
export type Aspect = "result" | (typeof TABLE_ASPECTS)[number];

/** One file of statements, to run on a copy of a database. */
export interface Query {
  readonly file: string;
  /** Only the statements under the comment that has this label. */
  readonly part?: string;
  /** Staff's statements, which run on what the file leaves. */
  readonly after?: string;
  /** Left out, it is whatever the reference does: give a result, or change tables. */
  readonly judge?: readonly Aspect[];
  /** Only these tables and views are judged. */
  readonly tables?: readonly string[];
  /** A process that has held a hidden database serves no public check. */
  readonly hidden?: boolean;
  /** For the reference: find which rows tie, and run each `Variation` too. */
  readonly examine?: boolean;
}

// These are type aliases, since they travel in an observation as JSON.

export type Rows = {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Json[])[];
  /** Where the reference orders its rows: the lengths of the runs that tie. */
  readonly ties?: readonly number[];
  /** There were more than the output limit has room for, so none are here. */
  readonly tooMany?: true;
};

/** One thing that a schema says about a table. */
export type SchemaFact = {
  readonly aspect: Aspect;
  /** It completes "The table should have ...". */
  readonly text: string;
  /** What is compared, where the same thing can be written in several ways. */
  readonly key?: string;
};

/** How one table or view differs from what it was before the file ran. */
export type TableChange = {
  readonly name: string;
  readonly kind: "table" | "view";
  readonly fate: "created" | "changed" | "dropped";
  readonly gained: readonly SchemaFact[];
  readonly lost: readonly SchemaFact[];
  /** The rows that are new. Without `removed`, these are all of its rows, as for a new table or new columns. */
  readonly added?: Rows;
  readonly removed?: Rows;
  /** Why its rows could not be read. */
  readonly error?: string;
};

/** What came of one of staff's statements. */
export type StatementOutcome = {
  readonly statement: string;
  readonly result?: Rows;
  readonly error?: string;
  /** The error is that of a constraint or a trigger. */
  readonly refused?: true;
};

/** Another way to run the reference. Its answer must stay the same, except that with `nothing` it must not. */
export type Variation = "again" | "ties" | "shuffled" | "later" | "nothing";

/** The one value of a query's observation. Each of the observation's `parts` is a variation of the reference. */
export type QueryOutcome = {
  readonly result?: Rows;
  /** Where the file has several queries: their number, and the line of the one that gave the result. */
  readonly several?: { readonly count: number; readonly line: number };
  readonly changes?: readonly TableChange[];
  readonly after?: readonly StatementOutcome[];
  /** The file began a transaction and never ended it, so its changes were undone. */
  readonly uncommitted?: true;
  readonly variation?: Variation;
  /** Something in the reference that shows only in what it does to later statements, such as "a trigger". */
  readonly needsAfter?: string;
};

/** With `after`, only what the spec names is judged beside it. */
export function aspectsAskedBy({ judge, tables, after }: Query): readonly Aspect[] | undefined {
  return judge ?? (tables !== undefined ? TABLE_ASPECTS : after !== undefined ? [] : undefined);
}

/** The facts of these aspects that `others` lacks. */
export function factsBeyond(
  facts: readonly SchemaFact[],
  others: readonly SchemaFact[],
  aspects: readonly Aspect[],
): SchemaFact[] {
  const idOf = ({ aspect, key, text }: SchemaFact): string => `${aspect} ${key ?? text.toLowerCase()}`;
  const ids = new Set(others.map(idOf));
  return facts.filter((fact) => aspects.includes(fact.aspect) && !ids.has(idOf(fact)));
}
