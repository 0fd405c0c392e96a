import { once } from "node:events";
import { chmodSync, closeSync, constants, fstatSync, openSync, readSync, writeSync } from "node:fs";
import { Socket, type SocketConstructorOpts } from "node:net";
import { MachineError } from "../model/errors.ts";
import { spawn } from "./children.ts";
import { O_PATH, unlessGone } from "./platform.ts";
import type { Channel, Streams } from "./streams.ts";

/*
 * Node gives a child sockets, which /dev/stdin and /dev/stdout cannot open, and opening a named pipe hangs once its
 * writer has gone. So a shell makes three plain pipes, and the grader keeps a handle on each that opens neither end.
 * Through /proc, such a handle can be opened again and again, as an empty pipe each time.
 */
const MAKE_PIPES =
  "exec 6<&0; : | { : | { : | { read -r pid _ </proc/self/stat; echo $pid; read -r _ <&6; } 5<&0; } 4<&0; } 3<&0";

type Handles = readonly [input: number, stdout: number, stderr: number];

export interface Pipes extends Streams {
  /** For the child. The grader closes them once it has started. */
  readonly childEnds: readonly ["ignore" | number, number, number];
  readonly inputInode: number;
}

const scratch = Buffer.allocUnsafe(65536);
const { O_RDONLY, O_WRONLY, O_RDWR, O_NONBLOCK } = constants;

export class PipePool {
  private readonly free: Handles[] = [];
  private works = true;

  /** Undefined on a system whose /proc cannot reopen a pipe. */
  async take(withInput: boolean): Promise<Pipes | undefined> {
    const handles = this.free.pop() ?? (this.works ? await makePipes() : undefined);
    this.works = handles !== undefined;
    return handles && openPipes(handles, withInput, () => this.giveBack(handles));
  }

  close(): void {
    for (const handle of this.free.splice(0).flat()) closeSync(handle);
  }

  private giveBack(handles: Handles): void {
    if (handles.every(isUnused)) this.free.push(handles);
    else for (const handle of handles) closeSync(handle);
  }
}

async function makePipes(): Promise<Handles | undefined> {
  const shell = spawn("/bin/sh", ["-c", MAKE_PIPES], { env: {}, stdio: ["pipe", "pipe", "ignore"], detached: true });
  await once(shell, "spawn");
  const closed = once(shell, "close");
  const [pid] = await Promise.race([once(shell.stdout, "data"), closed]);
  // Doing without would break /dev/stdin for every later program.
  if (!Buffer.isBuffer(pid)) throw new MachineError("The sandbox could not start: the machine refused it a process.");
  const handles = [3, 4, 5].flatMap((fd) => unlessGone(() => openSync(`/proc/${Number(pid)}/fd/${fd}`, O_PATH)) ?? []);
  shell.stdin.destroy();
  await closed;
  if (handles.length === 3 && handles.every(isUnused)) return handles as unknown as Handles;
  for (const handle of handles) closeSync(handle);
  return undefined;
}

function openPipes([input, stdout, stderr]: Handles, withInput: boolean, giveBack: () => void): Pipes {
  // The program may run as another user, who must be able to open /dev/stdin.
  for (const handle of [input, stdout, stderr]) chmodSync(pathOf(handle), 0o666);
  let listener: (channel: Channel, bytes: Buffer) => void = () => {};
  const childEnds = [
    withInput ? open(input, O_RDONLY) : "ignore",
    open(stdout, O_WRONLY),
    open(stderr, O_WRONLY),
  ] as const;
  const readers = [
    reader(stdout, (bytes) => listener("stdout", bytes)),
    reader(stderr, (bytes) => listener("stderr", bytes)),
  ];
  const writer = withInput ? new Socket({ fd: open(input, O_WRONLY | O_NONBLOCK), readable: false }) : null;
  writer?.on("error", () => {});
  return {
    childEnds,
    inputInode: fstatSync(input).ino,
    input: writer,
    listen: (given) => {
      listener = given;
    },
    async drain() {
      for (const { drain } of readers) drain();
    },
    // Node cannot ask how much a pipe holds, so that is taken out and put back. The grader is its only writer.
    hasUnread() {
      const fd = open(input, O_RDWR | O_NONBLOCK);
      const count = unlessGone(() => readSync(fd, scratch)) ?? 0;
      if (count > 0) unlessGone(() => writeSync(fd, scratch, 0, count));
      closeSync(fd);
      return count > 0;
    },
    close() {
      writer?.destroy();
      for (const { socket } of readers) socket.destroy();
      giveBack();
    },
  };
}

/** `onread` delivers at once, with no buffer between, so reading the descriptor directly keeps the order. */
function reader(handle: number, deliver: (bytes: Buffer) => void): { socket: Socket; drain(): void } {
  const fd = open(handle, O_RDONLY | O_NONBLOCK);
  const callback = (count: number): void => deliver(Buffer.from(scratch.subarray(0, count)));
  const socket = new Socket({ fd, writable: false, onread: { buffer: scratch, callback } } as SocketConstructorOpts);
  socket.on("error", () => {});
  const drain = (): void => {
    // A pipe holds 1 MB at most. More than that comes from a program that is still printing.
    for (let round = 0; round < 32 && !socket.destroyed; round++) {
      const count = unlessGone(() => readSync(fd, scratch));
      if (!count) return;
      callback(count);
      if (count < scratch.length) return;
    }
  };
  return { socket, drain };
}

/** No process holds either end, so nothing of one launch can reach the next. */
function isUnused(handle: number): boolean {
  const attempt = (flags: number, action: (fd: number) => number): number | "failed" | undefined =>
    unlessGone(() => {
      const fd = open(handle, flags | O_NONBLOCK);
      const result = unlessGone(() => action(fd)) ?? "failed";
      closeSync(fd);
      return result;
    });
  return (
    attempt(O_WRONLY, (fd) => writeSync(fd, "?")) === "failed" && attempt(O_RDONLY, (fd) => readSync(fd, scratch)) === 0
  );
}

function open(handle: number, flags: number): number {
  return openSync(pathOf(handle), flags);
}

function pathOf(handle: number): string {
  return `/proc/self/fd/${handle}`;
}
