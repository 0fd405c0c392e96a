import type { Student } from "../submissions/student.ts";

/** Finds whom an id in staff's sheet means. Ids are opaque text, so nothing but letter case is ever forgiven. */
export class Directory {
  readonly #exact = new Map<string, Student>();
  readonly #loose = new Map<string, Student[]>();
  readonly #numeric = new Map<string, Student[]>();
  readonly #groups = new Map<string, Student[]>();

  constructor(students: Iterable<Student>) {
    const add = (map: Map<string, Student[]>, key: string, student: Student): void => {
      const list = map.get(key) ?? [];
      if (list.at(-1) !== student) list.push(student);
      map.set(key, list);
    };
    for (const student of students) {
      this.#exact.set(student.id, student);
      if (student.group !== undefined) add(this.#groups, student.group, student);
      for (const id of [student.id, ...(student.aliases ?? [])]) {
        add(this.#loose, folded(id), student);
        add(this.#numeric, asNumber(id), student);
      }
    }
  }

  /** A string says why the id is in doubt. Undefined is nobody in the class. */
  find(id: string): Student | string | undefined {
    const exact = this.#exact.get(id);
    if (exact !== undefined) return exact;
    const [first, second] = this.#loose.get(folded(id)) ?? [];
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

/** As a spreadsheet leaves an id that it took for a number. */
export function asNumber(id: string): string {
  return id.replace(/^0+(?=\d+$)|(?<=^\d+)[.,]0+$/g, "");
}

function folded(id: string): string {
  return id.normalize("NFC").toLowerCase().trim();
}
