import { existsSync, mkdirSync, rmdirSync } from "node:fs";
import { join } from "node:path";
import { isFile, isFolder, isOutOfSpace, isPartial, namesIn } from "../files/disk.ts";
import { inTurns } from "../grading/pool.ts";
import { GraderError, messageOf, UsageError } from "../model/errors.ts";
import { isBeingGraded, lockForGrading, takeTurn } from "./lock.ts";
import { removePartialFiles } from "./mend.ts";
import { saveMigration } from "./migrate.ts";
import { type OutputPaths, OWN_NAMES } from "./paths.ts";
import { Store } from "./store.ts";

const STOPPING = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 } as const;
/** What a first run that died before it had written the manifest can have left in `record/`. */
const BEFORE_THE_MANIFEST = ["locks", "turns", "copies", "assignments", "snapshots", "given"];

const inThisProcess = inTurns();

/** Waits until nobody else is writing to the folder, and keeps everyone else out until `task` is done. */
export function inTurn<T>(store: Store, task: () => Promise<T>): Promise<T> {
  const { paths, files } = store;
  if (files.dry) return task();
  return inThisProcess(paths.root, async () => {
    const turn = await takeTurn(paths);
    try {
      saveMigration(files);
      return await task();
    } finally {
      turn.withdraw();
    }
  }).catch(explained(paths));
}

/** Runs `task` in one turn, on a folder that holds grades. */
export async function changeOutput<T>(
  folder: string,
  { dryRun }: { readonly dryRun?: boolean },
  task: (store: Store) => Promise<T>,
): Promise<T> {
  const store = new Store(folder, { dry: dryRun });
  // Asked before the turn too, so that a folder with no grades is refused before anything is made in it.
  const wasStopped = (): boolean => store.lastRun.finished === undefined && !isBeingGraded(store.paths);
  const sweeps = wasStopped();
  return inTurn(store, () => {
    if (sweeps && wasStopped()) removePartialFiles(store);
    return task(store);
  });
}

/** Runs `task` as the folder's only grader. The folder need not exist yet. `task` takes a turn for each change. */
export async function whileGrading<T>(
  folder: string,
  { dryRun }: { readonly dryRun?: boolean },
  task: (store: Store) => Promise<T>,
): Promise<T> {
  const store = new Store(folder, { dry: dryRun });
  const { paths } = store;
  if (!store.holdsGrades) refuseStrangeFiles(store);
  if (dryRun) return task(store);
  const made = mkdirSync(paths.root, { recursive: true });
  const lock = await lockForGrading(paths).catch(explained(paths));
  try {
    return await task(store).catch(explained(paths));
  } finally {
    lock.withdraw();
    if (!store.holdsGrades) removeIfEmpty([paths.locks, paths.turns, paths.record, ...(made ? [paths.root] : [])]);
  }
}

/**
 * For the command line. Files are written between turns of the event loop, so leaving at once is safe, and no program
 * that the signal killed can be taken for a student's crash.
 */
export function stopOnSignals(): void {
  for (const [signal, status] of Object.entries(STOPPING)) {
    process.prependOnceListener(signal as NodeJS.Signals, () => {
      process.stderr.write("\nStopped. Finished results are kept: run the same command to go on.\n");
      process.exit(status);
    });
  }
}

function refuseStrangeFiles(store: Store): void {
  const { root } = store.paths;
  if (isFile(root)) throw new UsageError(`${root} is a file. Give --out the name of a folder.`);
  const isOurs = (name: string): boolean => BEFORE_THE_MANIFEST.includes(name) || isPartial(name);
  const found = OWN_NAMES.filter((name) => {
    const path = join(root, name);
    return isFolder(path) ? !namesIn(path).every((inner) => name === "record" && isOurs(inner)) : existsSync(path);
  });
  // Another grader may have begun here a moment ago, which the lock will say.
  if (found.length === 0 || store.holdsGrades) return;
  throw new UsageError(
    `${root} is not an output folder of Goldstar's, and grading would overwrite its ${found.join(", ")}. ` +
      "Give --out a new or empty folder.",
  );
}

function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders) if (isFolder(folder) && namesIn(folder).length === 0) rmdirSync(folder);
}

function explained({ root }: OutputPaths): (error: unknown) => never {
  return (error) => {
    if (!isOutOfSpace(error)) throw error;
    throw new GraderError(
      `There is no space left to write in ${root} (${messageOf(error)}). ` +
        "Finished results are whole. Free some space on the disk, and run the same command again.",
    );
  };
}
