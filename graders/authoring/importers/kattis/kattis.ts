import { UsageError } from "../../../model/errors.ts";
import type { Importer } from "../importer.ts";
import { withConstants } from "./constants.ts";
import { languageOfFiles } from "./languages.ts";
import { languageKeys, offeredLanguages } from "./offered-languages.ts";
import { copyFolder, limitsOf, PROBLEM_FILE, type Problem, readProblem, titleOf } from "./problem.ts";
import { rubricOf } from "./rubric.ts";
import { addSamples, readSolutions, referenceAmong, runnable } from "./submissions.ts";

export const kattis: Importer = {
  name: "kattis",
  title: "a Kattis problem package",
  sign: `a ${PROBLEM_FILE} beside a data or submissions folder`,
  recognises: (source) =>
    source.has(PROBLEM_FILE) && ["data/", "submissions/"].some((folder) => source.paths(folder).length > 0),
  read(source, { reference: given }) {
    const problem = readProblem(source);
    const { keys, total } = rubricOf(problem);
    const all = readSolutions(problem);
    const used = [...all.map(({ language }) => language), given && languageOfFiles(given)];
    const languages = offeredLanguages(
      problem,
      used.flatMap((language) => language ?? []),
    );
    const solutions = runnable(problem, all, languages);
    const reference = given ?? referenceAmong(solutions)?.files;
    if (reference === undefined)
      throw new UsageError(`${source.root} has no accepted solution in a known language. Name one with --reference.`);
    const limits = limitsOf(problem, addSamples(problem, solutions, total));
    addHandout(problem);
    noteWhatDiffers(problem);
    const { fixtures, leftOut, differences } = problem;
    const spec = {
      title: titleOf(problem),
      ...languageKeys(problem, languages),
      limits,
      "build-limits": { memory: "2048MB" },
      ...keys,
    };
    return { spec, fixtures, reference, leftOut, differences };
  },
};

function addHandout(problem: Problem): void {
  const { source, fixtures, differences } = problem;
  copyFolder(problem, "attachments/", "starter");
  const statements = [...source.paths("statement/"), ...source.paths("problem_statement/")].filter((path) =>
    /\/problem(\.[\w-]+)?\.(md|tex|pdf)$/.test(path),
  );
  const english = statements.filter((path) => /\/problem(\.en)?\.\w+$/.test(path));
  const choices = english.length > 0 ? english : statements;
  const markdown = choices.find((path) => path.endsWith(".md"));
  if (markdown !== undefined) fixtures.set("handout.md", withConstants(problem, source.text(markdown)));
  else if (choices[0] !== undefined)
    differences.push({ place: choices[0], text: "The statement is not in Markdown. Write the task in handout.md." });
}

function noteWhatDiffers({ source, data, isInteractive, leftOut, differences }: Problem): void {
  const objective = ["scoring", "grading"]
    .map((key) => data.get(key).get("objective"))
    .find((one) => one.text() === "min");
  if (objective !== undefined)
    differences.push({
      place: objective.place,
      text: "A lower score is meant to be better, and here more points are. Check the rubric.",
    });
  if (source.paths("static_validator/").length > 0)
    leftOut.push({ place: "static_validator", text: "The checks of the source code are not run." });
  if (isInteractive && source.paths("data/sample/").some((path) => path.endsWith(".in")))
    differences.push({
      place: "data/sample",
      text: "The samples are public, so a student's bundle holds their input and the validator.",
    });
}
