import { namesIn, readIfThere } from "../files/disk.ts";
import type { Assignment } from "../model/assignment.ts";
import { GraderError, UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";
import { type StoredAssignment, withLargeBlobs } from "./assignments.ts";
import { lostError, RecordFiles } from "./files.ts";
import { resultIn } from "./format.ts";
import { migrateInMemory } from "./migrate.ts";
import { type OutputPaths, pathsOf } from "./paths.ts";
import { lastOf, type Manifest, type Run, type Snapshot, type StudentRecord } from "./record.ts";
import { claimStem, folded, stemsFor } from "./stems.ts";

const BY_ID = new Intl.Collator("en", { numeric: true });

/**
 * An output folder, which may not exist yet. It reads only what it is asked for, and always what is there now, so a
 * process may keep one for as long as it likes. Changes go through `inTurn`.
 */
export class Store {
  readonly paths: OutputPaths;
  readonly files: RecordFiles;
  readonly #stems = new Map<string, string>();
  /** For the files that are named by the hash of what they hold. */
  readonly #unchanging = new Map<string, unknown>();

  constructor(
    /** As staff typed it. */
    readonly folder: string,
    { dry = false }: { readonly dry?: boolean } = {},
  ) {
    this.paths = pathsOf(folder);
    this.files = new RecordFiles(this.paths, dry);
    migrateInMemory(this.files);
  }

  get holdsGrades(): boolean {
    return this.files.exists(this.paths.manifest);
  }

  get manifest(): Manifest {
    const { manifest, root } = this.paths;
    const found = this.files.rememberedJson<Manifest>(manifest);
    if (found !== undefined) return found;
    if (this.holdsGrades) throw lostError(manifest);
    throw new UsageError(`${root} holds no grades. Give the folder that "goldstar grade" wrote with --out.`);
  }

  get lastRun(): Run {
    return lastOf(this.manifest.runs);
  }

  assignment(hash: string): Assignment {
    return this.#readOnce(this.paths.assignment(hash), (stored: StoredAssignment) =>
      withLargeBlobs(this.files, stored),
    );
  }

  snapshot(hash: string): Snapshot {
    return this.#readOnce(this.paths.snapshot(hash));
  }

  /** Everyone's, in order of id. */
  records(): StudentRecord[] {
    return this.stems()
      .flatMap((stem) => this.recordAt(stem) ?? [])
      .sort((a, b) => byStudent(a.student, b.student));
  }

  /** The names of everyone's files, less the extension. */
  stems(): string[] {
    const { students, copyOf } = this.paths;
    const names = new Set([...namesIn(students), ...namesIn(copyOf(students))]);
    return [...names].filter((name) => /^[^.].*\.json$/s.test(name)).map((name) => name.slice(0, -".json".length));
  }

  record(student: string): StudentRecord | undefined {
    const known = this.#stems.get(student);
    for (const stem of known === undefined ? stemsFor(student) : [known]) {
      const record = this.files.json<StudentRecord>(this.paths.student(stem));
      if (record?.student !== student) continue;
      this.#stems.set(student, stem);
      return record;
    }
    return undefined;
  }

  recordAt(stem: string): StudentRecord | undefined {
    const record = this.files.json<StudentRecord>(this.paths.student(stem));
    if (record !== undefined) this.#stems.set(record.student, stem);
    return record;
  }

  /** The name of a student's files, less the extension. */
  stem(student: string): string {
    if (!this.#stems.has(student)) this.record(student);
    const stem = this.#stems.get(student);
    if (stem === undefined) throw new RangeError(`${JSON.stringify(student)} has no files in ${this.folder}.`);
    return stem;
  }

  /** Gives file names to those who have none. Call `records` first, so that every name in use is known. */
  claimStems(students: readonly string[]): void {
    const taken = new Set([...this.#stems.values()].map(folded));
    for (const student of students) if (!this.#stems.has(student)) this.#stems.set(student, claimStem(student, taken));
  }

  /** Undefined if it is missing or damaged. */
  resultIfWhole(student: string): Result | undefined {
    const path = this.paths.result(this.stem(student));
    const bytes = readIfThere(path);
    return bytes && resultIn(bytes, path);
  }

  result(student: string): Result {
    const result = this.resultIfWhole(student);
    if (result !== undefined) return result;
    const path = this.paths.result(this.stem(student));
    throw new GraderError(`${path} is missing or damaged. Run "goldstar grade" again, which mends it.`);
  }

  #readOnce<T>(path: string, complete: (stored: T) => T = (stored) => stored): T {
    if (!this.#unchanging.has(path)) {
      const stored = this.files.json<T>(path);
      if (stored === undefined) throw lostError(path);
      this.#unchanging.set(path, complete(stored));
    }
    return this.#unchanging.get(path) as T;
  }
}

/** `s2` before `s10`, and the same order on every machine. */
export function byStudent(a: string, b: string): number {
  return BY_ID.compare(a, b) || (a < b ? -1 : a > b ? 1 : 0);
}
