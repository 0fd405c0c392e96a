import { decodeSaved } from "../../../files/encoding.ts";
import type { Tree } from "../../../model/data.ts";
import { UsageError } from "../../../model/errors.ts";
import { folderOf, listOf, nameOf, stemOf } from "../../../submissions/paths.ts";
import { casesAmong, hasInput } from "../cases/case-files.ts";
import { caseLines } from "../cases/case-lines.ts";
import { idMaker } from "../ids.ts";
import type { Draft, Importer, Remark, SpecData } from "../importer.ts";
import { Installs } from "../installs.ts";
import { manualLine, sumOf, topLevelOf, under, unlessEmpty } from "../rubric.ts";
import { solutionIn } from "../solution.ts";
import type { ImportSource } from "../source.ts";
import { languageOfFile, languageOfFiles } from "../student-language.ts";
import type { TestFile } from "./graded-test.ts";
import { isGradingCode, javaTests } from "./java-tests.ts";
import { pythonTests } from "./python-tests.ts";
import { readScripts, type Scripts, withoutAutograderPaths } from "./run-autograder.ts";

/** What only Gradescope, or the author, had a use for. */
const UNUSED =
  /(^|\/)(\.[^/]+|classes|target|build)\/|(^|\/)(\.[^/]+|LICENSE[^/]*|README[^/]*|index\.md|Pipfile[^/]*|Dockerfile|requirements\.txt|pom\.xml|make_autograder\.sh|autograder[^/]*\.zip|(junit|hamcrest|jh61b|jgrade|opentest4j|apiguardian)[^/]*\.jar|[^/]+\.class|deploy_key[^/]*|id_rsa[^/]*|ssh_config)$/i;

export const gradescope: Importer = {
  name: "gradescope",
  title: "a Gradescope autograder",
  sign: "run_autograder",
  recognises: (source) => topsIn(source).length > 0,
  async read(source, request) {
    const [top = "", second] = topsIn(source);
    if (second !== undefined)
      throw new UsageError(
        `${source.root} holds several autograders: ${listOf(topsIn(source))}. Give the path of one.`,
      );
    const installs = new Installs((path) => (source.has(top + path) ? source.text(top + path) : undefined));
    const scripts = readScripts(source, top, installs);
    const reference = request.reference ?? solutionIn(source, top);
    const all = source.paths(top).map((path) => path.slice(top.length));
    const files = studentFiles(source, top, scripts, reference);
    // A folder with a copy of the students' files holds a solution or a sample, which students must never get.
    const copies = all.filter((path) => files.some((file) => nameOf(path) === nameOf(file)));
    const samples = copies
      .filter((path) => !files.includes(path) && !/^(src|tests?)\//.test(path))
      .map(folderOf)
      .filter(Boolean);
    const paths = all.filter(
      (path) =>
        !UNUSED.test(path) &&
        !scripts.scripts.has(path) &&
        !copies.includes(path) &&
        !samples.some((folder) => path.startsWith(folder)),
    );
    const inJava = await javaTests(source, top, paths);
    const tests = inJava.length > 0 ? inJava : await pythonTests(source, top, paths);
    const language = inJava.length > 0 ? "java" : "python";
    const found = { source, top, files, paths, scripts, installs };
    return { ...(tests.length > 0 ? suiteDraft(found, language, tests) : casesDraft(found)), reference };
  },
};

interface Autograder {
  readonly source: ImportSource;
  readonly top: string;
  /** What students hand in. */
  readonly files: readonly string[];
  /** The tests, and all that they may need. */
  readonly paths: readonly string[];
  readonly scripts: Scripts;
  readonly installs: Installs;
}

/** The topmost folders that hold a `run_autograder`. */
function topsIn(source: ImportSource): string[] {
  const paths = source.named === undefined ? source.paths() : [source.named];
  const folders = paths.filter((path) => nameOf(path) === "run_autograder").map(folderOf);
  return folders.filter((folder) => !folders.some((above) => above !== folder && folder.startsWith(above)));
}

function studentFiles(source: ImportSource, top: string, scripts: Scripts, reference: Tree | undefined): string[] {
  const lists = source
    .paths(top)
    .filter((path) => path.endsWith(".py"))
    .flatMap((path) => [...source.text(path).matchAll(/check_submitted_files\(\s*\[([^\]]*)\]/g)]);
  const checked = lists.flatMap(([, list = ""]) =>
    [...list.matchAll(/["']([^"']+)["']/g)].map(([, name = ""]) => name),
  );
  const solved = [...(reference?.keys() ?? [])].filter(
    (path) => languageOfFile(path) !== undefined && !/(^|\/)(tests?[_/]|run_tests)/.test(path),
  );
  const named = scripts.files.filter((file) => !file.includes("*"));
  const isWhole = named.length > 0 && named.length === scripts.files.length;
  const files = isWhole
    ? named
    : ([[...named, ...checked], solved, scripts.files].find((some) => some.length > 0) ?? []);
  if (files.length === 0)
    throw new UsageError(
      "run_autograder does not name the files that students hand in. Give a solution with --reference.",
    );
  return [...new Set(files)];
}

function suiteDraft(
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

/** For an autograder that makes a test of each folder of input and output. */
function casesDraft({ source, top, files, scripts, installs }: Autograder): Draft {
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
