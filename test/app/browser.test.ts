import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { beforeAll, expect, test } from "vitest";
import { openOutput } from "../../graders/store/output.ts";
import { openAddress, openPage, scrollsSideways, takeTroubles } from "../support/browser.ts";
import { write } from "../support/cli.ts";
import { check, course, RIGHT, SILENT, SMALL } from "../support/course.ts";
import { DOCS, PROGRAM, STYLE, serving } from "./support.ts";

const AXE = readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8");
const MARKUP = "<img src=x onerror=alert(1)></pre><script>alert(2)</script>";
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
const NOTEBOOK = JSON.stringify({
  nbformat: 4,
  metadata: {},
  cells: [
    { cell_type: "markdown", source: "My **findings**" },
    { cell_type: "code", source: "a = 1\nb = 2", outputs: [{ output_type: "stream", name: "stdout", text: "three" }] },
  ],
});
const SLOW = { timeout: 180_000 };
let c: ReturnType<typeof course>;

beforeAll(async () => {
  const rubric = [{ ...SMALL, checks: [check("two", 2, { keep: ["plot.svg"] })] }, STYLE, DOCS];
  c = course({ ana: PROGRAM, ben: `read n\necho '${MARKUP}'\necho '${PICTURE}' > plot.svg` }, { rubric });
  write(c.root, {
    "course/fixtures/double/starter/main.sh": "# Doubles a number.\nexit 0\n",
    "class/ben/report.ipynb": NOTEBOOK,
    "class/cy/first/main.sh": SILENT,
    "class/cy/second/main.sh": RIGHT,
  });
  await c.grade();
});

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

const said = (page, text) => page.getByRole("status").getByText(text).waitFor();

async function violationsIn(page) {
  await page.evaluate(`window.axe || (() => { ${AXE} })()`);
  const found = [];
  for (const [colorScheme, options] of [
    ["light", {}],
    ["dark", { runOnly: ["color-contrast", "link-in-text-block"] }],
  ]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(
      (given) => axe.run({ ...given, preload: false, resultTypes: ["violations"] }),
      options,
    );
    found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${colorScheme} ${id}: ${html}`)));
  }
  return found;
}

test("a marker does it all from the keyboard, and the student reads it on a phone", SLOW, async () => {
  const { as, out } = await serving(c.out);
  const [first, second] = (await as().works()).filter(({ done }) => done === false).map(({ label }) => label);
  const scoreOf = (id) =>
    openOutput(out)
      .result(id)
      .rubric.slice(1)
      .map(({ score }) => score);
  const page = await openAddress(as().url);
  await page.getByText("Start marking").waitFor();
  await press(page, "n");
  await page.getByRole("heading", { name: first }).waitFor();
  await press(page, "j", "j", "Shift+ArrowDown", "c");
  await page.keyboard.type("Join these.");
  await press(page, "Enter");
  await said(page, "comment on lines 2 to 3");
  await press(page, "j", "c");
  await page.keyboard.type("Too bare");
  await press(page, "Alt+Enter", "Tab", "1", "Enter");
  await said(page, "comment on line 4");
  // No waiting between these: each is saved in turn, and then the next student opens.
  await press(page, "1");
  await page.keyboard.type("1.5");
  await press(page, "Enter", "n");
  await page.getByRole("heading", { name: second }).waitFor();
  expect(scoreOf(first)).toEqual([3, 1.5]);

  await press(page, "j", "Shift+A", "Shift+B", "2", "t");
  await page.keyboard.type("Say more.");
  await press(page, "Enter", "f");
  await said(page, "Docs, 2");
  expect(openOutput(out).result(second).rubric.slice(1)).toMatchObject([
    { score: 0.5 },
    { score: 2, comment: "Say more." },
  ]);
  await press(page, ...Array(6).fill("u"));
  await page.getByRole("heading", { name: first }).waitFor();
  expect([scoreOf(first), scoreOf(second)]).toEqual([
    [3, null],
    [null, null],
  ]);

  const phone = await openPage(openOutput(out).feedback(first), { viewport: { width: 360, height: 700 } });
  expect(await phone.locator(".source .remark").allInnerTexts()).toEqual([
    "main.sh, lines 2 to 3\nJoin these.",
    "main.sh, line 4\nToo bare",
  ]);
  expect([await scrollsSideways(phone), await violationsIn(phone)]).toEqual([false, []]);
});

test(
  "text that is being typed survives a reload and a stopped server, which is never passed off as a save",
  SLOW,
  async () => {
    const { as, out, close } = await serving(c.out);
    const { url } = as();
    const page = await openAddress(`${url}#/work/${(await as().open("ana")).id}`);
    await page.locator(".starter").first().waitFor();
    await press(page, "j", "j", "c");
    await page.keyboard.type("Half a");
    await page.reload();
    await page.getByLabel("Comment on line 2").waitFor();
    await close();
    await page.keyboard.type(" thought.");
    await press(page, "Enter", "n");
    await page.getByRole("alert").getByText("Not saved").waitFor();
    expect(new Set(takeTroubles())).toEqual(new Set(["Failed to load resource: net::ERR_CONNECTION_REFUSED"]));
    await serving(c.out, { port: Number(new URL(url).port) }, out);
    await page.reload();
    await page.getByLabel("Comment on line 2").press("Enter");
    await said(page, "Saved");
    expect(readFileSync(openOutput(out).feedback("ana"), "utf8")).toContain("Half a thought.");
    expect(await page.locator(".composer").count()).toBe(0);
  },
);

test(
  "lines are chosen with the mouse, a stock comment is edited after a preview, and an undone mark is given again",
  SLOW,
  async () => {
    const { as, out } = await serving(c.out);
    await as().call("stock", { id: "s1", text: "Too bare.", deduction: { item: "style", points: 1 } });
    const page = await openAddress(`${as().url}#/work/${(await as().open("ana")).id}`);
    await page.locator('[data-line="2"]').click();
    await page.mouse.down();
    await page.locator('[data-line="3"]').hover();
    await page.mouse.up();
    await page.getByRole("button", { name: /^Too bare/ }).click();
    await said(page, "comment on lines 2 to 3");
    await press(page, "1", "u");
    await said(page, "Undone");
    await page.locator(".item.active", { hasText: "will take 1 off" }).waitFor();
    await press(page, "2");
    await page.getByLabel("Edit stock comment B").click();
    await said(page, "Style, fair");
    await page.getByLabel("Points to take off").fill("0,5");
    await press(page, "Enter");
    await page.getByText("Style: 1 off → 0.5 off").waitFor();
    const style = () => openOutput(out).result("ana").rubric[1].score;
    expect(style()).toBe(1);
    await press(page, "Enter");
    await said(page, "stock comment");
    expect(style()).toBe(1.5);
  },
);

test("every page is accessible in light and dark, and shows a student's markup as text", SLOW, async () => {
  const { as, out } = await serving(c.out, { markers: ["kim", "lee"], double: 100 });
  for (const [name, level] of [
    ["kim", "good"],
    ["lee", "fair"],
  ]) {
    for (const who of ["ana", "ben"]) await (await as(name).open(who)).mark("style", level);
  }
  const page = await openAddress(as().url);
  const looksRight = async (text) => {
    await page.getByText(text).first().waitFor();
    expect(await violationsIn(page)).toEqual([]);
  };
  await looksRight("Needs attention");
  await page.getByRole("link", { name: "ben" }).click();
  await page.locator(".hljs-string", { hasText: MARKUP }).waitFor();
  expect(await page.locator("img").evaluateAll((all) => all.map(({ naturalWidth }) => naturalWidth))).toEqual([9]);
  await press(page, "j", "j", "Shift+A", "j", "c");
  await looksRight("comments take 0.5 off");
  await press(page, "Escape", "]", "j", "j", "j", "Shift+A");
  await said(page, "comment on cell 2, line 2");
  expect(await page.locator(".notebook strong").innerText()).toBe("findings");
  await page.setViewportSize({ width: 360, height: 700 });
  expect(await scrollsSideways(page)).toBe(false);
  await page.setViewportSize({ width: 1280, height: 720 });
  await press(page, "?");
  await looksRight("choose a range");
  await press(page, "Escape");

  await page.getByRole("link", { name: "Evenness" }).click();
  await page.getByRole("button", { name: "2 from lee" }).first().click();
  await looksRight("settled at 2");
  await page.getByRole("link", { name: "Shared mistakes" }).click();
  await page.locator(".groups a").click();
  await looksRight("Accept this answer");
  await page.getByText("Accept this answer").click();
  await page.getByText("This reaches 1 student").waitFor();
  await page.getByRole("button", { name: "Decide" }).click();
  await said(page, "decision");
  await press(page, "o");
  await page.getByRole("link", { name: "cy", exact: true }).click();
  await page.getByText("Grade B").click();
  await page.getByText("Take the choice back").waitFor();
  await press(page, "r");
  await page.keyboard.type("3");
  await press(page, "Tab");
  await page.keyboard.type("Upheld.\n");
  await said(page, "regrade");
  const [ben, cy] = ["ben", "cy"].map((id) => openOutput(out).result(id));
  expect([ben.autoScore, cy.autoScore, cy.rubric[1].score]).toEqual([4, 4, 3]);
});
