import { randomBytes } from "node:crypto";
import { mkdirSync, readdirSync, readlinkSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { hostname } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { hashData } from "../files/hash.ts";
import { codeOf, GraderError } from "../model/errors.ts";
import type { Layout } from "./layout.ts";
import { readIfThere } from "./stored.ts";

/*
 * Each contender makes an empty file whose name says who it is, then looks for the others. Whoever sees no live rival
 * holds the lock. No file is ever taken over, so two that clear the same dead lock cannot both win.
 */

const CLAIM = /^(?<place>[0-9a-f]+)-(?<pid>\d+)-(?<birth>\d*)-[0-9a-f]+$/;
const HEARTBEAT = 5_000;
/** A process on another machine, or in another container, is known only by its heartbeat. */
const SILENT_TOO_LONG = 60_000;
const ATTEMPTS = 4;

/** Resolves to the function that unlocks. */
export async function lockOutput({ locks, root }: Layout): Promise<() => void> {
  const name = `${thisPlace()}-${process.pid}-${statusOf(process.pid)?.birth ?? ""}-${randomBytes(4).toString("hex")}`;
  const claim = join(locks, name);
  for (let attempt = 1; ; attempt++) {
    mkdirSync(locks, { recursive: true });
    writeFileSync(claim, "");
    const rival = readdirSync(locks).find((other) => other !== name && holds(locks, other));
    if (rival === undefined) return keep(claim);
    rmSync(claim, { force: true });
    if (attempt === ATTEMPTS) throw new GraderError(refusal(root, rival));
    // Two that start together both step back, and the one that returns first wins.
    await sleep(Math.random() * 80);
  }
}

function keep(claim: string): () => void {
  const heartbeat = setInterval(() => {
    try {
      utimesSync(claim, new Date(), new Date());
    } catch {
      // A folder that cannot be touched fails the next write, which says why.
    }
  }, HEARTBEAT).unref();
  const unlock = (): void => {
    clearInterval(heartbeat);
    process.off("exit", unlock);
    rmSync(claim, { force: true });
  };
  process.on("exit", unlock);
  return unlock;
}

/** Clears the claim if its process is dead. */
function holds(locks: string, name: string): boolean {
  const { place, pid, birth } = CLAIM.exec(name)?.groups ?? {};
  const touched = statSync(join(locks, name), { throwIfNoEntry: false })?.mtimeMs;
  if (pid === undefined || touched === undefined) return false;
  const beating = Date.now() - touched < SILENT_TOO_LONG;
  const live = place === thisPlace() ? isRunning(Number(pid), birth) : beating;
  if (!live) rmSync(join(locks, name), { force: true });
  return live;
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
      ?.replace(/^.*\) /s, "")
      .split(" ");
    return fields && { state: fields[0], birth: fields[19] };
  } catch {
    return undefined;
  }
}

/** Process ids mean the same only within one machine and one namespace. */
function thisPlace(): string {
  let namespace = "";
  try {
    namespace = readlinkSync("/proc/self/ns/pid");
  } catch {
    // Only Linux has them.
  }
  return hashData([hostname(), namespace]).slice(0, 12);
}

function refusal(root: string, rival: string): string {
  const { place, pid } = CLAIM.exec(rival)?.groups ?? {};
  const start = `${root} is locked: another goldstar is writing to it`;
  return place === thisPlace()
    ? `${start} (process ${pid}). Wait for it to finish, or stop it.`
    : `${start} from another machine or container. If that one has died, the lock clears itself within a minute.`;
}
