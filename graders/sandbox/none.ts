import { BoxFolder } from "./box-folder.ts";
import { startOnHost } from "./on-host.ts";
import { PipePool } from "./pipes.ts";
import { thisPlatform } from "./platform.ts";
import { startPortably } from "./portable.ts";
import type { Backend } from "./started.ts";

/** Limits, and no protection: the program can do all that the grader's user can. */
export function openNone(): Backend {
  const platform = thisPlatform();
  const pool = new PipePool();
  let boxes: BoxFolder | undefined;
  return {
    start(launch) {
      boxes ??= new BoxFolder();
      return platform === "linux" ? startOnHost(launch, boxes, pool) : startPortably(launch, boxes, platform);
    },
    close() {
      pool.close();
      boxes?.close();
    },
  };
}
