// Real NumPy and pandas values, shown once by a real probe, and then judged in this process under each choice.
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { judgeValues } from "../../graders/checks/judge-values.ts";
import { readGolden } from "../../graders/goldens/file.ts";
import { openChoices } from "../../graders/goldens/open-choices.ts";
import { explainAsText } from "../../graders/reports/explain.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { courseWith } from "../support/assignment.ts";

const SETUP = `import datetime, numpy as np, pandas as pd
df = pd.DataFrame({"city": ["Oslo", "Rome", "Oslo", "Bern"], "n": [3, 1, 3, 2], "mm": [0.1, None, 2.5, 0.7]})
by_city = df.groupby("city").n.sum()
years = pd.Series([1.0, 2.0], index=[2019, 2020])`;

const SAME = [
  ["df", "df.convert_dtypes()"],
  ["df", 'df.astype({"n": float, "mm": "float32", "city": "category"})'],
  ["df", 'df.astype(object).where(df.notna(), None)[["mm", "n", "city"]]'],
  ["df", "df.iloc[::-1]"],
  ["df.mm", 'df.mm.rename("other") + 1e-12'],
  ["df.mm", "df.mm + 0.004", { tolerance: 0.005 }],
  ["by_city", "by_city.rename_axis(None).iloc[::-1]"],
  ["by_city", "by_city.to_dict()"],
  ["by_city.to_dict()", "by_city"],
  ['df.sort_values("n").reset_index(drop=True)', 'df.sort_values("n")'],
  ['df.sort_values(["n", "mm"])', 'df.sort_values(["n", "mm"], ascending=[True, False])', { rowOrder: ["n"] }],
  ["df[df.n > 1]", "df[df.n > 1].iloc[::-1].reset_index(drop=True)", { index: false }],
  ["by_city.to_frame()", "by_city.reset_index()", { index: false }],
  ["df", "df.iloc[::-1].reset_index(drop=True)", { rowOrder: false }],
  ["df[df.n > 9]", "df.iloc[:0].set_index(['city', 'n'], drop=False)"],
  ["pd.get_dummies(df.city, dtype=int)", "pd.get_dummies(df.city, dtype=bool)"],
  ["pd.Series(pd.to_datetime(['2020-01-02', None]))", "pd.Series([datetime.date(2020, 1, 2), None])"],
  ["pd.to_datetime(['2020-01-02']).values", "[pd.Timestamp('2020-01-02')]"],
  ["df.columns", "['city', 'n', 'mm']"],
  ["np.array([[0.1, np.nan]])", "np.array([[0.1, np.nan]], dtype='float32')"],
  ["0.1", "np.float32(0.1)"],
];

const WRONG = [
  ["df", "df.fillna(0)", {}, /1 of 4 rows is wrong in the column "mm".*expected +1 +"Rome" +1 +NaN/s],
  ["df", "df.astype({'n': str})", {}, /4 of 4 rows are wrong in the column "n"/],
  ["df", "df.dropna()", {}, /has 3 rows, and should have 4: 1 row is missing.*missing +"Rome"/s],
  ["df", "df.rename(columns={'n': 'N'})", {}, /lacks the column "n", and should not have the column "N"/],
  ["df", "df[['n', 'city', 'mm']]", { columnOrder: true }, /columns are right, but in the wrong order/],
  ["df", "df.iloc[::-1]", { rowOrder: true }, /rows are right, but in the wrong order from row 1/],
  ["df", "df.iloc[::-1].reset_index(drop=True)", {}, /wrong order/],
  ["df", "df.set_index('city')", {}, /"city" should be a column, and not the index/],
  ["df", "df.set_axis(list('abcd'))", { index: true }, /values are right, but the index is not/],
  ["df", "None", {}, /should be a data frame.*4 rows and 3 columns.*None/s],
  ["df.n", "df[['n']]", {}, /should be a series/],
  ["df.sort_values('n')", "df.sort_values('mm')", { rowOrder: ["n"] }, /wrong order/],
  ["by_city", "by_city.to_dict()", { rowOrder: true }, /should be a series/],
  ["by_city", "df.groupby(['city', 'mm']).n.sum()", {}, /index has 2 levels, and should have 1/],
  ["df.set_index('city').n", "df.set_index('city').n.iloc[1:]", {}, /1 row is missing/],
  ["years", "years.set_axis([2020, 2021])", { relativeTolerance: 0.01 }, /index is not/],
  ["pd.Series([5, 2], index=[0, 1])", "pd.Series([5, 2], index=[1, 0])", {}, /2 of 2 rows are wrong/],
  ["{'rain': df.mm}", "{'rain': df.mm * 2}", {}, /at \["rain"\]\. 3 of 4 rows/],
  ["pd.Categorical(['a'])", "pd.Categorical(['b'])", {}, /"b"/],
  ["df.city.astype('string').unique()", "df.city.astype('string').values", {}, /4 items/],
  ["np.eye(6) / 4", "np.eye(6)[::-1] / 4", {}, /at \[0\]\[0\].*expected +0 +0.25.*2 more rows/s],
  ["np.ones((2, 3))", "np.ones((3, 2))", {}, /has 3 rows of 2, and should have 2 rows of 3/],
];

const RANDOM = [
  "np.random.rand()",
  "np.random.default_rng().random()",
  "np.random.RandomState().rand()",
  "np.random.Generator(np.random.PCG64()).random()",
  "(np.random.seed(), np.random.rand())",
  "(np.random.seed(int(datetime.datetime.now().timestamp() * 1000) // 1000 - __import__('os').urandom(1)[0]), np.random.rand())",
  "pd.Series(range(999)).sample(3).tolist()",
];
const CHOSEN = ["np.random.default_rng(42).random()", "(np.random.seed(0), np.random.rand())[1]"];

const shown = new Map();
let recording: string;

beforeAll(async () => {
  const expressions = [...new Set([...[...SAME, ...WRONG].flatMap((pair) => pair.slice(0, 2)), ...RANDOM, ...CHOSEN])];
  const probe = [SETUP, ...expressions.map((code) => `show(${code})`)].join("\n");
  const rubric = [{ id: "all", points: 1, checks: [{ id: "values", probe }] }];
  const spec = `language: python\nfiles: [a.py]\npackages: [numpy, pandas]\nseed: 7\nlimits: { time: 60s, memory: 1GB }`;
  const course = courseWith(`${spec}\nrubric: ${JSON.stringify(rubric)}`, { "a.py": "x = 1\n" });
  const { stdout, stderr } = await course.run("golden", "demo");
  recording = stdout + stderr;
  const { values } =
    readGolden(join(course.root, "fixtures/demo/golden/all/values.yaml"))?.observation ?? expect.fail(recording);
  for (const [at, code] of expressions.entries()) shown.set(code, values[at]);
});

function judge(expected, actual, compare = {}) {
  return judgeValues([[typeof expected === "string" ? shown.get(expected) : { value: expected }]], {
    check: { compare, action: { kind: "run" } },
    observation: { values: [shown.get(actual)] },
    assignment: { toolchain: { language: "python" } },
  });
}

test.each(SAME)("%s agrees with %s", (expected, actual, compare) => {
  expect(judge(expected, actual, compare)).toBeUndefined();
});

test.each(WRONG)("%s differs from %s", (expected, actual, compare, message) => {
  expect(explainAsText(judge(expected, actual, compare))).toMatch(message);
});

test("a seed reaches each of NumPy's generators, which golden has run twice, and a chosen seed is kept", () => {
  expect(new Set(RANDOM.map((code) => JSON.stringify(shown.get(code).value))).size).toBe(RANDOM.length);
  expect(CHOSEN.map((code) => shown.get(code).value)).toEqual([0.7739560485559633, 0.5488135039273248]);
});

test("golden warns where the order or the index may be part of the answer, until the spec says", () => {
  expect(recording).toMatch(/Set compare.index.*sorted by n, but their order does not count/s);
  const warnings = (code, compare) =>
    openChoices({ compare, expect: { values: "golden" } }, { values: [shown.get(code)] });
  expect(warnings("df.sort_values('n')", { rowOrder: ["n"], index: false })).toEqual([]);
  expect([...warnings("df", {}), ...warnings("by_city", {})]).toEqual([]);
});

test("row-order takes true, false, a name or a list of names", async () => {
  const written = ["true", "false", "mm", "[2019, n]"];
  const checks = written.map((order, at) => `{ id: c${at}, probe: x, compare: { row-order: ${order} } }`);
  const { spec } = courseWith(`language: python\nfiles: [a.py]\nrubric: [{ id: a, points: 1, checks: [${checks}] }]`);
  const read = (await loadSpec(spec)).assignment.rubric[0].checks.map(({ compare }) => compare.rowOrder);
  expect(read).toEqual([true, false, ["mm"], ["2019", "n"]]);
});

test("a row-order that names no column is the spec's fault", () => {
  expect(() => judge("df", "df.fillna(0)", { rowOrder: ["nn"] })).toThrow(/names "nn".*city, n, mm/);
});

test("what release 1 recorded of an index or a time still counts, and what proved nothing must be recorded again", () => {
  const index = (items) => ({ $object: "Index", fields: { _data: items, _id: null } });
  expect(judge(index(["city", "n", "mm"]), "df.columns")).toBeUndefined();
  expect(judge(index(["city", "mm", "n"]), "df.columns")).toBeDefined();
  const times = "pd.to_datetime(['2020-01-02']).values";
  expect(judge([{ $int: "1577923200000000000" }], times)).toBeUndefined();
  expect(judge([{ $int: "1577923201000000000" }], times)).toBeDefined();
  expect(() => judge({ $object: "Categorical", fields: {} }, "pd.Categorical(['a'])")).toThrow("goldstar golden");
});
