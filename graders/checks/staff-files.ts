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

export function withStaffFiles(own: Tree, staff: readonly StaffFile[], blobs: Assignment["blobs"]): Overlaid {
  const used = staff.filter(({ file, ifMissing }) => !ifMissing || !own.has(file));
  const laid = used.map(({ file, blob }): [string, Uint8Array] => {
    const content = blobs[blob];
    if (content === undefined) throw new GraderError(`The staff file ${file} is not in this copy of the assignment.`);
    return [file, bytesOfBlob(content)];
  });
  return {
    files: laid.length === 0 ? own : new Map([...own, ...laid]),
    staffFiles: new Set(used.map(({ file }) => file)),
  };
}
