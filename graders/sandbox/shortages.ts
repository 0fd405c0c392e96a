import { existsSync, statfsSync } from "node:fs";
import { isAbsolute } from "node:path";
import { MachineError } from "../model/errors.ts";
import { unlessGone } from "./platform.ts";
import { readProc } from "./proc.ts";

// The system tells only the program that it refused it something, so these go by what the program said on stderr.
const NO_SPACE = /No space left on device|not enough space on the disk/;
const NO_FORK =
  /(fork|[Tt]hread|spawn)[\s\S]{0,200}Resource temporarily unavailable|: Cannot fork$|can't start new thread|unable to create (new )?native thread/m;

const FULL_BELOW = 65536;

/** Throws if the disk under `folder` is full, or if a program says so and it has less room than `promised` bytes. */
export function checkDisk(folder: string, promised: number, stderr: string): void {
  const disk = unlessGone(() => statfsSync(folder));
  // Some file systems report no size at all.
  if (disk === undefined || disk.blocks === 0) return;
  const room = disk.files > 0 && disk.ffree === 0 ? 0 : disk.bavail * disk.bsize;
  if (room >= FULL_BELOW && !(room < promised && NO_SPACE.test(stderr))) return;
  throw new MachineError("The disk that holds the temporary folder is full. Free some space, or set TMPDIR.");
}

/** Throws if an exit status of 126 or 127 came from a tool of this machine's that cannot run. */
export function checkTool(program: string, exit: number | null, stderr: string): void {
  if ((exit !== 126 && exit !== 127) || !isAbsolute(program)) return;
  const lacksLibrary = stderr.startsWith(`${program}: error while loading shared libraries`);
  const refused = stderr.includes(`exec: ${program}: `) || stderr.startsWith("setpriv: ");
  if (lacksLibrary || refused || !existsSync(program))
    throw new MachineError(`${program} could not be started: ${stderr.trim()}`);
}

export function saysForkFailed(stderr: string): boolean {
  return NO_FORK.test(stderr);
}

/** How many processes the kernel has killed for lack of memory since it started. It is 0 where it does not tell. */
export function outOfMemoryKills(): number {
  return Number(/^oom_kill (\d+)/m.exec(readProc("/proc/vmstat") ?? "")?.[1] ?? 0);
}
