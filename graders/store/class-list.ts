import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { flushFolder, makeFolder, namesIn } from "../files/disk.ts";
import { thisBuild } from "../files/installation.ts";
import { encode } from "./format.ts";
import type { ClassRow } from "./record.ts";
import type { Store } from "./store.ts";

/*
 * The class list holds a row for each student, from which grades.csv and index.html are written without reading
 * anyone's files. It is right for everyone but the unpublished: the students whose marks have changed since. A run that
 * may change anyone else removes it first.
 */

interface ClassList {
  /** The run that wrote it, and the Goldstar that did. */
  readonly run: number;
  readonly build: string;
  readonly rows: readonly ClassRow[];
}

/** Undefined if there is none that can be trusted. */
export function classRows({ files, paths, manifest }: Store): readonly ClassRow[] | undefined {
  const list = files.rememberedJson<ClassList>(paths.classList);
  const finished = manifest.runs.findLast((run) => run.finished)?.number;
  return list?.run === finished && list?.build === thisBuild().hash ? list.rows : undefined;
}

export function saveClassRows({ files, paths }: Store, run: number, rows: readonly ClassRow[]): void {
  files.writeDerived(paths.classList, encode({ run, build: thisBuild().hash, rows } satisfies ClassList));
}

/** The stems of the students whose result, pages or row may be behind their marks. */
export function unpublishedStems({ paths }: Store): readonly string[] {
  return namesIn(paths.unpublished).filter((name) => !name.startsWith("."));
}

/** Call it before their marks change, so that whoever comes next finishes the job of a writer that died. */
export function noteUnpublished(store: Store, students: readonly string[]): void {
  if (store.files.dry) return;
  makeFolder(store.paths.unpublished, { flush: true });
  for (const student of students) writeFileSync(join(store.paths.unpublished, store.stem(student)), "");
  flushFolder(store.paths.unpublished);
}

export function notePublished({ files, paths }: Store): void {
  if (!files.dry) for (const name of namesIn(paths.unpublished)) rmSync(join(paths.unpublished, name), { force: true });
}
