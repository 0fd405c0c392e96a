import type { Limits } from "../model/data.ts";
import type { Ending, ExceededLimit, Launch } from "./sandbox.ts";
import type { Started } from "./started.ts";
import type { Channel } from "./streams.ts";

/** Counts what one launch uses, and says which limit it has passed. */
export class Meter {
  limits: Limits;
  /** Over the program's whole life. */
  printed = 0;
  private wall = 0;
  private cpu: number | undefined;
  private side = 0;
  /** The counts at the last `allow`. */
  private base = { cpu: 0, printed: 0, side: 0 };
  private kept: Record<Channel, Buffer[]> = { stdout: [], stderr: [] };

  constructor(
    private readonly started: Started,
    launch: Launch,
    private readonly load: number,
  ) {
    this.limits = launch.limits;
  }

  allow(limits: Limits): void {
    this.limits = limits;
    this.checkProcesses();
    this.side = this.started.box.sideBytes(limits);
    this.wall = 0;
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

  /** The wall clock is a backstop for programs that sleep or deadlock, so it is generous. */
  charge(milliseconds: number): ExceededLimit | undefined {
    this.wall = Math.max(0, this.wall + milliseconds);
    return this.wall > (3 * this.limits.time + 2000) * this.load ? "wall-clock" : undefined;
  }

  /** Undefined where the system does not tell. */
  measuredTime(): number | undefined {
    return this.cpu === undefined ? undefined : this.cpu - this.base.cpu;
  }

  /** Time spent waiting for the program stands in where CPU time cannot be measured. */
  time(): number {
    return this.measuredTime() ?? Math.round(this.wall);
  }

  checkProcesses(): ExceededLimit | undefined {
    const usage = this.started.tree.measure(this.limits.memory);
    // A child that is reaped in the middle of a measurement is missed by it.
    if (usage.cpu !== undefined) this.cpu = Math.max(this.cpu ?? 0, usage.cpu);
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

  /** A limit that the kernel enforced between two measurements. */
  explain({ signal }: Ending): ExceededLimit | undefined {
    if (signal === "SIGXFSZ") return "disk";
    if (signal === "SIGKILL" && (this.measuredTime() ?? 0) > this.limits.time / 2) return "time";
    return undefined;
  }
}
