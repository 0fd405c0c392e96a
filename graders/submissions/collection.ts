import { join } from "node:path";
import { readIfThere } from "../files/disk.ts";
import { UsageError } from "../model/errors.ts";
import type { Commit } from "../model/result.ts";
import { entriesOf } from "./entries.ts";
import type { Item } from "./item.ts";
import { inOrder } from "./paths.ts";
import type { Class, ClassEntry, Deadline, Student } from "./student.ts";

/** What `goldstar collect` writes beside the students' folders. */
export const COLLECTION_FILE = "goldstar-collection.json";
export const REPOSITORIES_FOLDER = ".repositories";

export interface Collection {
  readonly version: 1;
  /** The assignment's id, and its deadline at the time. */
  readonly assignment: string;
  readonly due?: string;
  /** A run is changing the folders, or was stopped while it did. */
  readonly unfinished?: true;
  readonly students: readonly CollectedStudent[];
}

/** What was found in a repository. `unreachable` and `held` both need a person, and are never an absence or a zero. */
export type Finding = { readonly notes: readonly string[] } & (
  | { readonly kind: "work"; readonly commit: Commit }
  | { readonly kind: "absent" | "held" | "unreachable"; readonly reason: string }
);

export interface CollectedStudent {
  readonly student: Student;
  readonly deadline?: Deadline;
  /** The name of their folder, which exists where there is work. */
  readonly folder: string;
  readonly finding: Finding;
  /** A hash of all that the finding rests on. While it stays the same, so does the finding. */
  readonly basis?: string;
}

export function readCollection(folder: string): Collection | undefined {
  const path = join(folder, COLLECTION_FILE);
  const bytes = readIfThere(path);
  if (bytes === undefined) return undefined;
  let collection: Partial<Collection> | undefined;
  try {
    collection = JSON.parse(bytes.toString());
  } catch {}
  if (typeof collection?.version === "number" && collection.version > 1)
    throw new UsageError(`${path} was written by a later Goldstar. Upgrade to read it.`);
  if (!Array.isArray(collection?.students))
    throw new UsageError(`${path} is damaged. Delete it, and run goldstar collect again: nothing is lost.`);
  return collection as Collection;
}

/** `items` is what the collection's folder holds. */
export function classOfCollection({ assignment, due, students }: Collection, items: readonly Item[]): Class {
  const byName = new Map(items.map((item) => [item.name, item]));
  const entries = students.map(({ student, folder, finding }): ClassEntry => {
    const { notes: flags } = finding;
    if (finding.kind !== "work") {
      const submission = { kind: finding.kind === "absent" ? "absent" : "held", reason: finding.reason } as const;
      return { student: { ...student, source: folder }, submission, flags };
    }
    const { commit } = finding;
    const item = byName.get(folder);
    const reason = `The folder ${folder} has gone from the collection. Run goldstar collect again.`;
    const [entry] = item === undefined ? [] : entriesOf([{ student, item, path: "" }], "git");
    return {
      student: { ...student, source: folder, submitted: commit.time, commit },
      submission: entry?.submission ?? { kind: "held", reason },
      flags,
    };
  });
  const own = new Set([COLLECTION_FILE, ...students.map(({ folder }) => folder)]);
  return {
    format: "git",
    entries: entries.sort((a, b) => inOrder(a.student.id, b.student.id)),
    strays: items.map(({ name }) => name).filter((name) => !own.has(name) && !name.startsWith(".")),
    collected: {
      assignment,
      due,
      deadlines: new Map(students.map(({ student, deadline = {} }) => [student.rosterId ?? student.id, deadline])),
    },
  };
}
