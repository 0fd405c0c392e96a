import type { Readable, Writable } from "node:stream";
import { setImmediate, setTimeout } from "node:timers/promises";
import type { ChildProcess } from "./children.ts";

export type Channel = "stdout" | "stderr";

/** The grader's ends of a program's standard streams. */
export interface Streams {
  /** Null when the input is a file. */
  readonly input: Writable | null;
  /** To be called before the event loop turns. */
  listen(listener: (channel: Channel, bytes: Buffer) => void): void;
  /** Hands the listener all that has been printed so far. */
  drain(): Promise<void>;
  /** Some of the input is still in its pipe. Left out where that cannot be told. */
  hasUnread?(): boolean;
  close(): void;
}

/** Node's own pipes. They are sockets on POSIX, and can be read only as the event loop turns. */
export function streamsOf(child: ChildProcess): Streams {
  const outputs = { stdout: child.stdout, stderr: child.stderr } as Record<Channel, Readable>;
  let chunks = 0;
  let listener: Parameters<Streams["listen"]>[0] | undefined;
  for (const channel of ["stdout", "stderr"] as const) {
    outputs[channel].on("data", (bytes: Buffer) => {
      chunks++;
      listener?.(channel, bytes);
    });
  }
  for (const stream of [child.stdin, child.stdout, child.stderr]) stream?.on("error", () => {});
  return {
    input: child.stdin,
    listen: (given) => {
      listener = given;
    },
    async drain() {
      // Bounded, since an orphan that could not be found may print for ever.
      for (let round = 0, seen = -1; seen !== chunks && round < 100; round++) {
        if (outputs.stdout.readableEnded && outputs.stderr.readableEnded) return;
        seen = chunks;
        // Windows reads a pipe on another thread, so a turn of the loop does not show that it is empty.
        await (process.platform === "win32" ? setTimeout(15) : setImmediate());
        await setImmediate();
      }
    },
    close() {
      for (const stream of [child.stdin, child.stdout, child.stderr]) stream?.destroy();
    },
  };
}
