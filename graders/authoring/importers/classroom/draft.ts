import { withLineFeeds } from "../../../files/text.ts";
import type { Tree } from "../../../model/data.ts";
import { UsageError } from "../../../model/errors.ts";
import { listOf } from "../../../submissions/paths.ts";
import { readDataFile } from "../data-file.ts";
import { idMaker } from "../ids.ts";
import type { Draft, ImportRequest, Remark, SpecData } from "../importer.ts";
import { Installs } from "../installs.ts";
import { manualLine, sumOf, topLevelOf, under, unlessEmpty } from "../rubric.ts";
import { commandsIn, plainWordsOf } from "../shell.ts";
import type { ImportSource } from "../source.ts";
import type { ClassroomTest, ClassroomTests } from "./classroom-test.ts";
import { expectationOf, obstacleInOutput } from "./expected-output.ts";
import { namesOrGlobs, type Repository, sortFiles, textIn } from "./repository.ts";
import { ShellLines } from "./shell-lines.ts";
import { builds, onlyBuilds, type Steps, sharedBuild, stepsOf, withSteps } from "./steps.ts";
import { type Suite, suiteFor } from "./test-runners.ts";

/** A test with its lines rewritten. */
interface Test extends ClassroomTest {
  readonly id: string;
  readonly points: number;
  readonly suite?: Suite;
}

/** Classroom's usual limit is ten minutes, which each endless loop would use up. */
const LONGEST_SECONDS = 60;

/** One check for each test, worth the same points. `template` is the repository that students start from. */
export function draftOf(source: ImportSource, given: ClassroomTests, template: Tree, request: ImportRequest): Draft {
  const written = [
    ...given.preparation.map(({ line }) => line),
    ...given.tests.flatMap(({ setup, run }) => [setup, run]),
  ];
  const repository = sortFiles(template, request.reference, written, request.language);
  const { language = "other", sources, data } = repository;
  if (sources.length === 0)
    throw new UsageError("The tests do not show which files students hand in. Give a solution with --reference.");
  const installs = new Installs((path) => textIn(template, path));
  const shell = new ShellLines(repository.staff, installs, npmScriptsIn(source, template));
  const preparation = given.preparation
    .map(({ line, place }) => shell.rewrite(line, place))
    .filter((line) => suiteFor(line, shell.staff) === undefined);
  const hasPoints = given.tests.some(({ points }) => points);
  const newId = idMaker();
  const rewritten = given.tests.map((test): Test => {
    const [setup, run] = [shell.rewrite(test.setup, test.place), shell.rewrite(test.run, test.place) || "true"];
    return { ...test, id: newId(test.name), points: hasPoints ? (test.points ?? 0) : 1, setup, run };
  });
  const tests = withObstacles(rewritten, preparation, shell, language);
  const kept = tests.filter(({ obstacle }) => obstacle === undefined);
  const commanded = kept.filter(({ suite }) => suite === undefined);
  const steps = stepsOf(preparation, commanded);
  const build = sharedBuild(commanded, steps);
  const seconds = Math.min(Math.max(5, ...kept.map((test) => test.seconds)), LONGEST_SECONDS);
  const isEven = new Set(kept.map(({ points }) => points).filter(Boolean)).size === 1;
  const checks = new Map(
    kept.map((test): [Test, SpecData] => {
      const own = build === undefined ? steps[commanded.indexOf(test)] : undefined;
      const limits = test.seconds < seconds ? { time: `${test.seconds}s` } : undefined;
      const compare = test.output?.untrimmed ? { trim: false } : undefined;
      const head = { id: test.id, title: test.name, weight: isEven ? undefined : test.points || undefined };
      return [
        test,
        { ...head, ...actionOf(test, own ?? { inherited: [], own: "" }, build, repository), limits, compare },
      ];
    }),
  );
  const lines = [build, ...[...checks.values()].map(commandIn)].filter((line) => line !== undefined);
  const usesPytest = lines.some((line) => shell.withScripts(line).includes("-m pytest"));
  const packages = installs.packagesFor(language).filter((name) => !/^(pytest|jest|vitest)$/.test(name));
  const lineOf = (id: string, title: string, own: readonly Test[]): SpecData[] =>
    own.length === 0
      ? []
      : [{ id, title, points: sumOf(own.map(({ points }) => points)), checks: own.map((test) => checks.get(test)) }];
  const leftOut = tests.filter(({ obstacle }) => obstacle !== undefined);
  const spec = {
    title: given.title,
    language,
    files: namesOrGlobs(sources, 12),
    "optional-files": unlessEmpty(namesOrGlobs([...data.keys()], 6)),
    total: sumOf(tests.map(({ points }) => points)),
    packages: unlessEmpty([...packages, ...(usesPytest ? ["pytest"] : [])]),
    tools: unlessEmpty(shell.toolsIn(lines)),
    build,
    "#staff-files": "These replace the student's copies, so editing a test gains nothing.",
    "staff-files": unlessEmpty([
      ...topLevelOf(shell.staff.keys(), [...sources, ...data.keys()]),
      ...(data.size > 0 ? [{ file: ".", from: "template-data", "if-missing": true }] : []),
    ]),
    limits: { time: `${seconds}s`, memory: "1GB", ...(lines.some(builds) && { processes: 256, disk: "256MB" }) },
    "#compare": "Blanks count, except at the very start and end, as they did before.",
    compare: kept.some(({ output }) => output) ? { exact: true, trim: true } : undefined,
    rubric: [
      ...lineOf(
        "tests",
        "Tests",
        kept.filter(({ points }) => points > 0),
      ),
      ...lineOf(
        "unscored",
        "Tests without points",
        kept.filter(({ points }) => points === 0),
      ),
      ...leftOut.map(({ id, name, points }) => manualLine(`manual-${id}`, name, points)),
    ],
  };
  const starter = [...template].filter(([path]) => !path.startsWith(".github/"));
  const isTemplate =
    request.reference && sources.some((path) => textIn(template, path) !== textIn(request.reference ?? template, path));
  return {
    spec,
    fixtures: new Map([
      ...under("inputs", shell.staff),
      ...under("inputs/template-data", data),
      ...(isTemplate ? under("starter", starter) : []),
    ]),
    leftOut: leftOut.map(({ place, name, obstacle }) => ({
      place,
      text: `"${name}" is left out, because ${obstacle}.`,
    })),
    differences: [
      ...given.remarks,
      ...installs.remarksFor(language),
      ...(request.reference === undefined ? guessedOwners([...shell.staff.keys()]) : []),
      ...remarksOn(kept, hasPoints),
      ...dependencyRemarks(template, kept),
    ],
  };
}

function npmScriptsIn(source: ImportSource, template: Tree): Map<string, string> {
  if (!template.has("package.json") || !source.has("package.json")) return new Map();
  const scripts = readDataFile(source, "package.json").get("scripts").entries();
  return new Map([...scripts].map(([name, script]) => [name, script.text() ?? ""]));
}

/** A test cannot run if what came before it cannot, since it may rest on that. */
function withObstacles(tests: readonly Test[], preparation: string[], shell: ShellLines, language: string): Test[] {
  const before = [...preparation];
  return tests.map((test) => {
    const isBare = [...before, test.setup].every((line) => line === "" || /^(\.\/)?(mvn|gradle)/.test(line));
    const fitsLanguage = ["python", "java", "javascript", "typescript"].includes(language);
    const judgesExit = test.exit === 0 && test.output === undefined;
    const suite = isBare && fitsLanguage && judgesExit ? suiteFor(test.run, shell.staff) : undefined;
    const earlier = before.map((line) => shell.obstacleIn(line)).find((why) => why?.includes("the network"));
    const inLines = shell.obstacleIn(`${test.setup}\n${test.run}`) ?? (earlier && `of an earlier step: ${earlier}`);
    before.push(test.setup);
    const obstacle = test.obstacle ?? obstacleInOutput(test.output) ?? (suite === undefined ? inLines : undefined);
    return { ...test, suite, obstacle };
  });
}

function actionOf(test: Test, steps: Steps, build: string | undefined, { language, sources }: Repository): SpecData {
  const { suite, run, exit, sharesPoints } = test;
  if (suite !== undefined)
    return { suite: suite.tests === undefined ? suite.files : suite, partial: sharesPoints ? undefined : false };
  const command = withSteps(steps, run);
  if (sharesPoints) return { suite: { command: `${command} --junitxml=report.xml`, report: "report.xml" } };
  const stdout = test.output && expectationOf(test.output);
  if (stdout === undefined && exit === 0 && onlyBuilds(run)) return { build: run === build ? {} : { command } };
  const stdin = withLineFeeds(test.input) || undefined;
  const expect = { stdout, exit };
  const [program, main = "", ...args] = plainWordsOf(command) ?? [];
  const startsAlone = program === (language === "python" ? "python3" : language === "ruby" ? "ruby" : "");
  if (startsAlone && sources.includes(main) && build === undefined)
    return { main: sources.length > 1 ? main : undefined, run: { args: unlessEmpty(args) && args, stdin }, expect };
  return { command, tried: command === run ? undefined : run, run: stdin && { stdin }, expect };
}

function commandIn(check: SpecData): string | undefined {
  const holders = [check, check.build, check.suite] as (SpecData | undefined)[];
  return holders.map((holder) => holder?.command).find((command) => typeof command === "string");
}

/** With no solution to compare with, only their names say that these files are not for students to write. */
function guessedOwners(staff: readonly string[]): Remark[] {
  const text = `The staff's copy of ${listOf(staff)} replaces each student's. If students write one of them, move it from staff-files to files.`;
  return staff.slice(0, 1).map((place) => ({ place, text }));
}

function remarksOn(tests: readonly Test[], hasPoints: boolean): Remark[] {
  const on = (some: readonly Test[], text: string): Remark[] => (some[0] ? [{ place: some[0].place, text }] : []);
  const silent = tests.filter((test) => !test.suite && !onlyBuilds(test.run) && test.output === undefined);
  const usesNpm = tests.filter(
    ({ suite, run }) =>
      !suite &&
      commandsIn(run).some(({ program }) => /^(np[mx]|jest|mocha|vitest|react-scripts|eslint)$/.test(program)),
  );
  return [
    ...tests.flatMap(({ place, remark }) => (remark === undefined ? [] : { place, text: remark })),
    ...on(hasPoints ? [] : tests, "No test had points, so each is now worth 1."),
    ...on(
      silent.length < tests.length ? silent : [],
      `An empty program would pass ${listOf(
        silent.map(({ name }) => `"${name}"`),
        3,
      )}. A program that prints nothing there earns those points only if it passes some other test.`,
    ),
    ...on(usesNpm, "There is no node_modules while grading. Install the programs under tools with npm install -g."),
  ];
}

function dependencyRemarks(template: Tree, tests: readonly Test[]): Remark[] {
  if (!tests.some(({ suite }) => suite?.files.some((file) => file.endsWith(".java")))) return [];
  return ["pom.xml", "build.gradle", "build.gradle.kts"].flatMap((place) => {
    const text = textIn(template, place)?.replace(/<build>[\s\S]*<\/build>/, "") ?? "";
    const found = text.matchAll(/<dependency>[\s\S]*?<artifactId>(.*?)<|mplementation\W+[\w.-]+:([\w.-]+)/g);
    const names = [...found]
      .map(([, maven, gradle = ""]) => maven ?? gradle)
      .filter((name) => !/junit|hamcrest/.test(name));
    const advice = `Nothing is fetched while grading. Put the jars of ${listOf(names, 12)} in the inputs, and name them under libraries.`;
    return names.length === 0 ? [] : [{ place, text: advice }];
  });
}
