import { idMaker } from "../ids.ts";
import type { SpecData } from "../importer.ts";
import { compareOf, validatorArgsOf, validatorOf } from "./judging.ts";
import type { Problem } from "./problem.ts";
import { type ScoredGroup, scoredGroups } from "./scoring.ts";
import { copyCases, readTestData, type TestCase } from "./test-data.ts";

const SCORES = "The validator gives scores. Check each line's out-of: it must be the best score that a case can get.";

/** The spec's `rubric`, with the `validator` or `compare` that its checks share. The cases are copied. */
export function rubricOf(problem: Problem): { keys: SpecData; total: number } {
  const groups = scoredGroups(problem, readTestData(problem));
  const validator = validatorOf(problem);
  const argsOf = (testCase: TestCase): string => JSON.stringify(validatorArgsOf(problem, testCase));
  const [common = "[]", ...others] = new Set(groups.flatMap(({ cases }) => cases.map(argsOf)));
  const judgingOf = (written: string, more: SpecData): SpecData => {
    const args: string[] = JSON.parse(written);
    if (validator === undefined) return { compare: compareOf(problem, args) };
    const keys = { ...more, ...(args.length > 0 && { args }) };
    return Object.keys(keys).length === 0 ? {} : { validator: keys };
  };
  const idOf = idMaker();
  const ids = new Map(groups.map((one) => [one, idOf(one.group.name.replace(/^secret\/(?=.)/, ""))]));
  const rubric = groups.map((scored) => {
    const { group, cases, points, allOrNothing, outOf } = scored;
    const id = ids.get(scored) ?? "";
    const kinds = [...new Set(cases.map(argsOf))];
    return {
      id,
      title: group.name === "sample" ? "The sample cases" : group.name === "secret" ? "The secret cases" : undefined,
      points,
      "all-or-nothing": allOrNothing || undefined,
      hidden: group.name.startsWith("secret") || undefined,
      requires: requiredLines(problem, scored, ids),
      validator: validator && outOf !== undefined ? { "out-of": outOf } : undefined,
      checks: kinds.map((args, index) => {
        const suffix = kinds.length === 1 ? "" : `-${index + 1}`;
        const own = cases.filter((one) => argsOf(one) === args);
        return {
          id: `case${suffix}`,
          run: {},
          cases: copyCases(problem, own, group, `cases/${id}${suffix}`),
          expect: { stdout: hasAnswers(problem, own) ? undefined : { golden: true }, exit: "success" },
          ...(others.length > 0 && judgingOf(args, {})),
        };
      }),
    };
  });
  if (problem.givesScores) problem.differences.push({ place: "data", text: SCORES });
  const shared = others.length === 0 ? judgingOf(common, validator ?? {}) : { validator };
  return {
    keys: { ...shared, rubric },
    total: Math.round(groups.reduce((sum, { points }) => sum + points, 0) * 100) / 100,
  };
}

function hasAnswers({ source, isInteractive }: Problem, cases: readonly TestCase[]): boolean {
  return isInteractive || cases.every(({ path }) => source.has(`${path}.ans`));
}

function requiredLines(
  problem: Problem,
  scored: ScoredGroup,
  ids: ReadonlyMap<ScoredGroup, string>,
): string[] | undefined {
  const lines = scored.requires.flatMap((name) => {
    const found = [...ids].filter(([{ group }]) => `${group.name}/`.startsWith(`${name}/`)).map(([, id]) => id);
    if (found.length > 0 || name === "sample") return found;
    throw problem.source.problem(
      `data/${scored.group.name}`,
      undefined,
      `it requires "${name}", which is no group with cases.`,
    );
  });
  return lines.length === 0 ? undefined : [...new Set(lines)];
}
