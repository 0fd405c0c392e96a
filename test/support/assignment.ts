import { join } from "node:path";
import { checkJson, checksIn, folder, goldstar } from "./cli.ts";

/** A course with one assignment, `demo`. `spec` holds every key but the id. */
export function courseWith(spec, reference = {}, more = {}) {
  const solution = Object.entries(reference).map(([name, text]) => [`reference/demo/${name}`, text]);
  const root = folder({ "specs/demo.yaml": `id: demo\n${spec}`, ...Object.fromEntries(solution), ...more });
  const run = (...args) => goldstar(args, { cwd: root });
  const result = (files, ...args) => checkJson(["demo", folder(files), "--reveal", "all", ...args], { cwd: root });
  return {
    root,
    spec: join(root, "specs/demo.yaml"),
    run,
    result,
    checks: async (...args) => checksIn(await result(...args)),
  };
}

/** The same, with its goldens recorded. */
export async function recordedCourse(spec, reference, more) {
  const course = courseWith(spec, reference, more);
  const { exitCode, stderr } = await course.run("golden", "demo");
  if (exitCode !== 0) throw new Error(stderr);
  return course;
}

/** Each check's cause, or else its status. */
export function outcomes(checks) {
  return Object.fromEntries(Object.entries(checks).map(([key, check]) => [key, check.cause ?? check.status]));
}
