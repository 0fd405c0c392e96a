import { readFileSync } from "node:fs";
import initSqlJs from "sql.js";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { SQLITE_VERSION } from "../../../graders/languages/sql/engine/tool.ts";
import { openCourse, PETS, sqlCourse } from "./support.ts";

const SCHEMA = `CREATE TABLE vets (id INTEGER PRIMARY KEY, name TEXT NOT NULL UNIQUE, fee REAL DEFAULT 10 CHECK (fee > 0),
  owner INTEGER REFERENCES owners (id) ON DELETE CASCADE); CREATE INDEX by_fee ON vets (fee);`;
const ADD_VET = "INSERT INTO vets (name, fee, owner) VALUES";

let course: Awaited<ReturnType<typeof openCourse>>;
beforeAll(async () => {
  const stored = new (await initSqlJs()).Database().run(PETS).export();
  const checks = {
    cities: "SELECT city FROM owners",
    byAge: "SELECT name FROM pets ORDER BY age",
    pairs: "SELECT name, age FROM pets",
    anyColumns: { reference: "SELECT name, age FROM pets", compare: { "column-order": false } },
    named: { reference: "SELECT name, age AS years FROM pets", compare: { "column-names": true } },
    loose: { reference: "SELECT name, age FROM pets ORDER BY age, name", compare: { "row-order": "age" } },
    union: "SELECT age FROM pets UNION ALL SELECT id FROM owners ORDER BY 1 DESC LIMIT 2",
    values: "SELECT sum(kg), 9007199254740993, x'00ff', log(100) FROM pets WHERE kg < 1",
    version: `SELECT '${SQLITE_VERSION}'`,
    today: { reference: "SELECT datetime('now')", now: "2026-09-01 12:30" },
    stored: {
      reference: "SELECT count(*) FROM pets",
      database: "pets.db",
      setup: "DELETE FROM pets WHERE id = 1",
      hidden: true,
    },
    parts: {
      reference: "-- Q1\nSELECT 1;\n-- Q2: ages\nSELECT age FROM pets;\n-- Q10\nSELECT 10;",
      query: { part: "Q2" },
    },
    older: "UPDATE pets SET age = age + 1 WHERE owner = 1",
    tags: {
      reference:
        "UPDATE tags SET tag = 'A' WHERE tag = 'a'; DELETE FROM seen WHERE rowid = (SELECT min(rowid) FROM seen WHERE n = 1)",
      setup: `CREATE TABLE tags (tag TEXT COLLATE NOCASE PRIMARY KEY) WITHOUT ROWID; INSERT INTO tags VALUES ('a'), ('b');
        CREATE TABLE seen (n, word TEXT COLLATE NOCASE); INSERT INTO seen VALUES (1, 'x'), (2, 'x'), (1, 'x')`,
    },
    adopt: "INSERT INTO owners (name) VALUES ('Di'); DROP TABLE pets",
    schema: { reference: SCHEMA, query: { judge: "tables" } },
    checked: {
      reference: SCHEMA,
      partial: true,
      query: {
        after: `${ADD_VET} ('A', 1, 1); ${ADD_VET} ('B', 0, 1); ${ADD_VET} ('C', 1, 99); SELECT name FROM vets`,
      },
    },
    view: "CREATE VIEW eldest (name, years) AS SELECT name, age FROM pets ORDER BY age DESC",
    loaded: {
      reference: "CREATE TABLE toys (name TEXT, price TEXT); INSERT INTO toys VALUES ('a, b', '2')",
      "staff-files": "toys.csv",
    },
    limited: { reference: "SELECT 1", limits: { time: "500ms", memory: "32MB", output: "64KB" } },
    roomy: { reference: "SELECT 1", limits: { time: "20s", memory: "32MB", output: "64KB" } },
  };
  course = await openCourse(sqlCourse(checks, {}, { "pets.db": stored, "toys.csv": 'name,price\r\n"a, b",2\r\n' }));
}, 300_000);
afterAll(() => course?.close());

describe("a correct file passes", () => {
  test.each([
    ["rows in another order, under another name", "cities", "select city as c from owners order by id desc"],
    ["ties in one order, by a column that is not shown", "byAge", "SELECT name FROM pets ORDER BY age, name"],
    ["ties in the other", "byAge", "SELECT name FROM pets ORDER BY age, name DESC"],
    ["columns in another order, where that is free", "anyColumns", "SELECT age, name FROM pets"],
    ["names in other capitals", "named", "SELECT name AS NAME, age Years FROM pets"],
    ["only the order that the spec names", "loose", "SELECT name, age FROM pets ORDER BY age, name DESC"],
    ["an ordered compound query", "union", "VALUES (9), (5)"],
    ["floats that round otherwise", "values", "SELECT 0.3 + 0.2 + 0.1, 9007199254740993, x'00FF', 2"],
    ["a number as the text that prints the same", "pairs", "SELECT name, CAST(age AS TEXT) FROM pets"],
    ["SQLite is the version that results name", "version", "SELECT sqlite_version()"],
    ["the spec's clock", "today", "SELECT '2026-09-01 12:30:00'"],
    ["a SQLite file, after its setup", "stored", "SELECT 3"],
    [
      "comments, dot lines and a trial query",
      "cities",
      ".mode box\n# a; b\nSELECT * FROM nowhere; /* ; */ SELECT city -- ;\nFROM owners;\n.quit\nSELECT 1;",
    ],
    ["lines that end in CR alone", "cities", "-- Cities\rSELECT city\rFROM owners"],
    [
      "rows that are only stored elsewhere",
      "tags",
      "REPLACE INTO tags VALUES ('A'); DELETE FROM seen; INSERT INTO seen VALUES (1, 'x'), (2, 'x')",
    ],
    ["a helper view", "cities", "CREATE VIEW v AS SELECT city FROM owners; SELECT * FROM v"],
    [
      "its part, whatever is wrong in others",
      "parts",
      "-- q1\nSELECT 'oops;\n/* Q 2 */\n-- Q1 was hard\nSELECT age FROM pets\n-- Q3\nSELECT 3",
    ],
    [
      "the same change by other statements",
      "older",
      "UPDATE pets SET age = 4 WHERE id = 1; REPLACE INTO pets VALUES (2, 1, 'Tom', 6, 0.2); CREATE TABLE mine (a); SELECT 1",
    ],
    [
      "an error that does no harm",
      "adopt",
      "DROP TABLE nothing_here; DROP TABLE pets; INSERT INTO owners VALUES (4, 'Di', NULL)",
    ],
    [
      "the same schema in other words",
      "schema",
      `create table "Vets" (Owner int, fee double default (10.0), name varchar(9) not null, id integer not null,
       primary key (id), foreign key (owner) references Owners on delete cascade);
       create unique index u on vets (name); create index f on vets (fee); create index more on vets (owner)`,
    ],
    [
      "a trigger in place of a CHECK",
      "checked",
      `${SCHEMA.replace("CHECK (fee > 0)", "")} CREATE TRIGGER t BEFORE INSERT ON vets BEGIN SELECT CASE WHEN new.fee <= 0 THEN RAISE(ABORT, 'no') END; END;`,
    ],
    [
      "a view with its ties in another order",
      "view",
      "CREATE VIEW Eldest AS SELECT name, age AS years FROM pets ORDER BY age DESC, name",
    ],
    ["a table from .import", "loaded", ".import --csv data/toys.csv toys"],
    [
      "rows from .import",
      "loaded",
      "CREATE TABLE toys (price TEXT, name TEXT);\n.mode csv\n.import toys.csv t\nINSERT INTO toys SELECT price, name FROM t;",
    ],
  ])("%s", async (_, id, code) => {
    expect(await course.verdict(id, code)).toMatchObject({ status: "passed" });
  });

  test("a file that reads another, and one saved as UTF-16 with CRLF", async () => {
    const saved = Buffer.from("\ufeff.headers on\r\nSELECT city\r\nFROM owners;\r\n", "utf16le");
    expect(await course.verdict("cities", ".read more.sql", { "more.sql": saved })).toMatchObject({ status: "passed" });
  });
});

describe("a wrong file is told why", () => {
  test.each([
    ["cities", "SELECT DISTINCT city FROM owners", "The result has 2 rows, and should have 3: 1 row is missing."],
    ["cities", "SELECT coalesce(city, 'NULL') FROM owners", "1 of 3 rows is wrong in the column 'city'."],
    ["cities", "SELECT coalesce(city, '') FROM owners", "1 of 3 rows is wrong in the column 'city'."],
    ["cities", "SELECT city, id FROM owners", "The result has 2 columns, and should have 1."],
    ["cities", "UPDATE owners SET id = id", "The file has no query that gives a result."],
    ["byAge", "SELECT name FROM pets ORDER BY id", "The rows are right, but in the wrong order from row 2."],
    ["pairs", "SELECT age, name FROM pets", "The columns are in the wrong order."],
    ["pairs", "SELECT name, age + 1 FROM pets", "4 of 4 rows are wrong in the column 'age'."],
    ["named", "SELECT name, age FROM pets", "The columns do not have the right names."],
    [
      "loose",
      "SELECT name, age FROM pets ORDER BY age > 3, age DESC",
      "The rows are right, but in the wrong order from row 3.",
    ],
    ["values", "SELECT 0.6, 9007199254740992, x'00ff', 2", "is wrong in the column '9007199254740993'"],
    ["parts", "-- Q1\nSELECT age FROM pets;\n-- Q20\nSELECT age FROM pets;", "parts.sql has no Q2."],
    [
      "older",
      "UPDATE pets SET age = age + 1",
      "The table pets does not hold the right rows. 2 rows are wrong in the column 'age'.",
    ],
    ["tags", "DELETE FROM seen WHERE rowid = 1", "The table tags does not hold the right rows."],
    [
      "tags",
      "REPLACE INTO tags VALUES ('A'); DELETE FROM seen WHERE n = 1",
      "The table seen does not hold the right rows. 1 row is missing.",
    ],
    [
      "tags",
      "REPLACE INTO tags VALUES ('A'); DELETE FROM seen WHERE rowid = 1; UPDATE seen SET word = 'X'",
      "wrong in the column 'word'",
    ],
    ["older", "SELECT 1", "The table pets does not hold the right rows."],
    [
      "older",
      "UPDATE pets SET age = age + 1 WHERE owner = 1; DELETE FROM owners WHERE id = 3",
      "The table owners does not hold the right rows. 1 row is missing.",
    ],
    [
      "older",
      "UPDATE pets SET age = age + 1 WHERE owner = 1; DROP TABLE owners",
      "The table owners should not be dropped.",
    ],
    [
      "older",
      "UPDATE pets SET age = age + 1 WHERE owner = 1; DROP INDEX by_owner",
      "The table pets should have an index on (owner).",
    ],
    [
      "older",
      "UPDATE pets SET age = age + 1 WHERE owner = 1; ALTER TABLE pets ADD x",
      "The table pets should not have the column x.",
    ],
    ["adopt", "INSERT INTO owners (name) VALUES ('Di'); DELETE FROM pets", "The table pets should be dropped."],
    ["schema", SCHEMA.replaceAll("vets", "vet"), "There is no table vets."],
    ["schema", SCHEMA.replace("name TEXT", "nam TEXT"), "The table vets should have the column name."],
    ["schema", SCHEMA.replace("REAL", "TEXT"), "should have the type REAL for fee."],
    ["schema", SCHEMA.replace("NOT NULL", ""), "should have NOT NULL on name."],
    ["schema", SCHEMA.replace("UNIQUE", ""), "should have UNIQUE on (name)."],
    ["schema", SCHEMA.replace("REAL", "REAL UNIQUE"), "should not have UNIQUE on (fee)."],
    ["schema", SCHEMA.replace("PRIMARY KEY", ""), "should have the primary key (id)."],
    ["schema", SCHEMA.replace("DEFAULT 10", "DEFAULT 11"), "should have the default 10 for fee."],
    [
      "schema",
      SCHEMA.replace("ON DELETE CASCADE", ""),
      "should have a foreign key from (owner) to owners (id) ON DELETE CASCADE.",
    ],
    ["checked", SCHEMA.replace("fee > 0", "fee > 1"), "The last statement should be accepted, and was refused"],
    ["checked", `${SCHEMA.replace("fee > 0", "fee >= 0")}`, "The last statement should be refused, and was accepted."],
    ["checked", SCHEMA.replace(/REFERENCES.*CASCADE/, ""), "The last statement should be refused, and was accepted."],
    ["view", "CREATE VIEW eldest AS SELECT name, age years FROM pets", "The rows are right, but in the wrong order"],
    [
      "view",
      "CREATE TABLE eldest AS SELECT name, age years FROM pets ORDER BY 2 DESC",
      "eldest should be a view, and is a table.",
    ],
    [
      "view",
      "CREATE VIEW eldest AS SELECT name, years FROM pets",
      "The view eldest cannot be read: no such column: years.",
    ],
    ["loaded", ".shell touch here", "SQL error: .shell is not available here."],
  ])("%s: %s", async (id, code, reason) => {
    expect(await course.verdict(id, code)).toMatchObject({ status: "failed", reason: expect.stringContaining(reason) });
  });

  test.each([
    ["SELECT name FROM pets WHERE name IN (SELECT name FROM owners WHERE FROM)", 1, `${" ".repeat(60)}^^^^`, undefined],
    ["-- Names\nSELECT\n  p.nme FROM pets p", 3, "    ^^^", "Did you mean name?"],
    ["SELECT 1 FROM pets\nSELECT 2", 2, "^^^^^^", "The statement before this line may lack its semicolon."],
    [
      "SELECT name FROM pets, owners",
      1,
      "       ^^^^",
      "More than one table has this column. Write it as table.column.",
    ],
    ["SELECT TOP 3 name FROM pets", 1, "           ^", "SQLite has LIMIT, at the end of the query."],
    ["SELECT ‘a’", 1, "       ^^^", "The statement has curly quotes. Type straight ones: ' or \"."],
  ])("the error in %j has its place", async (code, line, mark, advice) => {
    const verdict = await course.verdict("cities", code);
    expect(verdict).toMatchObject({ cause: "does-not-compile", location: { file: "cities.sql", line } });
    expect([verdict.detail.split("\n")[1], verdict.advice]).toEqual([mark, advice]);
  });

  test("which of several queries was judged, and that a transaction was left open", async () => {
    const several = await course.verdict("cities", "SELECT city FROM owners;\nSELECT 1;");
    expect(several.advice).toBe("The file has 2 queries, and only the last, at line 2, is judged.");
    const open = await course.verdict("older", "BEGIN; UPDATE pets SET age = age + 1 WHERE owner = 1;");
    expect([open.status, open.advice]).toEqual(["failed", expect.stringContaining("never commits")]);
  });

  test("an error does not hide what is wrong in the end", async () => {
    const { reason, advice } = await course.verdict("schema", `DROP TABLE vets; ${SCHEMA.replace("UNIQUE", "")}`);
    expect(reason).toBe("SQL error: no such table: vets.");
    expect(advice).toContain("The table vets should have UNIQUE on (name).");
  });

  test("with `partial`, each of staff's statements earns its share", async () => {
    const { credit } = await course.verdict("checked", SCHEMA.replace("fee > 0", "fee >= 0"));
    expect(credit).toEqual({ earned: 2, outOf: 4 });
  });
});

describe("conformance", () => {
  const fixture = (name) => readFileSync(new URL(`../conformance/sql/${name}.sql`, import.meta.url));

  test.each([
    ["does-not-compile", "limited"],
    ["crash", "limited"],
    ["missing", "limited"],
    ["timeout", "limited"],
    ["memory-limit", "roomy"],
    ["output-limit", "roomy"],
  ])("%s has its own cause, and costs the next student nothing", async (cause, id) => {
    expect(await course.verdict(id, fixture(cause))).toMatchObject({ status: "failed", cause });
    expect(await course.verdict("roomy", "SELECT 1")).toMatchObject({ status: "passed" });
  });

  test("what one file changes, attaches or sets is gone for the next", async () => {
    await course.verdict(
      "cities",
      "DELETE FROM owners; ATTACH 'left.db' AS l; CREATE TABLE l.t (a); PRAGMA hard_heap_limit = 1000000",
    );
    const next =
      "ATTACH 'left.db' AS l; SELECT city FROM owners, pragma_hard_heap_limit WHERE hard_heap_limit = 0 AND NOT EXISTS (SELECT 1 FROM l.sqlite_master)";
    expect(await course.verdict("cities", next)).toMatchObject({ status: "passed" });
  });
});
