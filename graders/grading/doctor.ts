import { kindOf } from "../checks/kinds.ts";
import { thisBuild } from "../files/installation.ts";
import type { MissingTool, Tool } from "../languages/language.ts";
import { findTools } from "../languages/tools.ts";
import { type Assignment, checksOf, type Toolchain } from "../model/assignment.ts";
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
  /** Not installed, too old, or out of the sandbox's reach. */
  readonly missing: readonly MissingTool[];
}

/** With no assignment to say what is needed. The test libraries are asked for apart, as they sway the choice of Python. */
const USUAL_TOOLS = [
  ["java", "ant", "ruby", "python3", "cc", "make"],
  ["junit5", "minitest", "pytest"],
];

const NO_LIMITS = { time: 0, memory: 0, output: 0, processes: 0, disk: 0, files: 0 };
const ANY_TOOLCHAIN: Toolchain = {
  language: "",
  flags: [],
  libraries: [],
  packages: [],
  tools: [],
  buildLimits: NO_LIMITS,
  partialCompile: false,
  sanitize: false,
};

export async function diagnose(assignment?: Assignment): Promise<Diagnosis> {
  const groups = assignment ? [neededBy(assignment)] : USUAL_TOOLS;
  const [{ level, obstacles }, ...searches] = await Promise.all([
    surveyLevels(),
    ...groups.map((names) => findTools(names, assignment?.toolchain ?? ANY_TOOLCHAIN)),
  ]);
  const missing = searches.flatMap((search) => search.missing);
  const tools = searches
    .flatMap(({ found }) => [...found.values()])
    .flatMap(({ name, version, path, readable }) => {
      const obstacle = level === "user" ? unreachableAsUser([path, ...readable]) : undefined;
      if (obstacle) missing.push({ name, ...obstacle });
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

function neededBy(assignment: Assignment): string[] {
  return [...new Set(checksOf(assignment).flatMap(({ action }) => kindOf(action).needs(action, assignment)))];
}
