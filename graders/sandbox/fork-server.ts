import { setTimeout as sleep } from "node:timers/promises";
import { GraderError } from "../model/errors.ts";
import { contentsOf, INPUT_FILE } from "./box.ts";
import { ConfinedProgram } from "./confined.ts";
import type { Confined, Ending, ForkLaunch, ForkServer, Launch, Snapshot } from "./sandbox.ts";
import type { ProcessTree, Started } from "./started.ts";
import { lifetimeCaps, signalName } from "./supervisor.ts";

/*
 * A fork server talks to the grader in lines, on descriptor 6. Its forks share its standard streams.
 *
 *     server: ready PID ...          these processes now rest. The first is the one to fork
 *     grader: fork PID               that resting process forks, and the fork does what ../request says
 *     server: ended STATUS STARTED   its wait status, and at most how many processes and threads it started
 *     grader: kill PID ...
 *
 * ../request has fields with a NUL between them: the caps to set on a file's bytes and on CPU seconds, the name of
 * the input file, and then the command. A cap or a name that does not apply is empty.
 */
const REQUEST_FILE = "request";
/** After this many tries at ending what a task left, with ever longer waits, the whole box is ended. */
const KILL_ROUNDS = 16;
const KILLED: Ending = { exit: null, signal: "SIGKILL" };

export class RestingProgram implements ForkServer {
  state: ForkServer["state"] = "busy";
  private readonly forking: NonNullable<Started["forking"]>;
  private first = 0;
  private heard = "";
  /** Takes the server's next line, and settles the task that waits for it. */
  private waiter: { hear(words: readonly string[]): void; end(ending: Promise<Ending>): void } | undefined;
  private running: ForkLaunch;
  private disposal: Promise<void> | undefined;

  constructor(
    private readonly started: Started,
    launch: Launch,
    private readonly load: number,
    private readonly onDisposed: () => void,
  ) {
    if (started.forking === undefined) throw new GraderError("This sandbox cannot fork.");
    this.forking = started.forking;
    this.running = launch;
    this.forking.channel.on("data", (bytes: Buffer) => {
      const lines = (this.heard + bytes.toString("latin1")).split("\n");
      this.heard = (lines.pop() ?? "").slice(-200);
      for (const line of lines) this.waiter?.hear(line.split(" "));
    });
    const lost = (): void => this.lose(started.exited.then(({ signal }) => (signal ? { exit: null, signal } : KILLED)));
    started.exited.then(lost, lost);
  }

  /** Waits out its start, under its own limits. It is disposed of if that fails. */
  async comesUp(): Promise<boolean> {
    const start = this.confine(([word, ...pids]) => {
      if (word !== "ready") return undefined;
      this.first = Number(pids[0]);
      for (const pid of pids) this.forking.tree.resting.add(Number(pid));
      return { exit: 0 };
    });
    try {
      await start.wait("end");
      const { exit, exceeded } = await start.stop();
      if (exit !== 0 || exceeded) this.state = "gone";
    } catch (error) {
      await this.dispose();
      throw error;
    }
    await start.dispose();
    if (this.state !== "idle") await this.dispose();
    return this.state === "idle";
  }

  async start(launch: ForkLaunch, from?: Snapshot): Promise<Confined> {
    if (this.state !== "idle") throw new GraderError("The fork server is not free.");
    const own = contentsOf(from ? { ...launch, files: new Map() } : launch).files;
    const files = new Map([...(from?.contents.files ?? []), ...own, [REQUEST_FILE, requestFor(launch)]]);
    try {
      this.started.box.refill({ files, folders: from?.contents.folders ?? [] });
      this.started.refilled?.();
    } catch (error) {
      await this.dispose();
      throw error;
    }
    this.state = "busy";
    this.running = launch;
    let started = 0;
    const program = this.confine(
      ([word, status, count]) => {
        if (word !== "ended") return undefined;
        started = Number(count);
        return endingOf(Number(status));
      },
      // Process ids come round again, which makes the count negative.
      () => this.forking.capsProcesses && (started > launch.limits.processes || started < 0),
    );
    this.forking.channel.write(`fork ${from?.pid ?? this.first}\n`);
    return program;
  }

  keep(pid: number): Snapshot | undefined {
    if (!this.forking.tree.working().includes(pid)) return undefined;
    this.forking.tree.resting.add(pid);
    return { pid, contents: this.started.box.save(this.running.limits) };
  }

  dispose(): Promise<void> {
    this.state = "gone";
    const release = (): void => {
      this.started.release();
      this.onDisposed();
    };
    this.disposal ??= this.started.tree.kill().then(release, release);
    return this.disposal;
  }

  /** The task that is about to run, as a program of its own. It ends on the line to which `endingIn` gives an ending. */
  private confine(endingIn: (words: readonly string[]) => Ending | undefined, mayHaveMetCap?: () => boolean): Confined {
    const exited = new Promise<Ending>((resolve) => {
      const end = (ending: Ending | Promise<Ending>): void => {
        this.waiter = undefined;
        resolve(ending);
      };
      const hear = (words: readonly string[]): void => {
        const ending = endingIn(words);
        if (ending !== undefined) end(ending);
      };
      this.waiter = { hear, end };
    });
    const { streams } = this.started;
    const isPiped = this.running.input === "pipe";
    const release = (): void => {
      const hasLeftInput = isPiped && (streams.input?.writableLength || (streams.hasUnread?.() ?? true));
      if (this.state === "busy" && !hasLeftInput) this.state = "idle";
      else void this.dispose();
    };
    const task: Started = {
      box: this.started.box,
      onDisk: this.started.onDisk,
      streams: isPiped ? streams : { ...streams, input: null, hasUnread: undefined },
      tree: this.taskTree(exited),
      exited,
      mayHaveMetCap,
      release,
    };
    return new ConfinedProgram(task, this.running, this.load, () => {});
  }

  private taskTree(exited: Promise<Ending>): ProcessTree {
    const { tree } = this.forking;
    const before = tree.measure(Number.POSITIVE_INFINITY).cpu ?? 0;
    return {
      measure: (memoryLimit) => {
        const usage = tree.measure(memoryLimit);
        if (tree.hasLostResting()) this.lose(Promise.resolve(KILLED));
        return { ...usage, cpu: Math.max(0, (usage.cpu ?? 0) - before) };
      },
      activity: () => tree.activity(),
      isAwake: () => tree.isAwake(),
      kill: () => this.endTask(exited),
    };
  }

  private async endTask(exited: Promise<Ending>): Promise<void> {
    const { tree, channel } = this.forking;
    for (let round = 1; round <= KILL_ROUNDS && this.state !== "gone" && this.first !== 0; round++) {
      const left = tree.working();
      const hasEnded = this.waiter === undefined;
      if (left.length === 0 && hasEnded) return;
      if (left.length > 0) channel.write(`kill ${left.join(" ")}\n`);
      const pause = sleep(round * round, undefined, { ref: hasEnded });
      await (hasEnded ? pause : Promise.race([pause, exited.catch(() => undefined)]));
    }
    this.state = "gone";
    await tree.kill();
  }

  private lose(ending: Promise<Ending>): void {
    if (this.state === "idle") void this.dispose();
    this.state = "gone";
    ending.catch(() => undefined);
    this.waiter?.end(ending);
  }
}

function requestFor({ command, files, limits, input, longLived }: ForkLaunch): Buffer {
  const { blocks, seconds } = lifetimeCaps(files, limits);
  const caps = longLived ? ["", ""] : [blocks * 512, seconds];
  return Buffer.from([...caps, input === "pipe" ? "" : INPUT_FILE, ...command].join("\0"));
}

function endingOf(status: number): Ending {
  const number = status & 0x7f;
  const signal = signalName(number);
  if (number === 0) return { exit: (status >> 8) & 0xff };
  return signal === undefined ? { exit: 128 + number } : { exit: null, signal };
}
