import { once } from "node:events";
import { cpSync, existsSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { recordedCourse } from "../support/assignment.ts";
import { checksIn, folder, ROOT, write } from "../support/cli.ts";
import {
  bundled,
  checker,
  commitAll,
  EXTRAS,
  GIT_ENV,
  git,
  namesIn,
  RIGHT,
  SPEC,
  SQUARES,
  textAt,
  unzipped,
} from "./support.ts";

const course = await recordedCourse(SPEC, { "double.py": RIGHT }, EXTRAS);
const original = await bundled(course);

function copy(files = {}) {
  const home = join(folder(), "Zoë's work", "lab 1");
  cpSync(original, home, { recursive: true });
  return write(home, files);
}

describe("the checker", () => {
  test("comes with the handout, the starter, CI files, and only the assets of its language", () => {
    const names = namesIn(original);
    const outer = [".github/workflows/goldstar.yml", ".gitignore", ".gitlab-ci.yml", "README.md", "double.py"];
    expect(names.filter((name) => !name.startsWith(".goldstar/"))).toEqual(outer);
    expect(names.filter((name) => /\.(wasm|java|c|css)$|script-thread|launch\.rb/.test(name))).toEqual([]);
    expect(textAt(original, "README.md")).toContain("Run `node .goldstar/check.js`.");
    expect(names.filter((name) => /languages\/(?!python\/)|example\//.test(name))).toEqual([]);
    const program = names.flatMap((name) => (name.endsWith(".mjs") ? textAt(original, name) : [])).join("");
    // The code that finds or reads another language is gone too.
    expect(program).toContain("describe.py");
    for (const other of ["describe.rb", "ant-launcher.jar", "preproc_include"]) expect(program).not.toContain(other);
    for (const stranger of ["YAMLParseError", "sucrase", "grades.csv", "Temporal"])
      expect(program).not.toContain(stranger);
    expect(program.length).toBeLessThan(800_000);
  });

  test("carries Goldstar's own licence, and those of the packages inside it", () => {
    expect(textAt(original, ".goldstar/LICENSE.txt")).toBe(textAt(ROOT, "LICENSE"));
    expect(textAt(original, ".goldstar/THIRD-PARTY-LICENSES.txt")).toMatch(/^execa [\d.]+ \(MIT\)/m);
  });

  test("can find a program of another language that a command starts", async () => {
    const spec = `${SPEC}  - { id: made, points: 1, checks: [{ id: it, build: { command: [ruby, -e, exit] } }] }\n`;
    write(course.root, { "specs/other.yaml": `id: demo\n${spec}` });
    const home = folder({ "double.py": RIGHT });
    await course.run("bundle", "specs/other.yaml", "--out", home);
    expect((await checker(home)).stdout).toContain("5 of 5 public points");
  });

  test("fails wrong work, gives a command that reruns the check, and passes mended work", async () => {
    const home = copy({ "double.py": SQUARES });
    const failed = await checker(home);
    expect(failed.exitCode).toBe(1);
    expect(failed.stdout).toContain("Run only this check: node .goldstar/check.js --only doubles/five");
    expect(failed.stdout).toContain("2 of 4 public points; 4 more are hidden or marked by hand.");
    write(home, { "double.py": RIGHT });
    const rerun = await checker(home, ["--only", "doubles/five"]);
    expect(rerun).toMatchObject({
      exitCode: 0,
      stderr: "",
      stdout: expect.stringContaining("1 of 1 chosen check passed."),
    });
    expect(rerun.stdout).not.toMatch(/style|public points/);
  });

  test.each(['{ "type": "module" }', '{ "type": "commonjs" }', "{ broken"])(
    "works from another folder, below a package.json that says %s",
    async (text) => {
      const home = copy({ "double.py": SQUARES, "package.json": text });
      const { stdout } = await checker(home, [], { cwd: dirname(home) });
      expect(stdout).toContain('node "lab 1/.goldstar/check.js" --only doubles/five');
    },
  );

  test.each(["1", "windows"])("needs no sandbox and no /proc (forced: %s), even with CRLF throughout", async (host) => {
    const home = copy({ "double.py": SQUARES });
    for (const name of namesIn(home)) write(home, { [name]: textAt(home, name).replace(/\r?\n/g, "\r\n") });
    const { stdout } = await checker(home, ["--format", "json"], { env: { GOLDSTAR_NO_PROC: host } });
    const result = JSON.parse(stdout);
    expect(result.environment.sandbox).toBe("none");
    expect(Object.values(checksIn(result)).map(({ status }) => status)).toEqual(["passed", "failed", "skipped"]);
  });

  test("runs the other checks where one tool is missing, and says how to install it", async () => {
    const spec = `${SPEC}  - { id: made, points: 1, checks: [{ id: it, build: { command: [no-such-builder] } }] }\n`;
    write(course.root, { "specs/tool.yaml": `id: demo\n${spec}` });
    const home = folder({ "double.py": RIGHT });
    await course.run("bundle", "specs/tool.yaml", "--out", home);
    const { exitCode, stdout } = await checker(home);
    expect(stdout).toMatch(/1 check skipped\. no-such-builder is not installed\. To install it: .*no-such-builder/);
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining("4 of 5 public points")]);
  });

  test("says what to do when its own files are damaged", async () => {
    for (const name of ["assignment.json", "checker.mjs"]) {
      const { exitCode, stderr } = await checker(copy({ [`.goldstar/${name}`]: "<<<<<<< HEAD\n" }));
      expect([exitCode, stderr]).toEqual([3, expect.stringContaining("Copy its folder again")]);
    }
  });

  test("--watch checks again after each save", async () => {
    const home = copy();
    const watching = checker(home, ["--watch", "--format", "json=report.json"], { all: true, timeout: 200_000 });
    let seen = "";
    watching.all.on("data", (piece) => {
      seen += piece;
    });
    const scores = () => seen.match(/\d of 4 public/g) ?? [];
    try {
      for (const [round, code] of [SQUARES, RIGHT, undefined].entries()) {
        while (scores().length <= round || seen.split("Watching").length <= round + 1) await once(watching.all, "data");
        if (code !== undefined) write(home, { "double.py": code });
      }
    } finally {
      watching.kill("SIGINT");
      await watching;
    }
    expect(scores()).toEqual(["0 of 4 public", "2 of 4 public", "4 of 4 public"]);
  });
});

describe("an update", () => {
  let zip: { spec: string; path: string };
  beforeAll(async () => {
    const newer = folder();
    cpSync(course.root, newer, { recursive: true });
    write(newer, {
      "specs/demo.yaml": `id: demo\n${SPEC.replace("points: 6", "points: 9")}`,
      "fixtures/demo/handout.md": "# Doubling, corrected\n",
      "fixtures/demo/starter/double.py": "# Start afresh.\n",
    });
    zip = { spec: join(newer, "specs/demo.yaml"), path: join(folder(), "demo.zip") };
    await course.run("bundle", zip.spec, "--out", zip.path);
  });

  test.each(["staff", "the student"])("by %s replaces the checker and the handout, and not the work", async (who) => {
    const home = copy({ "double.py": RIGHT, ".goldstar/stale.js": "" });
    write(home, { "README.md": textAt(home, "README.md").replaceAll("\n", "\r\n") });
    const before = (await checker(home, ["--version"])).stdout;
    const updating =
      who === "staff" ? course.run("bundle", zip.spec, "--out", home) : checker(home, ["update", zip.path]);
    const { stdout } = await updating;
    expect(stdout).toContain(`from version ${before.match(/^demo (\w{8}), Goldstar/)[1]} to`);
    expect(stdout).toContain("were not brought up to date: double.py");
    expect(textAt(home, "double.py")).toBe(RIGHT);
    expect(textAt(home, "README.md")).toContain("corrected");
    expect(existsSync(join(home, ".goldstar/stale.js"))).toBe(false);
    expect((await checker(home)).stdout).toContain("6 of 6 public points");
  });

  test("keeps an edited handout, and does not bring back a starter file that was moved", async () => {
    const home = copy({ "src/double.py": RIGHT, "README.md": "My notes" });
    rmSync(join(home, "double.py"));
    expect((await checker(home, ["update", zip.path])).stdout).toContain("not the bundle's own: README.md");
    expect([textAt(home, "README.md"), existsSync(join(home, "double.py"))]).toEqual(["My notes", false]);
  });

  test("adds no starter to a clone that holds work already", async () => {
    const home = folder({ "src/double.py": RIGHT });
    await course.run("bundle", "demo", "--out", home);
    expect(existsSync(join(home, "double.py"))).toBe(false);
    expect((await checker(home)).exitCode).toBe(0);
  });

  test("follows no link out of a clone", async () => {
    const [home, outside] = [folder(), folder({ "keep.txt": "" })];
    for (const name of [".github", ".goldstar"]) symlinkSync(outside, join(home, name), "junction");
    expect((await course.run("bundle", "demo", "--out", home)).exitCode).toBe(0);
    expect(namesIn(outside)).toEqual(["keep.txt"]);
  });

  test("refuses what is no bundle, or another assignment's", async () => {
    const home = copy();
    const other = copy({ ".goldstar/bundle.json": textAt(home, ".goldstar/bundle.json").replace('"demo"', '"other"') });
    expect((await checker(home, ["update", folder()])).stderr).toContain("holds no checker");
    expect((await checker(home, ["update", other])).stderr).toContain("this bundle is for other");
  });
});

describe("pack", () => {
  test("zips the work alone, byte for byte, and checks that zip", async () => {
    const code = RIGHT.replace("\n", "\r\n");
    const home = copy({ "double.py": code, "diary.txt": "private" });
    const { exitCode, stdout } = await checker(home, ["pack"]);
    expect([exitCode, stdout]).toEqual([0, expect.stringContaining("4 of 4 public points")]);
    expect([...(await unzipped(join(home, "demo-submission.zip")))]).toEqual([["double.py", Buffer.from(code)]]);

    const packed = readFileSync(join(home, "demo-submission.zip"));
    rmSync(join(home, "double.py"));
    expect(await checker(home, ["pack"])).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("none of") });
    expect(readFileSync(join(home, "demo-submission.zip"))).toEqual(packed);
  });

  test("goldstar pack does the same, and writes over nothing but a zip", async () => {
    const home = copy({ "double.py": SQUARES });
    const out = join(folder(), "mine.zip");
    expect((await course.run("pack", "demo", home, "--out", out)).exitCode).toBe(1);
    expect([...(await unzipped(out)).keys()]).toEqual(["double.py"]);
    expect((await course.run("pack", "demo", home, "--out", join(home, "double.py"))).exitCode).toBe(2);
    expect(textAt(home, "double.py")).toBe(SQUARES);
  });
});

describe("in a git repository", () => {
  const warnings = async (home) => (await checker(home, ["--only", "two"], { env: GIT_ENV })).stderr.trim();

  test("a needed file that is ignored, not committed or changed is named", async () => {
    const home = copy({ "double.py": RIGHT, ".gitignore": "*.py\n*.json\n" });
    await commitAll(home);
    expect((await git(home, "ls-files")).stdout).toContain(".goldstar/assignment.json");
    expect(await warnings(home)).toContain("double.py is ignored by git");
    write(home, { ".gitignore": "" });
    expect(await warnings(home)).toContain("double.py is not committed");
    await commitAll(home);
    write(home, { "double.py": RIGHT.replace("\n", "\r\n") });
    expect(await warnings(home)).toBe("");
    write(home, { "double.py": SQUARES });
    expect(await warnings(home)).toContain("Changed since your last commit: double.py");
  });

  test("nothing that the repository's config names is run", async () => {
    const home = copy({ ".gitattributes": "*.py filter=spy\n" });
    await commitAll(home);
    write(home, { "double.py": RIGHT, "helper.py": "" });
    const trace = join(folder(), "ran").replaceAll("\\", "/");
    for (const key of ["core.fsmonitor", "filter.spy.clean"]) await git(home, "config", key, `echo >"${trace}" #`);
    expect((await course.run("check", "demo", home)).stderr).toContain("helper.py is not committed");
    expect(existsSync(trace)).toBe(false);
    await git(home, "status");
    expect(existsSync(trace)).toBe(true);
  });

  test("the hook goes where core.hooksPath says, and stops a push only while a check fails", async () => {
    const [home, remote] = [copy({ "double.py": SQUARES }), folder()];
    await git(remote, "init", "-q", "--bare");
    await commitAll(home);
    await git(home, "config", "core.hooksPath", "my hooks");
    for (const said of ["Wrote", "in place already"]) {
      expect((await checker(home, ["--install-hook"], { env: GIT_ENV })).stdout).toContain(said);
    }
    expect(existsSync(join(home, "my hooks/pre-push"))).toBe(true);
    await expect(git(home, "push", remote, "HEAD:refs/heads/main")).rejects.toThrow("git push --no-verify");
    await commitAll(write(home, { "double.py": RIGHT }));
    expect((await git(home, "push", remote, "HEAD:refs/heads/main")).all).toContain("4 of 4 public points");
  });

  test("a hook that is there already stays as it is", async () => {
    const home = copy();
    await commitAll(home);
    write(home, { ".git/hooks/pre-push": "#!/bin/sh\necho mine\n" });
    const { exitCode, stderr } = await checker(home, ["--install-hook"], { env: GIT_ENV });
    expect([exitCode, stderr]).toEqual([2, expect.stringContaining("node ./.goldstar/check.js ./ </dev/null")]);
    expect(textAt(home, ".git/hooks/pre-push")).toBe("#!/bin/sh\necho mine\n");
  });
});
