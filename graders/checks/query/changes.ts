import type { Compare } from "../../model/check.ts";
import { type Aspect, factsBeyond, type Rows, type SchemaFact, type TableChange } from "../../model/query.ts";
import type { Judgement } from "../verdict.ts";
import { placesByName, TOO_MANY_ROWS, wrongRows } from "./rows.ts";

const MOST_LISTED = 8;

export interface ChangeRules {
  readonly aspects: readonly Aspect[];
  /** Only these are judged. */
  readonly tables?: readonly string[];
  readonly compare: Compare;
}

/**
 * One entry for each table that the reference changes, and a failure for each that only the student's file does.
 * A table or a view of the student's own making is their affair.
 */
export function judgeChanges(
  golden: readonly TableChange[],
  given: readonly TableChange[],
  rules: ChangeRules,
): (Judgement | undefined)[] {
  const idOf = ({ name }: TableChange): string => name.toLowerCase();
  const isJudged = (change: TableChange): boolean =>
    rules.tables?.some((name) => name.toLowerCase() === idOf(change)) !== false;
  const partnerOf = (change: TableChange, others: readonly TableChange[]): TableChange | undefined =>
    others.find((other) => idOf(other) === idOf(change));
  const unasked = given.filter((change) => isJudged(change) && partnerOf(change, golden) === undefined);
  const ownNames = unasked.filter(({ fate }) => fate === "created").map(({ name }) => name);
  const advice = ownNames.length > 0 ? `The file creates ${ownNames.slice(0, MOST_LISTED).join(", ")}.` : undefined;
  return [
    ...golden.filter(isJudged).map((wanted) => {
      const got = partnerOf(wanted, given);
      if (got === undefined && wanted.fate === "created")
        return { ...failed(`There is no ${wanted.kind} ${wanted.name}.`), advice };
      return wrongChange(wanted, got ?? unchanged(wanted), rules);
    }),
    ...unasked.flatMap((got) => (got.fate === "created" ? [] : (wrongChange(unchanged(got), got, rules) ?? []))),
  ];
}

function unchanged({ name, kind, added, removed }: TableChange): TableChange {
  const none = added && removed && { columns: removed.columns, rows: [] };
  return { name, kind, fate: "changed", gained: [], lost: [], added: none, removed: none };
}

function wrongChange(wanted: TableChange, got: TableChange, { aspects, compare }: ChangeRules): Judgement | undefined {
  const subject = `The ${wanted.kind} ${wanted.name}`;
  if (wanted.fate === "dropped") return got.fate === "dropped" ? undefined : failed(`${subject} should be dropped.`);
  if (got.fate === "dropped") return failed(`${subject} should not be dropped.`);
  if (got.kind !== wanted.kind) return failed(`${wanted.name} should be a ${wanted.kind}, and is a ${got.kind}.`);
  if (got.error !== undefined) return { ...failed(`${subject} cannot be read: ${got.error}.`), cause: "crash" };
  const failure = wrongSchema(subject, wanted, got, aspects);
  return failure ?? (aspects.includes("contents") ? wrongContents(subject, wanted, got, compare) : undefined);
}

/** Both began from the same database, so what one side gained or the other lost is all that can set them apart. */
function wrongSchema(
  subject: string,
  wanted: TableChange,
  got: TableChange,
  aspects: readonly Aspect[],
): Judgement | undefined {
  const [should, has] = [wanted.gained.concat(got.lost), got.gained.concat(wanted.lost)];
  // One more index changes no answer.
  const isHarmless = (fact: SchemaFact): boolean => fact.aspect === "indexes" && got.gained.includes(fact);
  const all = [
    ...factsBeyond(should, has, aspects).map((fact) => ({ ...fact, text: `should have ${fact.text}` })),
    ...factsBeyond(has, should, aspects)
      .filter((fact) => !isHarmless(fact))
      .map((fact) => ({ ...fact, text: `should not have ${fact.text}` })),
  ];
  // A column that is absent or misspelt takes its type and its constraints with it.
  const ofColumns = all.filter(({ aspect }) => aspect === "columns");
  const [first, ...others] = (ofColumns.length > 0 ? ofColumns : all).map(({ text }) => text);
  if (first === undefined) return undefined;
  const detail = others.slice(0, MOST_LISTED).map((text) => `It ${text}.`);
  return {
    ...failed(`${subject} ${first}.`),
    ...(others.length > 0 && { detail: detail.join("\n"), detailTitle: "Also" }),
  };
}

function wrongContents(
  subject: string,
  wanted: TableChange,
  got: TableChange,
  compare: Compare,
): Judgement | undefined {
  const whole = [wanted, got].filter(({ added, removed }) => added !== undefined && removed === undefined);
  const rowsOf = (rows: Rows | undefined): Rows["rows"] => rows?.rows ?? [];
  if ([wanted.added, got.added, wanted.removed, got.removed].some((rows) => rows?.tooMany))
    return { ...TOO_MANY_ROWS, reason: `${subject} has too many new or changed rows.` };
  if (whole.length === 1)
    return failed(`${subject} ${whole[0] === wanted ? "should have been" : "should not be"} redefined.`);
  const { columns = [], ties } = wanted.added ?? got.added ?? {};
  // Rows that both sides removed are in neither table.
  const expected = { columns, ties, rows: rowsOf(wanted.added).concat(rowsOf(got.removed)) };
  const actual = { columns: got.added?.columns ?? columns, rows: rowsOf(got.added).concat(rowsOf(wanted.removed)) };
  if (expected.rows.length + actual.rows.length === 0) return undefined;
  const isNamed = placesByName(expected.columns, actual.columns) !== undefined;
  const order = wanted.kind === "table" && { rowOrder: false };
  const failure = wrongRows(expected, actual, { ...compare, ...order, columnNames: isNamed, columnOrder: !isNamed });
  if (failure === undefined) return undefined;
  // The sizes in that sentence would be those of the changes, and not of the table.
  const told =
    whole.length > 0 ? failure.reason : failure.reason?.replace(/^The result has .*?: |(?<=^\d+) of \d+/, "");
  const reason = `${subject} does not hold the right rows. ${told?.replace(/^1 rows/, "1 row")}`;
  return { ...failure, reason, advice: whole.length > 0 ? failure.advice : undefined };
}

function failed(reason: string): Judgement {
  return { status: "failed", cause: "wrong-output", reason };
}
