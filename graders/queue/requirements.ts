import { findToolsFor, toolsNeeded } from "../checks/tools.ts";
import { type Build, thisBuild } from "../files/installation.ts";
import { describeMissing } from "../grading/grader.ts";
import type { Assignment } from "../model/assignment.ts";
import type { SandboxLevel } from "../model/data.ts";
import { LEVELS } from "../sandbox/levels.ts";
import { surveyLevels } from "../sandbox/open.ts";
import { submissionOf } from "../store/record.ts";
import { Store } from "../store/store.ts";

/** Versions, by tool. */
export type Tools = Readonly<Record<string, string>>;

/** What a worker must match. */
export interface WorkerRequirements {
  readonly build: Build;
  /** The weakest level that is accepted. */
  readonly sandbox: SandboxLevel;
  readonly tools: Tools;
  /** False until a worker has supplied the versions that `tools` lacks. No job is taken before that. */
  readonly settled: boolean;
}

/**
 * The coordinator's own toolchain. If it lacks a tool, the versions that graded `out` before, so that a class is
 * never graded by two toolchains. The coordinator runs no program, so it need not have the level that it asks for.
 */
export async function requirementsFor(
  assignment: Assignment,
  out: string,
  level?: SandboxLevel,
): Promise<WorkerRequirements> {
  const [own, sandbox] = await Promise.all([toolsHere(assignment), level ?? strongestReal()]);
  const build = thisBuild();
  if (own.missing.length === 0) return { build, sandbox, tools: own.tools, settled: true };
  const earlier = earlierTools(out);
  const names = toolsNeeded(assignment);
  const known = names.flatMap((name) => (earlier[name] === undefined ? [] : [[name, earlier[name]] as const]));
  return { build, sandbox, tools: Object.fromEntries(known), settled: known.length === names.length };
}

/** `missing` is in words. */
export async function toolsHere(assignment: Assignment): Promise<{ tools: Tools; missing: readonly string[] }> {
  const { found, blocking: missing } = await findToolsFor(assignment);
  const tools = Object.fromEntries([...found].map(([name, tool]) => [name, tool.version]));
  return { tools, missing: missing.map(describeMissing) };
}

/** The weakest first. */
export function levelsFrom(weakest: SandboxLevel): readonly SandboxLevel[] {
  return LEVELS.slice(0, LEVELS.indexOf(weakest) + 1).reverse();
}

/** What rules a worker out whatever the assignment holds. Another build might not even read it rightly. */
export function mismatchOf({ build, sandbox }: WorkerRequirements, level: SandboxLevel): string | undefined {
  const own = thisBuild();
  const named = ({ version, hash }: Build): string => `${version} (build ${hash.slice(0, 8)})`;
  if (own.hash !== build.hash) return `its Goldstar is ${named(own)}, and the coordinator's is ${named(build)}`;
  if (levelsFrom(sandbox).includes(level)) return undefined;
  return `its sandbox level is "${level}", and the coordinator asks for at least "${sandbox}"`;
}

export function toolDifferences(requirements: WorkerRequirements, tools: Tools): readonly string[] {
  return Object.entries(requirements.tools)
    .filter(([name, version]) => tools[name] !== version)
    .map(([name, version]) => `its ${name} is "${tools[name]}", and the coordinator asks for "${version}"`);
}

async function strongestReal(): Promise<SandboxLevel> {
  const { level } = await surveyLevels();
  return level === "none" ? "user" : level;
}

function earlierTools(out: string): Tools {
  for (const record of new Store(out).records()) {
    const submission = submissionOf(record);
    if (submission.kind === "work" && submission.environment) return submission.environment.tools;
  }
  return {};
}
