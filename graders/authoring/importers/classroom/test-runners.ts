import { posix } from "node:path";
import picomatch from "picomatch";
import type { Tree } from "../../../model/data.ts";
import { nameOf, stemOf } from "../../../submissions/paths.ts";
import { unlessEmpty } from "../rubric.ts";
import { commandsIn } from "../shell.ts";
import { textIn } from "./repository.ts";

/** The `suite` that does what a test runner's command did. */
export interface Suite {
  readonly files: readonly string[];
  readonly tests?: readonly string[];
}

type Reader = (args: readonly string[], staff: Tree) => Suite | undefined;

/** Options that change only what is printed, or how soon a failing run stops. */
const OF_NO_EFFECT =
  /^(-[vqsxB]+|-r[aA]|--(verbose|quiet|silent|ci|no-header|disable-warnings|colou?rs?|tb|import-mode|runInBand|forceExit|watchAll=false|batch-mode|no-daemon|info|console|no-transfer-progress|run)(=.*)?|--)$/;

const RUNNERS: readonly (readonly [RegExp, Reader])[] = [
  [/^((python[\d.]* -m )?py\.?test)( |$)/, pytest],
  [/^(python[\d.]* -m unittest)( |$)/, unittest],
  [/^((npx )?(jest|vitest( run)?)|node --test)( |$)/, javascript],
  [/^((\.\/)?(mvnw?|gradlew?))( |$)/, junit],
];

/** Undefined unless the line only starts a runner that is built in, on tests that are there, with no settings. */
export function suiteFor(line: string, staff: Tree): Suite | undefined {
  const [only, second] = commandsIn(line);
  if (only === undefined || second !== undefined || /[<>$`]|^\s*\w+=/.test(line)) return undefined;
  for (const [start, read] of RUNNERS) {
    const program = start.exec(only.words.join(" "))?.[1];
    if (program === undefined) continue;
    const args = only.words.slice(program.split(" ").length).filter((arg) => !OF_NO_EFFECT.test(arg));
    const suite = read(args, staff);
    return suite?.files.length ? suite : undefined;
  }
  return undefined;
}

function pytest(args: readonly string[], staff: Tree): Suite | undefined {
  const settings = ["pytest.ini", "pyproject.toml", "setup.cfg", "tox.ini"].map((path) => textIn(staff, path) ?? "");
  if (settings.some((text) => /^(pythonpath|addopts|testpaths|python_\w+)\s*=/m.test(text))) return undefined;
  const at = args.indexOf("-k");
  const keyword = at < 0 ? undefined : (args[at + 1] ?? "");
  const targets = args.filter((_, index) => at < 0 || (index !== at && index !== at + 1));
  if (targets.some((arg) => arg.startsWith("-")) || !/^\w+$/.test(keyword ?? "any")) return undefined;
  const selected = targets.filter((target) => target.includes("::")).map((target) => posix.normalize(target));
  if (selected.length > 0 && (selected.length < targets.length || keyword !== undefined)) return undefined;
  const places = targets.length === 0 ? ["."] : targets.map((target) => target.replace(/::.*/, ""));
  const files = filesAt(places, staff, /(^|\/)(test_[^/]*|[^/]*_test)\.py$/);
  if (keyword !== undefined && files?.some((file) => hasInOtherCase(file, staff, keyword))) return undefined;
  const tests = keyword === undefined ? selected.flatMap((id) => withItsParts(id, staff)) : [`*${keyword}*`];
  return files && { files, tests: unlessEmpty(tests) };
}

/** pytest's -k ignores case, and a suite's pattern does not. */
function hasInOtherCase(file: string, staff: Tree, keyword: string): boolean {
  const names = [file, ...(textIn(staff, file)?.match(/(?<=\b(?:def|class) )\w+/g) ?? [])];
  return names.some((name) => name.toLowerCase().includes(keyword.toLowerCase()) && !name.includes(keyword));
}

/** A class stands for its tests, and a test for each of its parameters. */
function withItsParts(id: string, staff: Tree): string[] {
  const [file = "", ...names] = id.split("::");
  const code = textIn(staff, file) ?? "";
  if (code.includes(`class ${names.at(-1)}`)) return [`${id}::*`];
  const decorators =
    code
      .split(`def ${names.at(-1)}(`)[0]
      ?.split(/\bdef /)
      .at(-1) ?? "";
  return [decorators.includes("parametrize") && !id.endsWith("]") ? `${id}[*` : id];
}

function unittest(args: readonly string[], staff: Tree): Suite | undefined {
  const [first, ...rest] = args;
  if (first === undefined || first === "discover") {
    const places = rest.filter((arg) => arg !== "-s");
    const files = places.length <= 1 && filesAt([places[0] ?? "."], staff, /(^|\/)test[^/]*\.py$/);
    return files ? { files } : undefined;
  }
  const targets = args.map((arg) => {
    const parts = arg.replace(/\.py$/, "").split(".");
    const fileOf = (count: number): string => `${parts.slice(0, count).join("/")}.py`;
    const count = parts.findIndex((_, index) => staff.has(fileOf(index + 1))) + 1;
    return count === 0 ? "-" : [fileOf(count), ...parts.slice(count)].join("::");
  });
  return pytest(targets, staff);
}

function javascript(args: readonly string[], staff: Tree): Suite | undefined {
  const all = [...staff.keys()].filter((path) => /([.](test|spec)|(^|\/)__tests__\/.*)\.[cm]?[jt]s$/.test(path));
  const settings = [...staff.keys()].filter((path) => /^(package\.json|(jest|vitest?)\.config\.\w+)$/.test(path));
  const needsMore = settings.some((path) =>
    /jsdom|setupFiles|moduleNameMapper|rootDir/.test(textIn(staff, path) ?? ""),
  );
  if (needsMore || args.some((arg) => arg.startsWith("-"))) return undefined;
  const fits = (path: string): boolean => args.length === 0 || args.some((arg) => path.includes(posix.normalize(arg)));
  // Runners also find tests by other names, and those must not be dropped.
  const holdsTests = (path: string): boolean =>
    /\.[cm]?[jt]sx?$/.test(path) && /^(test|it|describe)[.(]/m.test(textIn(staff, path) ?? "");
  if ([...staff.keys()].some((path) => fits(path) && !all.includes(path) && holdsTests(path))) return undefined;
  return { files: all.filter(fits) };
}

function junit(args: readonly string[], staff: Tree): Suite | undefined {
  const filters = args.flatMap(
    (arg, at) => /^(?:-Dtest|--tests)=(.*)/.exec(arg)?.[1]?.split(",") ?? (args[at - 1] === "--tests" ? arg : []),
  );
  const goals = args.filter((arg, at) => !/^(-Dtest=|--tests)/.test(arg) && args[at - 1] !== "--tests");
  if (!goals.includes("test") || !goals.every((goal) => /^(clean|compile|test)$/.test(goal))) return undefined;
  const all = [...staff.keys()].filter(
    (path) => /^src\/test\/java\/.*\.java$/.test(path) && /@\w*Test\b/.test(textIn(staff, path) ?? ""),
  );
  if (filters.length === 0) return { files: all };
  const parts = filters.map((filter) => {
    const words = filter.split(/[.#]/);
    const at = words.findLastIndex(
      (word) => word !== "*" && all.some((path) => picomatch.isMatch(stemOf(path), word || "-")),
    );
    const files = all.filter((path) => picomatch.isMatch(stemOf(path), words[at] || "-"));
    return { files, test: `${words[at]}.${words[at + 1] ?? "*"}` };
  });
  if (parts.some(({ files }) => files.length === 0)) return undefined;
  const tests = parts.map(({ test }) => test);
  return {
    files: [...new Set(parts.flatMap(({ files }) => files))],
    tests: tests.every((test) => test.endsWith(".*")) ? undefined : tests,
  };
}

/** Undefined if a place holds no tests. */
function filesAt(places: readonly string[], staff: Tree, testName: RegExp): string[] | undefined {
  const found = places.map((written) => {
    const place = posix.normalize(written).replace(/\/$/, "");
    if (staff.has(place)) return [place];
    if (place.includes("*"))
      return [...staff.keys()].filter((path) => [path, nameOf(path)].some((one) => picomatch.isMatch(one, place)));
    return [...staff.keys()].filter((path) => (place === "." || path.startsWith(`${place}/`)) && testName.test(path));
  });
  return found.some((files) => files.length === 0) ? undefined : [...new Set(found.flat())];
}
