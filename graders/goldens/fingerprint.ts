import { inputsOf } from "../checks/kinds.ts";
import { hashData, hashTree } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Check } from "../model/check.ts";
import { inEachLanguage } from "../model/in-language.ts";
import type { Work } from "../model/work.ts";
import { cleaned } from "../spec/fixtures.ts";

/** Stored in every golden, so what goes into these hashes may never change for an existing spec. */
export interface Fingerprint {
  /** The check's inputs and fixtures, and how the program is built. */
  readonly check: string;
  readonly reference: string;
}

const LENGTH = 16;

export function checkFingerprint(check: Check, assignment: Assignment): string {
  const ways = inEachLanguage(assignment).flatMap(({ toolchain }) => {
    const { language, flags, libraries, build, command } = toolchain;
    return [language, flags, libraries, build, command];
  });
  const { rowOrder, columnOrder, index } = check.compare;
  // Release 1 recorded a data frame without its order, so such a golden is stale once the spec asks about that.
  const tables = rowOrder || columnOrder || index === false ? ["tables"] : [];
  return hashData([inputsOf(check, assignment), ...ways, ...tables]).slice(0, LENGTH);
}

export function referenceFingerprint({ files }: Work): string {
  return hashTree(new Map([...files].map(([name, bytes]) => [name, cleaned(bytes)]))).slice(0, LENGTH);
}
