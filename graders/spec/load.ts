import { LANGUAGE_NAMES } from "../languages/table.ts";
import type { Assignment, CoursePaths, HandIn, Toolchain } from "../model/assignment.ts";
import { withQuotedCode } from "../model/wording.ts";
import { commandOf, hasCheckCommands } from "./actions.ts";
import { asList, itemPath, type SpecContext } from "./context.ts";
import { staffFilesOf } from "./fixtures.ts";
import { latePolicyOf } from "./late.ts";
import { coursePaths, locateSpec } from "./locate.ts";
import { optionsIn } from "./options.ts";
import { rubricOf } from "./rubric.ts";
import { BUILD_LIMITS, limitsOf } from "./settings.ts";
import { SpecSource } from "./source.ts";
import { didYouMean } from "./spelling.ts";
import { placeOf, validateSpec } from "./validate.ts";

export interface Loaded {
  readonly assignment: Assignment;
  readonly paths: CoursePaths;
}

export interface LoadOptions {
  /** The tree being graded. An id never resolves to a spec inside it. */
  readonly outside?: string;
}

/** Reads a spec and the files that it names, but no goldens. One `UsageError` lists every mistake in it. */
export async function loadSpec(name: string, options: LoadOptions = {}): Promise<Loaded> {
  const file = locateSpec(name, options.outside);
  const source = new SpecSource(file);
  const { spec, damaged } = validateSpec(source);
  const context: SpecContext = {
    spec: { ...spec, language: spec.language.toLowerCase() },
    paths: coursePaths(file, spec.id),
    blobs: {},
    scripts: {},
    damaged,
    report: (path, problem, fix, cause = problem + fix) =>
      source.report(path, `${problem}${placeOf(spec, path)}. ${fix}`, { cause }),
    typedAt: (path) => source.typedAt(path),
  };
  const assignment: Assignment = {
    id: spec.id,
    title: withQuotedCode(spec.title ?? spec.id),
    handIn: handInOf(context),
    toolchain: toolchainOf(context),
    ...(await rubricOf(context)),
    late: await latePolicyOf(context),
    reveal: spec.reveal ?? "verdict",
    blobs: context.blobs,
    scripts: context.scripts,
    goldens: {},
  };
  source.throwProblems();
  return { assignment, paths: context.paths };
}

function handInOf({ spec, report }: SpecContext): HandIn {
  const names = (key: "files" | "optional-files"): string[] =>
    asList(spec[key]).map((written, index) => {
      const name = written.replaceAll("\\", "/").replace(/^\.\//, "");
      if (/^\/|^[a-z]:|(^|\/)\.\.(\/|$)/i.test(name)) {
        report(
          itemPath([key], spec[key], index),
          `"${written}" lies outside the submission`,
          "Give a relative name, without `..`.",
        );
      }
      return name;
    });
  return {
    files: names("files"),
    optionalFiles: names("optional-files"),
    folder: spec.folder?.replaceAll("\\", "/").replace(/^\.?\/|\/$/g, ""),
    misnamed: { accept: spec.misnamed !== "refuse", penalty: Number(spec.misnamed) || 0 },
  };
}

function toolchainOf(context: SpecContext): Toolchain {
  const { spec } = context;
  const checkCommands = hasCheckCommands(spec);
  if (!LANGUAGE_NAMES.includes(spec.language) && spec.command === undefined && !checkCommands && !context.damaged([])) {
    const fix =
      didYouMean(spec.language, LANGUAGE_NAMES).trim() ||
      'Add "command" to say how it is run, and "build" if it is compiled.';
    context.report(["language"], `"${spec.language}" is not one of ${LANGUAGE_NAMES.join(", ")}`, fix);
  }
  return {
    language: spec.language,
    version: spec.version,
    flags: typeof spec.flags === "string" ? spec.flags.trim().split(/\s+/) : asList(spec.flags),
    libraries: asList(spec.libraries).flatMap((name, i) =>
      staffFilesOf(context, name, itemPath(["libraries"], spec.libraries, i)),
    ),
    packages: asList(spec.packages),
    tools: asList(spec.tools),
    build: commandOf(spec.build),
    command: commandOf(spec.command),
    ...(checkCommands && { checkCommands }),
    buildLimits: limitsOf(context, BUILD_LIMITS, spec["build-limits"], ["build-limits"]),
    ...(optionsIn(spec, "toolchain") as Pick<Toolchain, "partialCompile" | "sanitize">),
  };
}
