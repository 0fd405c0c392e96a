import { existsSync, linkSync, mkdirSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { isFile, isFolder, writeAtomically } from "../files/disk.ts";
import { codeOf, GraderError, messageOf, UsageError } from "../model/errors.ts";
import { type Layout, layoutOf, OWN_NAMES } from "./layout.ts";
import { lockOutput } from "./lock.ts";
import { manifestOf } from "./output.ts";
import { Store } from "./store.ts";
import { parseStored, readIfThere, storedText, VERSION } from "./stored.ts";

/** The only way in which an output folder changes. Every file is replaced whole, or not at all. */
export interface Writer {
  readonly store: Store;
  /** Nothing is written in a dry run. */
  readonly dry: boolean;
  /** Leaves a file alone if it already holds this. */
  write(path: string, content: string | Uint8Array): void;
  /** For a file that is named by the hash of what it holds. */
  writeOnce(path: string, data: () => object): void;
  /** Keeps the present content of `path` at `copy` too, unless something is there already. */
  preserve(path: string, copy: string): void;
}

const STOPPING = { SIGINT: 130, SIGTERM: 143, SIGHUP: 129 } as const;

/** Runs `task` with the folder locked. With `create`, the folder need not hold grades yet. */
export async function withWriter<T>(
  folder: string,
  { create = false, dry = false },
  task: (writer: Writer) => Promise<T>,
): Promise<T> {
  const layout = layoutOf(folder);
  if (!isFile(layout.manifest)) {
    if (create) refuseStrangeFiles(layout);
    else manifestOf({ layout, manifest: undefined });
  }
  const made = dry ? undefined : mkdirSync(layout.root, { recursive: true });
  const unlock = dry ? undefined : await lockOutput(layout).catch(explained(layout));
  try {
    const store = new Store(folder);
    refuseLaterResults(store);
    if (!dry && store.manifest?.runs.at(-1)?.finished === undefined) sweep(layout);
    return await task(dry ? { store, dry, write() {}, writeOnce() {}, preserve() {} } : writerOf(store));
  } catch (error) {
    return explained(layout)(error);
  } finally {
    unlock?.();
    if (!dry && !isFile(layout.manifest)) removeIfEmpty([layout.locks, layout.record, ...(made ? [layout.root] : [])]);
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

function writerOf(store: Store): Writer {
  return {
    store,
    dry: false,
    write(path, content) {
      const bytes = typeof content === "string" ? Buffer.from(content) : content;
      if (!isFile(path) || !readFileSync(path).equals(bytes)) writeAtomically(path, bytes);
    },
    writeOnce(path, data) {
      if (!isFile(path)) writeAtomically(path, storedText(data()));
    },
    preserve(path, copy) {
      if (isFile(copy) || !isFile(path)) return;
      mkdirSync(dirname(copy), { recursive: true });
      try {
        linkSync(path, copy);
      } catch {
        // FAT and some network drives have no links.
        writeAtomically(copy, readFileSync(path));
      }
    },
  };
}

function refuseStrangeFiles(layout: Layout): void {
  if (isFile(layout.root)) throw new UsageError(`${layout.root} is a file. Give --out the name of a folder.`);
  // A first run that died before it wrote anything leaves only its lock.
  const isOurs = (name: string): boolean =>
    name === "locks" || name.startsWith(".partial-") || name === "manifest.json";
  const found = OWN_NAMES.filter((name) => {
    const path = join(layout.root, name);
    return isFolder(path) ? !readdirSync(path).every((inner) => name === "record" && isOurs(inner)) : existsSync(path);
  });
  // Another grader may have begun here a moment ago, which the lock will say.
  if (found.length === 0 || isFile(layout.manifest)) return;
  throw new UsageError(
    `${layout.root} is not an output folder of Goldstar's, and grading would overwrite its ${found.join(", ")}. ` +
      "Give --out a new or empty folder.",
  );
}

/** Before anything is written, so that a folder is never left half in one version and half in another. */
function refuseLaterResults(store: Store): void {
  for (const student of store.students()) {
    const path = store.layout.result(store.stem(student));
    const text = readIfThere(path);
    try {
      if (text !== undefined && !text.startsWith(`{\n  "version": ${VERSION},`)) parseStored(text, path);
    } catch (error) {
      // A damaged result is simply worked out again.
      if (error instanceof UsageError) throw error;
    }
  }
}

/** Removes the half-written files of a writer that was killed. */
function sweep({ root }: Layout): void {
  for (const folder of [".", ...OWN_NAMES]) {
    const recursive = folder === "record";
    const entries = isFolder(join(root, folder))
      ? readdirSync(join(root, folder), { recursive, encoding: "utf8" })
      : [];
    for (const path of entries) if (/(^|[\\/])\.partial-[0-9a-f]{12}$/.test(path)) rmSync(join(root, folder, path));
  }
}

function removeIfEmpty(folders: readonly string[]): void {
  for (const folder of folders) if (isFolder(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
}

function explained({ root }: Layout): (error: unknown) => never {
  return (error) => {
    if (!["ENOSPC", "EDQUOT", "EFBIG"].includes(codeOf(error) ?? "")) throw error;
    throw new GraderError(
      `There is no space left to write in ${root} (${messageOf(error)}). ` +
        "Finished results are whole. Free some space on the disk, and run the same command again.",
    );
  };
}
