import { existsSync, readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { diagnosis, GOLDSTAR, runNode } from "./programs.js";

/** Grades each shipped assignment's sample class. `args` go to `goldstar grade`. Gives the exit status. */
export async function gradeSamples(args) {
  const ids = shippedIds();
  const flags = await flagsFor(args);
  const failed = [];
  for (const id of ids) {
    console.error(`\nGrading the sample class of ${id}.`);
    const paths = [join("specs", `${id}.yaml`), join("fixtures", id, "submissions"), "--out", join("out", id)];
    if ((await runNode([GOLDSTAR, "grade", ...paths, ...flags])) !== 0) failed.push(id);
  }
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
