import { LANGUAGE_NAMES } from "../languages/table.ts";
import type { Toolchain } from "../model/assignment.ts";
import { commandOf, hasCheckCommands } from "./actions.ts";
import { asList, itemPath, type SpecContext } from "./context.ts";
import { staffFilesOf } from "./fixtures.ts";
import { optionsIn } from "./options.ts";
import { BUILD_LIMITS, limitsOf } from "./settings.ts";
import type { Path } from "./source.ts";
import { didYouMean } from "./spelling.ts";

/** `path` is where the keys stand, if not at the top of the spec. */
export function toolchainOf(context: SpecContext, path: Path = []): Toolchain {
  const { spec } = context;
  const checkCommands = hasCheckCommands(spec);
  if (
    !LANGUAGE_NAMES.includes(spec.language) &&
    spec.command === undefined &&
    !checkCommands &&
    !context.damaged(path)
  ) {
    const fix =
      didYouMean(spec.language, LANGUAGE_NAMES).trim() ||
      'Add "command" to say how it is run, and "build" if it is compiled.';
    context.report([...path, "language"], `"${spec.language}" is not one of ${LANGUAGE_NAMES.join(", ")}`, fix);
  }
  return {
    language: spec.language,
    version: spec.version,
    flags: typeof spec.flags === "string" ? spec.flags.trim().split(/\s+/) : asList(spec.flags),
    libraries: asList(spec.libraries).flatMap((name, i) =>
      staffFilesOf(context, name, itemPath([...path, "libraries"], spec.libraries, i)),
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
