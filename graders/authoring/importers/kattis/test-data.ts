import { shellWord } from "../../../files/shell.ts";
import { type DataValue, readDataFile } from "../data-file.ts";
import { withConstants } from "./constants.ts";
import { copyFolder, entriesIn, type Problem, wordsOf } from "./problem.ts";

export interface TestCase {
  /** Its input's path in the package, less `.in`. */
  readonly path: string;
  /** Its own settings first, and then those of the folders around it. */
  readonly settings: readonly DataValue[];
}

/** A folder below `data/`. */
export interface TestGroup {
  /** Below `data/`, such as `secret/small`. */
  readonly name: string;
  /** Its file of settings, if it has one. */
  readonly own?: DataValue;
  /** That file, and then those of the folders around it. */
  readonly settings: readonly DataValue[];
  readonly cases: readonly TestCase[];
  readonly groups: readonly TestGroup[];
}

/** The folder `data/`, with `sample` and `secret` as its groups. */
export function readTestData(problem: Problem): TestGroup {
  const root = readGroup(problem, "", []);
  if (casesIn(root).length === 0)
    throw problem.source.problem(
      "data",
      undefined,
      "there is no .in file in sample or secret. If a generator makes them, run it first.",
    );
  return root;
}

export function casesIn({ cases, groups }: TestGroup): TestCase[] {
  return [...cases, ...groups.flatMap(casesIn)];
}

/** The innermost value of any of these keys. */
export function inherited({ settings }: Pick<TestCase, "settings">, ...keys: string[]): DataValue | undefined {
  return settings.flatMap((file) => keys.map((key) => file.get(key))).find(({ kind }) => kind !== "absent");
}

/** Copies the cases into a folder of the fixtures, and gives the value of the spec's `cases`. */
export function copyCases(problem: Problem, cases: readonly TestCase[], group: TestGroup, folder: string): object {
  const { source, fixtures } = problem;
  const patterns: Record<string, string> = {};
  for (const testCase of cases) {
    const { path } = testCase;
    const to = `inputs/${folder}/${path.slice(`data/${group.name}/`.length)}`;
    const add = (key: string, ending: string, content: string | undefined): void => {
      if (!content) return;
      fixtures.set(to + ending, content);
      patterns[key] = `*${ending}`;
    };
    for (const ending of [".in", ".ans", ".desc"])
      if (source.has(path + ending)) fixtures.set(to + ending, source.bytes(path + ending));
    const args = inherited(testCase, "args");
    add(
      "args",
      ".args",
      args &&
        wordsOf(args)
          .map((word) => shellWord(withConstants(problem, word)))
          .join(" "),
    );
    add(
      "hint",
      ".hint",
      source.has(`${path}.hint`) ? source.text(`${path}.hint`) : inherited(testCase, "hint")?.text(),
    );
    if (source.paths(`${path}.files/`).length === 0) continue;
    copyFolder(problem, `${path}.files/`, `${to}.files`);
    patterns.files = "*.files";
  }
  return { folder, ...patterns };
}

function readGroup(problem: Problem, name: string, outer: readonly DataValue[]): TestGroup {
  const { source, isInteractive, leftOut, differences } = problem;
  const folder = name === "" ? "data/" : `data/${name}/`;
  const fileAt = (...paths: string[]): DataValue[] =>
    paths.filter((path) => source.has(path)).map((path) => readDataFile(source, path));
  const [own] = fileAt(`${folder}test_group.yaml`, `${folder}testdata.yaml`);
  const settings = own ? [own, ...outer] : outer;
  const entries = entriesIn(source, folder);
  const inputs = name === "" ? [] : entries.filter((entry) => entry.endsWith(".in"));
  const cases = inputs.map((input): TestCase => {
    const path = folder + input.slice(0, -".in".length);
    if (!source.has(`${path}.ans`) && !isInteractive)
      differences.push({ place: `${path}.in`, text: "It has no .ans file, so the reference's output is its answer." });
    return { path, settings: [...fileAt(`${path}.yaml`), ...settings] };
  });
  for (const entry of entries) {
    const isLone = entry.endsWith(".ans") && !inputs.includes(entry.replace(/ans$/, "in"));
    const isOutside = name === "" && entry.endsWith(".in");
    if (isLone || isOutside)
      leftOut.push({
        place: folder + entry,
        text: isOutside ? "It is in neither sample nor secret." : "It has no .in file.",
      });
  }
  const inner = entries
    .filter((entry) =>
      name === "" ? /^(sample|secret)\/$/.test(entry) : entry.endsWith("/") && !entry.endsWith(".files/"),
    )
    .map((entry) => readGroup(problem, `${folder}${entry}`.slice("data/".length, -1), settings));
  return { name, own, settings, cases, groups: inner.filter((group) => casesIn(group).length > 0) };
}
