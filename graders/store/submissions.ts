import { hashBytes, hashData } from "../files/hash.ts";
import { asBuffer } from "../files/text.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Intake } from "../model/work.ts";
import { type HandedIn, takeInFrom } from "../submissions/intake.ts";
import { LIMITS } from "../submissions/limits.ts";
import { Held, type Listed, refused } from "../submissions/listing.ts";
import { inOrder } from "../submissions/paths.ts";
import { lostError } from "./files.ts";
import type { Store } from "./store.ts";
import type { GradedOnly, StoredFile, StoredFiles } from "./stored-files.ts";

export interface KeptSubmission extends HandedIn {
  readonly gradedOnly?: GradedOnly;
}

/** A larger file is stored by itself, and so only once if the whole class hands it in. */
const LARGEST_INLINE = 64 * 1024;
const MOST_INLINE = 32 * 1024 * 1024;

/** Keeps a submission, and gives its hash. It holds one large file in memory at a time. */
export function keepSubmission({ files: record, paths }: Store, handedIn: HandedIn): string {
  const sized = handedIn.files.map((file) => ({ file, size: unlessUnreadable(file.size) ?? 0 }));
  let total = 0;
  // The smallest come first, so that a video beside the work is what the limit leaves out.
  const files = sized
    .sort((a, b) => a.size - b.size || inOrder(a.file.path, b.file.path))
    .map(({ file: { path, problem, read }, size }): StoredFile => {
      total += size;
      const content = total <= LIMITS.bytes ? unlessUnreadable(read) : undefined;
      if (content === undefined) return { path, size, problem };
      const [bytes, hash] = [asBuffer(content), hashBytes(content)];
      if (size <= LARGEST_INLINE && total <= MOST_INLINE) return { path, size, hash, base64: bytes.toString("base64") };
      if (!record.dry) record.write(paths.largeFile(hash), bytes);
      return { path, size, hash };
    })
    .sort((a, b) => inOrder(a.path, b.path));
  const { packaging } = handedIn;
  const hash = hashData([files.map(({ base64: _, ...file }) => file), packaging]);
  if (!record.dry) record.writeJson(paths.submission(hash), { files, packaging } satisfies StoredFiles);
  return hash;
}

/** A submission as it was handed in. Each large file is read only when it is asked for. */
export function keptSubmission({ files: record, paths }: Store, hash: string): KeptSubmission {
  const stored = record.json<StoredFiles>(paths.submission(hash));
  if (stored === undefined) throw lostError(paths.submission(hash));
  const listed = ({ path, size, problem, hash, base64 }: StoredFile): Listed => {
    const read = (): Buffer => {
      if (hash === undefined) throw new Held(`${path} was not kept, as it was too large or could not be read.`);
      const bytes = base64 === undefined ? record.bytes(paths.largeFile(hash)) : Buffer.from(base64, "base64");
      if (bytes === undefined) throw lostError(paths.largeFile(hash));
      return bytes;
    };
    return problem === undefined ? { path, size: () => size, read } : refused(path, problem);
  };
  return { ...stored, files: stored.files.map(listed) };
}

/** Finds the work for an assignment in a kept submission. */
export async function keptWork(store: Store, hash: string, assignment: Assignment): Promise<Intake> {
  const { files, packaging, gradedOnly } = keptSubmission(store, hash);
  const intake = await takeInFrom({ ...packaging, list: () => files }, assignment);
  if (intake.kind === "held" || gradedOnly === undefined) return intake;
  const { work } = intake;
  const origins = { ...work.origins, ...gradedOnly.origins };
  return { kind: "work", work: { ...work, origins, misnamed: gradedOnly.misnamed, notes: gradedOnly.notes } };
}

/** Intake has already held the submission if it needed such a file. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}
