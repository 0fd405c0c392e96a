import type { Toolchain } from "../model/assignment.ts";
import { findProgram } from "../toolchains/program.ts";
import generalPrograms from "../toolchains/programs.json" with { type: "json" };
import type { MissingTool, ProgramFacts, Tool } from "../toolchains/tool.ts";
import { LANGUAGES, languagesOf } from "./table.ts";

export interface FoundTools {
  readonly found: ReadonlyMap<string, Tool>;
  readonly missing: readonly MissingTool[];
}

/** Looks for programs and packages on this machine. Nothing in the current folder is run, or has any say. */
export async function findTools(names: readonly string[], toolchain: Toolchain): Promise<FoundTools> {
  const unclaimed = new Set(names);
  const claim = (kind: readonly string[]): string[] => kind.filter((name) => unclaimed.delete(name));
  const own = languagesOf(toolchain);
  // The spec's own language goes first, since one of its packages may share a name with another's program.
  const lookUps = [...new Set([...own, ...LANGUAGES])].map(async (language) => {
    const { programs, search } = language.tools;
    if (search === undefined) return [];
    const isOwn = own.includes(language);
    const request = {
      names: claim(Object.keys(programs).filter((name) => !isOwn || !toolchain.packages.includes(name))),
      packages: claim(isOwn ? toolchain.packages : []),
      version: isOwn ? toolchain.version : undefined,
    };
    return request.names.length + request.packages.length === 0 ? [] : (await search())(request);
  });
  lookUps.push(Promise.all([...unclaimed].map((name) => findProgram(name, factsAbout(name)))));

  const results = (await Promise.all(lookUps)).flat().sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
  return {
    found: new Map(results.flatMap((result) => ("path" in result ? [[result.name, result]] : []))),
    missing: results.filter((result) => "problem" in result),
  };
}

export function factsAbout(name: string): ProgramFacts | undefined {
  const lists: Readonly<Record<string, ProgramFacts>>[] = [
    generalPrograms,
    ...LANGUAGES.map(({ tools }) => tools.programs),
  ];
  return lists.find((list) => Object.hasOwn(list, name))?.[name];
}
