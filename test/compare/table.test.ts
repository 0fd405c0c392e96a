import fc from "fast-check";
import { h } from "preact";
import { renderToString } from "preact-render-to-string";
import { expect, test } from "vitest";
import { wrongTable } from "../../graders/checks/wrong-table.ts";
import { tableDifference, tiesBy } from "../../graders/compare/table.ts";
import { formatValue } from "../../graders/compare/value.ts";
import { valuesAgree } from "../../graders/compare/values.ts";
import { explainAsText } from "../../graders/reports/explain.ts";
import { Explanation } from "../../graders/reports/pages/verdict.tsx";

const agreeing =
  (compare = {}) =>
  (a, b) =>
    valuesAgree(a, b, compare);
const agree = agreeing();
const table = (rows, columns = ["name", "n"]) => ({ columns, rows });
const differ = (a, b, rules = {}) => tableDifference(a, b, { columnsBy: "name", agree, ...rules });
const told = (a, b, rules) => explainAsText(wrongTable(differ(a, b, rules), a, b, { format: formatValue, agree }));
const SEEDED = { seed: 1, numRuns: 300 };
const ROWS = fc.array(fc.tuple(fc.constantFrom("a", "b", null, "null"), fc.integer({ min: 0, max: 3 })), {
  maxLength: 9,
});

test("two bags agree exactly when they hold the same rows as often, and what is left over accounts for the rest", () => {
  const bag = (rows) => rows.map((row) => JSON.stringify(row)).sort();
  fc.assert(
    fc.property(ROWS, ROWS, (a, b) => {
      expect(differ(table(a), table(a.toReversed()))).toBeUndefined();
      const { missing = [], extra = [] } = differ(table(a), table(b)) ?? {};
      const kept = (rows, gone) => bag(rows.filter((_, at) => !gone.includes(at)));
      expect(kept(a, missing)).toEqual(kept(b, extra));
      expect(missing.some((at) => extra.some((other) => String(bag([a[at]])) === String(bag([b[other]]))))).toBe(false);
    }),
    SEEDED,
  );
});

test("under a tolerance, rows pair off where the nearest partner is the wrong one", () => {
  const [a, b] = [
    table([
      [1, 1],
      [1.05, 1.15],
    ]),
    table([
      [1.02, 1.08],
      [1.08, 0.95],
    ]),
  ];
  expect(differ(a, b, { agree: agreeing({ tolerance: 0.1 }) })).toBeUndefined();
  expect(differ(a, b, { agree: agreeing({ tolerance: 0.05 }) })?.kind).toBe("rows");
});

test("rows that tie may swap, and others may not", () => {
  const [x, y, z] = [
    ["x", 1],
    ["y", 1],
    ["z", 2],
  ];
  const ties = tiesBy(table([x, y, z]), [1], agree);
  expect(differ(table([x, y, z]), table([y, x, z]), { ties })).toBeUndefined();
  expect(differ(table([x, y, z]), table([x, z, y]), { ties })).toMatchObject({ kind: "row-order", at: 1 });
  expect(differ(table([x, y, z]), table([x, y, z, z]), { ties })).toMatchObject({ kind: "rows", missing: [] });
});

test("columns pair by name, by position or by both", () => {
  const [a, swapped, renamed] = [table([["x", 1]]), table([[1, "x"]], ["n", "name"]), table([["x", 1]], ["p", "q"])];
  const kinds = (other) => ["name", "position", "both"].map((columnsBy) => differ(a, other, { columnsBy })?.kind);
  expect(kinds(swapped)).toEqual([undefined, "rows", "column-order"]);
  expect(kinds(renamed)).toEqual(["columns", undefined, "columns"]);
});

test("long tables cost few comparisons, whether they are shuffled or all wrong", () => {
  const rows = Array.from({ length: 5000 }, (_, at) => [at % 2, at + 0.5]);
  for (const [change, kind] of [
    [1e-10, undefined],
    [0.25, "rows"],
  ]) {
    let count = 0;
    const counting = (a, b) => ++count > 0 && Math.abs(a - b) < 1e-9;
    const other = rows.map(([key, n]) => [key, n + change]).reverse();
    expect(differ(table(rows), table(other), { agree: counting })?.kind).toBe(kind);
    expect(count).toBeLessThan(200 * rows.length);
  }
});

test("a wrong cell is shown under the right one", () => {
  expect(
    told(
      table([
        ["tea", 3],
        ["jam", 4],
        ["rye", 5],
      ]),
      table([
        ["rye", 5],
        ["jam", 40],
        ["tea", 3],
      ]),
    ),
  ).toBe(
    [
      '1 of 3 rows is wrong in the column "n".',
      "│           name   n",
      '│ expected  "jam"  4',
      '│ got       "jam"  40',
      "│                  ^^",
    ].join("\n"),
  );
});

test("a page shows the same rows as a table, with the student's text as text", () => {
  const [a, b] = [table([["<b>", 1]]), table([["<b>", 2]])];
  const check = wrongTable(differ(a, b), a, b, { format: formatValue, agree });
  expect(renderToString(h(Explanation, { check, most: 9 }))).toContain(
    '<tr><th scope="row">got</th><td>&quot;&lt;b>&quot;</td><td><mark class="bad">2</mark></td></tr>',
  );
});

test("a wide table keeps its wrong column in view, and a repeated row is called that", () => {
  const columns = [..."abcdefghij"];
  const row = (last) => [...columns.slice(1), last];
  expect(told(table([row(1)], columns), table([row(2)], columns))).toMatch(/ j\n.* 1\n.* 2\n.*\^\n│ … 4 more columns$/);
  expect(
    told(
      table([["x", 1]]),
      table([
        ["x", 1],
        ["x", 1],
      ]),
    ),
  ).toMatch(/has 2 rows, and should have 1.*extra.*repeats/s);
});

test("cells that look alike, or hold an escape code, are told apart", () => {
  expect(told(table([["a b", 1]]), table([["a\u00a0b", 1]]))).toContain("a no-break space");
  expect(told(table([[`${"x".repeat(60)}a`, 1]]), table([[`${"x".repeat(60)}b`, 1]]))).toMatch(/got .*xb"/);
  expect(told(table([["a", 1]], ["\x1b[2J", "n"]), table([["\u202e", 1]], ["\x1b[2J", "n"]))).not.toMatch(/[^\n -~│…]/);
});
