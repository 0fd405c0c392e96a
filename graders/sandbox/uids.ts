import { randomInt } from "node:crypto";
import { readFileSync } from "node:fs";
import { createServer, type Server } from "node:net";
import { GraderError } from "../model/errors.ts";
import { unlessGone } from "./platform.ts";
import { idsIn, numberAfter, readProc } from "./proc.ts";

/** Above the ids of people, and between the ranges that systemd keeps for itself. */
const FIRST = 60600;
const COUNT = 580;

/**
 * User ids for a grader that is root: one for each open box, so that boxes cannot touch each other and the kernel
 * counts their processes apart. Listening on a name keeps an id from other graders, and ends when this one does.
 */
export class UidPool {
  private readonly free: number[] = [];
  private readonly locks = new Map<number, Server>();

  async take(): Promise<number> {
    return this.free.pop() ?? (await this.reserve());
  }

  giveBack(uid: number): void {
    this.free.push(uid);
  }

  /** For an id that some process still has. It is passed over until that process is gone. */
  retire(uid: number): void {
    this.locks.get(uid)?.close();
    this.locks.delete(uid);
  }

  close(): void {
    for (const uid of this.locks.keys()) this.retire(uid);
  }

  private async reserve(): Promise<number> {
    const accounts = ["/etc/passwd", "/etc/group"].map((file) => unlessGone(() => readFileSync(file, "latin1"))).join();
    const start = randomInt(COUNT);
    for (let step = 0; step < COUNT; step++) {
      const uid = FIRST + ((start + step) % COUNT);
      const lock = this.locks.has(uid) || accounts.includes(`:${uid}:`) ? undefined : await listenFor(uid);
      if (lock === undefined) continue;
      this.locks.set(uid, lock);
      if (!hasProcesses(uid)) return uid;
      this.retire(uid);
    }
    throw new GraderError(
      `No user id from ${FIRST} to ${FIRST + COUNT - 1} is free for the sandbox. Use fewer --jobs.`,
    );
  }
}

function hasProcesses(uid: number): boolean {
  return idsIn("/proc").some((pid) => numberAfter("Uid", readProc(`/proc/${pid}/status`)) === uid);
}

function listenFor(uid: number): Promise<Server | undefined> {
  return new Promise((resolve) => {
    const server = createServer((socket) => socket.destroy()).unref();
    server.on("error", () => resolve(undefined));
    // Node releases differ on whether they pad an abstract name, so it is given at full length.
    server.listen({ path: `\0goldstar-uid-${uid}`.padEnd(107, "-"), exclusive: true }, () => resolve(server));
  });
}
