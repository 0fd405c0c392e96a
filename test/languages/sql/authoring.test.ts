import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { loadSpec } from "../../../graders/spec/load.ts";
import { courseWith } from "../../support/assignment.ts";
import { folder, goldstar, ROOT } from "../../support/cli.ts";
import { flawsOf, PETS, sqlCourse } from "./support.ts";

test("golden refuses a reference whose answer is not settled, or that leaves the spec unclear", async () => {
  const cases = {
    tie: ["SELECT name FROM pets ORDER BY age LIMIT 1", "cuts through rows that tie"],
    offset: ["SELECT name FROM pets ORDER BY age LIMIT 9 OFFSET 1", "cuts through rows that tie"],
    unordered: ["SELECT name FROM pets LIMIT 2", "shuffled"],
    inner: ["SELECT * FROM (SELECT name FROM pets ORDER BY age LIMIT 1)", "shuffled"],
    bare: ["SELECT owner, name FROM pets GROUP BY owner", "shuffled"],
    joined: ["SELECT group_concat(name) FROM pets", "shuffled"],
    write: ["DELETE FROM pets WHERE id = (SELECT id FROM pets WHERE age = 3)", "shuffled"],
    clock: ["SELECT strftime('%Y', 'now') - age FROM pets", "today's date"],
    random: ["SELECT random()", "from run to run"],
    error: ["DROP TABLE none; SELECT 1", "has an error"],
    several: ["SELECT 1; SELECT 2", "2 queries"],
    both: ["DELETE FROM pets; SELECT 1", "Say which counts"],
    idle: ["DELETE FROM pets WHERE age > 99", "does nothing would pass"],
    untried: ["CREATE TABLE t (a CHECK (a > 0))", "a CHECK constraint"],
    typo: [{ reference: "CREATE TABLE t (a)", query: { after: "SELECT b FROM t" } }, "no such column: b"],
    table: [{ reference: "CREATE TABLE t (a)", query: { tables: "u" } }, "names u"],
    wholeTie: ["SELECT name FROM pets ORDER BY age LIMIT 2"],
    sameRows: ["SELECT age FROM pets ORDER BY age LIMIT 1"],
    extreme: ["SELECT owner, name, max(age), sum(kg) FROM pets GROUP BY owner"],
    numbered: ["INSERT INTO owners (name) VALUES ('Di'), ('Ed')"],
  };
  const all = Object.entries(cases);
  const flaws = await flawsOf(sqlCourse(Object.fromEntries(all.map(([id, [check]]) => [id, check]))));
  expect(flaws).toEqual(
    Object.fromEntries(all.flatMap(([id, [, why]]) => (why ? [[id, expect.stringContaining(why)]] : []))),
  );
});

test("a database script with a mistake is staff's error, and names its line", async () => {
  const course = sqlCourse({ one: "SELECT 1" }, {}, { "pets.sql": "CREATE TABLE t (a);\nINSERT INTO u VALUES (1);" });
  await expect(flawsOf(course)).rejects.toThrow("At pets.sql:2: SQL error: no such table: u.");
});

test.each([
  ["sql", "query: other.sql", '"other.sql" is not handed in'],
  ["sql", "run: {}", '"sql" has no program to run'],
  ["sql", "probe: SELECT 1", '"probe" does not know the language "sql"'],
  ["sql", "source: { must: [{ uses: loop }] }", 'sql has no "loop"'],
  ["sql", "query: { file: a.sql, part: first }", "such as Q3"],
  ["sql", "query: a.sql, database: none.sql", 'missing fixture "none.sql"'],
  ["ruby", "query: a.sql", '"query" does not know the language "ruby"'],
  ["ruby", "source: { must: [{ uses: join }] }", 'ruby has no "join"'],
])("a spec in %s with %s is refused", async (language, check, message) => {
  const { spec } = courseWith(
    `language: ${language}\nfiles: a.sql\nrubric: [{ id: a, points: 1, checks: [{ id: a, ${check} }] }]`,
  );
  await expect(loadSpec(spec)).rejects.toThrow(message);
});

test("init drafts a check for each file of a solution, on the database that it holds", async () => {
  const cwd = folder({ "key/pets.sql": PETS, "key/1.sql": "SELECT name FROM pets", "key/2.sql": "DELETE FROM pets" });
  expect(await goldstar(["init", "lab", "--from", "key"], { cwd })).toMatchObject({ exitCode: 0 });
  expect(readdirSync(join(cwd, "reference/lab"))).toEqual(["1.sql", "2.sql"]);
  expect(readFileSync(join(cwd, "fixtures/lab/golden/1/given.yaml"), "utf8")).toContain("Rex");
});

test("only a SQL bundle carries SQLite, and it has neither a hidden database nor the reference's words", async () => {
  const bundleOf = async (id) => {
    const out = folder();
    expect(await goldstar(["bundle", join(ROOT, `specs/${id}.yaml`), "--out", out])).toMatchObject({ exitCode: 0 });
    const paths = readdirSync(out, { recursive: true }).map(String);
    return {
      paths,
      assignment: readFileSync(
        join(
          out,
          paths.find((path) => path.endsWith("assignment.json")),
        ),
        "utf8",
      ),
    };
  };
  const [club, other] = [await bundleOf("club"), await bundleOf("playlist")];
  expect(club.paths.filter((path) => path.endsWith(".wasm"))).toEqual([expect.stringContaining("sql-wasm.wasm")]);
  expect(other.paths.filter((path) => /sql/i.test(path))).toEqual([]);
  expect(Object.keys(JSON.parse(club.assignment).blobs)).toHaveLength(2);
  expect(club.assignment).not.toMatch(/other-club|BETWEEN/);
});
