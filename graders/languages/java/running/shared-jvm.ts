import { textToBytes } from "../../../files/text.ts";
import type { Input, Limits } from "../../../model/data.ts";
import type { MachineError } from "../../../model/errors.ts";
import type { Confined } from "../../../sandbox/sandbox.ts";
import type { ClassFile } from "../bytecode/class-file.ts";
import { withLambdaClasses } from "../bytecode/lambdas.ts";
import { FAST_ROUTE_FLAGS, type Jvm, withRoomForJvm } from "../jvm.ts";
import { command, encode, type Field, texts } from "../wire.ts";
import { type CompiledTask, taskFields } from "./compiled-task.ts";
import { EventReader, type LauncherEvent } from "./events.ts";
import { didNotStart } from "./outcome.ts";

const START_TIME = 20_000;
/** The launcher counts the program's output itself. The sandbox also sees each event's header, and only backs it up. */
const FRAMING = 16;
const SPARE_OUTPUT = 2 ** 20;
/**
 * Classes that javac has compiled against each other need no verifying for each task. A library's were compiled against
 * others, and may not fit the student's. The verifier confines nobody, since any program can reach `Unsafe`.
 */
const UNVERIFIED = ["-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"];

/** A JVM that runs one submission's tasks in turn. */
export class SharedJvm {
  readonly box: Confined;
  private readonly limits: Limits;
  private readonly reader = new EventReader();
  /** A class file is sent once, and after that named by its number here. */
  private readonly sent = new Map<ClassFile, number>();
  private noise = "";
  private filled = false;
  /** It has said that it can take a task, and has not been given one since. */
  private idle = false;

  private constructor(box: Confined, limits: Limits) {
    this.box = box;
    this.limits = limits;
    box.write(encode(this.reader.mark));
  }

  /** Returns at once, so the JVM starts while the compiler works. */
  static async start(jvm: Jvm, limits: Limits): Promise<SharedJvm> {
    const flags = [...FAST_ROUTE_FLAGS, ...(jvm.libraries.length === 0 ? UNVERIFIED : [])];
    const start = { flags, main: "goldstar.SharedJvm", args: [] };
    const launch = await jvm.launch({ program: "launcher", ...start, limits: framed({ ...limits, time: START_TIME }) });
    return new SharedJvm(await jvm.context.sandbox.start({ ...launch, input: "pipe", longLived: true }), limits);
  }

  /** These limits are fixed when the JVM starts. */
  suits(limits: Limits): boolean {
    return (["memory", "processes", "disk", "files"] as const).every((key) => limits[key] === this.limits[key]);
  }

  /** Waits out its start, or the unwinding of an abandoned program. False if it ended instead. */
  async ready(): Promise<boolean> {
    for (let ended = false; !this.idle && !ended; ) ({ ended } = await this.next());
    return this.idle;
  }

  async failure(): Promise<MachineError> {
    const { exceeded } = await this.box.stop();
    return didNotStart(`${exceeded ? `It passed its ${exceeded} limit. ` : ""}${this.noise}`);
  }

  /**
   * Lays the task's work folder, unless the task cannot touch it and the last one left it empty. False if it cannot be
   * emptied, as on Windows while an earlier program holds a file open.
   */
  refill({ task, folder }: CompiledTask): boolean {
    try {
      if (folder || this.filled) this.box.refill(folder ? task.files : new Map());
      this.filled = folder;
      return true;
    } catch (error) {
      if (this.sent.size === 0) throw error;
      return false;
    }
  }

  /** Without `input`, lines are typed as the program asks for them. */
  begin(compiled: CompiledTask, input: Input | undefined): void {
    const { limits } = compiled.task;
    this.idle = false;
    this.box.allow(withRoomForJvm(framed({ ...limits, time: limits.time + compiled.overhead })));
    const classes = classesToSend(compiled).map((file): Field[] => {
      const place = this.sent.get(file);
      if (place !== undefined) return [file.name, place];
      this.sent.set(file, this.sent.size);
      return [file.name, this.sent.size - 1, file.bytes];
    });
    const given = input === undefined ? [false] : [true, textToBytes(input)];
    this.box.write(command("task", ...taskFields(compiled), classes, texts(compiled.libraries), ...given));
  }

  /** Unwinds a program that waits for input. */
  abandon(): void {
    this.box.allow(withRoomForJvm(framed({ ...this.limits, time: START_TIME })));
    this.box.write(command("abandon", ""));
  }

  async next(): Promise<{ events: LauncherEvent[]; ended: boolean }> {
    const ended = (await this.box.wait("output")) === "end";
    const { stdout, stderr } = this.box.take();
    if (this.sent.size === 0) this.noise += stdout.toString() + stderr.toString();
    const events = this.reader.read(stdout);
    if (stderr.length > 0) events.unshift({ kind: "stderr", data: stderr });
    this.idle = !ended && events.some(({ kind }) => kind === "ready" || kind === "done");
    return { events, ended };
  }
}

/** The JVM takes identity hashes as it links a lambda, so a table's order in a golden depends on its doing so. */
function classesToSend({ classes, hashOrdered }: CompiledTask): readonly ClassFile[] {
  return hashOrdered ? classes : classes.flatMap((file) => (file.trusted ? withLambdaClasses(file) : file));
}

function framed(limits: Limits): Limits {
  return { ...limits, output: limits.output * FRAMING + SPARE_OUTPUT };
}
