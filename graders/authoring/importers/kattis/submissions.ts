import picomatch from "picomatch";
import type { Tree } from "../../../model/data.ts";
import { type DataValue, readDataFile } from "../data-file.ts";
import { idMaker } from "../ids.ts";
import { filesWithConstants } from "./constants.ts";
import { type KattisLanguage, LANGUAGES, languageOfFiles } from "./languages.ts";
import { entriesIn, type Problem, wordsOf } from "./problem.ts";

/** One of the package's own solutions, right or wrong. */
export interface Solution {
  /** Below `submissions/`. */
  readonly path: string;
  readonly folder: string;
  readonly files: Tree;
  readonly language?: KattisLanguage;
  /** The entries of submissions.yaml that apply to it. */
  readonly settings: readonly DataValue[];
}

const SETTINGS = "submissions/submissions.yaml";

const CAUSES: Readonly<Record<string, readonly string[]>> = {
  WA: ["wrong-output"],
  TLE: ["timeout"],
  RTE: ["crash", "memory-limit"],
};

/** By folder: the verdicts of which some case must get one. */
const REQUIRED: Readonly<Record<string, readonly string[]>> = {
  wrong_answer: ["WA"],
  time_limit_exceeded: ["TLE"],
  run_time_error: ["RTE"],
  brute_force: ["TLE", "RTE"],
  rejected: ["WA", "TLE", "RTE"],
};

export function readSolutions(problem: Problem): Solution[] {
  const { source } = problem;
  const patterns = source.has(SETTINGS) ? [...readDataFile(source, SETTINGS).entries()] : [];
  const folders = entriesIn(source, "submissions/").filter((name) => name.endsWith("/"));
  return folders.flatMap((folder) =>
    entriesIn(source, `submissions/${folder}`).map((name) => {
      const [place, path] = [`submissions/${folder}${name}`, `${folder}${name}`.replace(/\/$/, "")];
      const written = name.endsWith("/") ? source.tree(place) : new Map([[name, source.bytes(place)]]);
      const files = filesWithConstants(problem, written);
      const settings = patterns
        .filter(([glob]) => glob !== "" && [path, folder.slice(0, -1)].some((one) => picomatch.isMatch(one, glob)))
        .map(([, value]) => value);
      return { path, folder: folder.slice(0, -1), files, language: languageOfFiles(files), settings };
    }),
  );
}

/** The model solution, or else the accepted one whose language is likeliest to be installed. */
export function referenceAmong(solutions: readonly Solution[]): Solution | undefined {
  const rankOf = (solution: Solution): number =>
    settingOf(solution, "model_solution")?.flag()
      ? -1
      : LANGUAGES.findIndex(({ code }) => code === solution.language?.code);
  return solutions.filter(({ folder }) => folder === "accepted").sort((a, b) => rankOf(a) - rankOf(b))[0];
}

/** Those that can be graded here. Each of the others is reported. */
export function runnable(
  problem: Problem,
  solutions: readonly Solution[],
  offered: readonly KattisLanguage[],
): Solution[] {
  return solutions.filter(({ path, language }) => {
    if (language !== undefined && offered.includes(language)) return true;
    const text = "This solution is in none of the spec's languages, so it is not among the samples.";
    problem.differences.push({ place: `submissions/${path}`, text });
    return false;
  });
}

/** Makes them the audit's samples. Gives a glob for those that are accepted, if any are. */
export function addSamples(problem: Problem, solutions: readonly Solution[], total: number): string | undefined {
  const idOf = idMaker();
  const lines: string[] = [];
  let accepted: string | undefined;
  for (const solution of solutions) {
    const expected = expectedOf(problem, solution, problem.givesScores ? "any" : total);
    const place = `submissions/${solution.path}`;
    if (expected === undefined) {
      const text = "Nothing says what verdict this solution should get, so it is not among the samples.";
      problem.differences.push({ place, text });
      continue;
    }
    const isAccepted = solution.folder === "accepted";
    // Only the samples that set the time limit may start with that word.
    const id = idOf(!isAccepted && /^accepted/i.test(solution.path) ? `other/${solution.path}` : solution.path);
    if (isAccepted) accepted = "accepted-*";
    for (const [name, bytes] of solution.files) problem.fixtures.set(`submissions/${id}/${name}`, bytes);
    lines.push(`${id}: { ${expected}, why: ${JSON.stringify(place)} }\n`);
  }
  if (lines.length > 0)
    problem.fixtures.set("expected.yaml", `# The verdicts that the package's authors gave.\n${lines.join("")}`);
  return accepted;
}

/** The keys of its line in expected.yaml. */
function expectedOf({ isInteractive }: Problem, solution: Solution, total: number | "any"): string | undefined {
  const wordsAt = (key: string): string[] | undefined => {
    const value = settingOf(solution, key);
    return value && wordsOf(value);
  };
  const required =
    wordsAt("required") ?? (Object.hasOwn(REQUIRED, solution.folder) ? REQUIRED[solution.folder] : []) ?? [];
  const causes = required.includes("AC") ? [] : required.flatMap((verdict) => CAUSES[verdict] ?? []);
  // On Kattis a full pipe stops a program that never listens, until its time is up. Here it prints on to the limit.
  if (isInteractive && causes.includes("timeout")) causes.push("output-limit");
  if (causes.length > 0) return `fails: [${causes.join(", ")}]`;
  const permitted = wordsAt("permitted")?.join() ?? (solution.folder === "accepted" ? "AC" : "");
  const score = settingOf(solution, "score");
  const isShort = score !== undefined && wordsOf(score).every((bound) => Number(bound) < Number(total));
  if (solution.folder === "partially_accepted" || (isShort && permitted === "AC")) return "score: partial";
  return permitted === "AC" ? `score: ${total}` : undefined;
}

function settingOf({ settings }: Solution, key: string): DataValue | undefined {
  return settings.map((one) => one.get(key)).findLast(({ kind }) => kind !== "absent");
}
