import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { beforeAll, expect, test } from "vitest";
import { addUp } from "../../graders/term/add-up.ts";
import { writeTerm } from "../../graders/term/write.ts";
import { folder } from "../support/cli.ts";
import { course, LARGE, RIGHT, SMALL, SQUARE, STYLE } from "../support/course.ts";

const late = (due) => ({ due: `${due} 20:00`, zone: "UTC", "per-day": "2" });
const ROSTER = "id,login,name\n001,ada,=Ada <b>\n002,bo,Bo\n003,cy,Cy\n004,di,Di\n";
const one = course({ ada: RIGHT, bo: SQUARE, di: RIGHT }, { id: "one", late: late("2020-03-10") });
const two = course({ ada: RIGHT, bo: RIGHT, cy: RIGHT }, { id: "two", late: late("2020-04-10") });
const marked = course({ "001": RIGHT }, { id: "marked", rubric: [SMALL, LARGE, STYLE] });

beforeAll(async () => {
  await one.grade({
    roster: one.file("roster.csv", ROSTER),
    times: one.file("t.csv", "id,time\nada,2020-03-12 10:00\n"),
    extensions: one.file("e.csv", "id,excused\nbo,yes\n"),
  });
  await two.grade({ times: two.file("t.csv", "id,time\nada,2020-04-12 10:00\n") });
  await marked.grade();
});

async function term(options, folders = [two.out, one.out]) {
  const out = folder();
  const said = await writeTerm(folders, out, options);
  const rows = parse(readFileSync(join(out, "term.csv"), "utf8"), { columns: true });
  return {
    said,
    page: readFileSync(join(out, "term.html"), "utf8"),
    rows: Object.fromEntries(rows.map((row) => [row.roster_id, row])),
  };
}

test("each student has one row by roster id, and a missing grade is never a 0", async () => {
  const { rows, said, page } = await term({});
  expect(Object.keys(rows)).toEqual(["001", "002", "003", "004"]);
  expect(rows["001"]).toMatchObject({ name: "'=Ada <b>", percent: "60", one: "6", two: "6" });
  expect(rows["002"]).toMatchObject({ percent: "100", one: "", one_state: "excused" });
  expect(rows["003"]).toMatchObject({ percent: "", one: "", one_state: "absent", note: "one is absent." });
  expect(rows["004"]).toMatchObject({ percent: "", two_state: "missing" });
  expect(said).toMatch(/2 students have no total:\n {2}003 \(\w+\): one is absent.*--zero-absent/s);
  expect(page).toContain("001 (=Ada &lt;b>)");
  expect((await term({ drop: 1 }, [one.out, marked.out])).rows["001"]).toMatchObject({
    percent: "",
    note: "marked is pending.",
  });
});

test("weights, dropped scores and zeros for the absent", async () => {
  const options = { weight: ["one=25%", "two=75"], zeroAbsent: true };
  const { rows } = await term(options);
  expect([rows["003"].percent, rows["004"].percent]).toEqual(["75", ""]);
  const dropped = (await term({ ...options, drop: 1 })).rows;
  expect(dropped["003"]).toMatchObject({ percent: "100", dropped: "one" });
  expect(dropped["002"]).toMatchObject({ percent: "100", dropped: "" });
});

test("free late days are spent in order of deadline", async () => {
  expect((await term({ lateDays: 3 })).rows["001"]).toMatchObject({
    one: "10",
    two: "8",
    late_days_used: "3",
    percent: "90",
  });
});

test.each([
  [{ weight: ["one=1"] }, /--weight for two too/],
  [{ weight: ["onne=1,two=1"] }, /Did you mean "one"/],
  [{ weight: ["one=-1"] }, /an assignment's id and a number/],
  [{ drop: 2 }, /no assignment to count/],
])("%j is refused", (options, message) => expect(term(options)).rejects.toThrow(message));

test("the score that is dropped is the one whose loss helps most", () => {
  const share = fc.record({ weight: fc.integer({ min: 1, max: 50 }), score: fc.integer({ min: 0, max: 10 }) });
  const property = fc.property(fc.array(share, { minLength: 2, maxLength: 6 }), (shares) => {
    const mean = (some) =>
      some.reduce((a, s) => a + s.weight * s.score * 10, 0) / some.reduce((a, s) => a + s.weight, 0);
    const best = Math.max(...shares.map((_, index) => mean(shares.toSpliced(index, 1))));
    const { percent } = addUp(
      shares.map(({ score }) => ({ state: "graded", score, adjustments: [], freeDays: 0 })),
      shares.map(() => ({ total: 10 })),
      { weights: shares.map(({ weight }) => weight), drop: 1, lateDays: 0, zeroAbsent: false, byDeadline: [] },
    );
    expect(Math.abs(percent - best)).toBeLessThan(0.0051);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});
