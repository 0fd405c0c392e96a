import type { Toolchain } from "../model/assignment.ts";
import type { MissingTool, Tool } from "./language.ts";
import { findInterpreter, INTERPRETERS } from "./tools/interpreter.ts";
import { findJavaTools, JAVA_TOOLS } from "./tools/jdk.ts";
import { findProgram } from "./tools/program.ts";

export interface FoundTools {
  readonly found: ReadonlyMap<string, Tool>;
  readonly missing: readonly MissingTool[];
}

/** Looks for programs and packages on this machine. Nothing in the current folder is run, or has any say. */
export async function findTools(names: readonly string[], toolchain: Toolchain): Promise<FoundTools> {
  const unclaimed = new Set(names);
  const claim = (kind: readonly string[]): string[] => kind.filter((name) => unclaimed.delete(name));
  const versionFor = (language: string): string | undefined =>
    toolchain.language === language ? toolchain.version : undefined;

  const lookUps: Promise<readonly (Tool | MissingTool)[]>[] = INTERPRETERS.map((interpreter) => {
    const isOwn = toolchain.language === interpreter.language;
    return findInterpreter(interpreter, {
      names: claim(interpreter.names),
      packages: claim(isOwn ? toolchain.packages : []),
      testPackages: claim([interpreter.testPackage]),
      version: versionFor(interpreter.language),
    });
  });
  lookUps.push(findJavaTools(claim(JAVA_TOOLS), versionFor("java")));
  lookUps.push(Promise.all([...unclaimed].map(findProgram)));

  const results = (await Promise.all(lookUps)).flat().sort((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
  return {
    found: new Map(results.flatMap((result) => ("path" in result ? [[result.name, result]] : []))),
    missing: results.filter((result) => "problem" in result),
  };
}
