import { closeSync, constants, openSync } from "node:fs";
import { release } from "node:os";
import type { Duplex } from "node:stream";
import { text } from "node:stream/consumers";
import { MachineError } from "../model/errors.ts";
import { Box } from "./box.ts";
import { PipePool } from "./pipes.ts";
import { isRoot, kill } from "./platform.ts";
import { idsIn, readStat } from "./proc.ts";
import { ProcTree } from "./proc-tree.ts";
import type { Launch } from "./sandbox.ts";
import { seccompFilter } from "./seccomp.ts";
import type { Backend, Started } from "./started.ts";
import { type Supervisor, supervise } from "./supervisor.ts";
import { UidPool } from "./uids.ts";
import { BOX, View } from "./view.ts";

export interface Bubblewrap {
  readonly path: string;
  /** It can give a file system a size, and forbid user namespaces, as it can from version 0.8 on. */
  readonly recent: boolean;
}

/** The supervisor is process 1, so the program cannot signal it, and all that the program started ends with it. */
const ISOLATION = ["--unshare-pid", "--unshare-net", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"].concat(
  ["--as-pid-1", "--die-with-parent", "--new-session"],
  ["--hostname", "localhost", "--chdir", "/", "--info-fd", "4"],
);
/**
 * Root needs no user namespace, and is better off without: it can mount a toolchain from its closed home, and lay
 * files in the box. The program then becomes a user of its own, whose processes the kernel does limit.
 */
const AS_ROOT = ["--cap-drop", "ALL", "--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"];

export function openNamespaces(bubblewrap: Bubblewrap, secret: readonly string[]): Backend {
  const root = isRoot();
  const view = new View(secret, root);
  const filter = seccompFilter();
  const pool = new PipePool();
  const uids = new UidPool();
  const [major = 0, minor = 0] = release().split(".").map(Number);
  // Before Linux 5.14, the limit would count the user's processes outside the namespace too.
  const capProcesses = root || major > 5 || (major === 5 && minor >= 14);

  async function start(launch: Launch): Promise<Started> {
    const mounts = view.mounts(launch.readable);
    const command = [
      bubblewrap.path,
      ...ISOLATION,
      ...(root ? AS_ROOT : ["--unshare-user"]),
      ...(filter ? ["--seccomp", "5"] : []),
      ...(!filter && !root && bubblewrap.recent ? ["--disable-userns"] : []),
      ...(bubblewrap.recent ? ["--size", String(capacityFor(launch))] : []),
      ...["--tmpfs", BOX, ...mounts.args, "--"],
    ];
    const uid = root ? await uids.take() : undefined;
    const held: number[] = [];
    let supervisor: Supervisor | undefined;
    const free = (): void => {
      supervisor?.close();
      for (const descriptor of held) closeSync(descriptor);
      if (uid !== undefined) uids.giveBack(uid);
    };
    try {
      const wrapper = { command, pipes: filter ? 2 : 1 };
      supervisor = await supervise(launch, { box: BOX, uid, capProcesses, wrapper }, pool);
      const [info, rules] = (supervisor.child.stdio?.slice(4) ?? []) as (Duplex | null)[];
      rules?.end(filter);
      const [report] = await Promise.all([info && text(info), supervisor.ready]);
      const pid = Number(/"child-pid": *(\d+)/.exec(report ?? "")?.[1]);
      // These outlast the namespace, so that files can be collected after a kill.
      const hold = (path: string): string => {
        held.push(openSync(`/proc/${pid}/root${path}`, constants.O_RDONLY | constants.O_DIRECTORY));
        return `/proc/${process.pid}/fd/${held.at(-1)}`;
      };
      const box = new Box(hold(BOX), uid, mounts.inBox);
      box.fill(launch);
      const tree = treeOf(supervisor, pid, hold("/proc"));
      supervisor.go();
      const exited = supervisor.status.then((ending) => {
        if (ending === undefined) throw new MachineError("The sandbox ended before its program did.");
        return ending;
      });
      const { streams, mayHaveMetCap, forkChannel: channel } = supervisor;
      const forking = channel && { channel, tree, capsProcesses: capProcesses };
      return { box, tree, exited, streams, mayHaveMetCap, forking, release: free };
    } catch (error) {
      free();
      throw error;
    }
  }

  return {
    guardSecrets: () => void view.mounts([]),
    start,
    close() {
      pool.close();
      uids.close();
    },
  };
}

function treeOf({ child, gone, inputInode }: Supervisor, pid: number, proc: string): ProcTree {
  const members = {
    proc,
    supervisor: 1,
    list: (isWanted = (_pid: number): boolean => true) =>
      idsIn(proc).flatMap((id) => (isWanted(id) && readStat(proc, id)) || []),
    async kill() {
      if (child.exitCode === null && child.signalCode === null) kill(pid);
      await gone;
    },
  };
  return new ProcTree(members, inputInode(pid));
}

/** Room for what is laid down, and for a little more than the limits allow, so that passing them can be seen. */
function capacityFor({ files, support, input, limits, longLived }: Launch): number {
  const laid = [...files.values(), ...(support?.values() ?? []), ...(input === "pipe" ? [] : [input])];
  const page = 65536;
  const needed = laid.reduce((sum, bytes) => sum + bytes.length + page, 0) + limits.disk + limits.output;
  // Later tasks bring their own files and limits.
  return Math.ceil(needed + (limits.files + 16) * 4096 + 16 * page + (longLived ? 256 * 2 ** 20 : 0));
}
