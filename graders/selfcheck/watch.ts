import { fstatSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { isFolder } from "../files/disk.ts";
import { messageOf } from "../model/errors.ts";
import { listFolder } from "../submissions/folder.ts";
import { newBudget } from "../submissions/limits.ts";

const INTERVAL = 250;

/**
 * Notes how the files at `path` are now, and gives a function that waits until they differ and have come to rest.
 * It polls, since file events are lost on network drives, under WSL, and when an editor saves by renaming.
 */
export function watchFrom(path: string, ownFiles: readonly string[]): (signal: AbortSignal) => Promise<void> {
  const own = new Set(ownFiles.map((file) => resolve(file)));
  const before = stateOf(path, own);
  return async (signal) => {
    for (let last = before; !signal.aborted; ) {
      await pause(INTERVAL);
      const now = stateOf(path, own);
      if (now !== before && now === last) return;
      last = now;
    }
  };
}

/** The checker's own reports are left out, and so is a file that its output is sent to: each run would start another. */
function stateOf(path: string, own: ReadonlySet<string>): string {
  try {
    const outputs = [1, 2].map((descriptor) => fstatSync(descriptor)).filter((stats) => stats.isFile());
    const files = isFolder(path) ? listFolder(path, newBudget()).map((file) => join(path, file.path)) : [path];
    const states = files.flatMap((file) => {
      const stats = statSync(file, { throwIfNoEntry: false });
      const isOwn = own.has(resolve(file)) || outputs.some(({ dev, ino }) => dev === stats?.dev && ino === stats.ino);
      return isOwn ? [] : [`${file} ${stats?.size} ${stats?.mtimeMs}`];
    });
    return states.join("\n");
  } catch (error) {
    // A folder that vanishes in the middle of a save is one more state.
    return messageOf(error);
  }
}
