import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { readStaffTree } from "../../graders/files/disk.ts";
import { openPage, scrollsSideways } from "../support/browser.ts";
import { folder, goldstar } from "../support/cli.ts";
import { DISGUISE, program } from "./programs.ts";

const STARTER = [4, 5];
const main = (own, options) => program("python", [...STARTER, ...own], options);
const cwd = folder({
  "specs/lab.yaml":
    "id: lab\nlanguage: python\nfiles: [main.py]\nrubric:\n  - { id: style, points: 1, manual: true }\n",
  "fixtures/lab/starter/main.py": main([]),
  "class/ann/main.py": main([0, 1]),
  "class/<b>bo/main.py": main([1, 0], DISGUISE),
  "class/<b>bo/notes (1).txt": "junk",
  "class/cy/main.py": main([2]),
  "class/di/main.py": main([3]),
  "class/ed.zip": "not a zip",
  "old/flo/main.py": main([3], DISGUISE),
  "lecture.py": program("python", [0, 1]),
});
const similarity = (...args) => goldstar(["similarity", "out", ...args], { cwd, env: { FORCE_COLOR: "0" } });
const pairsOf = ({ stdout }) =>
  JSON.parse(stdout).pairs.map(({ left, right }) => [left.student, right.student].sort().join(" "));

beforeAll(async () => {
  const { stderr } = await goldstar(["grade", "specs/lab.yaml", "class", "--out", "out", "--no-sandbox"], { cwd });
  expect(readdirSync(cwd), stderr).toContain("out");
});

test("it flags the copy and not the starter, lists who was skipped, and changes nothing of the grades", async () => {
  rmSync(join(cwd, "out/similarity"), { recursive: true, force: true });
  const before = readStaffTree(join(cwd, "out"));
  const { stdout, stderr, exitCode } = await similarity();
  expect(exitCode, stderr).toBe(0);
  expect(stdout).toMatch(/Compared 4 submissions. 1 pair is at least 40% alike.\n\n +100% {2}<b>bo {2}and {2}ann\n/);
  expect(stdout).toMatch(/Not compared\n {2}ed: /);
  expect(stderr).toContain("Starter code was left out");
  const after = [...readStaffTree(join(cwd, "out"))].filter(([path]) => !path.startsWith("similarity/"));
  expect(new Map(after)).toEqual(before);
});

test("the pair's page shows both sides as text, and links each passage to its twin", async () => {
  await similarity();
  const page = await openPage(join(cwd, "out/similarity/index.html"), { viewport: { width: 360, height: 700 } });
  await page.click("text=<b>bo and ann");
  await page.locator(".pane a").first().press("Enter");
  expect(await page.textContent(":target")).toBe("def f1(a):\n");
  expect(await page.innerText("main")).toContain(DISGUISE.comment);
  expect(await page.locator("[class^=match-]", { hasText: "yield" }).count()).toBe(0);
  expect(await scrollsSideways(page)).toBe(false);
  await page.click("nav >> text=The class");
  await page.click("#similarity a");
  await page.click("text=← The class");
  await page.waitForURL(/out\/index.html/);
});

test("an earlier year adds its pairs, more starter code takes some away, and no stale page stays", async () => {
  expect(pairsOf(await similarity("--earlier", "old", "--format", "json"))).toEqual(["<b>bo ann", "di flo"]);
  expect(pairsOf(await similarity("--starter", "lecture.py", "--format", "json"))).toEqual([]);
  expect(readdirSync(join(cwd, "out/similarity"))).toEqual(["index.html"]);
});

test("--export writes a folder for each student, and never over anything", async () => {
  expect((await similarity("--export", "tidy", "--earlier", "old")).stdout).toMatch(/Wrote 5 .*Not written\n {2}ed: /s);
  expect([...readStaffTree(join(cwd, "tidy")).keys()]).toEqual([
    "earlier/flo/main.py",
    "starter/main.py",
    expect.stringMatching(/^submissions\/_b_bo~\w+\/main.py$/),
    "submissions/ann/main.py",
    "submissions/cy/main.py",
    "submissions/di/main.py",
  ]);
  expect(await similarity("--export", "tidy")).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining("new or empty"),
  });
});

test.each([
  [["--threshold", "0.7"], "whole percentage"],
  [["--starter", "nowhere"], "no such folder"],
  [["--earlier", "nowhere"], "no such folder"],
  [["--earlier", "class"], "this very class"],
])("%j is wrong usage", async (args, message) => {
  expect(await similarity(...args)).toMatchObject({ exitCode: 2, stderr: expect.stringContaining(message) });
});
