import { cpSync, readFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { execa } from "execa";
import { expect, onTestFinished, test } from "vitest";
import { checkJson, checksIn, folder, goldstar, ROOT, write } from "../support/cli.ts";
import { CONFINING, markedSleep, NODE, openFolder } from "./harness.ts";

const resultOf = (out, student) => JSON.parse(readFileSync(join(out, "results", `${student}.json`), "utf8"));
const line = (checks) =>
  `rubric:\n  - id: all\n    title: All\n    points: ${checks.length}\n    checks:\n${checks.map((check) => `      - ${check}\n`).join("")}`;

test.each(CONFINING)(
  "runs, probes and builds are confined, with everything under a system path: $name",
  async (setting) => {
    const server = createServer((socket) => socket.end("canary"));
    await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
    onTestFinished(() => server.close());
    // The folder is mounted on /usr/local/src for the grader alone, so the machine's own is never touched.
    const at = "/usr/local/src";
    const targets = [
      "course/specs/peek.yaml",
      "course/reference/peek/a.rb",
      "class/other/a.rb",
      "out/canary",
      "goldstar/specs/canary",
    ];
    const peek = `
    require "socket"
    def reached
      files = ${JSON.stringify(targets)}.count { |path| File.read("${at}/#{path}") rescue false }
      network = (TCPSocket.new("127.0.0.1", ${server.address().port}).read == "canary" rescue false)
      "reached #{files} files, network #{network}, token #{ENV.key?("TOKEN")}"
    end
    puts reached if $0 == __FILE__`;
    const root = openFolder({
      "course/specs/peek.yaml": `id: peek\nlanguage: ruby\nfiles: [a.rb]\n${line([
        "{ id: run, run: {} }",
        `{ id: probe, probe: "require './a'; show reached" }`,
        "{ id: build, build: { command: make } }",
      ])}`,
      "course/reference/peek/a.rb": "def reached = 0\nputs 0 if $0 == __FILE__",
      "course/reference/peek/Makefile": "all:\n\ttrue\n",
      "class/other/a.rb": "",
      "class/nosy/a.rb": peek,
      "class/nosy/Makefile": "all:\n\truby a.rb; false\n",
      "goldstar/specs/canary": "",
    });
    for (const path of ["dist", "bin/goldstar.js", "package.json"])
      cpSync(join(ROOT, path), join(root, "goldstar", path), { recursive: true });
    await execa("chmod", ["-R", "a+rwX", root]);
    const mounted = ["bwrap", "--dev-bind", "/", "/", "--bind", root, at, "--chdir", "/"];
    const [program, ...before] = setting.level === "user" ? [...mounted, ...setting.as] : [...setting.as, ...mounted];
    const env = { PATH: "/usr/local/bin:/usr/bin:/bin", TOKEN: "canary" };
    const command = (...args) =>
      execa(program, [...before, NODE, `${at}/goldstar/bin/goldstar.js`, ...args], { env, extendEnv: false, cwd: "/" });
    const spec = `${at}/course/specs/peek.yaml`;
    const reached = async (level) => {
      await command("grade", spec, `${at}/class`, "--out", `${at}/out`, "--sandbox", level);
      const checks = Object.values(checksIn(resultOf(join(root, "out"), "nosy")));
      return checks.map((check) => /reached \d files, network \w+, token \w+/.exec(JSON.stringify(check))?.[0]);
    };
    await command("golden", spec);
    await execa(setting.as[0] ?? "env", [
      ...setting.as.slice(1),
      "sh",
      "-c",
      `mkdir -p ${root}/out; : >${root}/out/canary`,
    ]);
    expect(await reached("none")).toEqual(Array(3).fill("reached 5 files, network true, token false"));
    expect(await reached(setting.level)).toEqual(
      Array(3).fill(`reached 0 files, network ${setting.level === "user"}, token false`),
    );
  },
);

const DOUBLER = '$stdout.sync = true\nprint "Number? "\nputs gets.to_i * 2\n';

/** A course of one Ruby assignment, with its goldens. */
async function doubling(checks, limits = "") {
  const course = folder({
    "specs/double.yaml": `id: double\nlanguage: ruby\nfiles: [a.rb]\n${limits}\n${line(checks)}`,
    "reference/double/a.rb": DOUBLER,
  });
  const spec = join(course, "specs/double.yaml");
  expect(await goldstar(["golden", spec])).toMatchObject({ exitCode: 0 });
  return spec;
}

test("a class with every kind of runaway gives its 40 well-behaved students their own scores, with 1 job and with 16", async () => {
  const limits = "limits: { time: 1s, memory: 256MB, output: 100KB, processes: 16, disk: 1MB, files: 50 }";
  const spec = await doubling(['{ id: run, run: { stdin: "21\\n" } }'], limits);
  const sleep = markedSleep();
  // Each has an end of its own, far past its limit.
  const runaways = {
    spins: ["nil while Process.clock_gettime(Process::CLOCK_PROCESS_CPUTIME_ID) < 30", "timeout"],
    prints: ["5_000_000.times { print 'Again? ' }", "output-limit"],
    warns: ["5_000_000.times { $stderr.print 'Again? ' }", "output-limit"],
    logs: ["File.open('log', 'w') { |log| 5_000_000.times { log.print 'Again? ' } }", "output-limit"],
    // Memory is measured now and then, so it is held until a busy grader has looked.
    allocates: ["kept = Array.new(100) { 'x' * 10_000_000 }\nsleep 20", "memory-limit"],
    recurses: ["def down(n) = n > 10_000_000 ? 0 : 1 + down(n + 1)\ndown(0)", "crash"],
    forks: [`6.times { fork }\nexec "${sleep.command}"`, "resource-limit"],
    creates: ["20_000.times { |n| File.write(n.to_s, '') }", "resource-limit"],
    orphans: [`spawn("${sleep.command}", pgroup: true)\n${DOUBLER}`, undefined],
  };
  // A comment of its own keeps each copy from being graded as one with the others.
  const copies = Array.from({ length: 40 }, (_, n) => [`${"aflpsw"[n % 6]}${n}`, `# ${n}\n${DOUBLER}`]);
  const students = [...copies, ...Object.entries(runaways).map(([name, [code]]) => [name, code])];
  const submissions = folder(Object.fromEntries(students.map(([name, code]) => [`${name}/a.rb`, code])));
  const alone = await checkJson([spec, join(submissions, "a0")]);
  expect(alone.score).toBe(1);
  for (const jobs of ["1", "16"]) {
    const out = join(folder(), "out");
    expect(await goldstar(["grade", spec, submissions, "--out", out, "--jobs", jobs])).toMatchObject({ exitCode: 0 });
    expect(copies.map(([name]) => resultOf(out, name).score)).toEqual(Array(40).fill(alone.score));
    const causes = Object.keys(runaways).map((name) => [name, checksIn(resultOf(out, name))["all/run"].cause]);
    expect(causes).toEqual(Object.entries(runaways).map(([name, [, cause]]) => [name, cause]));
    expect(sleep.alive()).toEqual([]);
  }
});

test.each(["1", "windows"])(
  "check works with no /proc (%s), below spaces and accents, and grade refuses to go unconfined",
  async (host) => {
    const spec = await doubling([
      '{ id: run, run: { stdin: "21\\n" } }',
      '{ id: talk, dialogue: [{ send: "4" }, { expect: "8" }] }',
    ]);
    const home = write(folder(), { "Zoë's work/s 1/a.rb": DOUBLER, "Zoë's temp/x": "" });
    const env = { GOLDSTAR_NO_PROC: host, TMPDIR: join(home, "Zoë's temp") };
    const result = await checkJson([spec, join(home, "Zoë's work/s 1")], { env });
    expect([result.score, result.environment.sandbox]).toEqual([2, "none"]);
    const refused = await goldstar(["grade", spec, join(home, "Zoë's work"), "--out", join(home, "out")], { env });
    expect(refused).toMatchObject({ exitCode: 3, stderr: expect.stringContaining("--no-sandbox") });
  },
);
