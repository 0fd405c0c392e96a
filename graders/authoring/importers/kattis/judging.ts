import type { SpecData } from "../importer.ts";
import { filesWithConstants, withConstants } from "./constants.ts";
import { BUILT_IN, languageOfFiles } from "./languages.ts";
import { entriesIn, PROBLEM_FILE, type Problem, wordsOf } from "./problem.ts";
import { inherited, type TestCase } from "./test-data.ts";

const TOLERANCES: Readonly<Record<string, readonly string[]>> = {
  float_absolute_tolerance: ["tolerance"],
  float_relative_tolerance: ["relative-tolerance"],
  float_tolerance: ["tolerance", "relative-tolerance"],
};

/** The spec's `validator`, with its files copied. Undefined where the format's own comparison judges. */
export function validatorOf(problem: Problem): SpecData | undefined {
  const { source, data, isLegacy, isInteractive, isMultiPass } = problem;
  const validation = data.get("validation");
  const isAsked = wordsOf(validation).includes("custom") || isInteractive || isMultiPass;
  const [path, ...others] = isLegacy && !isAsked ? [] : validatorPaths(problem);
  if (path === undefined) {
    if (isAsked) throw validation.problem("the problem needs an output validator, and the package has none.");
    return undefined;
  }
  for (const place of others)
    problem.leftOut.push({ place, text: `A check has one validator, so only ${path} judges.` });
  const files = path.endsWith("/") ? source.tree(path) : new Map([[path.replace(/.*\//, ""), source.bytes(path)]]);
  for (const [name, bytes] of filesWithConstants(problem, files))
    problem.fixtures.set(`inputs/validator/${name}`, bytes);
  const language = languageOfFiles(files);
  const { "first-line": _, ...keys }: Record<string, string> = language?.keys ?? {};
  const hasScripts = files.has("build") || files.has("run");
  if (language === undefined && !hasScripts)
    throw source.problem(path, undefined, "the language of this validator is unknown.");
  const firstSource = [...files.keys()].find((name) => language?.endings.some((ending) => name.endsWith(`.${ending}`)));
  const limits = data.get("limits");
  return {
    from: "validator",
    ...(hasScripts
      ? { build: files.has("build") ? "./build" : undefined, command: "./run" }
      : { ...keys, main: language && BUILT_IN.includes(language) ? undefined : firstSource }),
    interactive: isInteractive || undefined,
    passes: isMultiPass ? (limits.get("validation_passes").number({ least: 2 }) ?? 2) : undefined,
  };
}

/** What the validator is told for this case, be it the package's own or the format's. */
export function validatorArgsOf(problem: Problem, testCase: TestCase): string[] {
  const own = inherited(testCase, "output_validator_args", "output_validator_flags");
  return [
    ...wordsOf(problem.data.get("validator_flags")),
    ...(own
      ? wordsOf(own.kind === "mapping" ? own.get("flags") : own).map((word) => withConstants(problem, word))
      : []),
  ];
}

/** The spec's `compare` for the arguments of the format's own validator. */
export function compareOf({ source }: Problem, args: readonly string[]): SpecData {
  const keepsSpace = args.includes("space_change_sensitive");
  const compare: Record<string, unknown> = {
    [keepsSpace ? "exact" : "tokens"]: true,
    "ignore-case": !args.includes("case_sensitive") || undefined,
  };
  const rest = args.filter((arg) => arg !== "space_change_sensitive" && arg !== "case_sensitive");
  for (let at = 0; at < rest.length; at += 2) {
    const [flag = "", amount] = [rest[at], Number(rest[at + 1])];
    if (!Object.hasOwn(TOLERANCES, flag) || !(amount >= 0))
      throw source.problem(
        PROBLEM_FILE,
        undefined,
        `the default validator does not understand "${rest.slice(at).join(" ")}", here or in a group's settings.`,
      );
    // With none of its own, a comparison allows a relative slack that the format does not.
    compare["relative-tolerance"] ??= 0;
    for (const key of TOLERANCES[flag] ?? []) compare[key] = amount;
  }
  return compare;
}

/** Each is a file, or a folder with its final `/`. The current format has one program, which may be in a subfolder. */
function validatorPaths({ source }: Problem): string[] {
  const inside = (folder: string): string[] => entriesIn(source, folder).map((name) => folder + name);
  const current = inside("output_validator/");
  if (current.length === 0) return inside("output_validators/").filter((path) => !/\/readme[^/]*$/i.test(path));
  return current.length === 1 ? current : ["output_validator/"];
}
