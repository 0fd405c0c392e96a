import { type ChildProcess, outputOf } from "./children.ts";
import { kill } from "./platform.ts";
import type { Activity, ProcessTree, Usage } from "./started.ts";

/** Milliseconds between runs of `ps`. Most programs end before the first. */
const INTERVAL = 250;

interface Row {
  readonly pid: number;
  readonly parent: number;
  readonly group: number;
  readonly memory: number;
  readonly time: number;
  readonly running: boolean;
}

/** A process tree as `ps` shows it, a moment late. For macOS. */
export class PsTree implements ProcessTree {
  private rows: Row[] = [];
  /** The last time seen for each process, so that those that have ended still count. */
  private readonly times = new Map<number, number>();
  private askedAt = performance.now();
  private asking = false;

  constructor(
    private readonly child: ChildProcess,
    private readonly exited: Promise<unknown>,
  ) {}

  measure(): Usage {
    if (!this.asking && performance.now() - this.askedAt > INTERVAL) void this.refresh();
    return {
      cpu: this.times.size === 0 ? undefined : [...this.times.values()].reduce((sum, time) => sum + time, 0),
      // Forks share their pages, and `ps` cannot say how many, so a sum would blame a program unfairly.
      memory: Math.max(0, ...this.rows.map(({ memory }) => memory)),
      processes: this.rows.length,
    };
  }

  async activity(): Promise<Activity> {
    return { kind: "unknown", running: this.isAwake() };
  }

  isAwake(): boolean {
    return this.rows.some(({ running }) => running);
  }

  async kill(): Promise<void> {
    const ended = this.child.exitCode !== null || this.child.signalCode !== null;
    // Children that left the group are found by their parents, so they must be looked for first.
    if (!ended || this.rows.length > 1) await this.refresh();
    else this.rows = [];
    kill(-(this.child.pid as number));
    for (const { pid } of this.rows) kill(pid);
    await this.exited;
  }

  private async refresh(): Promise<void> {
    this.asking = true;
    const all = await listProcesses();
    const members = new Set(this.rows.map(({ pid }) => pid));
    for (let size = -1; size !== members.size; ) {
      size = members.size;
      for (const { pid, parent, group } of all) if (group === this.child.pid || members.has(parent)) members.add(pid);
    }
    this.rows = all.filter(({ pid }) => members.has(pid));
    for (const { pid, time } of this.rows) this.times.set(pid, Math.max(time, this.times.get(pid) ?? 0));
    this.askedAt = performance.now();
    this.asking = false;
  }
}

/** Empty if there is no `ps`. */
async function listProcesses(): Promise<Row[]> {
  const columns = ["pid", "ppid", "pgid", "rss", "time", "state"].flatMap((name) => ["-o", `${name}=`]);
  const table = await outputOf("/bin/ps", ["-A", ...columns], { env: { LC_ALL: "C" }, extendEnv: false });
  return (table?.toString().split("\n") ?? []).flatMap((line) => parseRow(line) ?? []);
}

/** The time is `minutes:seconds.hundredths` on macOS, and `hours:minutes:seconds` elsewhere. */
export function parseRow(line: string): Row | undefined {
  const [pid, parent, group, kilobytes, time, state] = line.trim().split(/\s+/);
  if (time === undefined || state === undefined || state.startsWith("Z")) return undefined;
  const seconds = time.split(":").reduce((sum, part) => sum * 60 + Number.parseFloat(part), 0);
  return {
    pid: Number(pid),
    parent: Number(parent),
    group: Number(group),
    memory: Number(kilobytes) * 1024,
    time: Math.round(seconds * 1000),
    running: state.startsWith("R"),
  };
}
