import { join } from "node:path";
import { expect, test } from "vitest";
import { readExpected } from "../../graders/audit/expected.ts";
import { UsageError } from "../../graders/model/errors.ts";
import { folder } from "../support/cli.ts";

const LINES = ["load", "save"];
const read = (content) => readExpected(join(folder({ "expected.yaml": content }), "expected.yaml"), LINES);

test("students keep their names as typed, and lost lines come in the rubric's order", () => {
  const text =
    "007: { score: 7.50, loses: [save, load], why: Two slips. }\n7: { state: held }\nno: { score: 0, loses: save }";
  expect([...read(text)]).toEqual([
    ["007", { state: "graded", score: 7.5, loses: ["load", "save"], why: "Two slips." }],
    ["7", { state: "held", score: null, loses: [] }],
    ["no", { state: "graded", score: 0, loses: ["save"] }],
  ]);
});

test("a file saved as UTF-16 with CRLF reads like the clean one", () => {
  const text = "zoë:\n  score: 3\nbo:\n  state: pending\n";
  expect(read(Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`, "utf16le"))).toEqual(read(text));
});

test("a file of comments expects nothing", () => {
  expect(read("# none yet\n").size).toBe(0);
});

test.each([
  ["ada: { scor: 1 }", /:1:8 {2}unknown key "scor".*\n.*:1:6 {2}give a score/],
  ["ada: { score: ten }", /:1:15 {2}give a score/],
  ["ada: { score: 1.333 }", /at most two decimals/],
  ["ada: { state: held, score: 1 }", /a held submission has no score/],
  ["ada: { state: late }", /state must be one of graded, pending, held/],
  ["ada: { score: 1, loses: [lode] }", /:1:26 {2}there is no rubric line "lode". The lines are load, save/],
  ["ada: 10", /write a student like this: ada: \{ score: 10 \}/],
  ["- ada", /one student a line/],
  ["ada: { score: 1 }\nada: { score: 2 }", /:2:1 {2}Map keys must be unique/],
  [Buffer.of(1, 0, 0, 0, 2), /not a text file/],
])("%j is refused, with the place and the fix", (content, message) => {
  expect(() => read(content)).toThrow(UsageError);
  expect(() => read(content)).toThrow(message);
});

test("a missing file says what to write in it", () => {
  expect(() => readExpected(join(folder(), "expected.yaml"), LINES)).toThrow(/is missing. Give each sample/);
});
