import { UsageError } from "../../../model/errors.ts";
import { readDataFile } from "../data-file.ts";
import type { Importer } from "../importer.ts";
import type { ImportSource } from "../source.ts";
import { autogradingTests } from "./autograding-json.ts";
import type { ClassroomTests } from "./classroom-test.ts";
import { draftOf } from "./draft.ts";
import { USES_A_GRADER, workflowTests } from "./workflow.ts";

export const githubClassroom: Importer = {
  name: "github-classroom",
  title: "GitHub Classroom",
  sign: ".github/classroom/autograding.json, or a workflow with autograding steps",
  recognises: (source) => jsonIn(source) !== undefined || workflowsIn(source).length > 0,
  read(source, request) {
    // A file that was copied out of its repository may lie among anything.
    const isAlone = source.named !== undefined && !source.named.startsWith(".github/");
    return draftOf(source, testsIn(source), isAlone ? new Map() : source.tree(), request);
  },
};

function jsonIn(source: ImportSource): string | undefined {
  if (source.named !== undefined && /autograding[^/]*\.json$/i.test(source.named)) return source.named;
  if (source.named !== undefined && !source.named.startsWith(".github/")) return undefined;
  return [".github/classroom/autograding.json", "autograding.json"].find((path) => source.has(path));
}

function workflowsIn(source: ImportSource): string[] {
  const { named } = source;
  const isAll = named === undefined || /^\.github\/.*\.json$/.test(named);
  const paths = isAll ? source.paths(".github/workflows/") : [named];
  return paths.filter((path) => /\.ya?ml$/i.test(path) && USES_A_GRADER.test(source.text(path)));
}

/** Classroom replaced autograding.json by steps, and left the old file behind. */
function testsIn(source: ImportSource): ClassroomTests {
  const json = jsonIn(source);
  const workflows = workflowsIn(source).map((path) => workflowTests(readDataFile(source, path)));
  const withSteps =
    json !== undefined && json === source.named ? [] : workflows.filter(({ tests }) => tests.length > 0);
  const used = withSteps.length > 0 ? withSteps : workflows.filter(({ tests }) => tests.length === 0);
  const preparation = used.flatMap((one) => one.preparation);
  const remarks = used.flatMap((one) => one.remarks);
  if (withSteps.length > 0) {
    const text = "This file is not imported, since the workflow has tests of its own. To import it, give its path.";
    const stale = json === undefined ? [] : [{ place: json, text }];
    return { preparation, tests: withSteps.flatMap(({ tests }) => tests), remarks: [...remarks, ...stale] };
  }
  if (json === undefined)
    throw new UsageError(`The workflow in ${source.root} runs .github/classroom/autograding.json, which is not there.`);
  if (source.text(json).trim() === "") throw source.problem(json, 1, "this file is empty.");
  return { preparation, tests: autogradingTests(readDataFile(source, json)), remarks };
}
