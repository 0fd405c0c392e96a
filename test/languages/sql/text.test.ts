import { describe, expect, test } from "vitest";
import { sql } from "../../../graders/languages/sql/sql.ts";
import { sourceSearch } from "../../../graders/languages/sql/text/constructs.ts";
import { mutationsOf } from "../../../graders/languages/sql/text/mutations.ts";
import { passagesOf } from "../../../graders/languages/sql/text/passages.ts";
import { piecesOf } from "../../../graders/languages/sql/text/statements.ts";
import { tree } from "../../support/cli.ts";

test("a semicolon ends a statement, except in a string, a name, a comment or a trigger", () => {
  const pieces = [
    ".mode csv",
    `SELECT 'a;''b', "c;", [d;], .5 /* ; */ FROM t`,
    "CREATE TEMP TRIGGER x AFTER INSERT ON t BEGIN SELECT CASE 1 WHEN 1 THEN 2 END; DELETE FROM t; END",
    "SELECT t\n.a FROM t",
  ];
  const code = `${pieces[0]}\n${pieces[1]};; -- ;\n\\d t\n${pieces[2]};\n${pieces[3]} /* never closed;`;
  expect(piecesOf(code).map(({ text }) => text)).toEqual(pieces);
});

describe("source", () => {
  const found = (code, text, forbidden = true, more = {}) =>
    sourceSearch.firstOccurrences(tree({ "a.sql": code }), [{ kind: "uses", text, forbidden, ...more }]).found[0];

  test.each([
    ["join", "SELECT 1 FROM a, b", "SELECT a, b FROM (SELECT a, b FROM t) ORDER BY a, b -- JOIN"],
    ["explicit-join", "SELECT 1 FROM a join b", "SELECT 'JOIN' FROM a, b"],
    ["outer-join", "SELECT 1 FROM a LEFT JOIN b", "SELECT 1 FROM a INNER JOIN b"],
    ["subquery", "SELECT 1 WHERE 1 IN (SELECT 1)", "WITH a AS (SELECT 1) SELECT 1 IN (1, 2)"],
    [
      "recursion",
      "WITH n(i) AS (SELECT 1 UNION SELECT i FROM n) SELECT 1",
      "WITH RECURSIVE n AS (SELECT n FROM t) SELECT 1",
    ],
    [
      "recursion",
      "WITH n AS NOT MATERIALIZED (SELECT 1 UNION SELECT i FROM t, n) SELECT 1",
      "WITH n AS (SELECT 1 FROM main.n JOIN u n ON n.a = n OR u.n) SELECT 1",
    ],
    ["aggregate", "SELECT total(a) OVER w", "WITH total(n) AS (SELECT 1) INSERT INTO count (a) SELECT n FROM total"],
    ["distinct", "SELECT count(DISTINCT a)", "SELECT a IS DISTINCT FROM b"],
    ["aggregate", "SELECT max(coalesce(a, 1))", "SELECT max(a, b), count FROM t"],
    ["select-star", "SELECT t.* FROM t", "SELECT count(*), 2 * 3 WHERE EXISTS (SELECT * FROM t)"],
    ["exists", "SELECT EXISTS (SELECT 1)", "DROP TABLE IF EXISTS t"],
    ["transaction", "BEGIN; COMMIT", "CREATE TRIGGER x AFTER INSERT ON t BEGIN SELECT 1; END"],
  ])("%s is found in one statement, and not in its look-alike", (construct, has, lacks) => {
    expect(found(`-- 1\n${has}`, construct)).toMatchObject({ file: "a.sql", line: 2 });
    expect(found(lacks, construct)).toBeUndefined();
  });

  test("a WITH query meets a demand for a subquery; `calls` and `within` work too", () => {
    expect(found("WITH a AS (SELECT 1) SELECT 1", "subquery", false)).toBeDefined();
    const code = "-- Q1\nSELECT round(1);\n-- Q2\nSELECT 2";
    expect(["Q1", "Q2"].map((within) => found(code, "ROUND", true, { kind: "calls", within })?.line)).toEqual([
      2,
      undefined,
    ]);
  });

  test("every construct that the schema offers can be looked for", () => {
    expect(
      Object.keys(sql.constructs).flatMap((text) => sourceSearch.problemWith({ kind: "uses", text }) ?? []),
    ).toEqual([]);
  });
});

test.each([
  ["SELECT DISTINCT a * b FROM t", ["SELECT a * b FROM t", "SELECT DISTINCT a / b FROM t"]],
  [
    "SELECT * FROM t WHERE a BETWEEN b AND c AND d < e",
    [
      "d < e",
      "a BETWEEN b AND c",
      "a BETWEEN b AND c OR d < e",
      "a BETWEEN b AND c AND d <= e",
      "a BETWEEN b AND c AND d > e",
    ].map((condition) => `SELECT * FROM t WHERE ${condition}`),
  ],
  [
    "SELECT a FROM t LEFT OUTER JOIN u ON v JOIN w",
    [
      "SELECT a FROM t INNER JOIN u ON v JOIN w",
      "SELECT a FROM t LEFT OUTER JOIN u JOIN w",
      "SELECT a FROM t LEFT OUTER JOIN u ON v LEFT JOIN w",
    ],
  ],
  [
    "SELECT a FROM t ORDER BY 1, b DESC",
    ["SELECT a FROM t ORDER BY 1", "SELECT a FROM t ORDER BY 1 DESC, b DESC", "SELECT a FROM t ORDER BY 1, b ASC"],
  ],
  ["UPDATE t SET a = b WHERE c", ["UPDATE t SET a = b"]],
  [
    "CREATE TABLE t (a CHAR(9) NOT NULL, UNIQUE (a))",
    ["CREATE TABLE t (a CHAR(9) , UNIQUE (a))", "CREATE TABLE t (a CHAR(9) NOT NULL)"],
  ],
])("the mutants of %s", (code, mutants) => {
  const applied = mutationsOf(code).map(
    ({ edits: [{ start, end, text }] }) => code.slice(0, start) + text + code.slice(end),
  );
  expect(applied.map((one) => one.replace(/ +/g, " ").trim())).toEqual(mutants);
});

test("similarity sees through names, aliases, capitals and comments, and not through another query", () => {
  const shapeOf = (code) => passagesOf(code).map(({ tokens }) => tokens);
  const first = shapeOf(
    "SELECT name, count(*) FROM pets JOIN owners ON owner = owners.id WHERE city != 'York' ORDER BY age",
  );
  expect(
    shapeOf(
      `-- mine\nselect p.name as n, COUNT(*) from pets p inner join owners as o on (p.owner == o.id) where "city" <> 'x' order by age asc;`,
    ),
  ).toEqual(first);
  expect(
    shapeOf("SELECT name, count(*) FROM pets WHERE owner IN (SELECT id FROM owners WHERE city != 'York') ORDER BY age"),
  ).not.toEqual(first);
});
