import { isInPart, notesApply } from "../checks/suite-tests.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";

/**
 * The keys of the checks that a student's copy leaves out: the hidden ones; public ones whose suite has hidden tests
 * too, since its files hold them all; and those that require one of these.
 */
export function withheldChecks(assignment: Assignment): Set<string> {
  const checks = checksOf(assignment);
  const secret = new Set(checks.flatMap((check) => (hasHiddenTests(check, assignment) ? testBlobsOf(check) : [])));
  const withheld = new Set(
    checks
      .filter(({ hidden, scene }) => hidden || scene.staffFiles.some(({ blob }) => secret.has(blob)))
      .map(({ key }) => key),
  );
  for (const key of withheld) for (const check of checks) if (check.requires.includes(key)) withheld.add(check.key);
  return withheld;
}

function hasHiddenTests({ key, action, hidden }: Check, { goldens }: Assignment): boolean {
  if (action.kind !== "suite") return false;
  const isHiddenPart = hidden && action.part !== undefined;
  return (goldens[key]?.values ?? []).some(
    (test) => (isHiddenPart && isInPart(action, test)) || (notesApply(action, test.notes) && test.notes.hidden),
  );
}

function testBlobsOf({ action, scene }: Check): string[] {
  const names = action.kind === "suite" ? action.files : [];
  const isTest = (file: string): boolean => names.some((name) => `${file}/`.startsWith(name.replace(/\/?$/, "/")));
  return scene.staffFiles.filter(({ file }) => isTest(file)).map(({ blob }) => blob);
}
