import { join } from "node:path";
import { expect, test } from "vitest";
import { renderFeedbackPage } from "../../graders/reports/pages/feedback.tsx";
import { renderIndexPage } from "../../graders/reports/pages/index.tsx";
import { renderStaffPage } from "../../graders/reports/pages/student.tsx";
import { unscoredResult } from "../../graders/scoring/score.ts";
import { openPage, scrollsSideways, takeTroubles } from "../support/browser.ts";
import { folder, tree } from "../support/cli.ts";
import { classOf, FINAL, HOSTILE, MISTAKES, QUINT, resultOf, soakedIn } from "./samples.ts";

const NAME = '<img src=x onerror="window.ran=1">';
const ASSIGNMENT = structuredClone(QUINT);
ASSIGNMENT.rubric[1].checks[0].keep = ["*.svg", "*.html", "*.bin"];

const marked = (student, verdicts, more) =>
  resultOf(QUINT, verdicts, { student, marks: { style: { points: 3 } }, ...more });
const ODD = marked(
  "odd #1",
  { "game/win": soakedIn(HOSTILE + "w".repeat(300)), "game/quit": MISTAKES["game/quit"] },
  { name: NAME },
);
const RESULTS = [
  FINAL,
  ODD,
  marked("zoe", {}, { name: "Zoë Sample" }),
  ...Array.from({ length: 8 }, (_, n) => marked(`s${n + 3}`, { "clues/repeats": MISTAKES["clues/repeats"] })),
  resultOf(QUINT, { "game/win": { status: "review", reason: "Unusual wording.", group: "r1" } }, { student: "waits" }),
  unscoredResult(QUINT, "away", "absent", "Nothing was handed in."),
  unscoredResult(QUINT, "twice", "held", "Two folders could be the work."),
];
const WRITTEN = {
  "plot.svg":
    '<svg xmlns="http://www.w3.org/2000/svg" width="40" height="30" onload="top.ran=1"><script>top.ran=1</script></svg>',
  "page.html": "<script>top.ran=1</script>",
  "data.bin": "\0\udcff\0",
  "scratch.txt": "NOT KEPT",
};
const COMMENTED = {
  files: tree({
    "hw/Puzzle.java": `class Puzzle {\r\n\tint a;\r\n\tint ${"b".repeat(200)};\r\n${"\t// x\r\n".repeat(27)}in.nextLine();`,
  }),
  origins: { "Puzzle.java": "hw/Puzzle.java" },
  comments: [
    { text: "Good work." },
    { file: "hw/Puzzle.java", line: 2, lastLine: 3, text: HOSTILE },
    { file: "hw/Puzzle.java", line: 2, text: "On the old one.", onEarlierWork: true },
    { file: "huge.txt", line: 1, text: "On a file that is not shown." },
  ],
};
const index = (results) =>
  renderIndexPage(classOf(ASSIGNMENT, results), { fileNameOf: (student) => student, notices: [HOSTILE] });
const ROOT = folder({
  "index.html": index(RESULTS),
  "feedback/s017.html": renderFeedbackPage(FINAL, "verdict"),
  "feedback/odd #1.html": renderFeedbackPage(ODD, "verdict"),
  "feedback/commented.html": renderFeedbackPage(FINAL, "verdict", COMMENTED),
  "feedback/twice.html": renderFeedbackPage(RESULTS.at(-1), "verdict"),
  "staff/odd #1.html": renderStaffPage({
    assignment: ASSIGNMENT,
    result: ODD,
    fileName: "odd #1",
    files: tree({
      "Puzzle.java": `${"// </pre><script>window.ran=1</script>\n".repeat(30)}in.nextLine();\n`,
      [NAME]: "\0\0\0",
    }),
    observations: {
      "game/win": { kind: "observed", observation: { stdout: HOSTILE, stderr: HOSTILE, exit: 1, files: WRITTEN } },
    },
  }),
});
const open = (name, options) => openPage(join(ROOT, name), options);
const names = (page) => page.locator("tbody a").allTextContents();

test("feedback holds the score, the failures, comments and the late penalty, and prints in black on white", async () => {
  const page = await open("feedback/s017.html", { colorScheme: "dark" });
  await page.emulateMedia({ media: "print" });
  const text = await page.innerText("body");
  for (const part of [
    "4.83 of 18 points",
    "Guess: speed⏎",
    "You won·",
    "next lab",
    "Clear names",
    "1 day late",
    "-1.5",
  ]) {
    expect(text).toContain(part);
  }
  expect(text).not.toContain("EERIE");
  expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(255, 255, 255)");
  expect(await page.locator("script, a:not([href^='#'])").count()).toBe(0);
  expect(await page.locator("details:not([open]) h3").allInnerTexts()).toEqual(["Builds with ant"]);
});

test("a held student's feedback gives the reason and no number", async () => {
  const text = await (await open("feedback/twice.html")).innerText("main");
  expect(text).toContain("Two folders could be the work.");
  expect(text).not.toMatch(/\d/);
});

test("the class's page leads with who needs attention, and leaves the unscored out of the histogram", async () => {
  const page = await open("index.html");
  expect(await page.locator(".attention .tag").allTextContents()).toEqual([
    "1 held",
    "check the spec",
    "notice",
    "1 pending",
    "1 absent",
  ]);
  const bars = await page.locator(".histogram title").allTextContents();
  expect(bars.filter((bar) => !bar.endsWith(" 0 students"))).toEqual([
    "From 4 to below 6: 1 student",
    "From 12 to below 14: 1 student",
    "From 14 to below 16: 9 students",
    "Full marks: 1 student",
  ]);
  expect(await page.locator(".rate", { hasText: "Repeated letters" }).innerText()).toMatch(/25%\s+3 of 12/);
  await page.click(".attention a[href^='#']");
  expect(await page.innerText(":target .command")).toContain(`goldstar decide ${ROOT} clues/repeats 5f2a91 --credit`);
});

test("the keyboard alone opens a mistake, lists its students, sorts, filters and drills down", async () => {
  const page = await open("index.html");
  const tabTo = async (selector) => {
    for (let presses = 0; presses < 80; presses++) {
      await page.keyboard.press("Tab");
      if (await page.evaluate((wanted) => document.activeElement.matches(wanted), selector)) return;
    }
    throw new Error(`Tab never reaches ${selector}`);
  };
  await tabTo("summary");
  await page.keyboard.press("Enter");
  await tabTo(".mistake button");
  await page.keyboard.press("Enter");
  expect(await page.innerText("#count")).toBe("9 of 14");
  await page.keyboard.press("Home");
  await tabTo("th:nth-child(3) button");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Enter");
  const sorted = await names(page);
  expect([sorted[0], ...sorted.slice(-4)]).toEqual([
    "zoe (Zoë Sample)",
    "waits",
    "s017 (Sample Student)",
    "twice",
    "away",
  ]);
  await tabTo("#find");
  await page.keyboard.type("ZOE sam");
  expect(await names(page)).toEqual(["zoe (Zoë Sample)"]);
  await page.fill("#find", "onerror");
  await tabTo("tbody a");
  await page.keyboard.press("Enter");
  await page.waitForURL(/staff/);
  expect(await page.innerText("h1")).toBe(`odd #1 (${NAME})`);
});

test("staff see source, the failing line and kept files, none of which runs", async () => {
  const page = await open("staff/odd #1.html");
  await page.click("text=Puzzle.java, line 31");
  expect(await page.textContent(":target")).toBe("in.nextLine();\n");
  expect(await page.locator("img").evaluate((image) => image.naturalWidth)).toBe(40);
  expect(await page.getAttribute("a[download]", "href")).toBe("data:application/octet-stream;base64,AP8A");
  const text = await page.textContent("main");
  expect(text).toContain(WRITTEN["page.html"]);
  expect(text).not.toContain("NOT KEPT");
  await page.click("text=What the student gets");
  expect(await page.title()).toContain("feedback for");
});

test.each(["index.html", "feedback/odd #1.html", "staff/odd #1.html"])(
  "%s shows markup as text, in the dark, on a phone",
  async (name) => {
    const page = await open(name, { colorScheme: "dark", viewport: { width: 360, height: 700 } });
    await page.evaluate(() => {
      for (const details of document.querySelectorAll("details")) details.open = true;
    });
    const text = await page.innerText("body");
    expect(text).toContain(NAME);
    expect(text).toContain("<b>x</b><script>window.ran=1</script>");
    expect(await page.evaluate(() => window.ran)).toBeUndefined();
    expect(await scrollsSideways(page)).toBe(false);
    expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe("rgb(20, 21, 24)");
  },
);

test("the policy would stop a script even if one got into the page", async () => {
  const root = folder({ "page.html": index(RESULTS).replace("<main>", "<script>window.ran=1</script><main>") });
  const page = await openPage(join(root, "page.html"));
  expect(await page.evaluate(() => window.ran)).toBeUndefined();
  expect(takeTroubles()).toEqual([expect.stringContaining("Content Security Policy")]);
});

test("feedback shows each comment below its lines, as text, on a phone, and loses none that has no place there", async () => {
  const page = await open("feedback/commented.html", { viewport: { width: 360, height: 700 } });
  await page.click("#comments a");
  expect(await page.innerText(":target")).toMatch(/^hw\/Puzzle.java, lines 2 to 3\s+<b>x<\/b><script>/);
  expect(await page.locator(".commented").count()).toBe(2);
  expect(await page.textContent(".commented:has(+ :target)")).toContain("int bbb");
  expect(await page.innerText("#comments")).toMatch(/Good work.*since been replaced\s+On the old one.*not shown/s);
  expect([await page.evaluate(() => window.ran), await scrollsSideways(page)]).toEqual([undefined, false]);
  await page.click("text=Puzzle.java, line 31");
  expect(await page.textContent(":target")).toBe("in.nextLine();\n");
});

test("the table filters by rubric line and by a check's title, and is as it was on the way back", async () => {
  const page = await open("index.html");
  const choose = async (group, text) =>
    page.selectOption(
      "#show",
      await page.locator(`optgroup[label^="${group}"] option`, { hasText: text }).getAttribute("value"),
    );
  await choose("Lost points", "Names and comments");
  expect(await names(page)).toEqual(["s017 (Sample Student)"]);
  await choose("No score yet", "Names and comments");
  expect(await names(page)).toEqual(["waits"]);
  await choose("Missed a check", "Plays a game: Quits");
  await page.fill("#find", "o");
  await page.click("th:nth-child(3) button");
  await page.click("th:nth-child(3) button");
  const before = await names(page);
  await page.click("tbody a[href*=odd]");
  await page.click("text=← The class");
  await page.waitForURL(/index/);
  expect([await names(page), await page.inputValue("#find")]).toEqual([before, "o"]);
  expect(await page.inputValue("#show")).not.toBe("");
  expect(await page.getAttribute("th:nth-child(3)", "aria-sort")).toBe("descending");
  expect(await page.locator(".names a").allTextContents()).toContain("s017 (Sample Student)");
  expect(await page.locator("a[href='similarity/index.html']").count()).toBe(1);
});

test("a row that takes the focus is not left under the sticky header", async () => {
  const page = await open("index.html", { viewport: { width: 900, height: 200 } });
  const links = page.locator("tbody a");
  await links.nth(5).focus();
  await links.nth(4).evaluate((link) => scrollBy(0, link.getBoundingClientRect().top - 5));
  await page.keyboard.press("Shift+Tab");
  const [header, link] = [await page.locator("thead th").first().boundingBox(), await links.nth(4).boundingBox()];
  expect(link.y).toBeGreaterThanOrEqual(header.y + header.height);
});

test("a command is copied with the folder that the page is in now, quoted for a shell", async () => {
  const root = folder({ "Ann's $class/index.html": index(RESULTS) });
  const page = await openPage(join(root, "Ann's $class/index.html"));
  await page.click(".attention a[href^='#']");
  await page.click(":target [data-copy]");
  await page.waitForSelector("text=Copied");
  await page.press("#find", "ControlOrMeta+V");
  expect(await page.inputValue("#find")).toBe(
    `goldstar decide '${root}/Ann'\\''s $class' clues/repeats 5f2a91 --credit 50%`,
  );
});

test.each([
  ["absent", "Nothing was handed in."],
  ["excused", "Excused."],
])("the reason of an %s student is given once", (state, reason) => {
  expect(renderFeedbackPage(unscoredResult(QUINT, "s", state, reason), "all").split(reason)).toHaveLength(2);
});

test("a class of 2,000 makes a small page from a few examples, and every student can be found", async () => {
  const results = Array.from({ length: 2000 }, (_, n) => ({
    ...(n % 2 ? FINAL : RESULTS[2]),
    student: `s${n}`,
    name: undefined,
  }));
  const graded = classOf(QUINT, results);
  const read = new Set();
  const resultOfStudent = (student) => read.add(student) && graded.resultOf(student);
  const html = renderIndexPage({ ...graded, resultOf: resultOfStudent }, { fileNameOf: (student) => student });
  expect(html.length).toBeLessThan(1_000_000);
  expect(read.size).toBeLessThan(20);
  const page = await openPage(join(folder({ "index.html": html }), "index.html"));
  expect(await names(page)).toHaveLength(150);
  await page.fill("#find", "s1999");
  expect(await names(page)).toEqual(["s1999"]);
  await page.fill("#find", "");
  await page.click("#all");
  expect(await page.locator("tbody tr").count()).toBe(2000);
});
