import { expect, test } from "vitest";
import { withBorrowedArgument } from "../../graders/audit/tries/borrow.ts";
import { Explorer } from "../../graders/audit/tries/explore.ts";
import { withObjectMadeBetween } from "../../graders/audit/tries/second-object.ts";
import { throughOtherHelpers } from "../../graders/audit/tries/staff-helpers.ts";
import { varied } from "../../graders/audit/tries/vary.ts";
import { blobOf } from "../../graders/files/blobs.ts";
import { languageNamed } from "../../graders/languages/table.ts";
import { seeded } from "../../graders/spec/cases.ts";

const BRACES = { comment: "//", end: ";" };
const NO_CONSTANTS = { numbers: [], texts: [] };

const probe = (key, parts, scene = {}) => ({ origin: { key, id: "a", scene }, kind: "probe", args: [], parts });

/** All that a move gives, over enough seeds to meet each of its few choices. */
const outcomesOf = (move) =>
  [...new Set(Array.from({ length: 200 }, (_, seed) => move(seeded(seed)).join("\n")))].sort();

async function swapsOf(language, statement, { setup, files = {} }) {
  const staffFiles = Object.keys(files).map((file) => ({ file, blob: file }));
  const blobs = Object.fromEntries(Object.entries(files).map(([file, text]) => [file, blobOf(Buffer.from(text))]));
  const tries = await throughOtherHelpers(
    [probe("line/a", [statement], { staffFiles, setup })],
    await languageNamed(language).syntax(),
    { blobs, handIn: { files: ["Cart.java"], optionalFiles: [] } },
  );
  return tries.flatMap(({ parts }) => parts);
}

test("a result is shown through the other helpers of its file that take it", async () => {
  const files = {
    "Views.java": `class Views {
      static int total(String text, int tax) { return 0; }
      static String lines(String bill) { return bill; }
      static int twice(int number) { return 0; }
      static String padded(String text, int width, char blank) { return text; }
      static int version() { return 0; }
    }`,
    "Other.java": "class Other { static String words(String text) { return text; } }",
  };
  expect(await swapsOf("java", 'show(Views.total(cart.bill(1, 2), 7), "bill " + n);', { files })).toEqual([
    'show(Views.lines(cart.bill(1, 2)), "bill " + n);',
  ]);
});

test.each([
  ["python", "def total(text): pass\ndef lines(text): pass\ndef twice(number): pass"],
  ["ruby", "def total(text) = 0\ndef lines(text) = 0\ndef twice(number) = 0"],
  ["javascript", "function total(text) {}\nconst lines = text => 0;\nconst twice = (number) => 0;"],
  ["c", "int total(char *text) {}\nchar *lines(char *bill) {}\nint twice(int number) {}"],
])("helpers are found in a setup in %s", async (language, setup) => {
  expect(await swapsOf(language, "show(total(bill()))", { setup })).toEqual(["show(lines(bill()))"]);
});

test("the staff's copy of a student's file holds no helpers", async () => {
  const code = "class Cart { int price(String item) { return 0; } int count(String item) { return 0; } }";
  const swapsWith = (file) => swapsOf("java", 'show(cart.price("tea"));', { files: { [file]: code } });
  expect([await swapsWith("Cart.java"), await swapsWith("Till.java")]).toEqual([[], ['show(cart.count("tea"));']]);
});

test("listed tries are each made once, and take at most a quarter of a round", () => {
  const starts = [probe("line/a", ["show(f(1));"])];
  const listed = ["p", "q", "r"].map((name) => probe("line/a", [`show(${name}(1));`]));
  const explorer = new Explorer({ starts, listed, syntax: BRACES, booleans: [], constants: NO_CONSTANTS }, seeded(1));
  const round = () => explorer.next(8, [{ parents: starts, constants: NO_CONSTANTS }], 2);
  expect([round(), round(), round()].map((tries) => tries.filter((one) => listed.includes(one)))).toEqual([
    listed.slice(0, 2),
    listed.slice(2),
    [],
  ]);
});

test("a second object is made by the same call, before the first is used, also inside a loop", () => {
  const parts = [
    "Cart cart = Carts.of(1);",
    "for (int n : all) {\n  var till = newTill(n, 1);\n  show(till.sum());\n}",
  ];
  const change = (code) => code.replace("1", "9");
  expect(outcomesOf((random) => withObjectMadeBetween(parts, random, BRACES, change))).toEqual([
    `Cart cart = Carts.of(1);\nCart cart2 = Carts.of(9);\n${parts[1]}`,
    `${parts[0]}\nfor (int n : all) {\n  var till = newTill(n, 1);\n  var till2 = newTill(n, 9);\n  show(till.sum());\n}`,
  ]);
});

test("an argument is borrowed from the same place, or from one that is passed the same name, and is only data", () => {
  const parts = ["show(solve(grid, depth(3)));"];
  const starts = [
    probe("solve/a", ['show(solve("xo", n));', "show(depth(8));"]),
    probe("print/a", ["print(0, grid);", "print(1, new int[] {4, 5});", "print(2, other);", "print(3, parse(6));"]),
  ];
  const borrowed = (target) =>
    outcomesOf((random) => withBorrowedArgument(parts, { random, starts, target }, (code) => code));
  const ofSolve = ['show(solve("xo", depth(3)));', "show(solve(new int[] {4, 5}, depth(3)));"];
  expect(borrowed("solve")).toEqual(ofSolve);
  expect(borrowed(undefined)).toEqual([...ofSolve, "show(solve(grid, depth(8)));"].sort());
});

test("a helper's label is not borrowed, since it would tell the student of another input", () => {
  const starts = [probe("a/a", ['showSum(2, "after a refund");'])];
  expect(
    outcomesOf((random) => withBorrowedArgument(['showSum(1, "after a sale");'], { random, starts }, (code) => code)),
  ).toEqual(['showSum(2, "after a sale");']);
});

test("the search borrows arguments, and makes a second object before it uses the first", () => {
  const starts = [probe("a/a", ["var cart = make(1);", "show(cart.add(item));"]), probe("b/a", ['add("tea");'])];
  const tries = new Explorer({ starts, listed: [], syntax: BRACES, booleans: [], constants: NO_CONSTANTS }, seeded(1))
    .next(150, [{ parents: starts.slice(0, 1), constants: NO_CONSTANTS }], 1)
    .map(({ parts }) => parts.join(" "));
  expect(tries).toContain('var cart = make(1); show(cart.add("tea"));');
  expect(tries).toContainEqual(expect.stringMatching(/^var cart = make\(1\); var cart2 = make\(\d+\); show/));
});

test("only a try that will be hidden takes anything from a hidden check", () => {
  const takesSecret = (hidden) => {
    const [own, secret] = [
      ["1", hidden],
      ["987654", true],
    ].map(([line, isHidden], at) => ({
      origin: { key: `line/${at}`, id: `${at}`, hidden: isHidden },
      kind: "run",
      args: [],
      parts: [line],
    }));
    return new Explorer({ starts: [own, secret], listed: [], booleans: [], constants: NO_CONSTANTS }, seeded(1))
      .next(40, [{ parents: [own], constants: NO_CONSTANTS }], 1)
      .some(({ parts }) => parts.includes("987654"));
  };
  expect([takesSecret(true), takesSecret(false)]).toEqual([true, false]);
});

test("a probe is repeated without its declarations, even where a name begins like its type", () => {
  const start = probe("a/a", ["show(f());", "int i = g();", "show(i);"]);
  const material = { starts: [], syntax: BRACES, booleans: [], constants: [] };
  expect(outcomesOf((random) => varied(start, { ...material, random }).parts)).toContain(
    [...start.parts, "show(f());", "show(i);"].join("\n"),
  );
});
