import { availableParallelism } from "node:os";
import { posix } from "node:path";
import type { Limits } from "../../../model/data.ts";
import type { DeclaredMember, DeclaredType } from "../../../model/declaration.ts";
import { GraderError, UsageError } from "../../../model/errors.ts";
import type { Fault } from "../../../model/observation.ts";
import type { Confined, Ending } from "../../../sandbox/sandbox.ts";
import type { ClassFile } from "../bytecode/class-file.ts";
import { type Jvm, withRoomForJvm } from "../jvm.ts";
import { command, texts } from "../wire.ts";
import { ProbeCache } from "./probe-cache.ts";

export interface CompileRequest {
  /** `strict` is javac as a student runs it: file names count, and so does `-Werror`. */
  readonly goal: "classes" | "strict" | "declarations";
  readonly sources: readonly { readonly path: string; readonly text: string }[];
  readonly known?: readonly ClassFile[];
  /** CPU milliseconds that earlier rounds of the same build took. */
  readonly spent?: number;
}

/** `source` is a place in the request's sources, or -1. `position` counts UTF-16 units into its text. */
export interface Diagnostic {
  readonly error: boolean;
  readonly source: number;
  readonly position: number;
  readonly code: string;
  readonly message: string;
}

export interface Compilation {
  readonly diagnostics: readonly Diagnostic[];
  /** The errors are the parser's, and each file's later ones may only follow from its first. */
  readonly syntax?: boolean;
  readonly classes: readonly (ClassFile & { readonly source: number })[];
  /** The sources whose hash tables may be ordered by identity hashes. */
  readonly hashOrdered?: readonly number[];
  readonly types?: readonly (Placed<Omit<DeclaredType, "members">> & { members: readonly Placed<DeclaredMember>[] })[];
  readonly time: number;
}

/** The compiler places a declaration by its source's index and an offset into it. */
type Placed<T> = Omit<T, "file" | "line"> & { readonly source?: number; readonly position?: number };

type Header = Omit<Compilation, "classes" | "time"> & {
  readonly refused?: string;
  readonly classes: readonly { readonly name: string; readonly source: number; readonly size: number }[];
};

const LARGEST_COMPILATION = 64 * 2 ** 20;
const OVERWHELMED = /StackOverflowError|OutOfMemoryError/;

/** Warm, confined compilers, started as they are needed. Sources and classes travel over their pipes. */
export class CompilerPool {
  readonly probes = new ProbeCache();
  private readonly jvm: Jvm;
  private readonly limits: Limits;
  private readonly idle: Confined[] = [];
  private readonly queue: (() => void)[] = [];
  private free: number;
  private closed = false;

  constructor(jvm: Jvm) {
    this.jvm = jvm;
    this.limits = { ...jvm.context.toolchain.buildLimits, output: LARGEST_COMPILATION };
    this.free = Math.max(1, Math.min(jvm.context.jobs, availableParallelism()));
  }

  /** A fault means that these sources are more than the compiler can take. */
  async compile(request: CompileRequest): Promise<Compilation | Fault> {
    if (this.free > 0) this.free--;
    else await new Promise<void>((resolve) => this.queue.push(resolve));
    try {
      let outcome = await this.ask(this.idle.pop() ?? (await this.start()), request);
      const isTime = (): boolean => "ending" in outcome && /time|wall-clock/.test(outcome.ending.exceeded ?? "");
      if ("ending" in outcome && !isTime()) outcome = await this.ask(await this.start(), request);
      return "ending" in outcome ? this.blame(outcome.ending, outcome.stderr) : outcome;
    } finally {
      const next = this.queue.shift();
      if (next) next();
      else this.free++;
    }
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.idle.splice(0).map((box) => box.dispose()));
  }

  private async start(): Promise<Confined> {
    const classPath = [(await this.jvm.helpers()).jar, ...this.jvm.libraries];
    const launch = await this.jvm.launch("compiler", classPath, this.limits);
    return this.jvm.context.sandbox.start({ ...launch, input: "pipe", longLived: true });
  }

  private async ask(box: Confined, request: CompileRequest): Promise<Compilation | { ending: Ending; stderr: string }> {
    let reusable = false;
    try {
      box.allow(withRoomForJvm({ ...this.limits, time: Math.max(1, this.limits.time - (request.spent ?? 0)) }));
      const sources = request.sources.map(({ path, text }) => [posix.basename(path), text]);
      const known = (request.known ?? []).map(({ name, bytes }) => [name, bytes]);
      box.write(command("task", request.goal, texts(this.options(request.goal)), sources, known));
      let received: Buffer = Buffer.alloc(0);
      let stderr = "";
      while (received.length < 4 || received.length < 4 + received.readInt32BE(0)) {
        const ended = (await box.wait("output")) === "end";
        const taken = box.take();
        received = Buffer.concat([received, taken.stdout]);
        stderr += taken.stderr;
        if (ended) return { ending: await box.stop(), stderr: stderr + received.subarray(0, 500) };
      }
      const compilation = decode(received, box.cpuTime());
      // A stack overflow inside javac can end a task with neither errors nor classes.
      if (compilation === undefined) return { ending: { exit: null }, stderr: "StackOverflowError" };
      reusable = !this.closed;
      return compilation;
    } finally {
      if (reusable) this.idle.push(box);
      else await box.dispose();
    }
  }

  private options(goal: CompileRequest["goal"]): string[] {
    const { version, flags } = this.jvm.context.toolchain;
    const release = version?.replace(/^1\./, "").match(/^\d+/)?.[0];
    // For the JDK's own version --release changes nothing that matters here, and slows every task.
    const needsRelease = Number(release) !== this.jvm.feature || flags.includes("--enable-preview");
    return [
      ...(release !== undefined && needsRelease ? ["--release", release] : []),
      ...flags.filter((flag) => goal === "strict" || flag !== "-Werror"),
      ...["-proc:none", "-implicit:none", "-g", "-XDstringConcat=inline", "-Xlint:-options"],
      ...(goal === "strict" ? [] : ["-nowarn", "-Xdiags:verbose", "-Xmaxerrs", "2000"]),
    ];
  }

  private blame({ exceeded }: Ending, stderr: string): Fault {
    const cause = "does-not-compile";
    const advice = "Look for a very large file, or an expression that is very long or very deeply nested.";
    if (exceeded === "wall-clock") return { cause, reason: "The compiler did not finish in time.", wallClock: true };
    if (exceeded === "time") {
      return { cause, reason: `The code did not compile within ${this.limits.time / 1000} s.`, advice };
    }
    if (exceeded !== undefined || OVERWHELMED.test(stderr)) {
      return { cause, reason: "The code is too large or too complex for the compiler.", advice };
    }
    throw new GraderError(`The Java compiler failed twice. ${stderr.trim().slice(0, 2000)}`);
  }
}

function decode(received: Buffer, time: number): Compilation | undefined {
  let at = 8 + received.readInt32BE(4);
  const header = JSON.parse(received.toString("utf8", 8, at)) as Header;
  if (header.refused !== undefined) {
    throw new UsageError(`javac refuses the spec's version or flags: ${header.refused}. Change them in the spec.`);
  }
  const classes = header.classes.map(({ name, source, size }) => {
    at += size;
    return { name, source, bytes: received.subarray(at - size, at) };
  });
  const finished = header.types ?? header.hashOrdered ?? header.diagnostics.find(({ error }) => error);
  return finished && { ...header, classes, time };
}
