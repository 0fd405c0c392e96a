import { findToolsFor } from "../checks/tools.ts";
import { thisBuild } from "../files/installation.ts";
import type { MissingTool, Tool } from "../languages/language.ts";
import { findTools, KNOWN_PROGRAMS } from "../languages/tools.ts";
import type { Assignment } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { surveyLevels } from "../sandbox/open.ts";
import type { Obstacle } from "../sandbox/started.ts";
import { unreachableAsUser } from "../sandbox/user.ts";

/** What this machine can grade, and what stands in the way of the rest. */
export interface Diagnosis {
  readonly goldstar: string;
  readonly node: string;
  readonly system: string;
  readonly assignment?: string;
  readonly sandbox: {
    readonly level: SandboxLevel;
    /** Each stronger level. */
    readonly unavailable: readonly (Obstacle & { readonly level: SandboxLevel })[];
  };
  readonly tools: readonly Pick<Tool, "name" | "version" | "path">[];
  /** Not installed, too old, or out of the sandbox's reach. Only the last has a `path`. */
  readonly missing: readonly (MissingTool & { readonly path?: string })[];
}

export async function diagnose(assignment?: Assignment): Promise<Diagnosis> {
  const [{ level, obstacles }, ...searches] = await Promise.all([
    surveyLevels(),
    ...(assignment
      ? [findToolsFor(assignment)]
      : usualTools().map((names) => findTools(names, { language: "", packages: [] }))),
  ]);
  const missing: Diagnosis["missing"][number][] = searches.flatMap((search) => search.missing);
  const tools = searches
    .flatMap(({ found }) => [...found.values()])
    .flatMap(({ name, version, path, readable }) => {
      const obstacle = level === "user" ? unreachableAsUser([path, ...readable]) : undefined;
      if (obstacle) missing.push({ name, path, ...obstacle });
      return obstacle ? [] : { name, version, path };
    });
  return {
    goldstar: thisBuild().version,
    node: process.versions.node,
    system: `${process.platform} ${process.arch}`,
    assignment: assignment?.id,
    sandbox: { level, unavailable: [...obstacles].map(([name, obstacle]) => ({ level: name, ...obstacle })) },
    tools,
    missing,
  };
}

/** The test libraries are asked for apart, since they sway the choice among interpreters. */
function usualTools(): string[][] {
  return [false, true].map((forTests) =>
    [...KNOWN_PROGRAMS].flatMap(([name, { usual }]) => (usual && (usual.forTests ?? false) === forTests ? name : [])),
  );
}
