import { rmSync } from "node:fs";
import { join } from "node:path";
import { isFile, namesIn, writeAtomically } from "../files/disk.ts";
import type { RecordFiles } from "./files.ts";
import { convertFormat1 } from "./format-1/convert.ts";
import { Format1Reader } from "./format-1/read.ts";

/** Makes a folder of the earlier format read as one of today's, and changes nothing on disk. */
export function migrateInMemory(files: RecordFiles): void {
  const old = new Format1Reader(files.paths);
  if (isUnmigrated(files, old))
    for (const [path, content] of convertFormat1(files, old)) files.inMemory.set(path, content);
}

/**
 * Writes the migration out, in a turn. The manifest goes last, so one that is cut short is simply done again, and the
 * old files go only after that.
 */
export function saveMigration(files: RecordFiles): void {
  const { paths } = files;
  const old = new Format1Reader(paths);
  if (files.inMemory.size === 0 && !old.hasOwnFiles()) return;
  // Another process may have changed the folder since it was opened.
  files.inMemory.clear();
  if (isUnmigrated(files, old)) {
    for (const [path, content] of convertFormat1(files, old)) {
      const bytes = content();
      if (bytes === undefined) continue;
      writeAtomically(paths.copyOf(path), bytes, { flush: true });
      writeAtomically(path, bytes);
    }
    for (const path of old.damaged) files.mended.add(path);
  }
  const snapshots = join(paths.record, "snapshots");
  const oldSnapshots = namesIn(snapshots)
    .map((name) => join(snapshots, name))
    .filter((path) => !isFile(paths.copyOf(path)));
  for (const path of [...oldSnapshots, ...old.ownFiles()]) rmSync(path, { recursive: true, force: true });
}

function isUnmigrated(files: RecordFiles, old: Format1Reader): boolean {
  const { manifest, copyOf } = files.paths;
  if (isFile(copyOf(manifest)) || !isFile(manifest) || files.ifWhole(manifest, manifest)) return false;
  return old.hasOwnFiles() || old.json(manifest) !== undefined;
}
