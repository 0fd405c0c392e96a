import { describe, expect, test } from "vitest";
import { withHelperFiles } from "../../graders/checks/helper-files.ts";
import { grammarOf } from "../../graders/languages/table.ts";
import { declarationsIn } from "../../graders/syntax/declarations.ts";
import { firstOccurrences } from "../../graders/syntax/patterns.ts";
import { tree } from "../support/cli.ts";

const SOURCE = `import { readFileSync } from "node:fs";
const os = require("os");
const down = (n, step = 1) => (n > 0 ? down(n - step) : 0); // eval("no")
export function sum(...items) { for (const item of items) console.log(item); return new Set(items); }
exports.half = function (n) { return n / 2; };
class Stack extends RangeError {
  #items = [];
  static of = (item) => [item].sort();
  constructor(limit) { super(); this.limit = limit; }
  get size() { return 0; }
}`;

async function outline(language, files) {
  const types = await declarationsIn(await grammarOf(language), tree(files));
  const written = ({ kind, name, visibility, modifiers, parameters, optional }) =>
    [visibility, ...modifiers, kind === "field" ? name : `${name}(${parameters})-${optional}`].join(" ");
  return types.map(({ kind, name, parents, members }) => [`${kind} ${name} < ${parents}`, ...members.map(written)]);
}

describe.each([
  ["javascript", "main.js"],
  ["typescript", "main.ts"],
])("%s", (language, file) => {
  test("calls, imports and constructs are found on their lines", async () => {
    const lines = {
      "imports fs": 1,
      "imports fs.readFileSync": 1,
      "imports node:os": 2,
      "uses recursion": 3,
      "uses loop": 4,
      "calls console.log": 4,
      "calls Set": 4,
      "calls sort of": 8,
      "calls sort sum": undefined,
      "calls eval": undefined,
      "uses while": undefined,
    };
    const searches = Object.keys(lines)
      .map((words) => words.split(" "))
      .map(([kind, text, within]) => ({ kind, text, within, forbidden: true }));
    const { found } = await firstOccurrences(await grammarOf(language), tree({ [file]: SOURCE }), searches);
    expect(found.map((place) => place?.line)).toEqual(Object.values(lines));
  });

  test("functions are declared in any of their forms", async () => {
    expect(await outline(language, { [file]: SOURCE })).toEqual([
      ["class  < ", "public os", "public down(n,step)-1", "public sum(*items)-1", "public half(n)-0"],
      [
        "class Stack < RangeError,Error",
        ...["private items", "public static of(item)-0", "public constructor(limit)-0", "public size", "public limit"],
      ],
    ]);
  });

  test("a helper is reached by an import or a require, and a stray file is not", () => {
    const main = tree({ [file]: 'import a from "./a"; require("./lib/b.js"); // stray' });
    const reached = withHelperFiles(language, main, tree({ "a.js": "", "lib/b.js": "", "stray.js": "" }));
    expect([...reached.keys()]).toEqual([file, "a.js", "lib/b.js"]);
  });
});

test("TypeScript's own declarations are read", async () => {
  const source = `interface Sized { size(unit?: string): number }
    enum Suit { Hearts }
    abstract class Box<T> implements Sized { constructor(private readonly side: number) {} protected abstract open(): T; }`;
  expect((await outline("typescript", { "main.ts": source })).slice(1)).toEqual([
    ["interface Sized < ", "public size(unit)-1"],
    ["enum Suit < ", "public Hearts"],
    [
      "class Box < Sized",
      ...["public constructor(side)-0", "private final side", "protected abstract open()-0", "public size(unit)-1"],
    ],
  ]);
});
