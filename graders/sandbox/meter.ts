import type { Limits } from "../model/data.ts";
import { MachineError } from "../model/errors.ts";
import type { Ending, ExceededLimit, ForkLaunch } from "./sandbox.ts";
import { checkDisk, checkTool, saysForkFailed } from "./shortages.ts";
import type { Effort, Started } from "./started.ts";
import type { Channel } from "./streams.ts";
import { WallClock } from "./wall-clock.ts";

/** How much of the end of stderr is kept for finding a fault of the machine. */
const LAST_WORDS = 4096;
/** Milliseconds for which a measurement of CPU time is as good as a new one, since the system counts it in tens. */
const FRESH = 3;

/** Counts what one launch uses, and says which limit it has passed. */
export class Meter {
  limits: Limits;
  /** Over the program's whole life. */
  printed = 0;
  /** Bytes that it may still take, when last measured. */
  memoryLeft: number;
  effort: Effort | undefined;
  private clock: WallClock;
  private lastWords = "";
  private cpu: number | undefined;
  private measuredAt = Number.NEGATIVE_INFINITY;
  private side = 0;
  /** The counts at the last `allow`. */
  private base = { cpu: 0, printed: 0, side: 0 };
  private kept: Record<Channel, Buffer[]> = { stdout: [], stderr: [] };

  constructor(
    private readonly started: Started,
    private readonly launch: ForkLaunch,
    private readonly load: number,
  ) {
    this.limits = launch.limits;
    this.memoryLeft = launch.limits.memory;
    this.clock = this.newClock();
  }

  allow(limits: Limits): void {
    this.limits = limits;
    if (performance.now() - this.measuredAt > FRESH) this.checkProcesses();
    this.side = this.started.box.sideBytes(limits);
    this.clock = this.newClock();
    this.lastWords = "";
    this.base = { cpu: this.cpu ?? 0, printed: this.printed, side: this.side };
  }

  /** The side channels are gone, but what they held still counts. */
  sideEmptied(): void {
    this.base.side -= this.side;
    this.side = 0;
  }

  keep(channel: Channel, bytes: Buffer): ExceededLimit | undefined {
    const room = this.limits.output - (this.printed - this.base.printed);
    if (room > 0) this.kept[channel].push(bytes.subarray(0, room));
    this.printed += bytes.length;
    if (channel === "stderr") this.lastWords = (this.lastWords + bytes.subarray(-LAST_WORDS)).slice(-LAST_WORDS);
    return bytes.length > room ? "output" : undefined;
  }

  hasStdout(): boolean {
    return this.kept.stdout.length > 0;
  }

  take(): Record<Channel, Buffer> {
    const { stdout, stderr } = this.kept;
    this.kept = { stdout: [], stderr: [] };
    return { stdout: Buffer.concat(stdout), stderr: Buffer.concat(stderr) };
  }

  /** Counts time for which the grader waited for the program. */
  charge(milliseconds: number): ExceededLimit | undefined {
    this.clock.charge(milliseconds);
    return this.timeLeft() < 0 ? "wall-clock" : undefined;
  }

  refund(milliseconds: number): void {
    this.clock.refund(milliseconds);
  }

  timeLeft(): number {
    return this.clock.left(this.measuredTime() ?? 0);
  }

  /** Undefined where the system does not tell. */
  measuredTime(): number | undefined {
    return this.cpu === undefined ? undefined : this.cpu - this.base.cpu;
  }

  /** Time spent waiting for the program stands in where CPU time cannot be measured. */
  time(): number {
    return this.measuredTime() ?? Math.round(this.clock.elapsed);
  }

  checkProcesses(): ExceededLimit | undefined {
    this.measuredAt = performance.now();
    const usage = this.started.tree.measure(this.limits.memory);
    // A child that is reaped in the middle of a measurement is missed by it.
    if (usage.cpu !== undefined) this.cpu = Math.max(this.cpu ?? 0, usage.cpu);
    this.effort = usage.effort;
    this.memoryLeft = this.limits.memory - usage.memory;
    if (usage.processes > this.limits.processes) return "processes";
    if (usage.memory > this.limits.memory) return "memory";
    return (this.measuredTime() ?? 0) > this.limits.time ? "time" : undefined;
  }

  checkBox(): ExceededLimit | undefined {
    const { bytes, files, sideBytes } = this.started.box.footprint(this.limits);
    this.side = sideBytes;
    if (files > this.limits.files) return "files";
    if (bytes > this.limits.disk) return "disk";
    const output = this.printed - this.base.printed + this.side - this.base.side;
    return output > this.limits.output ? "output" : undefined;
  }

  /** Throws if the machine's disk may have cut short what the program wrote. */
  checkDisk(): void {
    if (this.started.onDisk !== undefined) checkDisk(this.started.onDisk, this.limits.disk, this.lastWords);
  }

  /** A limit that the kernel enforced between two measurements. Throws if the machine let the program down instead. */
  explain({ exit, signal }: Ending): ExceededLimit | undefined {
    if (signal === "SIGXFSZ") return "disk";
    this.checkDisk();
    checkTool(this.launch.command[0] ?? "", exit, this.lastWords);
    if ((!exit && signal === undefined) || !saysForkFailed(this.lastWords)) return undefined;
    if (this.started.mayHaveMetCap?.()) return "processes";
    throw new MachineError("The machine refused the program a process or a thread, though it was within its limit.");
  }

  private newClock(): WallClock {
    return new WallClock(this.limits.time, this.load, () => this.started.tree.isAwake());
  }
}
