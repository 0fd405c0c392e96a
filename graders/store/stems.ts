import { hashBytes } from "../files/hash.ts";

const UNSAFE = /[\p{C}\p{Zl}\p{Zp}/\\:*?"<>|]|^[. ]|[. ]$/gu;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const LONGEST_STEM = 120;
const HASHED_STEMS = 3;

/** The file names that a student may have, best first: an ordinary id itself, then a readable part with a hash. */
export function stemsFor(student: string): readonly string[] {
  const readable = student.replace(UNSAFE, "_");
  const ordinary =
    readable === student &&
    student !== "" &&
    !RESERVED_ON_WINDOWS.test(student) &&
    Buffer.byteLength(student) <= LONGEST_STEM;
  const start = [...readable.replaceAll(".", "_")].slice(0, 24).join("");
  const hashed = Array.from(
    { length: HASHED_STEMS },
    (_, attempt) => `${start}~${hashBytes(JSON.stringify([student, attempt])).slice(0, 8)}`,
  );
  return ordinary ? [student, ...hashed] : hashed;
}

/** The best name that a file system can tell from all those in `taken`, to which it is added. */
export function claimStem(student: string, taken: Set<string>): string {
  const stem = stemsFor(student).find((each) => !taken.has(folded(each)));
  if (stem === undefined) throw new RangeError(`Every file name for ${JSON.stringify(student)} is taken.`);
  taken.add(folded(stem));
  return stem;
}

/** As macOS and Windows compare names. */
export function folded(stem: string): string {
  return stem.normalize("NFC").toLowerCase();
}
