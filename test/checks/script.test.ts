import { expect, test } from "vitest";
import { courseWith } from "../support/assignment.ts";
import { checksIn, folder } from "../support/cli.ts";

const PROGRAM = { "a.rb": 'print "Name? "; puts "Hello, #{gets.chomp}"' };

function scripted(scripts) {
  const names = Object.keys(scripts).filter((name) => !name.startsWith("_"));
  const checks = names.map((name, index) => `{ id: c${index}, script: { file: "${name}", params: { name: Ada } } }`);
  const files = Object.entries(scripts).map(([name, code]) => [`graders/scripts/${name}`, code]);
  return courseWith(
    `language: ruby\nfiles: [a.rb]\nrubric: [{ id: line, points: 4, checks: [${checks}] }]\n`,
    {},
    Object.fromEntries(files),
  );
}

test("a TypeScript script in a course of its own plays the program and judges it", async () => {
  const course = scripted({
    "_words.ts": "export const has = (text: string, word: string): boolean => text.includes(word);",
    "greets.ts": `import type { Judge, Play } from "goldstar";
import { has } from "./_words.ts";
export const play: Play<string, { name: string }> = async (program, { name }) => {
  console.log("for staff");
  return (await (await program.start()).send(name)).text;
};
export const judge: Judge<string, { name: string }> = (reply, { name }) => {
  if (has(reply, name)) return { status: "passed" };
  if (has(reply, "Hello")) return { status: "failed", reason: "No name.", credit: { earned: 1, outOf: 4 } };
  return { status: "review", reason: "Is this a greeting?", actual: reply };
};`,
  });
  expect((await course.result(PROGRAM)).score).toBe(4);
  expect((await course.result({ "a.rb": 'gets; puts "Hello"' })).score).toBe(1);
  expect(await course.result({ "a.rb": 'gets; puts "Ahoy"' })).toMatchObject({ state: "pending", score: null });
  expect((await course.checks({}))["line/c0"].cause).toBe("missing");
});

test("a script's own fault is an error for staff, never a score", async () => {
  const PLAYS = "export const play = () => 1;";
  const judging = (body) => `${PLAYS} export const judge = () => ${body};`;
  const playing = (body) =>
    `export const play = async (program) => ${body}; export const judge = () => ({ status: "passed" });`;
  const faults = {
    "throws.js": [playing('{ throw new Error("oops"); }'), "oops (throws.js:1)"],
    "silent.js": [playing("{}"), "returned nothing"],
    "exits.js": [playing("process.exit(0)"), "process.exit"],
    "unawaited.js": [playing("{ program.run(); return 1; }"), "`await` is missing"],
    "chatters.js": [playing('{ const game = await program.start(); for (;;) await game.send("x"); }'), "keeps talking"],
    "hangs.js": [judging("{ for (;;); }"), "did nothing for 10 seconds"],
    "no-judge.js": [PLAYS, 'exports no function "judge"'],
    "true.js": [judging("true"), "not an object with a status"],
    "nan.js": [judging('({ status: "failed", reason: "x", credit: { earned: NaN, outOf: 10 } })'), "NaN"],
    "eleven.js": [judging('({ status: "failed", reason: "x", credit: { earned: 11, outOf: 10 } })'), "11 out of 10"],
    "score.js": [judging('({ status: "passed", score: 3 })'), 'has no "score"'],
  };
  const course = scripted(Object.fromEntries(Object.entries(faults).map(([name, [code]]) => [name, code])));
  const { exitCode, stdout } = await course.run("check", "demo", folder(PROGRAM), "--format", "json");
  const result = JSON.parse(stdout);
  expect([exitCode, result.state, result.score]).toEqual([3, "error", null]);
  expect(Object.values(checksIn(result)).map(({ status, reason }) => [status, reason])).toEqual(
    Object.values(faults).map(([, reason]) => ["error", expect.stringContaining(reason)]),
  );
});
