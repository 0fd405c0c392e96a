import { ActivityReader } from "./activity.ts";
import { idsIn, numberAfter, type ProcessStat, readProc, readStat } from "./proc.ts";
import type { Activity, RestingTree, Usage } from "./started.ts";

/** How a level finds and ends its processes. */
export interface BoxProcesses {
  /** Where their /proc is mounted. */
  readonly proc: string;
  /** The supervisor's id in that /proc. */
  readonly supervisor: number;
  /** The user that they run as, if not the grader's. */
  readonly uid?: number;
  /** The supervisor included. Those that are not wanted may be left out. */
  list(isWanted?: (pid: number) => boolean): ProcessStat[];
  kill(): Promise<void>;
}

let pageSize: number | undefined;

/** A process tree, as Linux's /proc shows it. */
export class ProcTree implements RestingTree {
  readonly resting = new Set<number>();
  private restingMissing = 0;
  /** The time of each orphan, which a process outside the tree will reap. */
  private orphans = new Map<number, number>();
  private lostTime = 0;
  /** The program's newest process, when they were last listed. */
  private newest: number | undefined;
  private readonly activities: ActivityReader;

  constructor(
    private readonly members: BoxProcesses,
    inputInode: number | undefined,
  ) {
    const folders = (): string[] => this.living().map(({ pid }) => `${members.proc}/${pid}`);
    this.activities = new ActivityReader(folders, inputInode, members.uid);
  }

  measure(memoryLimit: number): Usage {
    const all = this.list();
    const supervisor = all.find(({ pid }) => pid === this.members.supervisor);
    const others = all.filter((stat) => stat !== supervisor);
    const resting = others.filter(({ pid }) => this.resting.has(pid));
    const program = others.filter(({ pid }) => !this.resting.has(pid));
    this.restingMissing = this.resting.size - resting.filter(({ dead }) => !dead).length;
    this.noteOrphans(all, others);
    const memories = [program, ...resting.map((stat) => [stat])].map((group) => this.memoryOf(group, memoryLimit));
    return {
      cpu: this.lostTime + (supervisor?.reapedTime ?? 0) + sum(others, (stat) => stat.ownTime + stat.reapedTime),
      memory: Math.max(...memories),
      processes: sum(program, (stat) => stat.threads),
      effort: {
        time: sum(program, (stat) => stat.ownTime),
        systemTime: sum(program, (stat) => stat.systemTime),
        pageFaults: sum(program, (stat) => stat.pageFaults),
      },
    };
  }

  async activity(): Promise<Activity> {
    // Most looks find the program at work, which one file can show without a listing.
    if (this.newest !== undefined && readStat(this.members.proc, this.newest)?.state === "R") return { kind: "busy" };
    return this.activities.read();
  }

  isAwake(): boolean {
    const isReady = (stat: ProcessStat | undefined): boolean => stat?.state === "R" || stat?.state === "D";
    const hasReadyThread = ({ pid, threads }: ProcessStat): boolean => {
      const tasks = `${this.members.proc}/${pid}/task`;
      return threads > 1 && idsIn(tasks).some((id) => isReady(readStat(tasks, id)));
    };
    const living = this.living();
    // A program may stop a child of its own, as a shell does. All of it is stopped only from outside.
    return living.every(({ state }) => state === "T") || living.some(isReady) || living.some(hasReadyThread);
  }

  kill(): Promise<void> {
    return this.members.kill();
  }

  working(): number[] {
    return this.living().map(({ pid }) => pid);
  }

  hasLostResting(): boolean {
    return this.restingMissing > 0;
  }

  private living(): ProcessStat[] {
    return this.list(this.isWorking).filter(({ pid, dead }) => !dead && this.isWorking(pid));
  }

  private readonly isWorking = (pid: number): boolean => pid !== this.members.supervisor && !this.resting.has(pid);

  private list(isWanted?: (pid: number) => boolean): ProcessStat[] {
    const all = this.members.list(isWanted);
    this.newest = all.findLast(({ pid }) => this.isWorking(pid))?.pid;
    return all;
  }

  private memoryOf(group: readonly ProcessStat[], limit: number): number {
    pageSize ??= (numberAfter("KernelPageSize", readProc("/proc/self/smaps")) ?? 4) * 1024;
    const resident = sum(group, (stat) => stat.residentPages) * pageSize;
    return resident > limit ? sum(group, (stat) => this.ownMemory(stat, group.length === 1)) : resident;
  }

  private noteOrphans(all: readonly ProcessStat[], program: readonly ProcessStat[]): void {
    const alive = new Set(all.map(({ pid }) => pid));
    for (const [pid, time] of this.orphans) if (!alive.has(pid)) this.lostTime += time;
    const orphans = program.filter(({ parent }) => !alive.has(parent));
    this.orphans = new Map(orphans.map((stat) => [stat.pid, stat.ownTime + stat.reapedTime]));
  }

  /**
   * Dearer, but fair: pages that forks share count once, and the toolchain's own files not at all. A process that is
   * alone answers for all of its pages, though it may share them with the one that it was forked from.
   */
  private ownMemory({ pid }: ProcessStat, isAlone: boolean): number {
    const folder = `${this.members.proc}/${pid}`;
    const kilobytes = (file: string, kind: string): number | undefined => {
      const text = readProc(`${folder}/${file}`);
      const anonymous = numberAfter(`${kind}Anon`, text);
      return anonymous === undefined ? undefined : anonymous + (numberAfter(`${kind}Shmem`, text) ?? 0);
    };
    return ((isAlone ? undefined : kilobytes("smaps_rollup", "Pss_")) ?? kilobytes("status", "Rss") ?? 0) * 1024;
  }
}

function sum(stats: readonly ProcessStat[], part: (stat: ProcessStat) => number): number {
  return stats.reduce((total, stat) => total + part(stat), 0);
}
