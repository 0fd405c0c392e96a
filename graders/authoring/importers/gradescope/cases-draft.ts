import { folderOf } from "../../../submissions/paths.ts";
import { casesAmong, hasInput } from "../cases/case-files.ts";
import { caseLines } from "../cases/case-lines.ts";
import type { Draft } from "../importer.ts";
import { languageOfFiles } from "../student-language.ts";
import type { Autograder } from "./autograder.ts";

/** For an autograder that makes a test of each folder of input and output. */
export function casesDraft({ source, top, files, scripts, installs }: Autograder): Draft {
  const cases = casesAmong(source.paths(top).filter((path) => folderOf(path) !== top));
  if (!cases.some(hasInput)) {
    const looked = "@weight in Python, @GradedTest in Java, and folders of cases";
    throw source.problem(
      `${top}run_autograder`,
      undefined,
      `no tests were found for it to run. Goldstar looked for ${looked}.`,
    );
  }
  const { rubric, total, fixtures, leftOut, differences } = caseLines(source, cases);
  const language = languageOfFiles(files) ?? "other";
  const command = source.has(`${top}run.sh`) ? source.text(`${top}run.sh`).replace(/^#!.*/, "").trim() : undefined;
  const build = scripts.builds.join(" && ") || undefined;
  const place = `${top}run_autograder`;
  // Gradescope's own sample for folders of cases does nothing else. Of any other code, that cannot be known.
  const isSample =
    source.has(`${top}test_generator.py`) && source.text(`${top}test_generator.py`).includes("settings.yml");
  const compared = "Each case passes if its output is the same, blanks included.";
  const unknown =
    "It grades by code of its own. Only its folders of cases are imported, and none of its other tests or its points.";
  return {
    spec: { language, files, total, build, command, compare: { exact: true }, rubric },
    fixtures,
    leftOut: [...(isSample ? [] : [{ place, text: unknown }]), ...leftOut],
    differences: [{ place, text: compared }, ...differences, ...scripts.remarks, ...installs.remarksFor("python")],
  };
}
