import { randomBytes } from "node:crypto";
import { chmodSync, existsSync, lstatSync, readdirSync, renameSync } from "node:fs";
import { join } from "node:path";
import { afterEach, expect, test, vi } from "vitest";
import { addressOf } from "../../graders/collect/address.ts";
import { openOutput } from "../../graders/store/output.ts";
import { goldstar, write } from "../support/cli.ts";
import { course, RIGHT, SILENT, SQUARE, snapshot } from "../support/course.ts";
import { EARLY, git, gitCourse, ON_TIME, repository, TWO_DAYS_LATE } from "./support.ts";

const work = (program) => ({ "main.sh": `${program}\n` });
/** Sets the collector's own clock. */
const at = (time) => vi.useFakeTimers({ toFake: ["Date"], now: Date.parse(time) });
afterEach(() => vi.useRealTimers());

test("the commit at the deadline is graded, with extensions, and it is in the result and on the pages", async () => {
  const c = gitCourse(["ada", "bo"]);
  const [ada, bo] = [c.repos.ada, c.repos.bo].map((repo) => [
    repo.commit(work(SQUARE), ON_TIME),
    repo.commit(work(RIGHT), TWO_DAYS_LATE),
  ]);
  const { stdout, exitCode } = await c.cli(...c.collectArgs("--extensions", c.file("e.csv", "id,extra days\nbo,2\n")));
  expect(exitCode).toBe(0);
  expect(stdout).toContain("double: 2 students, 2 collected.");
  expect(stdout).toContain("ada (Student ada): Commits after the deadline were not taken.");
  expect(stdout).toContain("ada (Student ada) and bo (Student bo): The time of the work is unverified");

  await c.grade();
  expect(c.scores()).toEqual({ ada: 4, bo: 10 });
  const commit = {
    repository: c.repos.ada.path,
    ref: "refs/heads/main",
    id: ada[0],
    time: ON_TIME,
    evidence: "commit-date",
  };
  expect(c.result("ada")).toMatchObject({ rosterId: "ada", name: "Student ada", daysLate: 0, commit });
  for (const page of ["staff/bo.html", "feedback/bo.html"])
    expect(c.read(page)).toMatch(new RegExp(`${bo[1]}.*hw-bo.*unverified`));

  await c.grade({ roster: c.roster, extensions: c.file("f.csv", "id,extra days\nada,3\n") });
  expect(openOutput(c.out).warnings.join()).toContain("The commits of ada were chosen by another deadline");
  expect(c.scores()).toEqual({ ada: 4, bo: 10 });
});

test("late work is taken with its time if asked, unless it changes nothing that is graded", async () => {
  const c = gitCourse(["ada", "bo"]);
  c.repos.ada.commit(work(RIGHT), TWO_DAYS_LATE);
  c.repos.bo.commit(work(RIGHT), ON_TIME);
  c.repos.bo.commit({ ".gitignore": "*.tmp\n" }, TWO_DAYS_LATE);
  c.spec({ language: "python", files: ["main.sh"] });
  expect((await c.collect()).ada).toMatchObject({ kind: "absent", reason: "Nothing had been pushed by the deadline." });
  await c.collect({ late: true });
  await c.grade();
  expect(c.scores()).toEqual({ ada: 8, bo: 10 });
});

test("an earlier collection proves what was on time, and disproves a date", async () => {
  const c = gitCourse(["clock", "liar"]);
  const wrongClock = c.repos.clock.commit(work(RIGHT), "2031-01-01T00:00:00Z");
  const honest = c.repos.liar.commit(work(SQUARE), EARLY);
  at("2020-03-10T19:59:00Z");
  await c.collect();
  at("2020-03-10T20:05:00Z");
  await c.collect();
  const forged = c.repos.liar.commit(work(RIGHT), ON_TIME, { from: null });
  c.repos.liar.git("gc", "--quiet", "--prune=now");
  at("2020-03-15T00:00:00Z");
  const { clock, liar } = await c.collect();
  expect(clock).toMatchObject({
    commit: { id: wrongClock, evidence: "collection", time: "2020-03-10T19:59:00Z" },
    notes: [],
  });
  expect(liar.commit.id).toBe(honest);
  expect(liar.notes).toEqual([expect.stringContaining(`${forged.slice(0, 8)} claims to be on time`)]);
  expect(c.collected("liar/main.sh")).toContain(SQUARE);

  const late = (await c.collect({ late: true })).liar;
  expect(late.commit).toMatchObject({ id: forged, time: "2020-03-10T20:05:00Z" });
  expect((await c.collect()).liar.commit.id).toBe(honest);
});

test("with commit dates off, work that nothing else vouches for is held", async () => {
  const c = gitCourse(["seen", "unseen"]);
  const seen = c.repos.seen.commit(work(SQUARE), EARLY);
  at("2020-03-10T12:00:00Z");
  await c.collect();
  for (const repo of Object.values(c.repos)) repo.commit(work(RIGHT), ON_TIME);
  at("2020-03-11T00:00:00Z");
  const found = await c.collect({ commitDates: false });
  expect(found.seen).toMatchObject({ commit: { id: seen }, notes: [expect.stringContaining("only its own date")] });
  expect(found.unseen.kind).toBe("held");
  expect((await c.collect()).seen.commit.evidence).toBe("commit-date");
});

test("no repository without work is a zero, and each kind has its own note", async () => {
  const c = gitCourse(["empty", "starter", "elsewhere", "both", "renamed", "gone"]);
  c.starter(work("# Write your program here."));
  for (const id of ["starter", "elsewhere", "both"]) {
    const start = c.repos[id].commit({ "main.sh": "# Write your program here.\r\n", "README.md": "Hello" }, EARLY);
    if (id !== "starter") c.repos[id].commit(work(RIGHT), ON_TIME, { branch: "mine", from: start });
  }
  c.repos.both.commit(work(SQUARE), ON_TIME);
  c.repos.renamed.commit(work(RIGHT), ON_TIME, { branch: "master" });
  renameSync(c.repos.gone.path, `${c.repos.gone.path}.moved`);
  const { exitCode, stdout } = await c.cli(...c.collectArgs());
  expect(exitCode).toBe(3);
  expect(stdout).toContain("6 students, 2 collected, 2 with no work, 1 held, 1 not reached.");
  await c.grade({ roster: c.roster });
  expect(c.scores()).toEqual({
    empty: "absent",
    starter: "absent",
    elsewhere: "held",
    both: 4,
    renamed: 10,
    gone: "held",
  });
  const notes = Object.fromEntries(Object.entries(c.rows()).map(([id, { note }]) => [id, note]));
  expect(notes).toMatchObject({
    empty: "The repository is empty.",
    starter: "The repository held only the starter.",
    elsewhere: "There is work on another branch, which was not taken: mine.",
    both: expect.stringContaining("work on another branch"),
    gone: expect.stringContaining("could not be fetched"),
  });
  expect((await c.collect({ branch: "mine" })).elsewhere).toMatchObject({
    kind: "work",
    commit: { ref: "refs/heads/mine" },
  });
});

test("a tag is taken as it is, and never searched for an earlier commit", async () => {
  const c = gitCourse(["tagged", "late", "untagged"]);
  const first = Object.values(c.repos).map((repo) => repo.commit(work(SQUARE), EARLY));
  c.repos.tagged.git("tag", "-a", "-m", "Done", "final");
  c.repos.tagged.commit(work(RIGHT), ON_TIME);
  c.repos.late.git("tag", "final", c.repos.late.commit(work(RIGHT), TWO_DAYS_LATE));
  const { tagged, late, untagged } = await c.collect({ tag: "final" });
  expect(tagged.commit).toMatchObject({ id: first[0], ref: "refs/tags/final" });
  expect(late.kind).toBe("held");
  expect(untagged).toMatchObject({ kind: "held", reason: "The repository has no tag final." });
});

test("a repository that goes away keeps what was collected after the deadline, and is held if that was too early", async () => {
  const c = gitCourse(["done", "extended"]);
  for (const repo of Object.values(c.repos)) repo.commit(work(RIGHT), EARLY);
  at("2020-03-11T00:00:00Z");
  await c.collect({ extensions: c.file("e.csv", "id,extra days\nextended,2\n") });
  renameSync(join(c.root, "hosted"), join(c.root, "away"));
  at("2020-03-20T00:00:00Z");
  const { done, extended } = await c.collect();
  expect(done).toMatchObject({
    kind: "work",
    warnings: [expect.stringContaining("What was collected before is used")],
  });
  expect(extended.kind).toBe("unreachable");
  expect(c.collected("extended/main.sh")).toContain(RIGHT);
});

test("a group shares a repository, and one member's extension is theirs alone", async () => {
  const c = gitCourse(["one"]);
  c.repos.one.commit(work(SQUARE), ON_TIME);
  c.repos.one.commit(work(RIGHT), TWO_DAYS_LATE);
  const roster = c.file(
    "teams.csv",
    "\ufeffid;Team;Repository\r\na;Red;hosted/hw-one.git\r\nb;Red;\r\nc;Red;\r\nd;;\r\n",
  );
  const found = await c.collect({ roster, url: undefined, extensions: c.file("e.csv", "id,extra days\nc,2\n") });
  expect(found.c.warnings).toEqual([expect.stringContaining("another commit than that of a and b")]);
  expect(readdirSync(join(c.submissions, ".repositories")).filter((name) => name.endsWith(".git"))).toHaveLength(1);
  const { students } = await c.grade({ roster });
  expect(c.scores()).toEqual({ a: 4, b: 4, c: 10, d: "held" });
  expect(students.map(({ listed }) => listed.group)).toEqual(["Red", "Red", undefined, undefined]);
});

test("nothing from a repository runs, no link leads out, and its attributes hide no file", async () => {
  const c = gitCourse(["eve"]);
  const ran = join(c.root, "ran");
  const secret = c.file("secret.txt", "The answers");
  for (const name of ["post-checkout", "reference-transaction"])
    chmodSync(c.file(`hooks/${name}`, `#!/bin/sh\ntouch ${ran}\n`), 0o755);
  c.repos.eve.commit(
    {
      "main.sh": ["120000", "src/real.sh"],
      "src/real.sh": `${RIGHT}\n`,
      "out.txt": ["120000", secret],
      "up.txt": ["120000", "../../secret.txt"],
      ".gitattributes": "* filter=mark export-ignore\n",
      ".gitmodules": `[submodule "lib"]\npath = lib\nurl = ${c.root}\n`,
      lib: ["160000", "1".repeat(40)],
    },
    ON_TIME,
  );
  const config = c.file("gitconfig", `[core]\nhooksPath = ${c.root}/hooks\n[filter "mark"]\nsmudge = touch ${ran}\n`);
  const { stdout } = await goldstar(c.collectArgs(), { env: { GIT_CONFIG_GLOBAL: config } });
  expect(stdout).toContain("Submodules are not collected: lib.");
  expect(stdout).toContain("left out: out.txt and up.txt.");
  expect(existsSync(ran)).toBe(false);
  expect(lstatSync(join(c.submissions, "eve/main.sh")).isFile()).toBe(true);
  expect(Object.keys(snapshot(join(c.submissions, "eve")))).toEqual([
    ".gitattributes",
    ".gitmodules",
    "main.sh",
    "src/real.sh",
  ]);
});

test("a folder named to climb out, and a tree that multiplies itself, hold or lose only themselves", async () => {
  const c = gitCourse(["climb", "bomb", "fine"]);
  const plant = ({ path }, build) => {
    const tree = (entries) => git(path, ["mktree"], { input: `${entries.join("\n")}\n` });
    const blob = `100644 blob ${git(path, ["hash-object", "-w", "--stdin"], { input: RIGHT })}`;
    const commit = git(path, ["commit-tree", "-m", "Odd", build(tree, blob)], { env: { GIT_COMMITTER_DATE: ON_TIME } });
    git(path, ["update-ref", "refs/heads/main", commit]);
  };
  plant(c.repos.climb, (tree, blob) => tree([`${blob}\tmain.sh`, `040000 tree ${tree([`${blob}\tescaped`])}\t..`]));
  const names = Array.from({ length: 150 }, (_, index) => `n${index}`);
  plant(c.repos.bomb, (tree, blob) => {
    const leaf = tree(names.map((name) => `${blob}\t${name}`));
    return tree(names.map((name) => `040000 tree ${leaf}\t${name}`));
  });
  c.repos.fine.commit(work(RIGHT), ON_TIME);
  const { climb, bomb, fine } = await c.collect();
  expect(climb.notes.join()).toContain("not safe to write");
  expect(Object.keys(snapshot(c.submissions)).filter((path) => path.includes("escaped"))).toEqual([]);
  expect(bomb).toMatchObject({ kind: "held", reason: expect.stringContaining("20,000 files") });
  expect(fine.kind).toBe("work");
});

test("a repository past the size limit is not kept, and is no zero", async () => {
  const c = gitCourse(["big"]);
  c.repos.big.commit({ ...work(RIGHT), "noise.txt": randomBytes(2 ** 21).toString("base64") }, ON_TIME);
  expect((await c.collect({ maxSize: 1 })).big).toMatchObject({
    kind: "unreachable",
    reason: expect.stringContaining("limit of 1 MB"),
  });
  expect((await c.collect()).big.kind).toBe("work");
});

test.each([
  "--upload-pack=touch x",
  "ext::sh -c true",
  "ssh://-oProxyCommand=x/y",
  "-oProxyCommand=x:y",
  "a@-b:c",
  "ftp://h/x",
  "a\nb",
])("%j is no repository's address", (text) => expect(addressOf(text)).toBeTypeOf("string"));

test("a roster cell cannot steer the pattern, and a slip in the command names its cause", async () => {
  const c = gitCourse(["ada"]);
  c.repos.ada.commit(work(RIGHT), ON_TIME);
  const roster = c.file("r.csv", "id,GitHub\n1,--help\n2,x/../hw-ada\n3,\n4, @ada \n");
  const found = await c.collect({ roster });
  expect(Object.values(found).map(({ kind }) => kind)).toEqual(["unreachable", "unreachable", "unreachable", "work"]);
  await expect(c.collect({ url: "hw-{gitub}" })).rejects.toThrow(/no such column. Did you mean "github"/);
  await expect(c.collect({ url: undefined })).rejects.toThrow(/no "repository" column/);
  await expect(c.collect({ out: c.root })).rejects.toThrow(/not a collection/);
  await expect(c.collect({ due: "2020-01-01T00:00" })).rejects.toThrow(/late policy sets the deadline/);
});

test("a second run rewrites nothing, and one that was stopped is not graded until it is finished", async () => {
  const c = gitCourse(["ada"], {});
  c.repos.ada.commit(work(SILENT), ON_TIME);
  await c.collect();
  const { ino } = lstatSync(join(c.submissions, "ada"));
  await c.collect();
  expect(lstatSync(join(c.submissions, "ada")).ino).toBe(ino);
  const stored = JSON.parse(c.collected("goldstar-collection.json"));
  write(c.submissions, {
    "goldstar-collection.json": JSON.stringify({ ...stored, unfinished: true }),
    ".repositories/history.json": "",
  });
  await expect(c.grade()).rejects.toThrow(/has not finished/);
  c.repos.ada.commit(work(RIGHT), TWO_DAYS_LATE);
  await c.collect();
  await c.grade();
  expect(c.scores()).toEqual({ ada: 10 });
  await c.collect({ due: "2020-03-11T00:00Z" });
  await c.grade();
  expect(c.scores()).toEqual({ ada: 0 });
});

test("a bare repository among the submissions is held, with the command to use", async () => {
  const c = course({ ada: RIGHT });
  repository(join(c.submissions, "bo")).commit(work(RIGHT), ON_TIME);
  await c.grade();
  expect(c.result("bo")).toMatchObject({ state: "held", reason: expect.stringContaining("goldstar collect") });
});
