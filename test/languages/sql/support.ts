import { stringify } from "yaml";
import { loadAssignment } from "../../../graders/goldens/load.ts";
import { openWholeGrader } from "../../../graders/grading/grader.ts";
import { judgeAll } from "../../../graders/grading/judge.ts";
import { recordGoldens } from "../../../graders/grading/record.ts";
import { loadSpec } from "../../../graders/spec/load.ts";
import { courseWith } from "../../support/assignment.ts";
import { tree } from "../../support/cli.ts";

export const PETS = `
  CREATE TABLE owners (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, city TEXT);
  CREATE TABLE pets (id INTEGER PRIMARY KEY, owner INTEGER REFERENCES owners, name TEXT, age INTEGER, kg REAL);
  CREATE INDEX by_owner ON pets (owner);
  INSERT INTO owners VALUES (1, 'Ada', 'York'), (2, 'Bo', 'York'), (3, 'Cy', NULL);
  INSERT INTO pets VALUES (1, 1, 'Rex', 3, 0.1), (2, 1, 'Tom', 5, 0.2), (3, 2, 'Ash', 3, 0.3), (4, 2, 'Zed', 9, 7);`;

/** A course in which each check is a line of its own, and runs the file `<id>.sql`. A check is its reference, or has one. */
export function sqlCourse(checks, spec = {}, inputs = {}) {
  const all = Object.entries(checks).map(([id, one]) => [id, typeof one === "string" ? { reference: one } : one]);
  const rubric = all.map(([id, { reference: _, query, ...more }]) => ({
    id,
    points: 1,
    checks: [{ id: "it", ...(more.source ? {} : { query: { file: `${id}.sql`, ...query } }), ...more }],
  }));
  const files = all.map(([id]) => `${id}.sql`);
  const fixtures = Object.entries({ "pets.sql": PETS, ...inputs }).map(([name, text]) => [
    `fixtures/demo/inputs/${name}`,
    text,
  ]);
  return courseWith(
    stringify({ language: "sql", files, database: "pets.sql", rubric, ...spec }),
    Object.fromEntries(all.map(([id, { reference }]) => [`${id}.sql`, reference])),
    Object.fromEntries(fixtures),
  );
}

/** Why `golden` refuses each check that it does. */
export async function flawsOf(course) {
  const { flaws } = await recordGoldens(await loadSpec(course.spec));
  return Object.fromEntries([...flaws].map(([key, { problem }]) => [key.split("/")[0], problem]));
}

/** Records the goldens, and grades one file at a time on the same engines, as a class is. */
export async function openCourse(course) {
  const flaws = await flawsOf(course);
  if (Object.keys(flaws).length > 0) throw new Error(JSON.stringify(flaws));
  const { assignment } = await loadAssignment(course.spec);
  const grader = await openWholeGrader(assignment, { jobs: 1, secret: [] });
  return {
    close: () => grader.close(),
    async verdict(id, code, more = {}) {
      const files = tree({ [`${id}.sql`]: code, ...more });
      const work = { files, folder: files, origins: {}, missing: [], misnamed: [], notes: [] };
      const observed = await grader.observe(work, { only: [`${id}/it`], secondOpinions: false });
      return (await judgeAll(assignment, observed))[`${id}/it`];
    },
  };
}
