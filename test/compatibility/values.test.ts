// The goldens in values/ were recorded by release 1, which showed a decimal as an object, an array as a list and a data
// frame as a mapping. However values come to be shown, correct work must still match them.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkJson, checksIn, folder, ROOT } from "../support/cli.ts";

const COURSE = join(ROOT, "test/compatibility/values");

/** The share of each check's values that the reference earns after these edits. */
async function shares(file, edits = []) {
  const [id] = file.split(".");
  let source = readFileSync(join(COURSE, "reference", id, file), "utf8");
  for (const [from, to] of edits) {
    expect(source).toContain(from);
    source = source.replace(from, to);
  }
  const checks = checksIn(await checkJson([id, folder({ [file]: source })], { cwd: COURSE }));
  return Object.values(checks).map(({ score, maxScore }) => Math.round((score / maxScore) * 100) / 100);
}

test.each([
  ["ledger.py", [1, 1]],
  ["shares.rb", [1]],
])("the reference's %s matches the goldens of release 1", async (file, expected) => {
  expect(await shares(file)).toEqual(expected);
});

test("so does correct work that is written differently", async () => {
  const python = [
    ["Decimal(amount) / 2", 'Decimal(amount) * Decimal("0.5")'],
    ['Path("receipts") / (month + ".txt")', 'Path(f"receipts/{month}.txt")'],
    ["numpy.arange(size * size).reshape(size, size) / 2", "[[0, 0.5], [1, 1.5]]"],
    ['{"count": [3, 4], "price": [1.5, float("nan")]}', '[(3.0, 1.5), (4, None)], columns=["count", "price"]'],
  ];
  expect(await shares("ledger.py", python)).toEqual([1, 1]);
  const ruby = [
    ["BigDecimal(amount) / 2", "amount.to_r / 2"],
    ["-Math.sqrt(-number)", "-Integer.sqrt(-number)"],
  ];
  expect(await shares("shares.rb", ruby)).toEqual([1]);
});

test("each wrong value still fails them", async () => {
  const python = [
    ["/ 2\n", "/ 4\n"],
    ["count, 3", "count, 5"],
    ['".txt"', '".csv"'],
    ["size, size) / 2", "size, size).T / 2"],
    ['["tea", "jam"]', '["jam", "tea"]'],
    ["[3, 4]", "[3, 5]"],
  ];
  expect(await shares("ledger.py", python)).toEqual([0, 0]);
  const ruby = [
    ["count, 3", "count, 5"],
    ["/ 2", "/ 4"],
    ["-Math", "Math"],
  ];
  expect(await shares("shares.rb", ruby)).toEqual([0]);
});
