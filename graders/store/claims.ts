import { randomBytes } from "node:crypto";
import { mkdirSync, readlinkSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { namesIn, readIfThere } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { codeOf } from "../model/errors.ts";

/** An empty file whose name says which process made it, so that anyone can tell whether that one is still alive. */
export interface Claim {
  readonly name: string;
  withdraw(): void;
}

export interface Claimant {
  readonly name: string;
  /** For messages. Undefined for a process on another machine, or in another container. */
  readonly pid: number | undefined;
}

const CLAIM = /^(?:\w+\.)?(?<place>[0-9a-f]+)-(?<pid>\d+)-(?<birth>\d*)-[0-9a-f]+$/;
const HEARTBEAT = 5_000;
/** A process elsewhere is known only by its heartbeat. */
const SILENT_TOO_LONG = 60_000;

let self: { readonly place: string; readonly birth: string } | undefined;

export function makeClaim(folder: string, prefix = ""): Claim {
  const { place, birth } = thisProcess();
  const name = `${prefix}${place}-${process.pid}-${birth}-${randomBytes(4).toString("hex")}`;
  const path = join(folder, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(path, "");
  const heartbeat = setInterval(() => {
    try {
      utimesSync(path, new Date(), new Date());
    } catch {
      // A folder that cannot be touched fails the next write, which says why.
    }
  }, HEARTBEAT).unref();
  const withdraw = (): void => {
    clearInterval(heartbeat);
    process.off("exit", withdraw);
    rmSync(path, { force: true });
  };
  process.on("exit", withdraw);
  return { name, withdraw };
}

/** The living among those with a claim in a folder, in order of name. The claims of the dead are removed. */
export function claimantsIn(folder: string, except?: Claim): Claimant[] {
  const names = namesIn(folder).filter((name) => name !== except?.name);
  return names.sort().flatMap((name) => {
    const { place, pid, birth } = CLAIM.exec(name)?.groups ?? {};
    const touched = statSync(join(folder, name), { throwIfNoEntry: false })?.mtimeMs;
    if (pid === undefined || touched === undefined) return [];
    const here = place === thisProcess().place;
    if (here ? isRunning(Number(pid), birth) : Date.now() - touched < SILENT_TOO_LONG) {
      return [{ name, pid: here ? Number(pid) : undefined }];
    }
    rmSync(join(folder, name), { force: true });
    return [];
  });
}

function isRunning(pid: number, birth: string | undefined): boolean {
  const status = statusOf(pid);
  // A process id is used again, but not with the same time of birth.
  if (status !== undefined) return status.state !== "Z" && status.birth === birth;
  try {
    process.kill(pid, 0);
    return true;
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

function statusOf(pid: number): { state?: string; birth?: string } | undefined {
  try {
    const fields = readIfThere(`/proc/${pid}/stat`)
      ?.toString()
      .replace(/^.*\) /s, "")
      .split(" ");
    return fields && { state: fields[0], birth: fields[19] };
  } catch {
    return undefined;
  }
}

/** Process ids mean the same only within one machine and one namespace, which is its `place`. */
function thisProcess(): { readonly place: string; readonly birth: string } {
  self ??= { place: hashData([hostname(), pidNamespace()]).slice(0, 12), birth: statusOf(process.pid)?.birth ?? "" };
  return self;
}

function pidNamespace(): string {
  try {
    return readlinkSync("/proc/self/ns/pid");
  } catch {
    // Only Linux has them.
    return "";
  }
}
