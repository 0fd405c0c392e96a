import { type Assignment, checksOf } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { didYouMean } from "../spec/spelling.ts";

/** The keys that `--only` names: a line, `line/check`, or a check's own id. A name that selects nothing is an error. */
export function selectChecks(assignment: Assignment, names: readonly string[]): readonly string[] {
  const checks = checksOf(assignment);
  const keys = names
    .flatMap((list) => list.split(","))
    .flatMap((typed) => {
      const name = typed.trim();
      const matchers = [
        (key: string): boolean => key === name || key.startsWith(`${name}/`),
        (key: string): boolean => key.endsWith(`/${name}`),
        // The rows of a table of cases.
        (key: string): boolean => name.includes("/") && key.startsWith(`${name}-`),
      ];
      const found = matchers
        .map((matches) => checks.map(({ key }) => key).filter(matches))
        .find((some) => some.length > 0);
      if (found !== undefined) return found;
      const lines = assignment.rubric.filter((line) => line.checks.length > 0).map(({ id }) => id);
      const why = assignment.rubric.some(({ id }) => id === name)
        ? " That line is hidden or marked by hand."
        : didYouMean(name, [...lines, ...checks.map(({ key }) => key)]) || ` The lines are: ${lines.join(", ")}.`;
      throw new UsageError(`--only ${name} selects no check.${why}`);
    });
  return [...new Set(keys)];
}

/** These checks and all that they require, which must run too. */
export function withRequirements(assignment: Assignment, keys: readonly string[]): readonly string[] {
  const checks = new Map(checksOf(assignment).map((check) => [check.key, check]));
  const all = new Set(keys);
  for (const key of all) {
    const { requires = [], requiresAny = [] } = checks.get(key) ?? {};
    for (const required of [...requires, ...requiresAny]) all.add(required);
  }
  return [...all];
}
