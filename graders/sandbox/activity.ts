import { spawnSync } from "node:child_process";
import { statSync } from "node:fs";
import { SYSTEM_PATH } from "./environment.ts";
import { unlessGone } from "./platform.ts";
import { idsIn, numberAfter, readAt, readProc } from "./proc.ts";
import type { Activity } from "./started.ts";

type Call = "read" | "poll" | "ppoll" | "select" | "epoll" | "sleep";

const GENERIC_CALLS = {
  63: "read",
  65: "read",
  76: "read",
  73: "ppoll",
  72: "select",
  22: "epoll",
  101: "sleep",
  115: "sleep",
} as const;
/** System call numbers. `splice` is a read too: it is how some `cat`s take their input. */
const CALLS: Partial<Record<string, Readonly<Record<number, Call>>>> = {
  x64: {
    0: "read",
    19: "read",
    275: "read",
    7: "poll",
    271: "ppoll",
    23: "select",
    270: "select",
    232: "epoll",
    281: "epoll",
    35: "sleep",
    230: "sleep",
  },
  arm64: GENERIC_CALLS,
  riscv64: GENERIC_CALLS,
};

interface Thread {
  readonly folder: string;
  readonly switches: number;
  /** A runtime's own threads, such as "VM Periodic Task", wake all the time, and have spaces in their names. */
  readonly housekeeping: boolean;
}

/** The few things that only the program's own user, or a root that may trace it, can see. */
interface Inspector {
  calls(threads: readonly Thread[]): (string | undefined)[];
  inode(path: string): number | undefined;
}

const BUSY: Activity = { kind: "busy" };

/**
 * What a tree is doing. Its threads are looked at twice: if all sleep both times and none has run between, then what
 * was read between shows one moment. A write to a pipe wakes its reader at once, so a thread that is asleep in a read
 * has consumed all that was written.
 */
export function activityOf(processes: () => string[], input: number | undefined, uid: number | undefined): Activity {
  const threads = sleepingThreads(processes());
  if (threads === undefined || threads.length === 0) return BUSY;
  const activity = classify(threads, input, uid);
  const again = sleepingThreads(processes());
  const still =
    again?.length === threads.length && again.every((thread, at) => thread.switches === threads[at]?.switches);
  return still ? activity : BUSY;
}

function sleepingThreads(processes: readonly string[]): Thread[] | undefined {
  const threads: Thread[] = [];
  for (const folder of processes.flatMap((path) => idsIn(`${path}/task`).map((id) => `${path}/task/${id}`))) {
    const status = readProc(`${folder}/status`) ?? "";
    const state = /\nState:\s+(\w)/.exec(status)?.[1];
    if (state === "Z") continue;
    if (state !== "S" && state !== "T") return undefined;
    const switches = numberAfter("voluntary_ctxt_switches", status) ?? 0;
    threads.push({ folder, switches, housekeeping: /^Name:\t.* /.test(status) });
  }
  return threads;
}

function classify(threads: readonly Thread[], input: number | undefined, uid: number | undefined): Activity {
  const known = CALLS[process.arch];
  if (known === undefined || input === undefined) return { kind: "unknown" };
  let inspector = DIRECT;
  let lines = inspector.calls(threads);
  if (lines.includes(undefined) && uid !== undefined) {
    inspector = asUser(uid);
    lines = inspector.calls(threads);
  }
  if (lines.includes(undefined)) return { kind: "unknown" };
  const states = threads.map(({ folder }, at) => {
    const [number, ...args] = (lines[at] ?? "").trim().split(" ");
    const call = known[Number(number)];
    const isInput = (fd: number | bigint): boolean => inspector.inode(`${folder}/fd/${fd}`) === input;
    return call && stateIn(call, args.map(BigInt), folder, isInput);
  });
  if (states.includes("reading")) return { kind: states.includes("sleeping") ? "watching" : "reading" };
  if (states.includes("watching")) return { kind: "watching" };
  if (states.includes("unknown")) return { kind: "unknown" };
  const wakes = threads.reduce((total, thread) => total + (thread.housekeeping ? 0 : thread.switches), 0);
  return { kind: "asleep", wakes };
}

function stateIn(
  call: Call,
  [first = 0n, second = 0n, third = 0n, fourth = 0n, fifth = 0n]: readonly bigint[],
  folder: string,
  isInput: (fd: number | bigint) => boolean,
): "reading" | "watching" | "sleeping" | "unknown" | undefined {
  const among = (fds: readonly number[] | undefined, forEver: boolean): ReturnType<typeof stateIn> => {
    if (fds === undefined) return "unknown";
    if (!fds.some(isInput)) return undefined;
    return forEver ? "reading" : "watching";
  };
  switch (call) {
    case "read":
      return isInput(first) ? "reading" : undefined;
    case "sleep":
      return "sleeping";
    case "poll":
      return among(polled(folder, first, Number(second)), BigInt.asIntN(32, third) < 0n);
    case "ppoll":
      return among(polled(folder, first, Number(second)), third === 0n);
    case "select":
      return among(selected(folder, second, Number(BigInt.asIntN(32, first))), fifth === 0n);
    case "epoll": {
      const watched = readProc(`${folder}/fdinfo/${first}`)?.matchAll(/^tfd:\s*(\d+)/gm);
      return among(watched && Array.from(watched, (match) => Number(match[1])), BigInt.asIntN(32, fourth) < 0n);
    }
  }
}

/** The descriptors in an array of `struct pollfd`. */
function polled(folder: string, address: bigint, count: number): number[] | undefined {
  if (count === 0) return [];
  const bytes = readAt(`${folder}/mem`, BigInt.asUintN(56, address), count * 8);
  return bytes && Array.from({ length: bytes.length >> 3 }, (_, at) => bytes.readInt32LE(at * 8));
}

/** The descriptors in an `fd_set`. */
function selected(folder: string, address: bigint, count: number): number[] | undefined {
  if (address === 0n || count <= 0) return [];
  const bytes = readAt(`${folder}/mem`, BigInt.asUintN(56, address), Math.min(128, Math.ceil(count / 8)));
  if (bytes === undefined) return undefined;
  return Array.from({ length: bytes.length * 8 }, (_, fd) => fd).filter(
    (fd) => (bytes.readUInt8(fd >> 3) >> (fd & 7)) & 1,
  );
}

const DIRECT: Inspector = {
  calls: (threads) => threads.map(({ folder }) => readProc(`${folder}/syscall`)),
  inode: (path) => unlessGone(() => statSync(path).ino),
};

/** Root in a container may not trace, but may become the program's user and ask as that. */
function asUser(uid: number): Inspector {
  const ask = (command: string, args: readonly string[]): string[] => {
    const options = { uid, gid: uid, cwd: "/", env: { PATH: SYSTEM_PATH.join(":") }, timeout: 2000 };
    const { status, stdout } = spawnSync(command, args, { ...options, killSignal: "SIGKILL", encoding: "latin1" });
    return status === 0 ? stdout.split("\n") : [];
  };
  return {
    calls(threads) {
      const lines = ask(
        "cat",
        threads.map(({ folder }) => `${folder}/syscall`),
      );
      return threads.map((_, at) => (/^(running|-?\d+( 0x[\da-f]+)+)$/.test(lines[at] ?? "") ? lines[at] : undefined));
    },
    inode: (path) => Number(ask("stat", ["-L", "-c", "%i", path])[0]),
  };
}
