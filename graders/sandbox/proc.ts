import { closeSync, openSync, readdirSync, readSync } from "node:fs";
import { unlessGone } from "./platform.ts";

const MS_PER_TICK = 10;
const scratch = Buffer.allocUnsafe(16384);

/** One line of /proc/<pid>/stat. Times are in milliseconds. */
export interface ProcessStat {
  readonly pid: number;
  readonly parent: number;
  readonly session: number;
  /** It has ended, and only waits for its parent to notice. */
  readonly dead: boolean;
  /** Of its first thread: `R` on a core or waiting for one, `S` asleep, `D` waiting for a disk, `T` stopped. */
  readonly state: string;
  readonly threads: number;
  readonly ownTime: number;
  /** The part of that which the kernel spent on its behalf. */
  readonly systemTime: number;
  readonly pageFaults: number;
  /** Of the children that it has reaped. */
  readonly reapedTime: number;
  readonly residentPages: number;
}

export function readStat(proc: string, pid: number): ProcessStat | undefined {
  const line = readProc(`${proc}/${pid}/stat`);
  if (!line) return undefined;
  // The name, in brackets, may hold anything. Fields are numbered as in proc(5).
  const fields = line.slice(line.lastIndexOf(")") + 2).split(" ");
  const field = (number: number): number => Number(fields[number - 3]);
  return {
    pid,
    parent: field(4),
    session: field(6),
    dead: (fields[0] === "Z" || fields[0] === "X") && field(20) <= 1,
    state: fields[0] ?? "",
    threads: field(20),
    ownTime: (field(14) + field(15)) * MS_PER_TICK,
    systemTime: field(15) * MS_PER_TICK,
    pageFaults: field(10),
    reapedTime: (field(16) + field(17)) * MS_PER_TICK,
    residentPages: field(24),
  };
}

/** The processes in /proc, or the threads in a `task` folder. */
export function idsIn(folder: string): number[] {
  return (unlessGone(() => readdirSync(folder)) ?? []).map(Number).filter(Number.isInteger);
}

/** One read into one buffer: several times quicker than `readFileSync`, and this runs at every turn of a dialogue. */
export function readProc(path: string): string | undefined {
  return readAt(path, null, scratch.length)?.toString("latin1");
}

/** The bytes are good until the next read. */
export function readAt(path: string, position: bigint | null, length: number): Buffer | undefined {
  const descriptor = unlessGone(() => openSync(path, "r"));
  if (descriptor === undefined) return undefined;
  const count = unlessGone(() => readSync(descriptor, scratch, 0, Math.min(length, scratch.length), position));
  closeSync(descriptor);
  return count === undefined ? undefined : scratch.subarray(0, count);
}

/** The number after `name:` in a file such as `status`. */
export function numberAfter(name: string, text: string | undefined): number | undefined {
  const at = text?.indexOf(`\n${name}:`) ?? -1;
  return at < 0 ? undefined : Number.parseInt(text?.slice(at + name.length + 2, at + name.length + 40) ?? "", 10);
}
