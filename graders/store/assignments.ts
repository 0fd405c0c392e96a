import { largeBlob } from "../files/blobs.ts";
import { isFile } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { asBuffer } from "../files/text.ts";
import type { Assignment } from "../model/assignment.ts";
import { lostError, type RecordFiles } from "./files.ts";

/** Each large staff file is stored by itself, once for all versions of the assignment, and named in `largeBlobs`. */
export type StoredAssignment = Assignment & { readonly largeBlobs?: readonly string[] };

export function hashOfAssignment(assignment: Assignment): string {
  return hashData(storedForm(assignment));
}

export function keepAssignment(files: RecordFiles, hash: string, assignment: Assignment): void {
  for (const [name, blob] of Object.entries(assignment.blobs)) {
    const path = files.paths.largeFile(name);
    if (typeof blob === "string" || (isFile(path) && !files.damaged.has(path))) continue;
    files.write(path, asBuffer(blob.bytes()), { flush: true });
  }
  files.writeJson(files.paths.assignment(hash), storedForm(assignment), { flush: true });
}

/** A large file is read only if a program is run on it, which marking never does. */
export function withLargeBlobs(files: RecordFiles, { largeBlobs = [], ...assignment }: StoredAssignment): Assignment {
  const read = (name: string): Uint8Array => {
    const bytes = files.bytes(files.paths.largeFile(name));
    if (bytes === undefined) throw lostError(files.paths.largeFile(name));
    return bytes;
  };
  const large = largeBlobs.map((name) => [name, largeBlob(() => read(name))]);
  return { ...assignment, blobs: { ...assignment.blobs, ...Object.fromEntries(large) } };
}

function storedForm(assignment: Assignment): StoredAssignment {
  const all = Object.entries(assignment.blobs);
  const largeBlobs = all.flatMap(([name, blob]) => (typeof blob === "string" ? [] : name)).sort();
  if (largeBlobs.length === 0) return assignment;
  return { ...assignment, blobs: Object.fromEntries(all.filter(([name]) => !largeBlobs.includes(name))), largeBlobs };
}
