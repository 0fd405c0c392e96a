import { join } from "node:path";
import { readIfThere, writeAtomically } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { UsageError } from "../model/errors.ts";
import type { Refs } from "./refs.ts";

/** Collections in a row that all found the same. Times are milliseconds, by the collector's own clock. */
export interface Sighting extends Refs {
  readonly first: number;
  readonly last: number;
}

/** From the host's own record. A branch that was made has no `before`, and one that was deleted no `after`. */
export interface Push {
  readonly ref: string;
  readonly time: number;
  readonly before?: string;
  readonly after?: string;
}

/** All that is known of when one repository held what, oldest first. */
export interface History {
  readonly sightings: readonly Sighting[];
  readonly pushes: readonly Push[];
}

const FILES = ["history.json", "history.copy.json"];
const SAVE_EVERY = 2_000;

/** The histories of a collection's repositories. They are evidence that cannot be had again, so they are kept twice. */
export class Histories {
  readonly #paths: readonly string[];
  readonly #all: Map<string, History>;
  #saved = Date.now();

  constructor(folder: string) {
    this.#paths = FILES.map((name) => join(folder, name));
    const texts = this.#paths.flatMap((path) => readIfThere(path)?.toString() ?? []);
    const [whole] = texts.flatMap(parsed);
    if (whole === undefined && texts.length > 0) {
      throw new UsageError(
        `${this.#paths.join(" and ")} are damaged. Put them back from a backup, or delete them to go on without what earlier collections saw.`,
      );
    }
    this.#all = new Map(Object.entries(whole ?? {}));
  }

  of(repository: string): History {
    return this.#all.get(repository) ?? { sightings: [], pushes: [] };
  }

  addSighting(repository: string, refs: Refs, time: number): void {
    const { sightings, pushes } = this.of(repository);
    const before = sightings.at(-1);
    const isSame = before !== undefined && hashData(refsOf(before)) === hashData(refs);
    const latest = { ...refs, first: isSame ? before.first : time, last: time };
    this.#set(repository, { pushes, sightings: [...(isSame ? sightings.slice(0, -1) : sightings), latest] });
  }

  /** A host forgets old pushes, so those that were read before stay. */
  addPushes(repository: string, more: readonly Push[]): void {
    const history = this.of(repository);
    const all = new Map([...history.pushes, ...more].map((push) => [hashData(push), push]));
    this.#set(repository, { ...history, pushes: [...all.values()].sort((a, b) => a.time - b.time) });
  }

  save(): void {
    const text = JSON.stringify({ version: 1, repositories: Object.fromEntries(this.#all) });
    for (const path of this.#paths) writeAtomically(path, text, { flush: true });
    this.#saved = Date.now();
  }

  #set(repository: string, history: History): void {
    this.#all.set(repository, history);
    if (Date.now() - this.#saved > SAVE_EVERY) this.save();
  }
}

export function refsOf({ head, tips }: Sighting): Refs {
  return { head, tips };
}

function parsed(text: string): Record<string, History>[] {
  try {
    const { repositories } = JSON.parse(text) as { repositories?: Record<string, History> };
    return repositories ? [repositories] : [];
  } catch {
    return [];
  }
}
