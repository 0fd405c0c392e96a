import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { findTools, KNOWN_PROGRAMS } from "../../graders/languages/tools.ts";
import { installCommand } from "../../graders/toolchains/install.ts";
import { onPath } from "../../graders/toolchains/search.ts";
import { folder, write } from "../support/cli.ts";
import { bench, toolchainOf } from "./bench.ts";

const { PATH } = process.env;
const CWD = process.cwd();
const python = (await findTools(["python3"], toolchainOf("python"))).found.get("python3").path;

afterEach(() => {
  vi.unstubAllEnvs();
  process.chdir(CWD);
});

function programs(files) {
  const root = folder(files);
  for (const path of Object.keys(files)) chmodSync(join(root, path), 0o755);
  return root;
}

test("a missing tool, an old version and a missing package each come with a fix", async () => {
  const toolchain = toolchainOf("ruby", { packages: ["no-such-gem"] });
  const { found, missing } = await findTools(["ruby", "no-such-gem", "no-such-tool"], toolchain);
  expect([...found.keys()]).toEqual(["ruby"]);
  expect(missing).toEqual([
    { name: "no-such-gem", problem: "the Ruby package no-such-gem is not installed", fix: "gem install no-such-gem" },
    { name: "no-such-tool", problem: "no-such-tool is not installed", fix: expect.stringMatching(/ no-such-tool$/) },
  ]);
  const old = await findTools(["python3"], toolchainOf("python", { version: "3.100" }));
  expect(old.missing[0].problem).toMatch(/^Python 3\.100 is needed, and 3\.\d+\.\d+ is installed$/);
});

test("the first Python that has the packages is chosen, and its virtual environment works in the sandbox", async () => {
  const [bare, full] = [folder(), folder({ "secret.txt": "" })];
  for (const root of [bare, full]) execFileSync(python, ["-m", "venv", "--without-pip", root]);
  const site = execFileSync(join(full, "bin/python3"), ["-c", "import site; print(site.getsitepackages()[0])"]);
  write(site.toString().trim(), { "coursepack.py": "N = 5" });
  vi.stubEnv("PATH", `${bare}/bin:${full}/bin:${PATH}`);
  const { context, run } = await bench("python", { packages: ["coursepack"] });
  expect(context.tools.get("python3").path).toBe(join(full, "bin/python3"));
  expect(context.tools.get("python3").readable).not.toContain(full);
  expect((await run({ "a.py": "import coursepack; print(coursepack.N)" })).stdout).toBe("5\n");
});

test("nothing in the current folder is run, or has a say", async () => {
  const marker = join(folder(), "ran");
  const script = `#!/bin/sh\ntouch ${marker}\n`;
  const touch = `open(${JSON.stringify(marker)}, "w")`;
  const submission = programs({
    ruby: script,
    "node_modules/.bin/ruby": script,
    "rbconfig.rb": touch,
    "sitecustomize.py": touch,
    ".python-version": "0.0.1",
  });
  process.chdir(submission);
  vi.stubEnv("PATH", `.::${submission}/node_modules/.bin:${PATH}`);
  vi.stubEnv("PYTHONPATH", submission);
  vi.stubEnv("RUBYLIB", submission);
  const { missing } = await findTools(["ruby", "python3"], toolchainOf("python"));
  expect([missing, existsSync(marker)]).toEqual([[], false]);
});

test("a shim is seen through, and a tool in a home folder opens up only its own parts", async () => {
  const tool = "#!/bin/sh\necho tool 1.2.3\n";
  const home = programs({
    ".xenv/shims/shimmed": "#!/bin/sh\nexit 1\n",
    ".xenv/version": "1.2\n",
    ".xenv/versions/1.2/bin/shimmed": tool,
    "bin/inbin": tool,
    ".local/bin/local": tool,
    ".local/share/secret": "",
    loose: tool,
  });
  vi.stubEnv("HOME", home);
  vi.stubEnv("PATH", [".xenv/shims", "bin", ".local/bin", ""].map((part) => join(home, part)).join(":"));
  const { found } = await findTools(["shimmed", "inbin", "local", "loose"], toolchainOf("other"));
  expect([...found.values()].map(({ version, readable }) => [version, ...readable])).toEqual(
    [".xenv/versions/1.2", "bin", ".local/bin", "loose"].map((part) => ["1.2.3", join(home, part)]),
  );
});

test("a JDK is found past links without being started, and one that is too old or only a runtime is passed over", async () => {
  const jdk = (name, version, ...tools) => ({
    [`${name}/release`]: `JAVA_VERSION="${version}"\n`,
    ...Object.fromEntries(tools.map((tool) => [`${name}/bin/${tool}`, "#!/bin/sh\nexit 1\n"])),
  });
  const root = programs({
    ...jdk("jre", "22", "java"),
    ...jdk("old", "1.8.0_392", "java", "javac"),
    ...jdk("new", "21.0.2", "java", "javac"),
  });
  mkdirSync(join(root, "sdkman"));
  symlinkSync(join(root, "new"), join(root, "sdkman/current"));
  vi.stubEnv("JAVA_HOME", "");
  vi.stubEnv("PATH", ["jre", "old", "sdkman/current"].map((name) => join(root, name, "bin")).join(":"));
  const { found } = await findTools(["javac"], toolchainOf("java", { version: "17" }));
  expect(found.get("javac")).toMatchObject({ path: join(root, "new/bin/javac"), version: "21.0.2" });
  const { missing } = await findTools(["ant"], toolchainOf("java", { version: "25" }));
  expect(missing[0].problem).toBe("Java 25 is needed, and 8.0.392 is installed");
});

test("on Windows, a program is found by its PATHEXT", () => {
  const root = programs({ ant: "", "ant.bat": "" });
  vi.stubEnv("PATH", root);
  vi.stubEnv("PATHEXT", ".EXE;.BAT");
  expect(onPath("ant", "win32")).toEqual([join(root, "ant.bat")]);
});

test.each([
  ["java", "winget", "winget install EclipseAdoptium.Temurin.21.JDK"],
  ["cc", "brew", "xcode-select --install"],
  ["ruby", "brew", "brew install ruby"],
])("%s with %s is installed by %s", (name, manager, command) => {
  expect(installCommand(name, KNOWN_PROGRAMS.get(name), manager)).toBe(command);
});
