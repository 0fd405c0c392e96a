import { readdirSync } from "node:fs";
import { isFolder } from "../files/disk.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Observation, Observations, Observed } from "../model/observation.ts";
import type { Result } from "../model/result.ts";
import type { Work } from "../model/work.ts";
import { claimStem, folded, type Layout, layoutOf } from "./layout.ts";
import { type PackedWork, unpackWork } from "./packed-work.ts";
import type { Manifest, ObservedSubmission, StudentRecord } from "./record.ts";
import { mustReadStored, readStored, VERSION } from "./stored.ts";

/** By the hash of all that could change them. */
export type KnownObservations = Readonly<Record<string, Observation>>;

const BY_ID = new Intl.Collator("en", { numeric: true });

/** Reads the files of an output folder, which may not exist yet. It holds only the students' ids in memory. */
export class Store {
  readonly layout: Layout;
  readonly manifest: Manifest | undefined;
  readonly #stems = new Map<string, string>();
  readonly #taken = new Set<string>();
  readonly #assignments = new Map<string, Assignment>();

  constructor(folder: string) {
    this.layout = layoutOf(folder);
    this.manifest = readStored<Manifest>(this.layout.manifest);
    for (const name of isFolder(this.layout.students) ? readdirSync(this.layout.students) : []) {
      if (name.startsWith(".") || !name.endsWith(".json")) continue;
      const stem = name.slice(0, -".json".length);
      this.#stems.set(mustReadStored<StudentRecord>(this.layout.student(stem)).student, stem);
      this.#taken.add(folded(stem));
    }
  }

  students(): readonly string[] {
    return [...this.#stems.keys()].sort(byStudent);
  }

  has(student: string): boolean {
    return this.#stems.has(student);
  }

  /** A student who is new gets their file name here. */
  stem(student: string): string {
    const stem = this.#stems.get(student) ?? claimStem(student, this.#taken);
    this.#stems.set(student, stem);
    return stem;
  }

  record(student: string): StudentRecord | undefined {
    return this.has(student) ? readStored(this.layout.student(this.stem(student))) : undefined;
  }

  result(student: string): Result {
    return { version: VERSION, ...mustReadStored<Omit<Result, "version">>(this.layout.result(this.stem(student))) };
  }

  assignment(hash: string): Assignment {
    const assignment = this.#assignments.get(hash) ?? mustReadStored<Assignment>(this.layout.assignment(hash));
    this.#assignments.set(hash, assignment);
    return assignment;
  }

  work(hash: string): Work {
    return unpackWork(mustReadStored<PackedWork>(this.layout.work(hash)));
  }

  /** Everything that was ever observed of this work. */
  known(work: string): KnownObservations {
    return readStored<{ observations: KnownObservations }>(this.layout.observations(work))?.observations ?? {};
  }

  observations({ work, checks }: ObservedSubmission): Observations {
    const known = this.known(work);
    const observed = (hash: string): Observed => {
      const observation = known[hash];
      if (observation !== undefined) return { kind: "observed", hash, observation };
      return { kind: "error", reason: "Its observation is gone from the output folder. Run goldstar grade again." };
    };
    return Object.fromEntries(
      Object.entries(checks).map(([key, check]) => [key, typeof check === "string" ? observed(check) : check]),
    );
  }
}

/** `s2` before `s10`, and the same order on every machine. */
export function byStudent(a: string, b: string): number {
  return BY_ID.compare(a, b) || (a < b ? -1 : a > b ? 1 : 0);
}
