import type { Check } from "../model/check.ts";
import type { UnlinkedCheck } from "./checks.ts";
import type { SpecContext } from "./context.ts";
import { didYouMean } from "./spelling.ts";

/** The checks, by key, with what each requires turned into keys. */
export function linkRequirements(context: SpecContext, unlinked: readonly UnlinkedCheck[]): ReadonlyMap<string, Check> {
  const direct = new Map(unlinked.map((each) => [each.check.key, requiredKeys(context, each, unlinked)]));
  const dependsOn = (from: string, target: string, seen = new Set<string>()): boolean =>
    (direct.get(from) ?? []).some((key) => key === target || (!seen.has(key) && dependsOn(key, target, seen.add(key))));
  const checks = new Map<string, Check>();
  for (const { check, path } of unlinked) {
    if (dependsOn(check.key, check.key))
      context.report([...path, "requires"], "the requirements go round in a circle", "Remove one.");
    const requires = direct.get(check.key) ?? [];
    // An empty file breaks no prohibition, so one earns its points only beside some behaviour that works.
    const { action } = check;
    const onlyForbids = action.kind === "lint" || (action.kind === "source" && action.must.length === 0);
    const isProhibition = onlyForbids && requires.length === 0;
    const requiresAny = (isProhibition && !isDeduction(context, check) ? unlinked : [])
      .map((other) => other.check)
      .filter((other) => isBehaviour(other) && (check.hidden || !other.hidden))
      .map((other) => other.key);
    checks.set(check.key, { ...check, requires, requiresAny });
  }
  return checks;
}

function requiredKeys(context: SpecContext, each: UnlinkedCheck, unlinked: readonly UnlinkedCheck[]): string[] {
  const keys = each.requires.flatMap(({ name, path }) => {
    const found = named(name, each.line, unlinked);
    if (found.length === 0) {
      const known = unlinked.flatMap(({ line, entry }) => [
        line,
        `${line}/${entry}`,
        ...(line === each.line ? [entry] : []),
      ]);
      const isWritten = context.spec.rubric.some((line) =>
        line.checks?.some(({ id }) => [id, line.id, `${line.id}/${id}`].includes(name) && line.id === each.line),
      );
      if (!isWritten)
        context.report(
          path,
          `"${name}" is not a check`,
          didYouMean(name, known).trim() || "Name a check of this line, line/check, or a line with checks.",
        );
    }
    const usable = found.filter(({ check }) => each.check.hidden || !check.hidden);
    if (found.length > 0 && usable.length === 0) {
      context.report(
        path,
        `a public check requires the hidden "${name}"`,
        "A student's bundle cannot run that: hide both, or neither.",
      );
    }
    // A line's `requires` may name one of the line's own checks, which then gates the others.
    return usable
      .filter((other) => other.entry !== each.entry || other.line !== each.line)
      .map(({ check }) => check.key);
  });
  return [...new Set(keys)];
}

function named(name: string, ownLine: string, unlinked: readonly UnlinkedCheck[]): UnlinkedCheck[] {
  const key = name.includes("/") ? name : `${ownLine}/${name}`;
  const checks = unlinked.filter(({ check, line, entry }) => check.key === key || `${line}/${entry}` === key);
  return checks.length > 0 ? checks : unlinked.filter(({ line }) => line === name);
}

function isDeduction({ spec }: SpecContext, check: Check): boolean {
  return spec.rubric.some((line) => line.deduction && check.key.startsWith(`${line.id}/`));
}

/** The check runs the program, and does not just read or build it. */
export function isBehaviour({ action }: Check): boolean {
  return !["source", "structure", "lint", "build"].includes(action.kind);
}
