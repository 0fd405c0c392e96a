import { carriesHiddenTests } from "../checks/hidden-tests.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";

/**
 * The keys of the checks that a student's copy leaves out: the hidden ones; public ones whose suite has hidden tests
 * too, since its files hold them all; and those that require one of these.
 */
export function withheldChecks(assignment: Assignment): Set<string> {
  const checks = checksOf(assignment);
  const withheld = new Set(
    checks.filter((check) => check.hidden || carriesHiddenTests(check, assignment)).map(({ key }) => key),
  );
  for (const key of withheld) for (const check of checks) if (check.requires.includes(key)) withheld.add(check.key);
  return withheld;
}
