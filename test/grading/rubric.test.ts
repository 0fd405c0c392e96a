import { expect, test } from "vitest";
import { courseWith } from "../support/assignment.ts";

test("a spec's folder, price of a wrong name, weights, all-or-nothing, extra credit and deduction reach the score", async () => {
  const check = (id, n, more = "") => `{ id: ${id}, run: { args: [${n}] }, expect: { stdout: ${n * 2} }${more} }`;
  const course = courseWith(`language: ruby
files: [double.rb]
folder: P03/full_credit
misnamed: 0.5
total: 10
rubric:
  - { id: weighed, points: 8, checks: [${check("a", 2, ", weight: 3")}, ${check("b", 3)}] }
  - { id: whole, points: 2, all-or-nothing: true, checks: [${check("a", 2)}, ${check("b", 3)}] }
  - { id: extra, points: 1, extra-credit: true, checks: [${check("a", 2)}] }
  - { id: globals, points: 2, deduction: true, checks: [{ id: a, source: { must-not: [uses: global] } }] }
`);
  const result = await course.result({
    "P03/full_credit/Double.rb": "$n = ARGV[0].to_i; puts $n * $n",
    "P03/bonus/double.rb": "puts ARGV[0].to_i * 2",
  });
  expect(result.rubric.map(({ score }) => score)).toEqual([6, 0, 1, -2]);
  expect([result.score, result.maxScore]).toEqual([4.5, 10]);
});
