import { cpSync, existsSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { execa } from "execa";
import { expect, test } from "vitest";
import { folder, ROOT, write } from "../support/cli.ts";

const NPM_FLAGS = ["--no-audit", "--no-fund", "--prefer-offline"];

/** A repository of the working tree. Packing builds, which must not happen under the other tests' feet. */
async function copyOfRepository() {
  const cwd = folder();
  const { stdout } = await execa("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: ROOT,
  });
  for (const path of stdout.split("\0").filter((path) => path !== "" && existsSync(join(ROOT, path))))
    cpSync(join(ROOT, path), join(cwd, path));
  const git = (...args) =>
    execa("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", ...args], {
      cwd,
    });
  await git("init", "-q");
  await git("add", "--all", "--force");
  await git("commit", "-qm", "Copy");
  return cwd;
}

/** Packing leaves what is committed as it was, so both tests can use one copy. */
const repository = await copyOfRepository();

async function installed(source) {
  const cwd = folder({ "package.json": '{ "type": "module" }' });
  const env = { NODE_EXTRA_CA_CERTS: process.env.CERTIFICATES_FOR_NPM };
  await execa("npm", ["install", ...NPM_FLAGS, source], { cwd, env });
  cpSync(join(ROOT, "reference/scramble"), join(cwd, "work"), { recursive: true });
  const goldstar = (...args) => execa(join(cwd, "node_modules/.bin/goldstar"), args, { cwd });
  expect(JSON.parse((await goldstar("check", "scramble", "work", "--format", "json")).stdout)).toMatchObject({
    state: "graded",
    score: 18,
  });
  return { cwd, goldstar };
}

test("the packed package grades, starts a course, and serves its typed API, outside the checkout", async () => {
  symlinkSync(join(ROOT, "node_modules"), join(repository, "node_modules"));
  const { stdout } = await execa("npm", ["pack", "--silent"], { cwd: repository });
  const { cwd, goldstar } = await installed(join(repository, stdout.trim().split("\n").at(-1)));
  expect(existsSync(join(cwd, "node_modules/goldstar/dist/THIRD-PARTY-LICENSES.txt"))).toBe(true);
  await goldstar("init", "lab", "--language", "ruby");
  await goldstar("bundle", "lab", "--for", "student", "--out", "starter");

  const [, example] = readFileSync(join(ROOT, "docs/api.md"), "utf8").match(/```js\n([\s\S]*?)```/);
  const typed =
    'import { type Judge, openAssignment } from "goldstar";\nexport const judge: Judge = () => ({ status: "fine" });\nopenAssignment(1);\n';
  write(cwd, { "grade.js": example, "typed.ts": typed });
  expect((await execa(process.execPath, ["grade.js", "work"], { cwd })).stdout).toBe("graded 18 6");
  const tsc = [
    join(ROOT, "node_modules/typescript/bin/tsc"),
    "--noEmit",
    "--strict",
    "--module",
    "nodenext",
    "typed.ts",
  ];
  const errors = (await execa(process.execPath, tsc, { cwd, reject: false })).stdout.match(/^\S+\(\d+/gm);
  expect(errors).toEqual(["typed.ts(2", "typed.ts(3"]);
});

test("the package installs from a git URL", async () => {
  await installed(`git+${pathToFileURL(repository)}`);
});
