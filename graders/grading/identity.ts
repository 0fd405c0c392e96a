import { inputsOf } from "../checks/kinds.ts";
import { toolsNeededBy } from "../checks/tools.ts";
import { hashBytes, hashData, hashTree } from "../files/hash.ts";
import { type Assignment, checksOf } from "../model/assignment.ts";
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
  conditions: Conditions,
): (check: Check, work: Work) => string {
  const settings = new Map(checksOf(assignment).map((check) => [check.key, settingOf(assignment, check, conditions)]));
  return ({ key, action }, work) => {
    const also = action.kind === "build" ? work.folder : action.kind === "source" ? work.handedIn?.files : undefined;
    // Which of the files starts the program depends on the starter too.
    const main = work.program?.main ?? "";
    return hashBytes(`${settings.get(key)}${hashTree(work.files)}${also ? hashTree(also) : ""}${main}`);
  };
}

function settingOf(assignment: Assignment, check: Check, { build, sandbox, tools }: Conditions): string {
  const { toolchain, handIn } = assignment;
  const versions = toolsNeededBy(check, assignment).map((name) => tools[name]);
  return hashData([
    build,
    sandbox,
    versions,
    toolchain,
    handIn.files,
    handIn.optionalFiles,
    inputsOf(check, assignment),
    check.scene.limits,
  ]);
}
