import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { importTests } from "../../graders/authoring/importers/import.ts";
import { recordGoldens } from "../../graders/grading/record.ts";
import { loadSpec } from "../../graders/spec/load.ts";
import { checkJson, checksIn, folder } from "../support/cli.ts";

/** Imports these files into an empty course. */
export async function imported(files, { path = ".", reference = undefined, ...options } = {}) {
  const course = folder();
  const given = { id: "lab", reference: reference && folder(reference), ...options };
  const outcome = await importTests(course, join(folder(files), path), given);
  const read = (name) => readFileSync(join(course, name), "utf8");
  const spec = parse(read("specs/lab.yaml"));
  const checks = Object.fromEntries(spec.rubric.flatMap((line) => line.checks ?? []).map((one) => [one.id, one]));
  const said = (remarks) => remarks.map(({ place, text }) => `${place} ${text}`).join("\n");
  return { ...outcome, course, read, spec, checks, leftOut: said(outcome.leftOut), notes: said(outcome.differences) };
}

/** Records the goldens, and gives each submission's score so far and the checks that it does not pass. */
export async function scoresOf({ course }, ...submissions) {
  const { flaws } = await recordGoldens(await loadSpec(join(course, "specs/lab.yaml")));
  if (flaws.size > 0) throw new Error(JSON.stringify([...flaws]));
  const results = await Promise.all(submissions.map((files) => checkJson(["lab", folder(files)], { cwd: course })));
  return results.map((result) => {
    const failed = Object.entries(checksIn(result)).filter(([, { status }]) => status !== "passed");
    return [result.autoScore, ...failed.map(([key]) => key)];
  });
}
