import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { isFile, namesIn } from "../files/disk.ts";
import { hashBytes } from "../files/hash.ts";
import { UsageError } from "../model/errors.ts";
import { lostError } from "./files.ts";
import { GIVEN_KINDS, type GivenKind, type Settings } from "./record.ts";
import type { Store } from "./store.ts";

/** For each file: a path, `false` to forget it, or nothing to go on with the one given before. */
export type Giving = Readonly<Partial<Record<GivenKind, string | false>>>;

export interface GivenFiles {
  /** Where to read each file now. */
  readonly paths: Readonly<Partial<Record<GivenKind, string>>>;
  readonly remembered: NonNullable<Settings["given"]>;
  /** By hash. */
  readonly contents: ReadonlyMap<string, Buffer>;
  /** For staff: which files of earlier runs are in use. */
  readonly notes: readonly string[];
}

/** A file given once holds for later runs. It is read again where it was, or from our copy if it has gone. */
export function givenFiles(store: Store, giving: Giving): GivenFiles {
  const found = GIVEN_KINDS.flatMap((kind) => {
    const now = giving[kind];
    if (now) {
      if (!isFile(now)) throw new UsageError(`There is no file at ${now}, which was given as --${kind}.`);
      return [{ kind, path: resolve(now), place: now, note: "" }];
    }
    const before = now === false || !store.holdsGrades ? undefined : store.manifest.settings.given?.[kind];
    if (before === undefined) return [];
    const { path, hash } = before;
    const source = isFile(path) ? path : `a copy of ${path}, which is no longer there`;
    const note = `Using the ${kind} given earlier: ${source}. To go on without, add --no-${kind}.`;
    return [{ kind, path, place: isFile(path) ? path : placeOfCopy(store, kind, hash), note }];
  }).map((file) => {
    const bytes = readFileSync(file.place);
    return { ...file, bytes, hash: hashBytes(bytes) };
  });
  return {
    paths: Object.fromEntries(found.map(({ kind, place }) => [kind, place])),
    remembered: Object.fromEntries(found.map(({ kind, path, hash }) => [kind, { path, hash }])),
    contents: new Map(found.map(({ hash, bytes }) => [hash, bytes])),
    notes: found.flatMap(({ note }) => note || []),
  };
}

export function keepCopies({ files, paths }: Store, { contents }: GivenFiles): void {
  for (const [hash, bytes] of contents) files.write(paths.givenFile(hash), bytes, { flush: true });
}

/** An old sheet of extensions holds reasons that staff may have taken out on purpose. */
export function removeOldCopies({ files, paths, manifest }: Store): void {
  const inUse = Object.values(manifest.settings.given ?? {}).map(({ hash }) => paths.givenFile(hash));
  const all = namesIn(paths.given).map((name) => join(paths.given, name));
  for (const path of all) if (!inUse.includes(path)) files.remove(path);
}

/** A dry run mends and migrates nothing, so it may have to read the second copy, or the one that format 1 kept. */
function placeOfCopy({ files, paths }: Store, kind: GivenKind, hash: string): string {
  const path = paths.givenFile(hash);
  const place = [path, paths.copyOf(path), join(paths.given, `${kind}.csv`)].find((each) => files.ifWhole(path, each));
  if (place === undefined) throw lostError(path, `Give --${kind} again, or add --no-${kind}.`);
  return place;
}
