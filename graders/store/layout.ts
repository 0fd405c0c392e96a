import { join, resolve } from "node:path";
import { hashBytes } from "../files/hash.ts";

/** Everything that Goldstar keeps at the top of an output folder. It touches nothing else there. */
export const OWN_NAMES = [
  "grades.csv",
  "index.html",
  "decisions.yaml",
  "results",
  "feedback",
  "staff",
  "record",
] as const;

export type Layout = ReturnType<typeof layoutOf>;

/** Where each file of an output folder is. `stem` is a student's file name, less its extension. */
export function layoutOf(folder: string) {
  const root = resolve(folder);
  const record = join(root, "record");
  return {
    root,
    record,
    grades: join(root, "grades.csv"),
    index: join(root, "index.html"),
    decisions: join(root, "decisions.yaml"),
    manifest: join(record, "manifest.json"),
    marks: join(record, "marks.json"),
    allowances: join(record, "allowances.json"),
    locks: join(record, "locks"),
    students: join(record, "students"),
    result: (stem: string) => join(root, "results", `${stem}.json`),
    feedback: (stem: string) => join(root, "feedback", `${stem}.html`),
    staffPage: (stem: string) => join(root, "staff", `${stem}.html`),
    student: (stem: string) => join(record, "students", `${stem}.json`),
    assignment: (hash: string) => join(record, "assignments", `${hash}.json`),
    work: (hash: string) => join(record, "work", `${hash}.json`),
    observations: (work: string) => join(record, "observations", `${work}.json`),
    snapshot: (hash: string) => join(record, "snapshots", `${hash}.json`),
    given: (name: string) => join(record, "given", name),
    replaced: (run: number, stem: string) => join(record, "replaced", String(run), `${stem}.json`),
  };
}

const UNSAFE = /[\p{C}\p{Zl}\p{Zp}/\\:*?"<>|]|^[. ]|[. ]$/gu;
const RESERVED_ON_WINDOWS = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;
const LONGEST_STEM = 120;

/**
 * An ordinary id is its own file name. Any other gets a readable part and a hash, as does one that a file system
 * could not tell from a name in `taken`. The new name is added to `taken`.
 */
export function claimStem(student: string, taken: Set<string>): string {
  const readable = student.replace(UNSAFE, "_");
  const ordinary =
    readable === student &&
    student !== "" &&
    !RESERVED_ON_WINDOWS.test(student) &&
    Buffer.byteLength(student) <= LONGEST_STEM;
  const start = [...readable.replaceAll(".", "_")].slice(0, 24).join("");
  let stem = ordinary ? student : undefined;
  for (let attempt = 0; stem === undefined || taken.has(folded(stem)); attempt++) {
    stem = `${start}~${hashBytes(JSON.stringify([student, attempt])).slice(0, 8)}`;
  }
  taken.add(folded(stem));
  return stem;
}

/** As macOS and Windows compare names. */
export function folded(stem: string): string {
  return stem.normalize("NFC").toLowerCase();
}
