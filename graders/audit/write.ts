import { realpathSync } from "node:fs";
import { writeAtomically } from "../files/disk.ts";
import { recordGoldens } from "../grading/record.ts";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError, messageOf } from "../model/errors.ts";
import { loadSpec } from "../spec/load.ts";
import type { NewCheck } from "./findings.ts";
import { SpecFile } from "./tries/spec-file.ts";

/** Adds the checks to the spec, and records their goldens. If either fails, the spec is put back as it was. */
export async function writeChecks(
  path: string,
  checks: readonly NewCheck[],
  level: SandboxLevel | undefined,
): Promise<void> {
  const file = realpathSync(path);
  const spec = new SpecFile(file);
  writeAtomically(file, spec.with(checks));
  try {
    const [flawed] = (await recordGoldens(await loadSpec(path), level)).flaws;
    if (flawed !== undefined) throw new Error(`${flawed[0]}: ${flawed[1].problem}.`);
  } catch (error) {
    writeAtomically(file, spec.bytes);
    throw new GraderError(`The checks could not be added, and the spec is as it was. ${messageOf(error)}`);
  }
}
