import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { execa } from "execa";
import { expect, test } from "vitest";
import { ROOT, write } from "../support/cli.ts";
import { NODE, ORDINARY, openFolder } from "./harness.ts";

const FOR_START = ["java", "ant", "ruby", "python3", "cc", "make", "bwrap"];
const FOR_TESTS = [...FOR_START, "git", "ps", "redis-server", "openssl", "chromium", "junit5", "minitest", "pytest"];
// An ordinary user may be unable to read this clone's node_modules.
const EXECA = buildSync({
  stdin: { contents: 'export { execa } from "execa";', resolveDir: ROOT },
  bundle: true,
  platform: "node",
  format: "esm",
  write: false,
  banner: { js: "const require = process.getBuiltinModule;" },
}).outputFiles[0].text;
const PROGRAM_LISTS = readdirSync(join(ROOT, "graders"), { recursive: true })
  .filter((path) => path.endsWith("programs.json"))
  .map((path) => join("graders", path));
const logging = (name) =>
  `require("fs").appendFileSync("log", ["${name}", ...process.argv.slice(2)].join(" ") + "\\n");`;
const SUDO = '[ "$1" = -n ] && exit 0; "$@"';
// It "installs" Ruby, and nothing else.
const APT = 'echo apt-get "$@" >>log; [ "$1" = install ] && /bin/cp tools/make tools/ruby';

/** A clone whose build, command line and test runner only log their calls, on a machine that has only `tools`. */
function clone(tools, { level = "namespaces", scripts = {}, files = {} } = {}) {
  const programs = { ...Object.fromEntries(tools.map((name) => [name, ""])), npm: 'echo npm "$1" >>log', ...scripts };
  const root = openFolder({
    log: "",
    "package-lock.json": JSON.stringify({
      packages: {
        "": {},
        "node_modules/vitest": { version: "4.0.0" },
        "node_modules/mac": { version: "1", optional: true },
      },
    }),
    "package.json": '{ "type": "module" }',
    "node_modules/vitest/package.json": '{ "version": "4.0.0" }',
    ...Object.fromEntries(
      Object.entries({
        "node_modules/vitest/vitest.mjs": `${logging("vitest")} process.exitCode = 1;`,
        "bin/build.js": logging("build"),
        "bin/goldstar.js": `if (process.argv[2] === "doctor") console.log(JSON.stringify({
            sandbox: { level: "${level}" },
            missing: [{ name: "make", path: "/root/make" }, ...${JSON.stringify(FOR_TESTS)}
              .filter((name) => !require("fs").existsSync("tools/" + name)).map((name) => ({ name }))] }));
          else { ${logging("goldstar")} process.exitCode = process.argv[3].includes("broken") ? 3 : 0; }`,
      }).map(([path, code]) => [path, `const require = process.getBuiltinModule; ${code}`]),
    ),
    "bin/node_modules/execa/package.json": '{ "type": "module", "exports": "./index.js" }',
    "bin/node_modules/execa/index.js": EXECA,
    "test/needs.json": "[]",
    "specs/a.yaml": "",
    "specs/no-class.yaml": "",
    "fixtures/a/submissions/s1/x": "",
    ...Object.fromEntries(Object.entries(programs).map(([name, body]) => [`tools/${name}`, `#!/bin/sh\n${body}\n`])),
    ...files,
  });
  for (const path of ["bin/setup.js", "bin/setup", ...PROGRAM_LISTS])
    cpSync(join(ROOT, path), join(root, path), { recursive: true });
  for (const name of Object.keys(programs)) chmodSync(join(root, "tools", name), 0o755);
  for (const path of ["log", "tools"]) chmodSync(join(root, path), 0o777);
  return root;
}

/** As an ordinary user. With `typed`, at a terminal. */
async function setUp(root, args, typed) {
  const env = ["env", "-i", `PATH=${root}/tools`, `HOME=${root}`];
  const command = [...ORDINARY.as, ...env, NODE, join(root, "bin/setup.js"), ...args];
  const [program, ...rest] = typed === undefined ? command : ["script", "-qec", command.join(" "), "/dev/null"];
  const child = execa(program, rest, { reject: false, all: true, cwd: "/" });
  child.stdout.on("data", (text) => `${text}`.includes("[Y/n]") && child.stdin.write(typed));
  const { all, exitCode } = await child;
  return { all, exitCode, calls: readFileSync(join(root, "log"), "utf8").trim().split("\n") };
}

const without = (...names) => FOR_START.filter((name) => !names.includes(name));
const GRADE = "goldstar grade specs/a.yaml fixtures/a/submissions --out out/a";

test("npm start builds, grades each sample class and says where the results are", async () => {
  const root = clone(FOR_START);
  expect(await setUp(root, ["start"])).toEqual({
    exitCode: 0,
    calls: ["build", GRADE],
    all: expect.stringContaining(join(root, "out/a/index.html")),
  });
});

test("a class that cannot be graded is named, and the others are still graded", async () => {
  const files = { "specs/0-broken.yaml": "", "fixtures/0-broken/submissions/s1/x": "" };
  const { all, exitCode, calls } = await setUp(clone(FOR_START, { files }), ["start"]);
  expect([exitCode, calls.toSorted()]).toEqual([3, ["build", GRADE.replaceAll(/\ba\b/g, "0-broken"), GRADE]]);
  expect(all).toContain("Not graded: 0-broken.");
});

test("npm run audit audits every assignment, and names those that do not pass", async () => {
  const files = { "specs/0-broken.yaml": "", "fixtures/0-broken/submissions/s1/x": "" };
  const { all, exitCode, calls } = await setUp(clone(FOR_START, { files }), ["audit", "--jobs", "1"]);
  expect([exitCode, calls.at(-1)]).toEqual([3, "goldstar audit specs/a.yaml --jobs 1"]);
  expect(all).toContain("Not passed: 0-broken.");
});

test("with no sandbox, it says so and grades the samples without one", async () => {
  const { all, calls } = await setUp(clone(FOR_START, { level: "none" }), ["start"]);
  expect(calls.at(-1)).toBe(`${GRADE} --no-sandbox`);
  expect(all).toContain("no sandbox");
});

test("dependencies are installed when they are missing or stale", async () => {
  const [stale, fresh] = [clone(FOR_START), clone(FOR_START)];
  write(stale, { "node_modules/vitest/package.json": '{ "version": "3.0.0" }' });
  rmSync(join(fresh, "node_modules"), { recursive: true });
  for (const root of [stale, fresh]) expect((await setUp(root, ["start"])).calls).toEqual(["npm ci", "build", GRADE]);
});

test("npm test passes on its arguments and the runner's verdict", async () => {
  const { exitCode, calls } = await setUp(clone(FOR_TESTS), ["test", "test/x", "-t", "name"]);
  expect([exitCode, calls]).toEqual([1, ["build", "vitest run test/x -t name"]]);
});

test("a missing toolchain is announced, and then installed through sudo", async () => {
  const { all, calls } = await setUp(clone(without("ruby"), { scripts: { "apt-get": APT, sudo: SUDO } }), ["start"]);
  expect(calls).toEqual(["build", "apt-get update", "apt-get install -y ruby", GRADE]);
  expect(all).toMatch(/Not installed: Ruby\.\nGoldstar will run:\s+sudo apt-get update\s+sudo apt-get install -y ruby/);
  expect(all).not.toContain("To install");
});

test.each([
  ["y\n", true],
  ["n\n", false],
])("at a terminal it asks first: the answer %j", async (typed, installs) => {
  const root = clone(without("ruby"), { scripts: { "apt-get": APT, sudo: SUDO } });
  const { all } = await setUp(root, ["start"], typed);
  expect([existsSync(join(root, "tools/ruby")), all.includes("To install Ruby, run:")]).toEqual([installs, !installs]);
});

test.each([
  ["apt-get", "sudo apt-get install -y default-jdk git procps redis-server openssl chromium"],
  ["dnf", "sudo dnf install -y java-latest-openjdk-devel git procps-ng redis openssl chromium"],
  ["pacman", "sudo pacman -S --needed --noconfirm jdk-openjdk git procps-ng redis openssl chromium"],
])("where sudo wants a password, it prints the command for %s and runs no test", async (manager, command) => {
  const root = clone([...without("java"), "junit5", "minitest", "pytest"], {
    scripts: { [manager]: "echo ran >>log", sudo: "exit 1" },
  });
  expect(await setUp(root, ["test"])).toEqual({ exitCode: 3, calls: ["build"], all: expect.stringContaining(command) });
});

test("Homebrew is used without sudo, and what it has no package for gets its own command", async () => {
  const { all, calls } = await setUp(clone(without("ant", "cc"), { scripts: { brew: 'echo brew "$@" >>log' } }), [
    "start",
  ]);
  expect(calls).toContain("brew install ant");
  expect(all).toContain("xcode-select --install");
});

test("a test library is needed for the tests, and not for the sample classes", async () => {
  const tools = FOR_TESTS.filter((name) => name !== "pytest");
  expect((await setUp(clone(tools), ["test"])).all).toContain("python3-pytest");
  expect((await setUp(clone(tools), ["start"])).all).not.toContain("pytest");
});
