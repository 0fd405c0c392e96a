import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { execa } from "execa";
import { afterAll } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const GOLDSTAR = join(ROOT, "bin/goldstar.js");

const made = [];
afterAll(() => {
  for (const path of made.splice(0)) rmSync(path, { recursive: true, force: true });
});

/** A temporary folder that holds these files, removed after the test file. */
export function folder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "goldstar-test-")));
  made.push(root);
  return write(root, files);
}

export function write(root, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), content);
  }
  return root;
}

export function tree(files) {
  return new Map(Object.entries(files).map(([path, content]) => [path, Buffer.from(content)]));
}

/** Runs the real command line. It never throws: look at `exitCode`. */
export function goldstar(args, options = {}) {
  return execa(process.execPath, [GOLDSTAR, ...args], { reject: false, stdin: "ignore", ...options });
}

/** The result of `goldstar check --format json`. */
export async function checkJson(args, options = {}) {
  const { stdout, stderr } = await goldstar(["check", ...args, "--format", "json"], options);
  if (stdout === "") throw new Error(`check printed no result: ${stderr}`);
  return JSON.parse(stdout);
}

/** A result's checks, by `<line>/<check>`. */
export function checksIn(result) {
  return Object.fromEntries(result.rubric.flatMap((line) => line.checks.map((c) => [`${line.id}/${c.id}`, c])));
}
