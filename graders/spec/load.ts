import type { Assignment, CoursePaths } from "../model/assignment.ts";
import { withQuotedCode } from "../model/wording.ts";
import type { SpecContext } from "./context.ts";
import { handInOf } from "./hand-in.ts";
import { latePolicyOf } from "./late.ts";
import { coursePaths, locateSpec } from "./locate.ts";
import { otherLanguagesOf } from "./other-languages.ts";
import { rubricOf } from "./rubric.ts";
import { SpecSource } from "./source.ts";
import { toolchainOf } from "./toolchain.ts";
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
  const [handIn, toolchain, scoring] = [handInOf(context), toolchainOf(context), await rubricOf(context)];
  const assignment: Assignment = {
    id: spec.id,
    title: withQuotedCode(spec.title ?? spec.id),
    handIn,
    toolchain,
    ...otherLanguagesOf(context, scoring.rubric),
    ...scoring,
    late: await latePolicyOf(context),
    reveal: spec.reveal ?? "verdict",
    blobs: context.blobs,
    scripts: context.scripts,
    goldens: {},
  };
  source.throwProblems();
  return { assignment, paths: context.paths };
}
