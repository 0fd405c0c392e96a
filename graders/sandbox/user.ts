import { lstatSync, readdirSync } from "node:fs";
import { isAbsolute } from "node:path";
import { GraderError } from "../model/errors.ts";
import { BoxFolder } from "./box-folder.ts";
import { below, removeAll } from "./folder.ts";
import { startOnHost } from "./on-host.ts";
import { PipePool } from "./pipes.ts";
import { unlessGone } from "./platform.ts";
import { closedFolderAbove, closeSecrets, restoreSecrets } from "./secrets.ts";
import type { Backend, Obstacle, Started } from "./started.ts";
import { UidPool } from "./uids.ts";

/** Where any user may write. What a program leaves there would be the next owner of its id's to read. */
const SHARED_FOLDERS = ["/tmp", "/var/tmp", "/dev/shm", "/run/lock"];

/** For root where there are no namespaces: each box has a user of its own, and permissions do the rest. */
export function openUser(secret: readonly string[]): Backend {
  const boxes = new BoxFolder();
  const pool = new PipePool();
  const uids = new UidPool();
  const giveBack = (uid: number, inUse: boolean): void => {
    clearSharedFolders(uid);
    boxes.pending.uids.delete(uid);
    boxes.record();
    if (inUse) uids.retire(uid);
    else uids.giveBack(uid);
  };
  return {
    guardSecrets: () => closeSecrets(secret, boxes),
    async start(launch): Promise<Started> {
      // At each launch, since an output folder may be new, and another grader may have opened a folder again.
      closeSecrets(secret, boxes);
      // Otherwise every student's program would seem to have crashed.
      const obstacle = unreachableAsUser([...launch.command.slice(0, 1), ...launch.readable]);
      if (obstacle) throw new GraderError(`A tool cannot run: ${obstacle.problem}.\nFix: ${obstacle.fix}`);
      const uid = await uids.take();
      boxes.pending.uids.add(uid);
      const started = await startOnHost(launch, boxes, pool, uid).catch((error: unknown) => {
        giveBack(uid, false);
        throw error;
      });
      return {
        ...started,
        // A box that is used again serves a new check with no launch.
        refilled() {
          closeSecrets(secret, boxes);
          clearSharedFolders(uid);
        },
        release() {
          started.release();
          giveBack(uid, started.tree.measure(Number.POSITIVE_INFINITY).processes > 0);
        },
      };
    },
    close() {
      restoreSecrets(boxes);
      boxes.close();
      pool.close();
      uids.close();
    },
  };
}

/** Why a program that runs as a user of its own could not use a tool at these paths. */
export function unreachableAsUser(paths: readonly string[]): Obstacle | undefined {
  for (const path of paths.filter((one) => isAbsolute(one))) {
    const closed = closedFolderAbove(path);
    if (closed === undefined) continue;
    return {
      problem: `at the sandbox level "user", programs cannot reach ${path}, since ${closed} is closed to other users`,
      fix: "Install it under /usr or /opt, and put that first on the PATH.",
    };
  }
  return undefined;
}

function clearSharedFolders(uid: number): void {
  for (const folder of SHARED_FOLDERS) {
    for (const name of unlessGone(() => readdirSync(folder, "buffer")) ?? []) {
      const path = below(Buffer.from(folder), name);
      if (unlessGone(() => lstatSync(path))?.uid === uid) removeAll(path);
    }
  }
}
