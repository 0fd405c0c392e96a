import { UsageError } from "../model/errors.ts";
import { studentLabel } from "../model/wording.ts";
import { visible } from "../reports/text/visible.ts";
import type { Student } from "../submissions/student.ts";
import { classRows } from "./class-list.ts";
import type { StudentRecord } from "./record.ts";
import type { Store } from "./store.ts";

/** Finds whom an id in staff's sheet means. Ids are opaque text, so nothing but letter case is ever forgiven. */
export class Directory {
  readonly #exact = new Map<string, Student>();
  readonly #loose = new Map<string, Student[]>();
  readonly #numeric = new Map<string, Student[]>();
  readonly #groups = new Map<string, Student[]>();

  constructor(readonly students: readonly Student[]) {
    const add = (map: Map<string, Student[]>, key: string, student: Student): void => {
      const list = map.get(key) ?? [];
      if (list.at(-1) !== student) list.push(student);
      map.set(key, list);
    };
    for (const student of students) {
      this.#exact.set(student.id, student);
      if (student.group !== undefined) add(this.#groups, student.group, student);
      for (const id of idsOf(student)) {
        add(this.#loose, foldedId(id), student);
        add(this.#numeric, asNumber(id), student);
      }
    }
  }

  /** A string says why the id is in doubt. Undefined is nobody in the class. */
  find(id: string): Student | string | undefined {
    const exact = this.#exact.get(id);
    if (exact !== undefined) return exact;
    const [first, second] = this.#loose.get(foldedId(id)) ?? [];
    if (first && second) return `${id} could be ${first.id} or ${second.id}. Use the id in grades.csv.`;
    const [like] = first ? [] : (this.#numeric.get(asNumber(id)) ?? []);
    return like
      ? `there is no student ${id}, but there is ${like.id}. Format ids as text, or a spreadsheet changes their zeros.`
      : first;
  }

  /** The student, and everyone who shares their submission. */
  groupOf(student: Student): readonly Student[] {
    return (student.group !== undefined && this.#groups.get(student.group)) || [student];
  }
}

const directories = new WeakMap<object, Directory>();

export function directoryOf(store: Store): Directory {
  const rows = classRows(store) ?? store.records();
  const directory = directories.get(rows) ?? new Directory(rows.map(({ listed }) => listed));
  directories.set(rows, directory);
  return directory;
}

/** The record of the student whom any of their ids names. Their own id finds it without a look at the class. */
export function recordOf(store: Store, id: string): StudentRecord {
  const own = store.record(id);
  if (own !== undefined) return own;
  const directory = directoryOf(store);
  const found = directory.find(id);
  const record = typeof found === "object" ? store.record(found.id) : undefined;
  if (record !== undefined) return record;
  const namesakes = directory.students.flatMap((student) =>
    student.name?.toLowerCase().includes(id.toLowerCase()) ? [visible(studentLabel(student))] : [],
  );
  const advice =
    namesakes.length > 0
      ? `Give the id: ${namesakes.slice(0, 5).join(", ")}.`
      : `${store.paths.grades} lists their ids.`;
  throw new UsageError(typeof found === "string" ? found : `There is no student ${JSON.stringify(id)}. ${advice}`);
}

export function idsOf({ id, rosterId, aliases = [] }: Student): readonly string[] {
  return [...new Set([id, ...(rosterId === undefined ? [] : [rosterId]), ...aliases])];
}

/** As a spreadsheet leaves an id that it took for a number. */
export function asNumber(id: string): string {
  return id.replace(/^0+(?=\d+$)|(?<=^\d+)[.,]0+$/g, "");
}

export function foldedId(id: string): string {
  return id.normalize("NFC").toLowerCase().trim();
}
