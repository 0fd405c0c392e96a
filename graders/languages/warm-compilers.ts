import { availableParallelism } from "node:os";
import type { Confined, Ending } from "../sandbox/sandbox.ts";

/** The compiler ended, or is of no more use, and gave no result. */
export interface Unanswered {
  readonly ending: Ending;
  readonly stderr: string;
}

/** One request to a compiler, which answers on stdout with four bytes of length and then that many bytes. */
export interface CompilerRequest<Result extends object> {
  /** It also sets the limits, with `allow`. */
  send(box: Confined): void;
  /** `time` is the CPU milliseconds that the request took. */
  read(answer: Buffer, time: number): Result | Unanswered;
}

const LENGTH = 4;

/** Confined compilers that serve one submission after another, started as they are needed. They run no student's code. */
export class WarmCompilers {
  private readonly start: () => Promise<Confined>;
  private readonly idle: Confined[] = [];
  private readonly queue: (() => void)[] = [];
  private free: number;
  private closed = false;

  constructor(start: () => Promise<Confined>, jobs: number) {
    this.start = start;
    this.free = Math.max(1, Math.min(jobs, availableParallelism()));
  }

  /** Earlier requests may be why a compiler ended, so this one is then tried in a new process. */
  async ask<Result extends object>(request: CompilerRequest<Result>): Promise<Result | Unanswered> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.queue.push(resolve));
    try {
      const outcome = await this.askOne(this.idle.pop() ?? (await this.start()), request, true);
      const isSettled = !isUnanswered(outcome) || /time|wall-clock/.test(outcome.ending.exceeded ?? "");
      return isSettled ? outcome : await this.askOne(await this.start(), request, true);
    } finally {
      const next = this.queue.shift();
      if (next) next();
      else this.free++;
    }
  }

  /** In a process that serves no other request. */
  async askAfresh<Result extends object>(request: CompilerRequest<Result>): Promise<Result | Unanswered> {
    return this.askOne(await this.start(), request, false);
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.idle.splice(0).map((box) => box.dispose()));
  }

  private async askOne<Result extends object>(
    box: Confined,
    request: CompilerRequest<Result>,
    keep: boolean,
  ): Promise<Result | Unanswered> {
    let reusable = false;
    try {
      request.send(box);
      const answer = await answerFrom(box);
      const outcome = isUnanswered(answer) ? answer : request.read(answer, box.cpuTime());
      reusable = keep && !this.closed && !isUnanswered(outcome);
      return outcome;
    } finally {
      if (reusable) this.idle.push(box);
      else await box.dispose();
    }
  }
}

export function isUnanswered(outcome: object): outcome is Unanswered {
  return "ending" in outcome;
}

async function answerFrom(box: Confined): Promise<Buffer | Unanswered> {
  let received: Buffer = Buffer.alloc(0);
  let stderr = "";
  while (received.length < LENGTH || received.length < LENGTH + received.readInt32BE(0)) {
    const ended = (await box.wait("output")) === "end";
    const taken = box.take();
    received = Buffer.concat([received, taken.stdout]);
    stderr += taken.stderr;
    if (ended) return { ending: await box.stop(), stderr: stderr + received.subarray(0, 500) };
  }
  return received.subarray(LENGTH);
}
