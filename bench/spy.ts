// Loaded into the grader before it starts, to report what cannot be seen from outside.
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { writeFileSync } from "node:fs";
import { basename } from "node:path";
import { isMainThread } from "node:worker_threads";

export interface Spied {
  /** Bytes, of the grader's own process with all its threads. */
  readonly peakMemory: number;
  readonly rubyLaunches: number;
}

const report = process.env.GOLDSTAR_BENCH_REPORT;
if (isMainThread && report !== undefined) {
  let rubyLaunches = 0;
  subscribe("child_process", (message) => {
    const child = (message as { process: ChildProcess }).process;
    child.once("spawn", () => {
      if (child.spawnargs.some((word) => /^ruby[\d.]*$/.test(basename(word)))) rubyLaunches++;
    });
  });
  process.on("exit", () => {
    const spied: Spied = { peakMemory: process.resourceUsage().maxRSS * 1024, rubyLaunches };
    writeFileSync(report, JSON.stringify(spied));
  });
}
