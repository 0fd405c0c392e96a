import { hashTree } from "../files/hash.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Intake } from "../model/work.ts";
import { marksLogIfWhole } from "../store/marks-log.ts";
import { NO_FILES, type StudentRecord, submissionOf } from "../store/record.ts";
import type { Store } from "../store/store.ts";
import { type KeptSubmission, keptSubmission } from "../store/submissions.ts";
import { withoutJunk } from "../submissions/archive.ts";
import type { HandedIn } from "../submissions/intake.ts";
import { inMemory } from "../submissions/listing.ts";
import { extensionOf } from "../submissions/paths.ts";
import { contentKeyOf, isSameWork, withArchivesOpened } from "../submissions/same-work.ts";
import { wantedBy } from "../submissions/wanted.ts";

/** What a student has handed in today, with its hash and the work found in it. */
interface Present extends HandedIn {
  readonly stored: string;
  readonly intake: Intake;
}

const LENGTH = 12;

/** The fingerprint that this same work had before, so that its marks stand, or else a new one. */
export async function fingerprintFor(
  store: Store,
  assignment: Assignment,
  student: string,
  present: Present,
  record?: StudentRecord,
): Promise<string> {
  const earlier = record ? [submissionOf(record), ...record.submissions.toReversed()] : [];
  const identical = earlier.find(({ stored }) => stored === present.stored)?.fingerprint;
  if (identical !== undefined) return identical;
  for (const [stored, fingerprint = NO_FILES] of new Map(earlier.map((each) => [each.stored, each.fingerprint]))) {
    if (stored === undefined || !store.files.exists(store.paths.submission(stored))) continue;
    const then = keptSubmission(store, stored);
    const isSame = then.gradedOnly ? holdsJustThese(present, then, assignment) : isSameWork(then.files, present.files);
    if (await isSame) return fingerprint;
  }
  return fromFormat1(store, student, present, record) ?? present.stored.slice(0, LENGTH);
}

/**
 * For marks that format 1 gave, where it has no files to compare. It kept none of a held student. Anyone else's marks
 * name a hash of the files that it graded, which still tells if its copy of them was damaged.
 */
function fromFormat1(store: Store, student: string, { intake }: Present, record?: StudentRecord): string | undefined {
  if (intake.kind === "held") {
    const last = record && submissionOf(record);
    return last?.kind === "held" && last.stored === undefined && last.reason === intake.reason ? NO_FILES : undefined;
  }
  const hash = hashTree(intake.work.folder).slice(0, LENGTH);
  const { marks } = marksLogIfWhole(store, student);
  return marks.some((mark) => "submission" in mark && mark.submission === hash) ? hash : undefined;
}

/** Of a submission that format 1 kept in part: all those files are still there, and no source has come beside them. */
async function holdsJustThese(
  { files, intake }: Present,
  then: KeptSubmission,
  assignment: Assignment,
): Promise<boolean> {
  const now = new Set([...files, ...(await withArchivesOpened(files))].map(contentKeyOf));
  const contents = new Set(withoutJunk(then.files).map(contentKeyOf));
  if (![...contents].every((content) => now.has(content))) return false;
  if (intake.kind === "held") return contents.size > 0;
  const { isSource } = wantedBy(assignment);
  const extensions = new Set(then.files.map(({ path }) => extensionOf(path)));
  const wouldHaveKept = (path: string): boolean =>
    contents.size === 0 ||
    then.gradedOnly?.missing.includes(path) ||
    (isSource(path) && extensions.has(extensionOf(path)));
  const isOld = (path: string, bytes: Uint8Array): boolean => contents.has(contentKeyOf(inMemory(path, bytes)));
  return [...intake.work.files].every(([path, bytes]) => !wouldHaveKept(path) || isOld(path, bytes));
}
