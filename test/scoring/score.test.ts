import fc from "fast-check";
import { expect, test } from "vitest";
import { scoreResult, unscoredResult } from "../../graders/scoring/score.ts";

const [passed, failed, review, skipped] = ["passed", "failed", "review", "skipped"].map((status) => ({ status }));

/** Each line has `points` and `checks`, and each check its `verdict`. */
function scoring(lines, more = {}) {
  const rubric = lines.map(({ checks = [], ...line }, l) => ({
    ...{ id: `l${l}`, title: "", counts: "regular", allOrNothing: false, manual: false, levels: [], withheld: [] },
    ...line,
    checks: checks.map((check, c) => ({
      id: `c${c}`,
      key: `l${l}/c${c}`,
      title: "",
      weight: 1,
      hidden: false,
      action: { kind: "run" },
      ...check,
    })),
  }));
  const total = rubric.reduce((sum, line) => sum + (line.counts === "regular" ? line.points : 0), 0);
  const late = { perDay: { percent: 10 }, cap: { points: 2.5 } };
  const assignment = { id: "a", title: "", total, rubric, late, handIn: { misnamed: { penalty: 1 } } };
  const verdicts = Object.fromEntries(rubric.flatMap((line) => line.checks.map(({ key, verdict }) => [key, verdict])));
  return { assignment, student: "s", verdicts, ...more };
}

const score = (lines, more) => scoreResult(scoring(lines, more));
const line = (points, verdicts, more) => ({ points, checks: verdicts.map((verdict) => ({ verdict })), ...more });

test("points are exact, and rounded once", () => {
  expect(score([line(2, [passed, passed, passed])]).score).toBe(2);
  expect(score(Array(3).fill(line(1, [passed, failed, failed])))).toMatchObject({
    score: 1,
    rubric: Array(3).fill({ score: 0.33 }),
  });
  expect(score([line(2.01, [passed, failed])]).score).toBe(1.01);
});

test("weights, credit, all-or-nothing, extra credit and deductions add up", () => {
  const result = score([
    {
      points: 8,
      checks: [{ verdict: passed, weight: 3 }, { verdict: { ...failed, credit: { earned: 1, outOf: 4 } } }],
    },
    line(2, [passed, failed], { allOrNothing: true }),
    line(3, [passed], { counts: "extra-credit" }),
    line(2, [passed, failed], { counts: "deduction" }),
  ]);
  expect(result).toMatchObject({ score: 8.5, maxScore: 10, rubric: [6.5, 0, 3, -1].map((each) => ({ score: each })) });
});

test("a mark of 0 is a mark, and no mark is pending", () => {
  const lines = [line(4, [passed]), { points: 2, manual: true }];
  expect(score(lines)).toMatchObject({ state: "pending", score: null, autoScore: 4 });
  expect(score(lines, { marks: { l1: { points: 0 } } })).toMatchObject({ state: "graded", score: 4 });
});

test("a withheld check keeps its share, as a hidden check that was skipped", () => {
  const result = score([line(4, [passed], { withheld: [{ id: "secret", weight: 3 }] })]);
  expect(result).toMatchObject({ state: "pending", autoScore: 1, public: { score: 1, maxScore: 1 } });
  expect(result.rubric[0].checks[1]).toMatchObject({ hidden: true, status: "skipped", score: null, maxScore: 3 });
});

test.each([
  ["no verdict", line(1, [undefined])],
  ["a credit of 11 out of 10", line(1, [{ ...failed, credit: { earned: 11, outOf: 10 } }])],
  ["a credit of NaN", line(1, [{ ...failed, credit: { earned: Number.NaN, outOf: 10 } }])],
  ["a line with no checks", line(1, [])],
])("%s is the grader's fault, and no score", (_, broken) => {
  expect(score([line(1, [passed]), broken])).toMatchObject({ state: "error", score: null });
});

test("misnamed files, lateness, the floor and an override apply in that order", () => {
  const more = {
    work: { misnamed: ["a"], notes: [] },
    daysLate: 9,
    override: { score: 5, author: "kim", reason: "Why not." },
  };
  const { adjustments, ...result } = score([line(10, [passed, ...Array(4).fill(failed)])], more);
  expect(adjustments.map(({ kind, points }) => [kind, points])).toEqual([
    ["misnamed", -1],
    ["late", -2.5],
    ["floor", 1.5],
    ["override", 5],
  ]);
  expect(result).toMatchObject({ score: 5, autoScore: 1 });
});

test("a student with nothing to judge has no score, on any line", () => {
  const result = unscoredResult(scoring([line(1, [passed])]).assignment, "s", "absent", "Nothing came.");
  expect(result).toMatchObject({ state: "absent", score: null, maxScore: 1, rubric: [{ score: null, checks: [] }] });
});

const credited = fc.nat(7).map((earned) => ({ ...failed, credit: { earned, outOf: 7 } }));
const settled = fc.oneof(fc.constantFrom(passed, failed), credited);
const rubrics = (verdict) =>
  fc.array(
    fc.record({
      points: fc.integer({ min: 1, max: 2000 }).map((cents) => cents / 100),
      counts: fc.constantFrom("regular", "regular", "extra-credit", "deduction"),
      allOrNothing: fc.boolean(),
      checks: fc.array(fc.record({ verdict, weight: fc.constantFrom(0.1, 1, 3, 7), hidden: fc.boolean() }), {
        minLength: 1,
        maxLength: 7,
      }),
    }),
    { minLength: 1, maxLength: 6 },
  );
const holds = (...parts) => fc.assert(fc.property(...parts), { seed: 2026, numRuns: 150 });
const mapChecks = (lines, change) => lines.map((each) => ({ ...each, checks: each.checks.map(change) }));

test("passing everything earns exactly the total, and failing everything exactly 0", () => {
  holds(rubrics(settled), (lines) => {
    const full = score(
      mapChecks(lines.filter(({ counts }) => counts !== "extra-credit").concat(line(1, [passed])), (c) => ({
        ...c,
        verdict: passed,
      })),
    );
    expect(full.score).toBe(full.maxScore);
    expect(score(mapChecks(lines, (c) => ({ ...c, verdict: failed }))).score).toBe(0);
  });
});

test("passing one more check never lowers a score, and one more late day never raises it", () => {
  holds(rubrics(settled), fc.nat(6), fc.nat(5), (lines, which, daysLate) => {
    const now = score(lines, { daysLate }).score;
    expect(
      score(
        mapChecks(lines, (c, index) => (index === which ? { ...c, verdict: passed } : c)),
        { daysLate },
      ).score,
    ).toBeGreaterThanOrEqual(now);
    expect(score(lines, { daysLate: daysLate + 1 }).score).toBeLessThanOrEqual(now);
  });
});

test("the order of lines and checks does not matter, and the parts add up to the score", () => {
  holds(rubrics(settled), fc.nat(3), (lines, daysLate) => {
    const result = score(lines, { daysLate });
    expect(
      score(lines.map((each) => ({ ...each, checks: each.checks.toReversed() })).toReversed(), { daysLate }).score,
    ).toBe(result.score);
    const parts = [...result.rubric.map((each) => each.score), ...result.adjustments.map(({ points }) => points)];
    expect(Math.abs(parts.reduce((a, b) => a + b) - result.score)).toBeLessThanOrEqual(0.005 * (parts.length + 1));
    expect(result.score).toBeGreaterThanOrEqual(0);
  });
});

test("a final score stands whatever the unsettled checks turn out to be", () => {
  holds(
    rubrics(fc.oneof({ arbitrary: settled, weight: 9 }, fc.constantFrom(review, skipped))),
    settled,
    (lines, outcome) => {
      const result = score(lines);
      const later = score(
        mapChecks(lines, (c) => ([review, skipped].includes(c.verdict) ? { ...c, verdict: outcome } : c)),
      );
      expect(result).toMatchObject(
        result.state === "graded" ? { score: later.score } : { state: "pending", score: null },
      );
    },
  );
});

test("the public points are the same in a bundle that withholds the hidden checks", () => {
  holds(rubrics(settled), (lines) => {
    const bundled = lines.map((each) => ({
      ...each,
      checks: each.checks.filter((c) => !c.hidden),
      withheld: each.checks.filter((c) => c.hidden),
    }));
    expect(score(bundled).public).toEqual(score(lines).public);
  });
});
