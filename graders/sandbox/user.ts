import { lstatSync, readdirSync } from "node:fs";
import { isAbsolute } from "node:path";
import { GraderError } from "../model/errors.ts";
import { below } from "./folder.ts";
import { unlessGone } from "./host.ts";
import { startOnHost } from "./on-host.ts";
import { PipePool } from "./pipes.ts";
import type { Launch } from "./sandbox.ts";
import { closedFolderAbove, closeSecrets, restoreSecrets } from "./secrets.ts";
import type { Level, Started } from "./started.ts";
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
      requireReachable(launch);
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

/** Otherwise every student would seem to have crashed. */
function requireReachable({ command: [program = ""], readable }: Launch): void {
  for (const path of [program, ...readable].filter((one) => isAbsolute(one))) {
    const closed = closedFolderAbove(path);
    if (closed === undefined) continue;
    throw new GraderError(
      `At the sandbox level "user", programs cannot reach ${path}, since ${closed} is closed to other users. ` +
        "Install that tool under /usr or /opt and put it first on the PATH, or install bubblewrap.",
    );
  }
}

function clearCommons(uid: number): void {
  for (const folder of COMMONS) {
    for (const name of unlessGone(() => readdirSync(folder, "buffer")) ?? []) {
      const path = below(Buffer.from(folder), name);
      if (unlessGone(() => lstatSync(path))?.uid === uid) removeAll(path);
    }
  }
}
