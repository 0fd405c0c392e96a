import { expect, test } from "vitest";
import { ClassIndex } from "../../../graders/languages/java/source/class-index.ts";
import { outlineOf } from "../../../graders/languages/java/source/outline.ts";
import { splitPieces } from "../../../graders/languages/java/source/pieces.ts";

test("a file with no package joins the others' package, though its very first word is taken out", () => {
  const sources = Object.entries({
    Cart: "package shop; public class Cart { public static int LIMIT; }",
    Till: "import shop.Cart; import static shop.Cart.LIMIT; class Till {}",
  }).map(([stem, text]) => ({ path: `${stem}.java`, stem, text, outline: outlineOf(text), staff: false }));
  const { units } = new ClassIndex(sources, [], false);
  expect(units.map(({ outline }) => outline.package?.name)).toEqual(["shop", "shop"]);
});

test.each([
  "for (int i = 0; i < 2; i++) grid[i] = new int[] {1, 2};",
  "if (a) r = () -> { f(); };",
  "if (a) new Thread() { }.start();",
  "while (a) b = new int[] {1, 2}[i];",
  "if (a) x = switch (b) { default -> 1; } * 2;",
])("a probe's statement does not end at the brace of a value: %s", (statement) => {
  expect(splitPieces(`${statement} if (a) { f(); } ++i;`).map(({ text }) => text)).toEqual([
    statement,
    "if (a) { f(); }",
    "++i;",
  ]);
});
