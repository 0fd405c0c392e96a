import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { folder, goldstar } from "../support/cli.ts";
import { under, zip } from "./support.ts";

const WORK = { "greet.rb": 'puts File.read("word.txt")\n' };

test("however work is packed it gets the flat folder's score, and a bad archive holds only its student", async () => {
  const cwd = folder({
    "specs/greet.yaml": `id: greet
title: Greet
language: ruby
files: [greet.rb]
optional-files: ["*.txt"]
misnamed: 1
staff-files: [word.txt]
rubric:
  - { id: greets, title: Greets, points: 4, checks: [{ id: once, run: {} }] }
`,
    "fixtures/greet/inputs/word.txt": "hello\n",
    ...under("reference/greet/", { ...WORK, "word.txt": "hello\n" }),
    ...under("class/", {
      ...under("flat/", WORK),
      "mac.zip": zip({ ...under("hw 1/", WORK), "__MACOSX/hw 1/._greet.rb": "\0" }),
      "nested.zip": zip({ "final.zip": zip(under("hw\\", WORK)) }),
      ...under("clone/", { ...WORK, ".git/HEAD": "", "node_modules/greet.rb": "", "word.txt": "edited" }),
      ...under("odd/", { ...WORK, "my notes (1).txt": "", "it's é.txt": "", "-v.rb": "(" }),
      "misnamed/Greet.rb.txt": Buffer.from(`\ufeff${WORK["greet.rb"]}`, "utf16le"),
      "empty/.DS_Store": "",
      ...under("two/", { "a/greet.rb": "1", "b/greet.rb": "2" }),
      "slip.zip": zip({ ...WORK, "../x": "" }),
      "packed.rar": "Rar!",
    }),
  });
  expect(await goldstar(["golden", "greet"], { cwd })).toMatchObject({ exitCode: 0 });
  expect(await goldstar(["grade", "greet", "class", "--out", "out"], { cwd })).toMatchObject({ exitCode: 0 });
  const expected = {
    ...{ flat: 4, mac: 4, nested: 4, clone: 4, odd: 4, misnamed: 3 },
    ...{ empty: "held", two: "held", slip: "held", packed: "held" },
  };
  const outcomeOf = (student) => {
    const { score, state } = JSON.parse(readFileSync(join(cwd, `out/results/${student}.json`), "utf8"));
    return [student, score ?? state];
  };
  expect(Object.fromEntries(Object.keys(expected).map(outcomeOf))).toEqual(expected);
});
