import { posix } from "node:path";
import type { ActionOf, Command, TestCommand } from "../model/check.ts";
import { asList, type SpecContext } from "./context.ts";
import type { WrittenCheck } from "./schema-check.ts";
import type { Path } from "./source.ts";

type LongSuite = Exclude<WrittenCheck["suite"], string | string[] | undefined>;

/** `suite: FILES` is short for `suite: { files: FILES }`. */
export function longSuite(written: WrittenCheck["suite"]): LongSuite {
  return typeof written === "string" || Array.isArray(written) ? { files: written } : (written ?? {});
}

export function hasTestCommand({ suite, "student-tests": own }: WrittenCheck): boolean {
  return (longSuite(suite).command ?? own?.command) !== undefined;
}

export function readSuite(
  context: SpecContext,
  written: LongSuite,
  command: Command | undefined,
  path: Path,
): ActionOf<"suite"> {
  const { weights, visibility } = written;
  const [files, tests, except] = [asList(written.files), asList(written.tests), asList(written.except)];
  if (files.length === 0 && command === undefined && !context.damaged(path))
    context.report(path, "the suite has no tests", 'Give it "files", or a "command".');
  return {
    kind: "suite",
    files,
    ...runnerOf(context, command, written.report, path),
    ...(weights !== undefined && { weights }),
    ...((tests.length > 0 || except.length > 0 || visibility) && { part: { tests, except, visibility } }),
  };
}

export function runnerOf(
  context: SpecContext,
  command: Command | undefined,
  written: string | undefined,
  path: Path,
): { runner?: TestCommand } {
  const report = written === undefined || written === "stdout" ? undefined : posix.normalize(written);
  if (command === undefined && written !== undefined)
    context.report([...path, "report"], 'there is a "report", and no "command" to write it', "Add one.");
  if (report !== undefined && /^(\/|\.\.\/|[a-z]:)/i.test(report))
    context.report([...path, "report"], `"${written}" lies outside the work folder`, "Give a relative name.");
  return command === undefined ? {} : { runner: { command, report } };
}
