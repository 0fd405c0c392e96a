import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { execa } from "execa";
import { diagnosis, GOLDSTAR, runNode } from "./programs.js";

/** A small class leaves cores idle as it starts and ends, and while a program waits out a limit. */
const CLASSES_AT_ONCE = 2;

/** Grades each shipped assignment's sample class. `args` go to `goldstar grade`. Gives the exit status. */
export async function gradeSamples(args) {
  const ids = shippedIds();
  const flags = await flagsFor(args);
  const failed = [];
  // The largest go first, so that the last to end is a short one.
  const waiting = ids.toSorted((a, b) => classSize(b) - classSize(a));
  const gradeWaiting = async () => {
    for (let id = waiting.shift(); id !== undefined; id = waiting.shift()) {
      if (!(await gradeClass(id, flags))) failed.push(id);
    }
  };
  console.error(`\nGrading ${ids.length} sample classes. This takes a few minutes.`);
  await Promise.all(Array.from({ length: CLASSES_AT_ONCE }, gradeWaiting));
  const graded = ids.filter((id) => !failed.includes(id));
  if (graded.length > 0) {
    console.log("\nThe sample students are synthetic, and many make mistakes on purpose. Open their results:\n");
    for (const id of graded) console.log(`  ${resolve("out", id, "index.html")}`);
    console.log("\nBeside each page are grades.csv, and every student's feedback.");
  }
  if (failed.length > 0) console.error(`\nNot graded: ${failed.join(", ")}. The messages above say why.`);
  return failed.length > 0 ? 3 : 0;
}

/** What `grade` prints is held back until it ends, so that two classes' lines do not mix. */
async function gradeClass(id, flags) {
  const paths = [join("specs", `${id}.yaml`), join("fixtures", id, "submissions"), "--out", join("out", id)];
  const { failed, all } = await execa(process.execPath, [GOLDSTAR, "grade", ...paths, ...flags], {
    all: true,
    reject: false,
    stdin: "ignore",
  });
  const summary = (all ?? "").replace(/^Graded \d+\/\d+ .*\n/gm, "");
  console.error(`\nThe sample class of ${id}:\n${summary}`);
  return !failed;
}

function classSize(id) {
  return readdirSync(join("fixtures", id, "submissions")).length;
}

/** Audits each shipped assignment. `args` go to `goldstar audit`. Gives the worst exit status. */
export async function auditShipped(args) {
  const ids = shippedIds();
  const flags = await flagsFor(args);
  const statuses = [];
  for (const id of ids) {
    console.error(`\nAuditing ${id}.`);
    statuses.push(await runNode([GOLDSTAR, "audit", join("specs", `${id}.yaml`), ...flags]));
  }
  const failed = ids.filter((_, index) => statuses[index] !== 0);
  console.error(failed.length === 0 ? "\nEvery audit passes." : `\nNot passed: ${failed.join(", ")}.`);
  return Math.max(0, ...statuses);
}

function shippedIds() {
  return readdirSync("specs")
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => name.slice(0, -".yaml".length))
    .filter((id) => existsSync(join("fixtures", id, "submissions")))
    .sort();
}

async function flagsFor(args) {
  return [...(args.some((arg) => arg.includes("sandbox")) ? [] : await sandboxFlags()), ...args];
}

async function sandboxFlags() {
  if ((await diagnosis()).sandbox.level !== "none") return [];
  console.error(
    "This machine has no sandbox (`node bin/goldstar.js doctor` says why). " +
      "The samples are Goldstar's own, so they are graded with --no-sandbox.",
  );
  return ["--no-sandbox"];
}
