import type { Fault } from "../../../model/observation.ts";
import type { Kernel, Stop } from "./kernel.ts";
import type { Progress } from "./place.ts";
import type { Cell } from "./read.ts";

/** Without this, one notebook could hold up a class for hours. */
const MAX_STOPS = 20;

const GAVE_UP: Fault = {
  cause: "timeout",
  reason: "So many of the notebook's cells had to be stopped that its last ones were not run.",
  doubtful: true,
};

export interface CellRun {
  readonly cells: readonly Cell[];
  /** The numbers of those that are run. */
  readonly runnable: ReadonlySet<number>;
  /** By cell. It outlasts the run, so that no later one waits for the same endless loop. */
  readonly stops: Map<number, Stop>;
  /** Undefined if the kernel did not come up. */
  start(): Promise<Kernel | undefined>;
  /** Asked before the first cell and after each. */
  isDone(kernel: Kernel, progress: Progress): Promise<boolean> | boolean;
}

/**
 * Runs cells in order until `isDone`, and gives the kernel. A cell that passes a limit takes the kernel with it, so a
 * new one starts from the top, and leaves that cell just before the statement that was running. What the notebook
 * holds afterwards is then the same however far the statement had got.
 */
export async function runCells(run: CellRun): Promise<{ kernel: Kernel; progress: Progress } | Fault | undefined> {
  const killedIn = new Set<number>();
  while (run.stops.size < MAX_STOPS) {
    const kernel = await run.start();
    if (kernel === undefined) return undefined;
    const outcome = await runOnce(kernel, run).catch(async (error: unknown) => {
      await kernel.box.dispose();
      throw error;
    });
    if (!("stop" in outcome)) return { kernel, progress: outcome };
    await kernel.box.dispose();
    const { cell, stop } = outcome;
    const earlier = run.stops.get(cell);
    // The machine may have done that, so it counts only when it happens twice.
    if (stop.fault.killed && !killedIn.has(cell)) killedIn.add(cell);
    else if (earlier?.statement === -1) break;
    // Memory and disk stay used, so the statement that was running may not be the one to blame.
    else run.stops.set(cell, earlier === undefined ? stop : { statement: -1, fault: earlier.fault });
  }
  return GAVE_UP;
}

async function runOnce(kernel: Kernel, run: CellRun): Promise<Progress | { cell: number; stop: Stop }> {
  const defined = new Set<string>();
  for (let cell = 0; ; cell++) {
    const outcome = run.runnable.has(cell) ? await kernel.runCell(cell, run.stops.get(cell)) : [];
    if ("fault" in outcome) return { cell, stop: outcome };
    for (const name of outcome) defined.add(name);
    const progress = { cell, defined };
    if ((await run.isDone(kernel, progress)) || cell >= run.cells.length) return progress;
  }
}
