import { join, resolve } from "node:path";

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

/** The folders of `record/` whose files each have a second copy, as the manifest has. */
export const COPIED_FOLDERS = [
  ...["students", "marks", "marking", "merged", "assignments", "snapshots"],
  ...["submissions", "observations", "files", "given", "replaced"],
] as const;

export type OutputPaths = ReturnType<typeof pathsOf>;

/** Where each file of an output folder is. `stem` is a student's file name, less its extension. */
export function pathsOf(folder: string) {
  const root = resolve(folder);
  const record = join(root, "record");
  return {
    root,
    record,
    grades: join(root, "grades.csv"),
    index: join(root, "index.html"),
    decisions: join(root, "decisions.yaml"),
    manifest: join(record, "manifest.json"),
    classList: join(record, "class.json"),
    copies: join(record, "copies"),
    locks: join(record, "locks"),
    turns: join(record, "turns"),
    unpublished: join(record, "unpublished"),
    students: join(record, "students"),
    given: join(record, "given"),
    team: join(record, "marking", "team.json"),
    stock: join(record, "marking", "stock.json"),
    linkKey: join(record, "link.key"),
    result: (stem: string) => join(root, "results", `${stem}.json`),
    feedback: (stem: string) => join(root, "feedback", `${stem}.html`),
    staffPage: (stem: string) => join(root, "staff", `${stem}.html`),
    student: (stem: string) => join(record, "students", `${stem}.json`),
    marks: (stem: string) => join(record, "marks", `${stem}.json`),
    merged: (stem: string) => join(record, "merged", `${stem}.json`),
    assignment: (hash: string) => join(record, "assignments", `${hash}.json`),
    snapshot: (hash: string) => join(record, "snapshots", `${hash}.json`),
    submission: (hash: string) => join(record, "submissions", `${hash}.json`),
    observations: (submission: string) => join(record, "observations", `${submission}.json`),
    largeFile: (hash: string) => join(record, "files", hash),
    givenFile: (hash: string) => join(record, "given", `${hash}.csv`),
    replaced: (run: number, stem: string) => join(record, "replaced", String(run), `${stem}.json`),
    copyOf: (path: string) => join(record, "copies", path.slice(record.length)),
  };
}
