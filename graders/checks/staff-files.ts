import { bytesOfBlob } from "../files/blobs.ts";
import type { Assignment } from "../model/assignment.ts";
import type { StaffFile } from "../model/check.ts";
import type { Tree } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";

export interface Overlaid {
  readonly files: Tree;
  /** The names of those that came from staff. */
  readonly staffFiles: ReadonlySet<string>;
}

/** Every student gets the same objects, so what a language learns from a staff file is learnt once. */
const decoded = new WeakMap<Assignment["blobs"], Map<string, Uint8Array>>();

export function withStaffFiles(own: Tree, staff: readonly StaffFile[], blobs: Assignment["blobs"]): Overlaid {
  const used = staff.filter(({ file, ifMissing }) => !ifMissing || !own.has(file));
  const known = decoded.get(blobs) ?? new Map<string, Uint8Array>();
  decoded.set(blobs, known);
  const laid = used.map(({ file, blob }): [string, Uint8Array] => {
    const content = blobs[blob];
    if (content === undefined) throw new GraderError(`The staff file ${file} is not in this copy of the assignment.`);
    const bytes = known.get(blob) ?? bytesOfBlob(content);
    known.set(blob, bytes);
    return [file, bytes];
  });
  return {
    files: laid.length === 0 ? own : new Map([...own, ...laid]),
    staffFiles: new Set(used.map(({ file }) => file)),
  };
}
