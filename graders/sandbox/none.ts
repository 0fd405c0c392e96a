import { thisHost } from "./host.ts";
import { startOnHost } from "./on-host.ts";
import { PipePool } from "./pipes.ts";
import { startPortably } from "./portable.ts";
import type { Level } from "./started.ts";
import { Yard } from "./yard.ts";

/** Limits, and no protection: the program can do all that the grader's user can. */
export function openNone(): Level {
  const host = thisHost();
  const pool = new PipePool();
  let yard: Yard | undefined;
  return {
    start(launch) {
      yard ??= new Yard();
      return host === "linux" ? startOnHost(launch, yard, pool) : startPortably(launch, yard, host);
    },
    close() {
      pool.close();
      yard?.close();
    },
  };
}
