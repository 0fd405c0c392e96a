import { posix } from "node:path";
import { decodeSaved } from "../../../files/encoding.ts";
import { withLineFeeds } from "../../../files/text.ts";
import type { Tree } from "../../../model/data.ts";
import { isProgram } from "../../../submissions/junk.ts";
import { extensionOf, stemOf } from "../../../submissions/paths.ts";
import { commandsIn, scriptOf } from "../shell.ts";
import { isSourceIn, languageOfFile, languageOfFiles } from "../student-language.ts";

/** Whose each file of a Classroom repository is. There, students could change any of them. */
export interface Repository {
  readonly language?: string;
  /** What students write. */
  readonly sources: readonly string[];
  /** Tests, their scripts and build files. They replace the student's copies. */
  readonly staff: Tree;
  /** All else that a program may read. It stands in where the student has no copy. */
  readonly data: Tree;
}

const TEST_FOLDER =
  /(^|\/)(__)?(tests?|specs?|testing|test[-_]?(data|cases|files)|expected\w*|(auto)?grad(er|ing)|\.github)(__)?\//i;
const TEST_FILE =
  /(^|[/_.-])(tests?|spec|tester|conftest|expected|autograder?|grader)([_.-]|\d|$)[^/]*$|(^|\/)(catch\w*|doctest|acutest|unity\w*)\.[ch]\w*$|\.(in|ans|expected)$/i;
const TEST_CLASS = /(Tests?|Tester)\.\w+$|(^|\/)[Tt]est[A-Z]\w*\.\w+$/;
const BUILD_FILE =
  /(^|\/)((GNU)?makefile|CMakeLists\.txt|package\.json|pytest\.ini|pyproject\.toml|setup\.(cfg|py)|tox\.ini|go\.mod|Cargo\.toml|[^/]+\.config\.\w+)$/i;
const UNUSED =
  /(^|\/)(\.[^/]+|docs?|im(g|ages?)|gradle|build|target|bin)\/|(^|\/)(\.[^/]+|LICENSE[^/]*|requirements[^/]*\.txt|package-lock\.json|pom\.xml|(gradlew|mvnw)[^/]*|[^/]+\.(md|pdf|docx?|gradle|kts|iml|o|class|exe))$/i;

export function isTestFile(path: string): boolean {
  return TEST_FOLDER.test(path) || TEST_FILE.test(path) || TEST_CLASS.test(path);
}

export function textIn(files: Tree, path: string): string | undefined {
  const saved = decodeSaved(files.get(path) ?? Buffer.of(0));
  return saved && withLineFeeds(saved.text);
}

/** `lines` are all the commands of the tests. A file that the solution changes is the student's, whatever its name. */
export function sortFiles(template: Tree, solution: Tree | undefined, lines: string[], given?: string): Repository {
  const commands = lines.flatMap(commandsIn);
  const named = new Set(commands.flatMap(({ words }) => words.map((word) => posix.normalize(word))));
  const isMentioned = (path: string): boolean =>
    !/requirements.*\.txt$/.test(path) && lines.some((line) => line.includes(path));
  const all = [...new Map([...(solution ?? []), ...template])].filter(
    ([path, bytes]) =>
      !isProgram(path, bytes) &&
      (isMentioned(path) ||
        !UNUSED.test(path) ||
        /^\.github\/(?!workflows|classroom\/autograding\.json|\.)/.test(path)),
  );
  const isChanged = (path: string): boolean =>
    template.has(path) && solution?.has(path) === true && textIn(template, path) !== textIn(solution, path);
  const made = commands.flatMap(({ program, words }) => (/^(cp|mv|ln)$/.test(program) ? words.slice(1) : []));
  const isToWrite = (word: string): boolean =>
    /^\w[\w./-]*$/.test(word) && languageOfFile(word) !== undefined && !isTestFile(word) && !BUILD_FILE.test(word);
  // With no solution, only the commands tell of the files that students add.
  const absent = solution === undefined ? [...named].filter((word) => isToWrite(word) && !made.includes(word)) : [];
  const written = [
    ...all.map(([path]) => path).filter((path) => !isTestFile(path) && !BUILD_FILE.test(path)),
    ...absent,
  ];
  const language = given ?? languageOfFiles(written) ?? languageOfFiles(all.map(([path]) => path));
  const scripts = new Set(language === "shell" ? [] : commands.map(scriptOf));
  const isStaffs = (path: string): boolean =>
    (isTestFile(path) || ((BUILD_FILE.test(path) || scripts.has(path)) && template.has(path))) && !isChanged(path);
  const own = all.filter(([path]) => !isStaffs(path));
  const isSource = (path: string): boolean =>
    isSourceIn(language ?? "", path) ||
    isChanged(path) ||
    (!template.has(path) && (isMentioned(path) || BUILD_FILE.test(path)) && extensionOf(path) !== ".txt");
  // A command may name a file from another folder, after a `cd`.
  const toWrite = absent.filter((path) => isSource(path) && !all.some(([other]) => `/${other}`.endsWith(`/${path}`)));
  const sources = [...own.map(([path]) => path).filter(isSource), ...toWrite];
  const isRun = (path: string): boolean => isMentioned(path) || named.has(stemOf(path));
  const asked = sources.length > 0 ? sources : own.map(([path]) => path).filter(isRun);
  return {
    language,
    sources: asked.sort((a, b) => Number(isRun(b)) - Number(isRun(a))),
    staff: new Map(all.filter(([path]) => isStaffs(path))),
    data: new Map(own.filter(([path]) => !asked.includes(path) && template.has(path))),
  };
}

/** Few files by name, and many by their folders and extensions. */
export function namesOrGlobs(paths: readonly string[], most: number): string[] {
  if (paths.length <= most) return [...paths];
  const globOf = (path: string): string =>
    extensionOf(path) === "" ? path : `${path.includes("/") ? `${path.split("/")[0]}/**/` : ""}*${extensionOf(path)}`;
  return [...new Set(paths.map(globOf))];
}
