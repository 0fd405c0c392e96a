// Which of a student's files a test runner may see. A runner obeys whatever tests and settings it finds in its folder.
import { posix } from "node:path";
import { bytesToText } from "../files/text.ts";
import type { Task } from "../languages/language.ts";
import { LANGUAGES } from "../languages/table.ts";
import type { Tree } from "../model/data.ts";

/** `a_test`, `test-a`, `a.spec`, `tests/a`, `ATest`, `TestA` and `ASpec`, but not `latest`, `Contest` or `spec`. */
const TEST_NAME = [
  /(^|[/_.-])(tests?|testthat)([/_.-]|$)|[_.-]spec\.|(^|\/)specs?\//i,
  /[a-z\d](Tests?|Spec)\.|(^|\/)Test[A-Z]/,
];

/** Settings, and code that a runner or a build tool loads unasked, or in place of its own. */
const SETTINGS_NAME = [
  /(^|\/)(\.[^/]|vendor\/|__mocks__\/|__snapshots__\/|__tests__\/)|\.(config|conf|setup|workspace)\./i,
  /(^|\/)(Makefile|Rakefile)([./]|$)/i,
  /(^|\/)(build\.rs|Setup\.l?hs|setup[^/]*\.[Rr]|package\.json)$/,
  ...LANGUAGES.flatMap(({ intake }) => intake.runnerFiles ?? []),
];

/**
 * The staff's files; the student's that the spec names exactly; and those of the student's helpers that its globs
 * match or that have the same extension as a file that it asks for, unless they are named like tests or settings.
 * No file that could pass for the report is kept, whoever gave it.
 */
export function filesForTests(
  { files, staffFiles, sources, entry }: Task,
  named: readonly string[],
  isReport: (path: string) => boolean,
): { kept: Tree; leftOut: string[] } {
  const tests = entry.kind === "suite" ? entry.files : [];
  const extensions = new Set(sources.map((path) => posix.extname(path)).filter(Boolean));
  const isHelper = (path: string): boolean => sources.includes(path) || extensions.has(posix.extname(path));
  const isKept = (path: string): boolean => {
    if (staffFiles.has(path) || named.includes(path) || tests.includes(path)) return true;
    return isHelper(path) && !isTestName(path) && !SETTINGS_NAME.some((pattern) => pattern.test(path));
  };
  const kept = new Map([...files].filter(([path]) => !isReport(path) && isKept(path)));
  return { kept, leftOut: [...files.keys()].filter((path) => !kept.has(path) && !isReport(path)) };
}

/** Whether the student's code names one of the files that were left out, and so may fail for want of it. */
export function needsAny(leftOut: readonly string[], kept: Tree, { staffFiles, sources }: Task): boolean {
  const own = [...kept].flatMap(([path, bytes]) => (staffFiles.has(path) ? [] : bytesToText(bytes)));
  const words = new Set(own.join("\n").match(/[\w-]+/g));
  const extensions = sources.map((path) => posix.extname(path));
  return leftOut.map((path) => posix.parse(path)).some(({ name, ext }) => extensions.includes(ext) && words.has(name));
}

export function isTestName(path: string): boolean {
  return TEST_NAME.some((pattern) => pattern.test(path));
}

/** A folder among a suite's files stands for the staff's files in it that are named like tests, or else for all. */
export function testFilesOf(files: readonly string[], { staffFiles }: Task): string[] {
  return files.flatMap((name) => {
    const inside = [...staffFiles].filter((path) => path.startsWith(posix.join(name, "/"))).sort();
    const tests = inside.filter((path) => isTestName(posix.basename(path)));
    return inside.length === 0 ? [name] : tests.length > 0 ? tests : inside;
  });
}
