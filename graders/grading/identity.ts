import { inputsOf, kindOf } from "../checks/kinds.ts";
import { hashBytes, hashData, hashTree } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import type { SandboxLevel } from "../model/data.ts";
import type { Work } from "../model/work.ts";

/** What an observation is made under. */
export interface Conditions {
  /** The hash of Goldstar's own code. */
  readonly build: string;
  readonly sandbox: SandboxLevel;
  /** Versions, by tool. */
  readonly tools: Readonly<Record<string, string>>;
}

/** Gives the hash by which a check's observation is stored: of everything that could change it. */
export function observationHasher(
  assignment: Assignment,
  check: Check,
  { build, sandbox, tools }: Conditions,
): (work: Work) => string {
  const { toolchain, handIn } = assignment;
  const versions = kindOf(check.action)
    .needs(check.action, assignment)
    .map((name) => tools[name]);
  const setting = hashData([
    build,
    sandbox,
    versions,
    toolchain,
    handIn.files,
    handIn.optionalFiles,
    inputsOf(check, assignment),
    check.scene.limits,
  ]);
  const usesLayout = check.action.kind === "build";
  return (work) => hashBytes(`${setting}${hashTree(work.files)}${usesLayout ? hashTree(work.folder) : ""}`);
}
