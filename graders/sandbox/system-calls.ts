import type { Inspector } from "./inspector.ts";

type Call = "read" | "poll" | "ppoll" | "select" | "pselect" | "epoll" | "epoll2" | "sleep" | "clock-sleep" | "futex";

const GENERIC: Readonly<Record<Call, readonly number[]>> = {
  read: [63, 65, 76],
  poll: [],
  ppoll: [73],
  select: [],
  pselect: [72],
  epoll: [22],
  epoll2: [441],
  sleep: [101],
  "clock-sleep": [115],
  futex: [98],
};
/** The numbers of the calls that a thread can wait in. `splice` is a read too: some `cat`s take their input with it. */
const NUMBERS: Partial<Record<string, typeof GENERIC>> = {
  x64: {
    read: [0, 19, 275],
    poll: [7],
    ppoll: [271],
    select: [23],
    pselect: [270],
    epoll: [232, 281],
    epoll2: [441],
    sleep: [35],
    "clock-sleep": [230],
    futex: [202],
  },
  arm64: GENERIC,
  riscv64: GENERIC,
};
const CALLS = new Map(
  Object.entries(NUMBERS[process.arch] ?? {}).flatMap(([call, all]) => all.map((number) => [number, call as Call])),
);
export const KNOWS_CALLS = CALLS.size > 0;

const FUTEX_COMMAND = 0x7fn;
const FUTEX_CLOCK_REALTIME = 0x100n;
const EPOLLIN = 1;

/** What one sleeping thread waits for. */
export interface Wait {
  /** Input would wake it. Undefined where that cannot be seen. */
  readonly onInput: boolean | undefined;
  /** At most how many milliseconds until it wakes by itself. It is 0 for a timer that cannot be read. */
  readonly timer: number;
}

/** `line` is the file `syscall` in a thread's `folder`, and `input` is the inode of the program's input. */
export async function waitOf(line: string, folder: string, input: number, inspector: Inspector): Promise<Wait> {
  const [number, ...words] = line.trim().split(" ");
  const [first = 0n, second = 0n, third = 0n, fourth = 0n, fifth = 0n] = words.map(BigInt);
  // The top byte of an address can be a tag.
  const memory = (address: bigint, length: number): Promise<Buffer | undefined> =>
    inspector.bytes(`${folder}/mem`, BigInt.asUintN(56, address), length);
  /** Reads a `timespec`, or with a `fraction` of 1e3 a `timeval`. `now` is the time on its clock, for a deadline. */
  const timerAt = async (address: bigint, now = 0, fraction = 1e6): Promise<number> => {
    if (address === 0n) return Number.POSITIVE_INFINITY;
    const time = await memory(address, 16);
    if (time?.length !== 16) return 0;
    return Math.max(0, Number(time.readBigInt64LE(0)) * 1000 + Number(time.readBigInt64LE(8)) / fraction - now);
  };
  const among = async (fds: readonly (number | bigint)[] | undefined): Promise<boolean | undefined> => {
    for (const fd of fds ?? []) if ((await inspector.inode(`${folder}/fd/${fd}`)) === input) return true;
    return fds && false;
  };
  const call = CALLS.get(Number(number));
  switch (call) {
    case "read":
      return { onInput: await among([first]), timer: Number.POSITIVE_INFINITY };
    case "poll":
    case "ppoll":
      return {
        onInput: second !== 0n && (await among(polled(await memory(first, Number(second) * 8)))),
        timer: call === "poll" ? milliseconds(third) : await timerAt(third),
      };
    case "select":
    case "pselect": {
      const length = second === 0n ? 0 : Math.min(128, Math.ceil(Number(BigInt.asIntN(32, first)) / 8));
      return {
        onInput: length > 0 && (await among(selected(await memory(second, length)))),
        timer: await timerAt(fifth, 0, call === "select" ? 1e3 : 1e6),
      };
    }
    case "epoll":
    case "epoll2":
      return {
        onInput: watchedInodes(await inspector.text(`${folder}/fdinfo/${first}`))?.includes(input),
        timer: call === "epoll" ? milliseconds(fourth) : await timerAt(fourth),
      };
    case "sleep":
      return { onInput: false, timer: await timerAt(first) };
    case "clock-sleep":
      return { onInput: false, timer: await timerAt(third, second === 0n ? 0 : timeNow(first === 0n)) };
    case "futex": {
      // Only the first of its commands takes a length of time. The others take a deadline.
      const now = (second & FUTEX_COMMAND) === 0n ? 0 : timeNow((second & FUTEX_CLOCK_REALTIME) !== 0n);
      return { onInput: false, timer: await timerAt(fourth, now) };
    }
    case undefined:
      return { onInput: false, timer: Number.POSITIVE_INFINITY };
  }
}

function milliseconds(argument: bigint): number {
  const timeout = Number(BigInt.asIntN(32, argument));
  return timeout < 0 ? Number.POSITIVE_INFINITY : timeout;
}

function timeNow(calendar: boolean): number {
  return calendar ? Date.now() : Number(process.hrtime.bigint()) / 1e6;
}

/** The descriptors in an array of `struct pollfd`. */
function polled(bytes: Buffer | undefined): number[] | undefined {
  return bytes && Array.from({ length: bytes.length >> 3 }, (_, at) => bytes.readInt32LE(at * 8));
}

/** The descriptors in an `fd_set`. */
function selected(bytes: Buffer | undefined): number[] | undefined {
  if (bytes === undefined) return undefined;
  const all = Array.from({ length: bytes.length * 8 }, (_, fd) => fd);
  return all.filter((fd) => (bytes.readUInt8(fd >> 3) >> (fd & 7)) & 1);
}

/** What an epoll descriptor waits to read from. */
function watchedInodes(fdinfo: string | undefined): number[] | undefined {
  if (fdinfo === undefined) return undefined;
  return [...fdinfo.matchAll(/^tfd:.*events:\s*(\w+).* ino:(\w+)/gm)]
    .filter(([, events = ""]) => Number.parseInt(events, 16) & EPOLLIN)
    .map(([, , inode = ""]) => Number.parseInt(inode, 16));
}
