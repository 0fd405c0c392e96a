import { cpSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { GOLDSTAR } from "../class.ts";
import { run, secondsOf } from "../measure.ts";
import { duration, type Row, times } from "../row.ts";

const REPOSITORIES = 300;
const COMMITS = 10;
const SPEC = "bench/course/specs/greeting.yaml";
const SOLUTION = "bench/course/reference/greeting/greeting.rb";

export const collect: Row = async ({ scratch }) => {
  const root = join(scratch, "git");
  const ids = Array.from({ length: REPOSITORIES }, (_, index) => `s${index}`);
  const hosted = (id: string): string => join(root, "hosted", `${id}.git`);
  const empty = join(root, "empty.git");
  mkdirSync(join(root, "clones"), { recursive: true });
  await run("git", ["init", "--quiet", "--bare", "--initial-branch=main", empty]);
  for (const id of ids) {
    cpSync(empty, hosted(id), { recursive: true });
    await run("git", ["fast-import", "--quiet"], { cwd: hosted(id), input: historyOf(id) });
  }
  const roster = join(root, "roster.csv");
  writeFileSync(roster, ["id", ...ids].join("\n"));
  const args = [
    "--roster",
    roster,
    "--url",
    hosted("{id}"),
    "--due",
    "2020-03-10T20:00Z",
    "--out",
    join(root, "collected"),
  ];
  const collectAll = async (): Promise<void> => {
    const { stdout } = await run(process.execPath, [GOLDSTAR, "collect", SPEC, ...args]);
    if (!stdout.includes(`${REPOSITORIES} collected.`)) throw new Error(stdout);
  };
  // xargs starts a process more cheaply than Node does, and fails if any of them fails.
  const input = ids.map((id) => `${hosted(id)}\0`).join("");
  const plain = await secondsOf(() =>
    run("xargs", ["-0", "-n", "1", "git", "clone", "--quiet"], { cwd: join(root, "clones"), input }),
  );
  const [first, second] = [await secondsOf(collectAll), await secondsOf(collectAll)];
  const theirs = `\`git clone\` of each in turn: ${duration(plain)}`;
  return [
    { work: `Collecting ${REPOSITORIES} local repositories`, seconds: first, most: 1 },
    { work: "Collecting them again", seconds: second, most: 0.5 },
  ].map(({ work, seconds, most }) => ({
    ...{ work, ours: duration(seconds), theirs, figure: `${times(seconds / plain)} the time` },
    ...{ target: `within ${most} times`, holds: seconds / plain <= most },
  }));
};

/** One commit a day, of which the last two are late. */
function historyOf(id: string): string {
  const data = (text: string): string => `data ${Buffer.byteLength(text)}\n${text}\n`;
  return Array.from({ length: COMMITS }, (_, step) => {
    const time = Date.parse("2020-03-03T12:00Z") / 1000 + step * 86_400;
    const file = `M 100644 inline greeting.rb\n${data(`${readFileSync(SOLUTION, "utf8")}# ${id}, step ${step}\n`)}`;
    const readme = step === 0 ? `M 100644 inline README.md\n${data("The handout.\n")}` : "";
    return `commit refs/heads/main\ncommitter Synthetic <s@example.org> ${time} +0000\n${data("Work")}${file}${readme}\n`;
  }).join("");
}
