import { lstatSync, readdirSync } from "node:fs";
import { isAbsolute } from "node:path";
import { GraderError } from "../model/errors.ts";
import { below } from "./folder.ts";
import { unlessGone } from "./host.ts";
import { startOnHost } from "./on-host.ts";
import { PipePool } from "./pipes.ts";
import { closedFolderAbove, closeSecrets, restoreSecrets } from "./secrets.ts";
import type { Level, Obstacle, Started } from "./started.ts";
import { UidPool } from "./uids.ts";
import { removeAll, Yard } from "./yard.ts";

/** Where any user may write. What a program leaves there would be the next owner of its id's to read. */
const COMMONS = ["/tmp", "/var/tmp", "/dev/shm", "/run/lock"];

/** For root where there are no namespaces: each box has a user of its own, and permissions do the rest. */
export function openUser(secret: readonly string[]): Level {
  const yard = new Yard();
  const pool = new PipePool();
  const uids = new UidPool();
  const giveBack = (uid: number, inUse: boolean): void => {
    clearCommons(uid);
    yard.debts.uids.delete(uid);
    yard.record();
    if (inUse) uids.retire(uid);
    else uids.giveBack(uid);
  };
  return {
    guardSecrets: () => closeSecrets(secret, yard),
    async start(launch): Promise<Started> {
      // At each launch, since an output folder may be new, and another grader may have opened a folder again.
      closeSecrets(secret, yard);
      // Otherwise every student's program would seem to have crashed.
      const obstacle = unreachableAsUser([...launch.command.slice(0, 1), ...launch.readable]);
      if (obstacle) throw new GraderError(`A tool cannot run: ${obstacle.problem}.\nFix: ${obstacle.fix}`);
      const uid = await uids.take();
      yard.debts.uids.add(uid);
      const started = await startOnHost(launch, yard, pool, uid).catch((error: unknown) => {
        giveBack(uid, false);
        throw error;
      });
      return {
        ...started,
        refilled: () => clearCommons(uid),
        release() {
          started.release();
          giveBack(uid, started.tree.measure(Number.POSITIVE_INFINITY).processes > 0);
        },
      };
    },
    close() {
      restoreSecrets(yard);
      yard.close();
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

function clearCommons(uid: number): void {
  for (const folder of COMMONS) {
    for (const name of unlessGone(() => readdirSync(folder, "buffer")) ?? []) {
      const path = below(Buffer.from(folder), name);
      if (unlessGone(() => lstatSync(path))?.uid === uid) removeAll(path);
    }
  }
}
