import type { Toolchain } from "../model/assignment.ts";
import { findProgram } from "../toolchains/program.ts";
import generalPrograms from "../toolchains/programs.json" with { type: "json" };
import type { MissingTool, ProgramFacts, Tool, ToolRequest } from "../toolchains/tool.ts";
import type { Language } from "./language.ts";
import { isGoverned, LANGUAGES, languagesOf } from "./table.ts";

export interface FoundTools {
  readonly found: ReadonlyMap<string, Tool>;
  readonly missing: readonly MissingTool[];
}

/** What a spec says about its tools. */
export type ToolSettings = Pick<Toolchain, "language" | "version" | "packages" | "command">;

/** Every program that something is known about, by name. */
export const KNOWN_PROGRAMS: ReadonlyMap<string, ProgramFacts> = new Map([
  ...LANGUAGES.flatMap(({ tools }) => Object.entries(tools.programs)),
  ...Object.entries(generalPrograms),
]);

/** Looks for programs and packages on this machine. Nothing in the current folder is run, or has any say. */
export async function findTools(names: readonly string[], toolchain: ToolSettings): Promise<FoundTools> {
  const withheld = LANGUAGES.flatMap(({ tools }) => tools.loadingVariables ?? []);
  const onThePath = (wanted: readonly string[]): Promise<(Tool | MissingTool)[]> =>
    Promise.all(wanted.map((name) => findProgram(name, KNOWN_PROGRAMS.get(name), withheld)));
  const { requests, others } = sortTools(names, toolchain);
  const lookUps = [...requests].map(async ([{ tools }, request]) =>
    tools.search ? (await tools.search())({ ...request, withheld }) : onThePath(request.names),
  );
  lookUps.push(onThePath(others));
  const results = (await Promise.all(lookUps)).flat().sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
  return {
    found: new Map(results.flatMap((result) => ("path" in result ? [[result.name, result]] : []))),
    missing: results.filter((result) => "problem" in result),
  };
}

export interface SortedTools {
  readonly requests: ReadonlyMap<Language, ToolRequest>;
  /** Programs of no language. */
  readonly others: readonly string[];
}

/** Gives each name to the language that it belongs to, which need not be the spec's: a command may start any program. */
export function sortTools(names: readonly string[], toolchain: ToolSettings): SortedTools {
  const unclaimed = new Set(names);
  const claim = (known: readonly string[]): string[] => known.filter((name) => unclaimed.delete(name));
  // A language that builds on another, and has no search of its own, runs on the other's tools.
  const own = languagesOf(toolchain).find(({ tools }) => tools.search !== undefined);
  const packages = claim(own === undefined ? [] : toolchain.packages);
  const requests = LANGUAGES.map((language): [Language, ToolRequest] => [
    language,
    {
      names: claim(Object.keys(language.tools.programs)),
      packages: language === own ? packages : [],
      version: language === own && isGoverned(toolchain) ? toolchain.version : undefined,
    },
  ]).filter(([, request]) => request.names.length + request.packages.length > 0);
  return { requests: new Map(requests), others: [...unclaimed] };
}
