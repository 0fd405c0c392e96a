import { posix } from "node:path";
import { hashBytes } from "../files/hash.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
import type { ActionOf, Check } from "../model/check.ts";
import { isInPart, notesApply } from "./suite-tests.ts";
import { isTestName } from "./test-folder.ts";

type SuiteCheck = Check<ActionOf<"suite">>;

/** Such a file only marks a package, and any other check may have its like. */
const EMPTY = hashBytes(new Uint8Array());

const known = new WeakMap<Assignment, ReadonlySet<string>>();

/** Whether one of the check's staff files holds tests that students may not see. */
export function carriesHiddenTests({ scene }: Check, assignment: Assignment): boolean {
  const secret = known.get(assignment) ?? secretBlobsOf(assignment);
  known.set(assignment, secret);
  return scene.staffFiles.some(({ blob }) => secret.has(blob));
}

function secretBlobsOf(assignment: Assignment): Set<string> {
  const suites = checksOf(assignment).filter((check): check is SuiteCheck => check.action.kind === "suite");
  const testsOf = ({ key }: Check) => assignment.goldens[key]?.values ?? [];
  const countedBy = (checks: readonly SuiteCheck[]): Set<string | undefined> =>
    new Set(checks.flatMap((one) => testsOf(one).flatMap((test) => (isInPart(one.action, test) ? [test.label] : []))));
  const hasHiddenTests = (check: SuiteCheck): boolean => {
    const { action, hidden } = check;
    if (testsOf(check).some(({ notes }) => notesApply(action, notes) && notes.hidden)) return true;
    if (action.part === undefined) return false;
    if (hidden) return true;
    // A public part leaves some tests to a hidden check of the whole suite.
    const blobs = testBlobsOf(check);
    const sharing = suites.filter((other) => testBlobsOf(other).some((blob) => blobs.includes(blob)));
    const inSecret = countedBy(sharing.filter((other) => other.hidden));
    const inPublic = countedBy(sharing.filter((other) => !other.hidden));
    return testsOf(check).some(({ label }) => inSecret.has(label) && !inPublic.has(label));
  };
  return new Set(suites.filter(hasHiddenTests).flatMap(testBlobsOf));
}

/** A command needs no `files`. Its tests are then the staff files that are named like tests, or else any of them. */
function testBlobsOf({ action, scene: { staffFiles } }: SuiteCheck): string[] {
  const folders = action.files.map((name) => posix.join("/", name.replaceAll("\\", "/"), "/"));
  const isTest = (file: string): boolean =>
    folders.length === 0 ? isTestName(file) : folders.some((folder) => `/${file}/`.startsWith(folder));
  const tests = staffFiles.filter(({ file }) => isTest(file));
  return (tests.length > 0 ? tests : staffFiles).map(({ blob }) => blob).filter((blob) => blob !== EMPTY);
}
