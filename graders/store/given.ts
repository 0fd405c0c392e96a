import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { isFile } from "../files/disk.ts";
import { UsageError } from "../model/errors.ts";
import type { GivenKind, Settings } from "./record.ts";
import type { Store } from "./store.ts";
import type { Writer } from "./writer.ts";

/** For each file: a path, `false` to forget it, or nothing to go on with the one given before. */
export type Giving = Readonly<Partial<Record<GivenKind, string | false>>>;

export interface GivenFiles {
  /** Where to read each file now. */
  readonly paths: Readonly<Partial<Record<GivenKind, string>>>;
  readonly remembered: NonNullable<Settings["given"]>;
  /** For staff: which files of earlier runs are in use. */
  readonly notes: readonly string[];
}

const KINDS: readonly GivenKind[] = ["roster", "times", "extensions"];

/** A file given once holds for later runs. It is read again where it was, or from our copy if it has gone. */
export function givenFiles({ manifest, layout }: Store, giving: Giving): GivenFiles {
  const paths: Partial<Record<GivenKind, string>> = {};
  const remembered: Partial<Record<GivenKind, string>> = {};
  const notes: string[] = [];
  for (const kind of KINDS) {
    const [now, before] = [giving[kind], manifest?.settings.given?.[kind]];
    if (now) {
      if (!isFile(now)) throw new UsageError(`There is no file at ${now}, which was given as --${kind}.`);
      paths[kind] = now;
      remembered[kind] = resolve(now);
    } else if (now !== false && before !== undefined) {
      paths[kind] = isFile(before) ? before : layout.given(`${kind}.csv`);
      remembered[kind] = before;
      const source = isFile(before) ? before : `a copy of ${before}, which is no longer there`;
      notes.push(`Using the ${kind} given earlier: ${source}. To go on without, add --no-${kind}.`);
    }
  }
  return { paths, remembered, notes };
}

export function keepCopies(writer: Writer, { paths }: GivenFiles): void {
  for (const [kind, path] of Object.entries(paths)) {
    writer.write(writer.store.layout.given(`${kind}.csv`), readFileSync(path));
  }
}
