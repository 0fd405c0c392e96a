import type { DataValue } from "../data-file.ts";
import type { Remark } from "../importer.ts";
import type { ClassroomTest, ClassroomTests } from "./classroom-test.ts";

const GRADER = /^[\w-]+\/autograding-(?!grading-reporter)([\w-]+?)(?:-grader)?@/;
const OLD_GRADER = /^education\/autograding@/;
const HARMLESS = /^actions\/(checkout|cache|setup-[\w-]+|upload-artifact)@|grading-reporter@/;
const COMPARISONS = { exact: "exact", contains: "included", included: "included", regex: "regex" } as const;

export const USES_A_GRADER = /^[^#\n]*uses:\s*["']?[\w-]+\/autograding(-(?!grading-reporter)[\w-]+)?@/m;

/** A workflow's grading steps, and the steps that prepare for them. One that runs autograding.json has no tests. */
export function workflowTests(workflow: DataValue): ClassroomTests {
  const jobs = [...workflow.get("jobs").entries().values()].map((job) => job.get("steps").list());
  const grades = (step: DataValue): boolean => GRADER.test(usesOf(step)) || OLD_GRADER.test(usesOf(step));
  const steps = jobs.flatMap((all) => all.slice(0, all.findLastIndex(grades) + 1));
  const reporters = jobs.flat().filter((step) => usesOf(step).includes("grading-reporter@"));
  const reported = reporters.flatMap((step) => step.get("with").get("runners").text()?.split(",") ?? []);
  const counted = new Set(reported.map((id) => id.trim().toLowerCase()));
  const remarks: Remark[] = steps
    .filter((step) => usesOf(step) !== "" && !grades(step) && !HARMLESS.test(usesOf(step)))
    .map((step) => ({ place: step.place, text: `The step that uses ${usesOf(step)} is not run.` }));
  const tests = steps
    .filter((step) => GRADER.test(usesOf(step)))
    .map((step) => {
      const test = testOf(step);
      if (counted.size === 0 || !test.points || counted.has(step.get("id").text()?.toLowerCase() ?? "")) return test;
      const text = `The reporter does not list "${test.name}", so it earned nothing. It is imported with no points.`;
      remarks.push({ place: step.place, text });
      return { ...test, points: 0 };
    });
  const preparation = steps.flatMap((step) => {
    const [line, folder] = [step.get("run").text()?.trim(), step.get("working-directory").text()];
    return line ? [{ line: folder === undefined ? line : `cd ${folder} && ${line}`, place: step.place }] : [];
  });
  return { preparation, tests, remarks };
}

function usesOf(step: DataValue): string {
  return step.get("uses").text() ?? "";
}

function testOf(step: DataValue): ClassroomTest {
  const inputs = step.get("with");
  const text = (key: string): string => inputs.get(key).text()?.trim() ?? "";
  const expression = [...inputs.entries()].find(([, value]) => value.text()?.includes("${{"))?.[0];
  const number = (key: string): number | undefined =>
    text(key).includes("${{") ? undefined : inputs.get(key).number();
  const score = number("max-score");
  const common = {
    name: text("test-name") || step.get("name").text() || step.get("id").text() || "Test",
    place: step.place,
    // The graders drop a fraction.
    points: score && Math.trunc(score),
    setup: text("setup-command"),
    input: text("input"),
    exit: 0,
    seconds: (number("timeout") || 10) * 60,
    obstacle: expression && `its ${expression} is an expression that only GitHub can fill in`,
  };
  const kind = GRADER.exec(usesOf(step))?.[1];
  if (kind === "python") return { ...common, run: "pytest *_test.py", sharesPoints: true };
  if (kind !== "io" && kind !== "command") return { ...common, run: "", obstacle: `${usesOf(step)} is not known` };
  const run = inputs.get("command").requiredText().trim();
  if (kind === "command") return { ...common, run };
  const method = inputs.get("comparison-method").requiredText().trim();
  if (!Object.hasOwn(COMPARISONS, method))
    throw inputs.get("comparison-method").problem(`"${method}" is no comparison. Write exact, contains or regex.`);
  const comparison = COMPARISONS[method as keyof typeof COMPARISONS];
  return { ...common, run, output: { text: text("expected-output"), comparison } };
}
