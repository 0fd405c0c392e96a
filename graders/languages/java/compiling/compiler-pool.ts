import { posix } from "node:path";
import type { Limits } from "../../../model/data.ts";
import type { DeclaredMember, DeclaredType } from "../../../model/declaration.ts";
import type { Fault } from "../../../model/observation.ts";
import type { Confined } from "../../../sandbox/sandbox.ts";
import { isUnanswered, type Unanswered, WarmCompilers } from "../../warm-compilers.ts";
import type { ClassFile } from "../bytecode/class-file.ts";
import { COMPILER_JVM, PLAIN_OPTIONS } from "../jdk.ts";
import { type Jvm, withRoomForJvm } from "../jvm.ts";
import { command, texts } from "../wire.ts";
import { gaveUp, refusedOptions } from "./compiler-failure.ts";
import type { Diagnostic } from "./diagnosis.ts";
import { StaffCache } from "./staff-cache.ts";

export interface CompileRequest {
  /**
   * `strict` is javac as a student runs it: file names and `-Werror` count, and the classes are the same.
   * `both` gives classes and, if there are no errors, declarations.
   */
  readonly goal: "classes" | "strict" | "declarations" | "both";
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
const FAST_OPTIONS = ["-proc:none", "-implicit:none", "-g", "-XDstringConcat=inline"];
/** A stack overflow inside javac can end a task with neither errors nor classes. */
const OVERFLOWED: Unanswered = { ending: { exit: null }, stderr: "StackOverflowError" };

/** Warm Java compilers. Sources and classes travel over their pipes. */
export class CompilerPool {
  readonly staffCache = new StaffCache();
  private readonly jvm: Jvm;
  private readonly limits: Limits;
  private readonly compilers: WarmCompilers;

  constructor(jvm: Jvm) {
    this.jvm = jvm;
    this.limits = { ...jvm.context.toolchain.buildLimits, output: LARGEST_COMPILATION };
    this.compilers = new WarmCompilers(() => this.start(), jvm.context.jobs);
  }

  /** A fault means that these sources are more than the compiler can take. */
  async compile(request: CompileRequest): Promise<Compilation | Fault> {
    const outcome = await this.compilers.ask({ send: (box) => this.send(box, request), read: decode });
    return isUnanswered(outcome) ? gaveUp(outcome.ending, outcome.stderr, this.limits) : outcome;
  }

  close(): Promise<void> {
    return this.compilers.close();
  }

  private async start(): Promise<Confined> {
    const classPath = [(await this.jvm.helpers()).jar, ...this.jvm.libraries];
    const start = { flags: COMPILER_JVM, main: "goldstar.Compiler", args: classPath, limits: this.limits };
    const launch = await this.jvm.launch({ program: "compiler", ...start });
    return this.jvm.context.sandbox.start({ ...launch, input: "pipe", longLived: true });
  }

  private send(box: Confined, { goal, sources, known = [], spent = 0 }: CompileRequest): void {
    box.allow(withRoomForJvm({ ...this.limits, time: Math.max(1, this.limits.time - spent) }));
    const isStrict = goal === "strict";
    const options = [...this.jvm.javacOptions(isStrict), ...(isStrict ? PLAIN_OPTIONS : FAST_OPTIONS)];
    const named = sources.map(({ path, text }) => [posix.basename(path), text]);
    const classes = known.map(({ name, bytes }) => [name, bytes]);
    box.write(command("task", goal, texts(options), named, classes));
  }
}

function decode(answer: Buffer, time: number): Compilation | Unanswered {
  let at = 4 + answer.readInt32BE(0);
  const header = JSON.parse(answer.toString("utf8", 4, at)) as Header;
  if (header.refused !== undefined) throw refusedOptions(header.refused);
  const classes = header.classes.map(({ name, source, size }) => {
    at += size;
    return { name, source, bytes: answer.subarray(at - size, at) };
  });
  const finished = header.types ?? header.hashOrdered ?? header.diagnostics.find(({ error }) => error);
  return finished ? { ...header, classes, time } : OVERFLOWED;
}
