import type { DataValue } from "../data-file.ts";
import type { ClassroomTest, ExpectedOutput } from "./classroom-test.ts";

/** The tests of `.github/classroom/autograding.json`. */
export function autogradingTests(file: DataValue): ClassroomTest[] {
  const tests = file.get("tests").list();
  if (tests.length === 0) throw file.problem('there are no tests. They belong in a list named "tests".');
  return tests.map((test, index) => {
    const text = test.get("output").text() ?? "";
    const written = test.get("comparison").text();
    // Classroom takes any other word for "included".
    const comparison: ExpectedOutput["comparison"] = written === "exact" || written === "regex" ? written : "included";
    const input = test.get("input").text() ?? "";
    const run = test.get("run").text() ?? "";
    return {
      name: test.get("name").text() || `Test ${index + 1}`,
      place: test.place,
      points: test.get("points").number(),
      setup: test.get("setup").text() ?? "",
      run,
      input,
      output: text === "" && input === "" ? undefined : { text, comparison },
      exit: 0,
      remark:
        written && written !== comparison
          ? `Classroom took the comparison "${written}" for "included", and so does the spec.`
          : undefined,
      seconds: (test.get("timeout").number() || 1) * 60,
      obstacle: run.trim() === "" ? "it has no command to run" : undefined,
    };
  });
}
