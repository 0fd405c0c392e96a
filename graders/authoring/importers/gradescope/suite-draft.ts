import { decodeSaved } from "../../../files/encoding.ts";
import { listOf, nameOf, stemOf } from "../../../submissions/paths.ts";
import { idMaker } from "../ids.ts";
import type { Draft, Remark, SpecData } from "../importer.ts";
import { manualLine, sumOf, topLevelOf, under, unlessEmpty } from "../rubric.ts";
import { languageOfFile } from "../student-language.ts";
import type { Autograder } from "./autograder.ts";
import type { TestFile } from "./graded-test.ts";
import { isGradingCode } from "./java-tests.ts";
import { withoutAutograderPaths } from "./run-autograder.ts";

/** A rubric line for each file of tests. */
export function suiteDraft(
  { source, top, files, paths, scripts, installs }: Autograder,
  language: string,
  suites: readonly TestFile[],
): Draft {
  const texts = new Map(paths.map((path) => [path, decodeSaved(source.bytes(top + path))?.text]));
  const isRunner = (path: string, text = ""): boolean =>
    !suites.some((suite) => suite.path === path) &&
    (language === "java"
      ? isGradingCode(path, text)
      : /(^|\/)gradescope_utils\//.test(path) || /\b(JSON|Text)TestRunner\b/.test(text));
  const kept = paths.filter((path) => !isRunner(path, texts.get(path)));
  const staff = new Map(
    kept.map((path) => {
      const text = languageOfFile(path) === undefined ? undefined : texts.get(path);
      // The backport is Python 3's own module.
      const changed = text && withoutAutograderPaths(text).replace(/\bsubprocess32( as subprocess\b)?/g, "subprocess");
      return [path, changed === undefined || changed === text ? source.bytes(top + path) : Buffer.from(changed)];
    }),
  );
  const isImported = (path: string): boolean => {
    const use = new RegExp(String.raw`\b(import|from|extends) +[\w., ]*\b${stemOf(path).replace(/\W/g, ".")}\b`);
    return kept.some((other) => other !== path && use.test(texts.get(other) ?? ""));
  };
  const jars = kept.filter((path) => path.endsWith(".jar"));
  const others = kept.filter(
    (path) => !jars.includes(path) && (!suites.some((suite) => suite.path === path) || isImported(path)),
  );
  const helpers = others.filter((path) => languageOfFile(path) !== undefined && texts.get(path)?.trim());
  const tests = suites.flatMap((suite) => suite.tests);
  const newId = idMaker();
  const leftOut = tests.filter(({ obstacle }) => obstacle !== undefined);
  const builds = scripts.builds.filter((line) => language === "python" || !line.startsWith("javac"));
  const spec = {
    language,
    files,
    total: sumOf(tests.map(({ points = 1 }) => points)),
    packages: unlessEmpty(installs.packagesFor(language).filter((name) => name !== "subprocess32")),
    libraries: unlessEmpty(jars),
    "staff-files": unlessEmpty(
      language === "java"
        ? others
        : topLevelOf(
            others,
            kept.filter((path) => !others.includes(path)),
          ),
    ),
    "#preload": "run_autograder compiled the work before the tests ran.",
    preload:
      language === "python" && builds.length > 0
        ? `import subprocess\nsubprocess.run(${JSON.stringify(builds.join("; "))}, shell=True)\n`
        : undefined,
    "#limits": "For each test.",
    limits: { time: "20s", memory: "768MB" },
    "#rubric": "A line for each file of tests. Its points are the sum of their weights, and are shared in proportion.",
    rubric: [
      ...suites.flatMap((suite) => lineOf(suite, newId)),
      ...leftOut.flatMap(({ name, points = 1 }) => (points > 0 ? manualLine(newId(name), name, points) : [])),
    ],
  };
  const paid = "The spec counts it as 1. Correct the points of its line, and the total.";
  const unread = kept.filter(
    (path) =>
      !suites.some((suite) => suite.path === path) &&
      /^\s*@(\w+\.)*(weight|partial_credit|GradedTest)\b/m.test(texts.get(path) ?? ""),
  );
  const leaderboard = tests.find(({ isLeaderboard }) => isLeaderboard);
  return {
    spec,
    fixtures: new Map(under("inputs", staff)),
    leftOut: [
      ...leftOut.map(({ place, name, obstacle }) => ({ place, text: `${name} is left out, because ${obstacle}.` })),
      ...unread.map((path) => ({
        place: top + path,
        text: "Its graded tests were not found to run, and are not in the total. If they did run, add a line for them.",
      })),
    ],
    differences: [
      ...tests.flatMap(({ place, name, points }) =>
        points === undefined ? { place, text: `What ${name} is worth shows only when it runs. ${paid}` } : [],
      ),
      ...(leaderboard
        ? [{ place: leaderboard.place, text: "Goldstar has no leaderboard. Its entries earned no points." }]
        : []),
      ...kept.flatMap((path) => pathRemark(top + path, languageOfFile(path) === undefined ? "" : texts.get(path))),
      ...helpers.slice(0, 1).map((path) => ({
        place: top + path,
        text: `A students' bundle would hold ${listOf(helpers.map(nameOf))}. If a solution is among them, give the lines that need it hidden: true, and move it to their staff-files.`,
      })),
      ...scripts.remarks,
      ...installs.remarksFor(language),
    ],
  };
}

function lineOf({ path, tests }: TestFile, newId: (name: string) => string): SpecData[] {
  const run = tests.filter(({ obstacle, isLeaderboard }) => obstacle === undefined && !isLeaderboard);
  if (run.length === 0) return [];
  const points = sumOf(run.map(({ points: own = 1 }) => own));
  const except = unlessEmpty(tests.filter((test) => !run.includes(test)).map(({ name }) => name));
  const suite = { files: path, except, weights: points > 0 };
  return [
    { id: newId(stemOf(path).replace(/^test_?(?=.)|(?<=.)Tests?$/, "")), points, checks: [{ id: "tests", suite }] },
  ];
}

function pathRemark(path: string, text = ""): Remark[] {
  const lines = text.split("\n");
  const absent = lines.findIndex((line) => withoutAutograderPaths(line).includes("/autograder"));
  const moved = lines.findIndex((line) => withoutAutograderPaths(line) !== line);
  return [
    ...(moved < 0
      ? []
      : [
          {
            place: `${path}:${moved + 1}`,
            text: 'In the copy, /autograder/submission and /autograder/source are now ".".',
          },
        ]),
    ...(absent < 0
      ? []
      : [
          {
            place: `${path}:${absent + 1}`,
            text: "There is no /autograder folder. Change the copy, so that it does without.",
          },
        ]),
  ];
}
