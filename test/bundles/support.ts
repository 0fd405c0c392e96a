import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { execa } from "execa";
import { readStaffTree } from "../../graders/files/disk.ts";
import { bytesInMemory, listArchive } from "../../graders/submissions/archive.ts";
import { newBudget } from "../../graders/submissions/limits.ts";
import { folder } from "../support/cli.ts";

export const SPEC = `title: Doubling
language: python
files: [double.py]
rubric:
  - id: doubles
    points: 6
    checks:
      - { id: two, run: { stdin: "2\\n" } }
      - { id: five, run: { stdin: "5\\n" } }
      - { id: negative, hidden: true, run: { stdin: "-731\\n" } }
  - { id: style, points: 2, manual: true }
`;
export const RIGHT = "print(int(input()) * 2)\n";
export const SQUARES = "print(int(input()) ** 2)\n";
export const EXTRAS = {
  "fixtures/demo/starter/double.py": "# Start here.\n",
  "fixtures/demo/handout.md": "# Doubling\n\nRun `goldstar check demo`.\n",
};

/** Bundles into a new folder, far from the course, with a space and an accent in its path. */
export async function bundled(course, ...args) {
  const out = join(folder(), "Zoë's work", "lab 1");
  const { exitCode, stderr } = await course.run("bundle", "demo", "--out", out, ...args);
  if (exitCode !== 0) throw new Error(stderr);
  return out;
}

export function checker(home, args = [], options = {}) {
  const settings = { cwd: home, reject: false, stdin: "ignore", ...options };
  return execa(process.execPath, [join(home, ".goldstar/check.js"), ...args], settings);
}

/** Git, with none of this machine's settings. */
export const GIT_ENV = {
  GIT_CONFIG_GLOBAL: join(dirname(process.execPath), "no-such-config"),
  GIT_CONFIG_NOSYSTEM: "1",
  ...Object.fromEntries(
    ["AUTHOR", "COMMITTER"].flatMap((who) => [
      [`GIT_${who}_NAME`, "Sample Student"],
      [`GIT_${who}_EMAIL`, "student@example.edu"],
    ]),
  ),
};

export function git(cwd, ...args) {
  return execa("git", args, { cwd, env: GIT_ENV, all: true });
}

export async function commitAll(cwd) {
  await git(cwd, "init", "-q");
  await git(cwd, "add", "-A");
  await git(cwd, "commit", "-qm", "Work");
}

export async function unzipped(path) {
  const { files } = await listArchive(path, bytesInMemory(readFileSync(path)), newBudget());
  return new Map(files.map((file) => [file.path, Buffer.from(file.read())]));
}

export function textAt(...parts) {
  return readFileSync(join(...parts), "utf8");
}

export function namesIn(path) {
  return [...readStaffTree(path).keys()];
}
