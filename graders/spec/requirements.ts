import type { Check } from "../model/check.ts";
import type { Draft } from "./checks.ts";
import type { Context } from "./context.ts";
import { didYouMean } from "./spelling.ts";

/** The checks, by key, with what each requires turned into keys. */
export function linkRequirements(context: Context, drafts: readonly Draft[]): ReadonlyMap<string, Check> {
  const direct = new Map(drafts.map((draft) => [draft.check.key, requiredKeys(context, draft, drafts)]));
  const dependsOn = (from: string, target: string, seen = new Set<string>()): boolean =>
    (direct.get(from) ?? []).some((key) => key === target || (!seen.has(key) && dependsOn(key, target, seen.add(key))));
  const checks = new Map<string, Check>();
  for (const { check, path } of drafts) {
    if (dependsOn(check.key, check.key))
      context.report([...path, "requires"], "the requirements go round in a circle", "Remove one.");
    const requires = direct.get(check.key) ?? [];
    // An empty file breaks no prohibition, so one earns its points only beside some behaviour that works.
    const isProhibition = check.action.kind === "source" && check.action.must.length === 0 && requires.length === 0;
    const requiresAny = (isProhibition && !isDeduction(context, check) ? drafts : [])
      .map((other) => other.check)
      .filter((other) => isBehaviour(other) && (check.hidden || !other.hidden))
      .map((other) => other.key);
    checks.set(check.key, { ...check, requires, requiresAny });
  }
  return checks;
}

function requiredKeys(context: Context, draft: Draft, drafts: readonly Draft[]): string[] {
  const keys = draft.requires.flatMap(({ name, path }) => {
    const found = named(name, draft.line, drafts);
    if (found.length === 0) {
      const known = drafts.flatMap(({ line, entry }) => [
        line,
        `${line}/${entry}`,
        ...(line === draft.line ? [entry] : []),
      ]);
      const isWritten = context.spec.rubric.some((line) =>
        line.checks?.some(({ id }) => [id, line.id, `${line.id}/${id}`].includes(name) && line.id === draft.line),
      );
      if (!isWritten)
        context.report(
          path,
          `"${name}" is not a check`,
          didYouMean(name, known).trim() || "Name a check of this line, line/check, or a line with checks.",
        );
    }
    const usable = found.filter(({ check }) => draft.check.hidden || !check.hidden);
    if (found.length > 0 && usable.length === 0) {
      context.report(
        path,
        `a public check requires the hidden "${name}"`,
        "A student's bundle cannot run that: hide both, or neither.",
      );
    }
    // A line's `requires` may name one of the line's own checks, which then gates the others.
    return usable
      .filter((other) => other.entry !== draft.entry || other.line !== draft.line)
      .map(({ check }) => check.key);
  });
  return [...new Set(keys)];
}

function named(name: string, ownLine: string, drafts: readonly Draft[]): Draft[] {
  const key = name.includes("/") ? name : `${ownLine}/${name}`;
  const checks = drafts.filter(({ check, line, entry }) => check.key === key || `${line}/${entry}` === key);
  return checks.length > 0 ? checks : drafts.filter(({ line }) => line === name);
}

function isDeduction({ spec }: Context, check: Check): boolean {
  return spec.rubric.some((line) => line.deduction && check.key.startsWith(`${line.id}/`));
}

/** The check runs the program, and does not just read or build it. */
export function isBehaviour({ action }: Check): boolean {
  return action.kind !== "source" && action.kind !== "structure" && action.kind !== "build";
}
