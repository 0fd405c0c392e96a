import { decodeSaved } from "../files/encoding.ts";
import { followingSpec } from "../gradebook/deductions.ts";
import { isNotebook } from "../languages/table.ts";
import type { Work } from "../model/work.ts";
import type { ShownCell } from "../reports/notebook/markup.ts";
import { LARGEST_NOTEBOOK, shownCells } from "../reports/notebook/shown.ts";
import type { HandedIn, ShownComment } from "../reports/pages/handed-in.tsx";
import { commentsInForce, marksLogIfWhole } from "../store/marks-log.ts";
import { fingerprintOf, type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { keptSubmission } from "../store/submissions.ts";
import { withoutJunk } from "../submissions/archive.ts";
import { bytesIfKept, inMemory, type Listed, type Listing } from "../submissions/listing.ts";
import { inOrder } from "../submissions/paths.ts";
import { withArchivesOpened } from "../submissions/same-work.ts";

const LARGEST_FILE = 512 * 1024;
/** Bounds on the files that were neither graded nor commented on. */
const MOST_OTHER_FILES = 40;
const MOST_OTHER_BYTES = 512 * 1024;

/**
 * What the two pages show of a submission. The student sees the files that were graded or commented on, and not who
 * wrote a comment. Staff see the other files too, which are all that a held student has.
 */
export async function shownWork(
  store: Store,
  record: StudentRecord,
  work: Work | undefined,
): Promise<{ student: HandedIn; staff: HandedIn }> {
  const comments = commentsOn(store, record);
  const commented = comments.flatMap(({ file, onEarlierWork }) => (file === undefined || onEarlierWork ? [] : [file]));
  const listing = await listingOf(store, record, work && [...Object.values(work.origins), ...commented]);
  const unshown = new Map(listing.map((file) => [file.path, file]));
  const files = new Map<string, Uint8Array>();
  const show = (file: Listed | undefined, most = LARGEST_FILE): number => {
    const bytes = file && bytesIfKept(file, isNotebook(file.path) && most > 0 ? LARGEST_NOTEBOOK : most);
    if (bytes === undefined || file === undefined) return 0;
    files.set(file.path, bytes);
    unshown.delete(file.path);
    return bytes.length;
  };

  const origins: Record<string, string> = {};
  for (const [name, graded] of work?.files ?? []) {
    const path = [work?.origins[name], name].find((each) => each && (unshown.has(each) || files.has(each))) ?? name;
    origins[name] = path;
    show(unshown.get(path));
    // What cannot be read as it was handed in may have been repaired for grading.
    const bytes = files.get(path);
    if (bytes === undefined || decodeSaved(bytes) === undefined) show(inMemory(path, graded));
  }
  for (const path of commented) show(unshown.get(path));
  const notebooks = new Map<string, readonly ShownCell[]>();
  const student = {
    files: new Map(files),
    notebooks,
    origins,
    comments: comments.map(({ author: _, ...rest }) => rest),
  };

  const others = withoutJunk([...unshown.values()]);
  let room = MOST_OTHER_BYTES;
  for (const file of others.slice(0, MOST_OTHER_FILES)) room -= show(file, room);
  const leftOut = others.map(({ path }) => path).filter((path) => !files.has(path));
  for (const [path, bytes] of files) {
    const cells = await shownCells(path, bytes);
    if (cells !== undefined) notebooks.set(path, cells);
  }
  return { student, staff: { files, notebooks, origins, leftOut, comments } };
}

function commentsOn(store: Store, record: StudentRecord): ShownComment[] {
  const present = fingerprintOf(submissionOf(record));
  return followingSpec(commentsInForce(marksLogIfWhole(store, record.student)), store.assignment(record.assignment))
    .map((comment) => ({ ...comment, onEarlierWork: comment.submission !== present }))
    .sort(
      (a, b) => inOrder(a.file ?? "", b.file ?? "") || (a.cell ?? 0) - (b.cell ?? 0) || (a.line ?? 0) - (b.line ?? 0),
    );
}

/** Archives stay closed if every `wanted` path lies outside them. Files that are lost do not stop a page. */
async function listingOf(store: Store, record: StudentRecord, wanted: readonly string[] | undefined): Promise<Listing> {
  const { stored } = submissionOf(record);
  if (stored === undefined || store.files.bytes(store.paths.submission(stored)) === undefined) return [];
  const { files } = keptSubmission(store, stored);
  const paths = new Set(files.map(({ path }) => path));
  return wanted?.every((path) => paths.has(path)) ? files : withArchivesOpened(files).catch(() => files);
}
