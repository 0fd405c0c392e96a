import { asUser, DIRECTLY, type Inspector } from "./inspector.ts";
import { idsIn, numberAfter, readProc } from "./proc.ts";
import type { Activity } from "./started.ts";
import { KNOWS_CALLS, type Wait, waitOf } from "./system-calls.ts";

/** A virtual machine's own threads, whose timers never lead to output. Linux keeps 15 characters of each name. */
const HOUSEKEEPING =
  /^Name:\t(VM (Thread|Periodic)|G1 |GC Thread|C[12] Compiler|Service Thread|Monitor Deflati|Sweeper thread|Common-Cleaner|process reaper)/;

interface Thread {
  readonly folder: string;
  readonly switches: number;
  readonly housekeeping: boolean;
}

const BUSY: Activity = { kind: "busy" };
const UNKNOWN: Activity = { kind: "unknown" };

/** Finds out from /proc what a process tree is doing. */
export class ActivityReader {
  private readonly inspectors: readonly Inspector[];
  private last: { readonly moment: string; readonly activity: Activity } | undefined;

  /** `processes` lists their folders in /proc, and `input` is the inode of their input. */
  constructor(
    private readonly processes: () => readonly string[],
    private readonly input: number | undefined,
    uid: number | undefined,
  ) {
    this.inspectors = uid === undefined ? [DIRECTLY] : [DIRECTLY, asUser(uid)];
  }

  /**
   * The threads are looked at twice: if all sleep both times and none has run between, then what was read between
   * shows one moment. A write to a pipe wakes its reader at once, so a thread that is asleep in a read has consumed
   * all that was written.
   */
  async read(): Promise<Activity> {
    const threads = sleepingThreads(this.processes());
    if (threads === undefined || threads.length === 0) return BUSY;
    const moment = momentOf(threads);
    const activity =
      this.last?.moment === moment
        ? this.last.activity
        : await this.classify(threads.filter(({ housekeeping }) => !housekeeping));
    const again = sleepingThreads(this.processes());
    if (again === undefined || momentOf(again) !== moment) return BUSY;
    this.last = activity === UNKNOWN ? undefined : { moment, activity };
    return activity;
  }

  private async classify(threads: readonly Thread[]): Promise<Activity> {
    const waits = await this.waitsOf(threads);
    if (waits?.some(({ onInput }) => onInput)) {
      return { kind: "reading", timer: Math.min(...waits.map(({ timer }) => timer)) };
    }
    if (waits === undefined || waits.some(({ onInput }) => onInput === undefined)) return UNKNOWN;
    return { kind: "asleep", wakes: threads.reduce((total, { switches }) => total + switches, 0) };
  }

  private async waitsOf(threads: readonly Thread[]): Promise<Wait[] | undefined> {
    const { input } = this;
    if (!KNOWS_CALLS || input === undefined || threads.length === 0) return undefined;
    for (const inspector of this.inspectors) {
      const lines = await inspector.lines(threads.map(({ folder }) => `${folder}/syscall`));
      if (lines === undefined) continue;
      const waits: Wait[] = [];
      for (const [at, { folder }] of threads.entries())
        waits.push(await waitOf(lines[at] ?? "", folder, input, inspector));
      return waits;
    }
    return undefined;
  }
}

/** It changes whenever one of the program's own threads runs. */
function momentOf(threads: readonly Thread[]): string {
  return threads.flatMap(({ folder, switches, housekeeping }) => (housekeeping ? [] : `${folder} ${switches}`)).join();
}

/** Undefined unless all sleep. Housekeeping counts here, since the program's threads wait for a garbage collection. */
function sleepingThreads(processes: readonly string[]): Thread[] | undefined {
  const threads: Thread[] = [];
  for (const folder of processes.flatMap((path) => idsIn(`${path}/task`).map((id) => `${path}/task/${id}`))) {
    const status = readProc(`${folder}/status`) ?? "";
    const state = /\nState:\s+(\w)/.exec(status)?.[1];
    if (state === "Z") continue;
    if (state !== "S" && state !== "T") return undefined;
    const switches = numberAfter("voluntary_ctxt_switches", status) ?? 0;
    threads.push({ folder, switches, housekeeping: HOUSEKEEPING.test(status) });
  }
  return threads;
}
