import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { collectClass } from "../../graders/collect/collect.ts";
import { folder, write } from "../support/cli.ts";
import { course } from "../support/course.ts";

export const DUE = "2020-03-10T20:00:00";
export const EARLY = "2020-03-09T12:00:00Z";
export const ON_TIME = "2020-03-10T19:00:00Z";
export const TWO_DAYS_LATE = "2020-03-12T10:00:00Z";
export const LATE_POLICY = { due: DUE, zone: "UTC", "per-day": "1" };

const WHO = { GIT_CONFIG_GLOBAL: "/dev/null", GIT_AUTHOR_NAME: "Synthetic", GIT_AUTHOR_EMAIL: "s@example.org" };

export function git(cwd, args, { env, input } = {}) {
  const committer = { GIT_COMMITTER_NAME: WHO.GIT_AUTHOR_NAME, GIT_COMMITTER_EMAIL: WHO.GIT_AUTHOR_EMAIL };
  const options = { cwd, input, env: { ...process.env, ...WHO, ...committer, ...env }, stdio: "pipe" };
  return execFileSync("git", args, options).toString().trim();
}

/** A bare repository. `commit` puts these files on a branch as a push would, and gives the commit's id. */
export function repository(path) {
  git(folder(), ["init", "--quiet", "--bare", "--template=", "--initial-branch=main", path]);
  let count = 0;
  return {
    path,
    git: (...args) => git(path, args),
    /** A file is its text, or `[mode, text]`. `from` is the parent: the branch's tip unless given, and null for none. */
    commit(files, date, { branch = "main", from } = {}) {
      const ref = `refs/heads/${branch}`;
      const parent = from === undefined ? git(path, ["for-each-ref", "--format=%(objectname)", ref]) : from;
      const data = (text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
      const changes = Object.entries(files).map(([name, file]) => {
        const [mode, text] = Array.isArray(file) ? file : ["100644", file];
        return mode === "160000" ? `M ${mode} ${text} ${name}\n` : `M ${mode} inline ${name}\n${data(text)}`;
      });
      const header = `commit ${ref}\nmark :1\ncommitter S <s@example.org> ${Date.parse(date) / 1000} +0000\n`;
      const input = `${header}${data(`Step ${++count}`)}${parent ? `from ${parent}\n` : ""}${changes.join("")}\nget-mark :1\n`;
      return git(path, ["fast-import", "--quiet", "--force"], { input });
    },
  };
}

/** A shell course whose synthetic students each have an empty repository, at hosted/hw-<id>.git. */
export function gitCourse(ids, spec = { late: LATE_POLICY }) {
  const base = course({}, spec);
  const roster = base.file("roster.csv", `id,name,github\n${ids.map((id) => `${id},Student ${id},${id}\n`).join("")}`);
  const repos = Object.fromEntries(ids.map((id) => [id, repository(join(base.root, `hosted/hw-${id}.git`))]));
  const url = join(base.root, "hosted/hw-{github}.git");
  const usual = {
    assignment: base.assignment,
    roster,
    url,
    out: base.submissions,
    jobs: 4,
    commitDates: true,
    maxSize: 100,
  };
  return {
    ...base,
    roster,
    repos,
    starter: (files) => write(join(base.root, "course/fixtures/double/starter"), files),
    collectArgs: (...more) => [
      "collect",
      base.assignment,
      "--roster",
      roster,
      "--url",
      url,
      "--out",
      base.submissions,
      ...more,
    ],
    /** Each student's finding, with the warnings of this run. */
    async collect(options = {}) {
      const { students } = await collectClass({ ...usual, ...options });
      return Object.fromEntries(
        students.map(({ student, finding, warnings }) => [student.id, { ...finding, warnings }]),
      );
    },
    collected: (path) => readFileSync(join(base.submissions, path), "utf8"),
  };
}
