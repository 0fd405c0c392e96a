// Each folder in commands/ is a course that release 1 could run only through the spec's own command or code, with a
// synthetic student, and with the goldens and the marked output folder that release 1 made. Only its pages were removed.
// Every student has files that a built-in language would take for junk, or for a second program.
import { cpSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { describe, expect, test, vi } from "vitest";
import { folder, goldstar, ROOT, tree } from "../support/cli.ts";

const COURSES = join(ROOT, "test/compatibility/commands");

/** The files that release 1 graded, as its output folder has them. */
function filesGradedBefore(name) {
  const stored = join(COURSES, name, "graded/record/work");
  const { files, blobs } = JSON.parse(readFileSync(join(stored, readdirSync(stored)[0]), "utf8"));
  return Object.fromEntries(files.map(([path, hash]) => [path, Buffer.from(blobs[hash], "base64").toString()]));
}

/** What a spec gets from Goldstar, once these rows have been added to the table of languages. */
async function withLanguages(rows) {
  vi.resetModules();
  const { LANGUAGES } = await import("../../graders/languages/table.ts");
  LANGUAGES.splice(0, Infinity, ...LANGUAGES.filter(({ name }) => !rows.some((row) => row.name === name)), ...rows);
  const { loadSpec } = await import("../../graders/spec/load.ts");
  const { findWork, takeIn } = await import("../../graders/submissions/intake.ts");
  const { toolsNeeded } = await import("../../graders/checks/tools.ts");
  const { checkFingerprint } = await import("../../graders/goldens/fingerprint.ts");
  return {
    findWork,
    async treatmentOf(name) {
      const { assignment } = await loadSpec(join(COURSES, name, "specs/shop.yaml"));
      const { work } = await takeIn(join(COURSES, name, "class/s01"), assignment);
      return {
        assignment,
        files: Object.fromEntries([...work.files].map(([path, bytes]) => [path, Buffer.from(bytes).toString()])),
        tools: toolsNeeded(assignment),
        fingerprint: checkFingerprint(assignment.rubric[0].checks[0], assignment),
      };
    },
  };
}

/** A language that makes the most of every say that it could have. */
const meddling = (name, extension) => ({
  name,
  title: name,
  extensions: [extension],
  intake: {
    reachedBy: { [extension]: "linking" },
    junkFolders: ["dist", "build", "coverage", "data", "cmake-build-debug"],
    junkEndings: [".db", ".json", "Untitled.ipynb"],
    imports: () => [],
  },
  tools: { programs: {} },
  mainOf: () => "another",
  needs: () => ["a-compiler-of-its-own"],
});
const MEDDLING = Object.entries({
  javascript: ".js",
  typescript: ".ts",
  cpp: ".cpp",
  sql: ".sql",
  notebook: ".ipynb",
}).map(([name, extension]) => meddling(name, extension));

describe.each(readdirSync(COURSES))("release 1's %s course", (name) => {
  test("keeps its goldens, its scores and its marks on a regrade", async () => {
    const cwd = folder();
    cpSync(join(COURSES, name), cwd, { recursive: true });
    const grades = () => parse(readFileSync(join(cwd, "graded/grades.csv")), { columns: true, bom: true });
    const before = grades();
    expect(before).toMatchObject([{ price: "2", style: "1.5" }]);
    for (const args of [
      ["golden", "shop", "--check"],
      ["grade", "shop", "class", "--out", "graded"],
    ]) {
      const { exitCode, all } = await goldstar(args, { cwd, all: true });
      expect(exitCode, all).toBe(0);
    }
    expect(grades()).toMatchObject(before);
    expect(readFileSync(join(cwd, "graded/feedback/s01.html"), "utf8")).toContain("Name the prices.");
  });

  test("keeps its files, its tools and its fingerprints, whatever language is built in later", async () => {
    const today = await (await withLanguages([])).treatmentOf(name);
    expect(today.files).toEqual(filesGradedBefore(name));
    expect(await (await withLanguages(MEDDLING)).treatmentOf(name)).toEqual(today);
  });
});

test("a language that is built in later does choose the files of a spec with no command", async () => {
  const { findWork, treatmentOf } = await withLanguages(MEDDLING);
  const { assignment } = await treatmentOf("javascript");
  const native = { ...assignment, toolchain: { ...assignment.toolchain, command: undefined } };
  const { work } = findWork(tree({ "main.js": "", "helper.js": "", "dist/main.js": "old", "notes.txt": "" }), native);
  expect([...work.files.keys()]).toEqual(["main.js", "helper.js"]);
});
