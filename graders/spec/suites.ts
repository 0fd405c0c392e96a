import { join, posix } from "node:path";
import { bytesOfSmallBlob } from "../files/blobs.ts";
import { readStaffTree } from "../files/disk.ts";
import { asBuffer } from "../files/text.ts";
import { languageNamed } from "../languages/table.ts";
import type { Action, ActionOf, Command, Scene, TestCommand } from "../model/check.ts";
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

/** Adds the frameworks that must be installed, which only the text of the tests shows. A student's are like the reference's. */
export function withFrameworks(context: SpecContext, action: Action, { staffFiles }: Scene): Action {
  const language = languageNamed(context.spec.language);
  if ((action.kind !== "suite" && action.kind !== "student-tests") || !language?.frameworkTools) return action;
  const own = action.kind === "suite" ? [] : [...readStaffTree(context.paths.reference)];
  const tests = [
    ...own.flatMap(([name, bytes]) => (action.files.includes(name) ? asBuffer(bytes).toString() : [])),
    ...staffFiles.map(({ blob }) => bytesOfSmallBlob(context.blobs[blob]).toString()),
  ];
  const libraries = asList(context.spec.libraries).flatMap((name) => [
    name,
    ...readStaffTree(join(context.paths.inputs, name)).keys(),
  ]);
  const supplied = [...staffFiles, ...(action.kind === "suite" ? [] : action.correct.files)].map(({ file }) => file);
  return { ...action, frameworks: language.frameworkTools(tests, [...supplied, ...libraries]) };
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
