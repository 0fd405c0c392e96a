import { expect, test } from "vitest";
import { courseWith, outcomes } from "../../support/assignment.ts";
import { bench } from "../bench.ts";

test.each([
  ["python", "a.py", '# -*- coding: koi8-r -*-\r\nprint("\xc4\xc1")\r\n'],
  ["ruby", "a.rb", '#!/usr/bin/ruby\n# encoding: windows-1251\nputs "\xe4\xe0".encode("UTF-8")\n'],
])("a %s file that declares its encoding keeps it, with no second opinion", async (language, file, source) => {
  const course = courseWith(`language: ${language}\nfiles: [${file}]
rubric: [{ id: says, points: 1, checks: [{ id: yes, run: {}, expect: { stdout: да } }] }]\n`);
  const { score, secondOpinions = [] } = await course.result({ [file]: Buffer.from(source, "latin1") });
  expect([score, secondOpinions]).toEqual([1, []]);
});

test("a hash or a set that Ruby prints matches the spelling of every version, and nothing else does", async () => {
  const source = 'require "set"; print "x => "; p({ a: { "b=>c" => [1] }, "d e": nil, 2 => Set[3] })';
  const spelling = (await (await bench("ruby")).run({ "a.rb": "print({ a: 1 })" })).stdout.slice(0, 4);
  const expected = {
    "3-1": 'x => {:a=>{"b=>c"=>[1]}, :"d e"=>nil, 2=>#<Set: {3}>}',
    "3-4": 'x => {a: {"b=>c" => [1]}, "d e": nil, 2 => #<Set: {3}>}',
    "4-0": 'x => {a: {"b=>c" => [1]}, "d e": nil, 2 => Set[3]}',
    "in-a-string": 'x => {a: {"b => c" => [1]}, "d e": nil, 2 => Set[3]}',
    outside: 'x=>{:a=>{"b=>c"=>[1]}, :"d e"=>nil, 2=>#<Set: {3}>}',
    "string-key": 'x => {"a" => {"b=>c" => [1]}, "d e": nil, 2 => Set[3]}',
    forbidden: { not: { contains: spelling } },
  };
  const checks = Object.entries(expected).map(([id, stdout]) => ({ id, run: {}, expect: { stdout } }));
  const course = courseWith(
    `language: ruby\nfiles: [a.rb]\nrubric: [{ id: p, points: 6, checks: ${JSON.stringify(checks)} }]\n`,
  );
  const statuses = Object.values(outcomes(await course.checks({ "a.rb": source })));
  expect(statuses).toEqual([...Array(3).fill("passed"), ...Array(4).fill("wrong-output")]);
});
