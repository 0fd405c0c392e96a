import type { Limits, Tree } from "../model/data.ts";
import { contentsOf, WAITING_FILE } from "./box.ts";
import { Meter } from "./meter.ts";
import { Pauses } from "./pauses.ts";
import type { Confined, Ending, ExceededLimit, ForkLaunch } from "./sandbox.ts";
import type { Started } from "./started.ts";
import { InputWatch } from "./waiting.ts";

/** Milliseconds between measurements. A process that nobody waits for is most likely an idle server. */
const INTERVAL = { least: 5, usual: 50, idle: 250 };
/** About the most bytes that a program can fill in a millisecond. Near its limit, it is measured more often. */
const FILL_RATE = 8 * 2 ** 20;
/** A tree that uses more of a core than this is computing, even if each look finds it asleep. */
const IDLE_SHARE = 0.3;

/** A started program under its limits: the same at every level. */
export class ConfinedProgram implements Confined {
  private readonly meter: Meter;
  private inputWatch: InputWatch;
  private measuring: NodeJS.Timeout | undefined;
  private readonly pauses = new Pauses();
  private exceeded: ExceededLimit | undefined;
  private ending: Promise<Ending> | undefined;
  private disposal: Promise<void> | undefined;
  private sent = 0;
  private guesses = 0;
  private lastFull = { at: performance.now(), cpu: 0 };

  constructor(
    private readonly started: Started,
    private readonly launch: ForkLaunch,
    private readonly load: number,
    private readonly onDisposed: () => void,
  ) {
    this.meter = new Meter(started, launch, load);
    this.inputWatch = new InputWatch(load);
    started.streams.listen((channel, bytes) => {
      this.enforce(this.meter.keep(channel, bytes));
      this.pauses.wake();
    });
    this.measureLater();
    started.exited.then(
      (ending) => void this.end(() => ending),
      (error: unknown) => this.fail(error),
    );
  }

  write(data: Uint8Array): void {
    if (this.ending || data.length === 0) return;
    this.sent += data.length;
    this.started.streams.input?.write(data);
  }

  refund(milliseconds: number): void {
    this.meter.refund(milliseconds);
  }

  endInput(): void {
    if (!this.ending) this.started.streams.input?.end();
  }

  async wait<Goal extends "input" | "output" | "end">(goal: Goal, patient = false): Promise<Goal | "end"> {
    for (let looks = 0; ; looks++) {
      if (goal === "output" && this.meter.hasStdout() && !this.exceeded) return goal;
      if (goal === "input" && !this.ending && (await this.waitsForInput(patient))) return goal;
      if (this.ending) {
        await this.ending;
        return goal === "output" && this.meter.hasStdout() && !this.exceeded ? goal : "end";
      }
      const printed = this.meter.printed;
      const slept = await this.pauses.pause(
        goal === "input" ? Math.min(20, Math.ceil((looks - 1) / 3)) : INTERVAL.usual,
      );
      if (!this.ending) this.check(() => this.meter.charge(slept));
      // A prompt is usually followed at once by a read.
      if (this.meter.printed > printed) looks = 0;
    }
  }

  guessed(): boolean {
    return this.guesses > 0;
  }

  take(): { stdout: Buffer; stderr: Buffer } {
    return this.meter.take();
  }

  readSide(name: string, offset = 0): Buffer {
    return this.started.box.readSide(name, offset, this.meter.limits.output);
  }

  written(): Tree {
    if (!this.exceeded) this.meter.checkDisk();
    return this.started.box.written(this.meter.limits);
  }

  refill(files: Tree): void {
    this.started.box.refill(contentsOf({ files, support: this.launch.support, input: "pipe" }));
    this.started.refilled?.();
    this.meter.sideEmptied();
  }

  allow(limits: Limits): void {
    this.guesses = 0;
    this.inputWatch = new InputWatch(this.load);
    if (!this.ending) this.meter.allow(limits);
  }

  isWithinLimits(): boolean {
    if (!this.ending) this.check(() => this.meter.checkProcesses() ?? this.meter.checkBox());
    return !this.ending;
  }

  cpuTime(): number {
    if (!this.ending) this.meter.checkProcesses();
    return this.meter.time();
  }

  stop(): Promise<Ending> {
    return this.end(() => ({ exit: null }));
  }

  dispose(): Promise<void> {
    const release = (): void => {
      this.started.release();
      this.onDisposed();
    };
    this.disposal ??= this.stop().then(release, release);
    return this.disposal;
  }

  private async waitsForInput(patient: boolean): Promise<boolean> {
    const { streams, tree } = this.started;
    if (streams.input === null || streams.input.writableLength > 0) return false;
    const { sent } = this;
    const { printed } = this.meter;
    const activity = await tree.activity();
    if (this.ending) return false;
    const waiting = this.inputWatch.look({
      activity,
      sent,
      printed,
      patient,
      cpuLeft: this.meter.limits.time - this.meter.time(),
      effort: this.meter.effort,
      timeLeft: this.meter.timeLeft(),
      signalled: () => this.signalled(),
      hasUnread: () => streams.hasUnread?.() ?? false,
    });
    if (waiting === undefined) return false;
    await streams.drain();
    // Draining may have freed a thread that was blocked on a full pipe.
    if (this.meter.printed > printed) return !this.ending && this.waitsForInput(patient);
    if (waiting.guessed) this.guesses++;
    this.meter.refund(waiting.silence);
    this.inputWatch.restart();
    return !this.ending;
  }

  private signalled(): number | undefined {
    const lines = this.started.box.readSide(WAITING_FILE, 0, 1 << 24);
    const count = /(\d+)\r?\n$/.exec(lines.subarray(-32).toString())?.[1];
    return count === undefined ? undefined : Number(count);
  }

  private measureLater(): void {
    const delay = Math.min(INTERVAL.usual, Math.max(INTERVAL.least, this.meter.memoryLeft / FILL_RATE));
    this.measuring = setTimeout(() => {
      this.check(() => this.measure());
      if (!this.ending) this.measureLater();
    }, delay).unref();
  }

  private measure(): ExceededLimit | undefined {
    const at = performance.now();
    const since = at - this.lastFull.at;
    if (!this.pauses.anyUnderWay && since < INTERVAL.idle) return undefined;
    const passed = this.meter.checkProcesses();
    if (passed !== undefined || since < INTERVAL.usual) return passed;
    const cpu = this.meter.measuredTime() ?? 0;
    if (cpu - this.lastFull.cpu > IDLE_SHARE * since) this.inputWatch.restart();
    this.lastFull = { at, cpu };
    return this.meter.checkBox();
  }

  private check(measure: () => ExceededLimit | undefined): void {
    try {
      this.enforce(measure());
    } catch (error) {
      this.fail(error);
    }
  }

  private enforce(limit: ExceededLimit | undefined): void {
    if (limit === undefined) return;
    this.exceeded ??= limit;
    void this.stop();
  }

  private fail(error: unknown): void {
    void this.end(() => {
      throw error;
    });
  }

  /** The first reason to end is the one that counts. */
  private end(outcome: () => Ending): Promise<Ending> {
    if (this.ending === undefined) {
      clearTimeout(this.measuring);
      this.ending = this.finish(outcome);
      // Whoever waits or stops gets the failure. Until then it is not an unhandled one.
      this.ending.catch(() => {});
      this.pauses.wake();
    }
    return this.ending;
  }

  private async finish(outcome: () => Ending): Promise<Ending> {
    let passed: ExceededLimit | undefined;
    try {
      passed = this.meter.checkProcesses();
    } finally {
      await this.started.tree.kill();
    }
    await this.started.streams.drain();
    const ending = outcome();
    this.exceeded ??= passed ?? this.meter.checkBox() ?? this.meter.explain(ending);
    // A program that passed a limit without reading its one line would have done so whenever that was typed.
    if (this.exceeded && this.guesses === 1 && this.started.streams.hasUnread?.()) this.guesses = 0;
    return this.exceeded ? { ...ending, exceeded: this.exceeded } : ending;
  }
}
