import { setTimeout } from "node:timers/promises";
import { MachineError } from "../model/errors.ts";
import type { BoxFolder } from "./box-folder.ts";
import type { PipePool } from "./pipes.ts";
import { kill } from "./platform.ts";
import { idsIn, numberAfter, type ProcessStat, readProc, readStat } from "./proc.ts";
import { type BoxProcesses, ProcTree } from "./proc-tree.ts";
import type { Ending, Launch } from "./sandbox.ts";
import type { Started } from "./started.ts";
import { type Supervisor, supervise } from "./supervisor.ts";

/** Starts a program on Linux among the host's own processes and files, as `uid` if given. */
export async function startOnHost(launch: Launch, boxes: BoxFolder, pool: PipePool, uid?: number): Promise<Started> {
  const { path, box, remove } = boxes.makeBox(launch, uid);
  const strangers = new Set(idsIn("/proc"));
  let supervisor: Supervisor | undefined;
  try {
    supervisor = await supervise(launch, { box: path, uid, capProcesses: uid !== undefined }, pool);
    await supervisor.ready;
  } catch (error) {
    supervisor?.close();
    remove();
    throw error;
  }
  const { child, streams, status, mayHaveMetCap, close, forkChannel: channel } = supervisor;
  const pid = child.pid as number;
  boxes.pending.groups.add(pid);
  boxes.record();
  const members = new ProcessesOnHost(supervisor, path, strangers, uid);
  const tree = new ProcTree(members, supervisor.inputInode(pid));
  supervisor.go();
  const orphaned = (): Ending => {
    // With no user of its own, a program can signal its parent.
    if (uid === undefined && child.signalCode) return { exit: null, signal: child.signalCode };
    throw new MachineError("The sandbox ended before its program did.");
  };
  return {
    box,
    streams,
    tree,
    onDisk: path,
    mayHaveMetCap,
    forking: channel && { channel, tree, capsProcesses: uid !== undefined },
    exited: status.then((ending) => ending ?? orphaned()),
    release() {
      boxes.pending.groups.delete(pid);
      boxes.record();
      close();
      remove();
    },
  };
}

/** Tells a box's processes from the host's: by user where it has one, or by session, parent or environment. */
class ProcessesOnHost implements BoxProcesses {
  readonly proc = "/proc";
  readonly supervisor: number;
  private known: Set<number>;

  constructor(
    private readonly parent: Supervisor,
    private readonly box: string,
    private strangers: Set<number>,
    readonly uid: number | undefined,
  ) {
    this.supervisor = parent.child.pid as number;
    this.known = new Set([this.supervisor]);
  }

  list(): ProcessStat[] {
    const members: ProcessStat[] = [];
    const strangers = new Set<number>();
    for (const pid of idsIn(this.proc)) {
      const stat = this.strangers.has(pid) ? undefined : readStat(this.proc, pid);
      if (stat === undefined || !(this.known.has(pid) || this.belongs(stat))) strangers.add(pid);
      else {
        this.known.add(pid);
        members.push(stat);
      }
    }
    // Ids come round again, so only the living are remembered.
    this.strangers = strangers;
    this.known = new Set(members.map(({ pid }) => pid));
    return members;
  }

  async kill(): Promise<void> {
    // Bounded, since a process that is stuck in the kernel cannot be ended at all.
    for (let round = 0, doubts = 0; round < 2000 && doubts < 5; round++) {
      const newest = newestPid();
      const left = this.list().filter(({ dead }) => !dead);
      if (left.some(({ session }) => session === this.supervisor)) kill(-this.supervisor);
      for (const { pid } of left.reverse()) kill(pid);
      if (left.length > 0) await (round === 0 ? this.parent.gone : setTimeout(1));
      // A process that forks and ends during the search is missed by it.
      else if (newestPid() === newest) return;
      else doubts++;
    }
  }

  private belongs({ pid, parent, session }: ProcessStat): boolean {
    if (session === this.supervisor || this.known.has(parent)) return true;
    if (this.uid !== undefined) return numberAfter("Uid", readProc(`/proc/${pid}/status`)) === this.uid;
    return readProc(`/proc/${pid}/environ`)?.includes(Buffer.from(`=${this.box}/`).toString("latin1")) ?? false;
  }
}

function newestPid(): string | undefined {
  return readProc("/proc/loadavg")?.split(" ")[4];
}
