import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { runNode } from "./programs.js";

const GOLDSTAR = "bin/goldstar.js";

/** Grades each shipped assignment's sample class. `args` go to `goldstar grade`. Gives the exit status. */
export function gradeSamples(args) {
  const ids = shippedIds();
  const flags = flagsFor(args);
  const failed = ids.filter((id) => {
    console.error(`\nGrading the sample class of ${id}.`);
    const paths = [join("specs", `${id}.yaml`), join("fixtures", id, "submissions"), "--out", join("out", id)];
    return runNode([GOLDSTAR, "grade", ...paths, ...flags]) !== 0;
  });
  const graded = ids.filter((id) => !failed.includes(id));
  if (graded.length > 0) {
    console.log("\nThe sample students are synthetic, and many make mistakes on purpose. Open their results:\n");
    for (const id of graded) console.log(`  ${resolve("out", id, "index.html")}`);
    console.log("\nBeside each page are grades.csv, and every student's feedback.");
  }
  if (failed.length > 0) console.error(`\nNot graded: ${failed.join(", ")}. The messages above say why.`);
  return failed.length > 0 ? 3 : 0;
}

/** Audits each shipped assignment. `args` go to `goldstar audit`. Gives the worst exit status. */
export function auditShipped(args) {
  const ids = shippedIds();
  const flags = flagsFor(args);
  const statuses = ids.map((id) => {
    console.error(`\nAuditing ${id}.`);
    return runNode([GOLDSTAR, "audit", join("specs", `${id}.yaml`), ...flags]);
  });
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

function flagsFor(args) {
  return [...(args.some((arg) => arg.includes("sandbox")) ? [] : sandboxFlags()), ...args];
}

function sandboxFlags() {
  const { stdout } = spawnSync(process.execPath, [GOLDSTAR, "doctor", "--format", "json"], { encoding: "utf8" });
  if (!stdout || JSON.parse(stdout).sandbox.level !== "none") return [];
  console.error(
    "This machine has no sandbox (`node bin/goldstar.js doctor` says why). " +
      "The samples are Goldstar's own, so they are graded with --no-sandbox.",
  );
  return ["--no-sandbox"];
}
