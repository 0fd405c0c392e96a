import { availableParallelism } from "node:os";
import { posix } from "node:path";
import type { Limits } from "../../../model/data.ts";
import type { DeclaredMember, DeclaredType } from "../../../model/declaration.ts";
import type { Fault } from "../../../model/observation.ts";
import type { Confined, Ending } from "../../../sandbox/sandbox.ts";
import type { ClassFile } from "../bytecode/class-file.ts";
import { QUICK_JVM } from "../jdk.ts";
import { type Jvm, withRoomForJvm } from "../jvm.ts";
import { command, texts } from "../wire.ts";
import { gaveUp, refusedOptions } from "./compiler-failure.ts";
import type { Diagnostic } from "./diagnosis.ts";
import { StaffCache } from "./staff-cache.ts";

export interface CompileRequest {
  /** `strict` is javac as a student runs it: file names count, and so does `-Werror`. */
  readonly goal: "classes" | "strict" | "declarations";
  readonly sources: readonly { readonly path: string; readonly text: string }[];
  readonly known?: readonly ClassFile[];
  /** CPU milliseconds that earlier rounds of the same build took. */
  readonly spent?: number;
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
/** Joining strings with a StringBuilder saves each run the cost of linking `invokedynamic`. */
const OWN_OPTIONS = ["-proc:none", "-implicit:none", "-g", "-XDstringConcat=inline"];

/** Warm, confined compilers, started as they are needed. Sources and classes travel over their pipes. */
export class CompilerPool {
  readonly staffCache = new StaffCache();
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
      return "ending" in outcome ? gaveUp(outcome.ending, outcome.stderr, this.limits) : outcome;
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
    const start = { flags: QUICK_JVM, main: "goldstar.Compiler", args: classPath, limits: this.limits };
    const launch = await this.jvm.launch({ program: "compiler", ...start });
    return this.jvm.context.sandbox.start({ ...launch, input: "pipe", longLived: true });
  }

  private async ask(box: Confined, request: CompileRequest): Promise<Compilation | { ending: Ending; stderr: string }> {
    let reusable = false;
    try {
      box.allow(withRoomForJvm({ ...this.limits, time: Math.max(1, this.limits.time - (request.spent ?? 0)) }));
      const sources = request.sources.map(({ path, text }) => [posix.basename(path), text]);
      const known = (request.known ?? []).map(({ name, bytes }) => [name, bytes]);
      const options = [...this.jvm.javacOptions(request.goal === "strict"), ...OWN_OPTIONS];
      box.write(command("task", request.goal, texts(options), sources, known));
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
}

function decode(received: Buffer, time: number): Compilation | undefined {
  let at = 8 + received.readInt32BE(4);
  const header = JSON.parse(received.toString("utf8", 8, at)) as Header;
  if (header.refused !== undefined) throw refusedOptions(header.refused);
  const classes = header.classes.map(({ name, source, size }) => {
    at += size;
    return { name, source, bytes: received.subarray(at - size, at) };
  });
  const finished = header.types ?? header.hashOrdered ?? header.diagnostics.find(({ error }) => error);
  return finished && { ...header, classes, time };
}
