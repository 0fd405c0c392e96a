import { bytesToText, textToBytes } from "../../../files/text.ts";
import type { Text } from "../../../model/data.ts";
import type { Observation, Shown } from "../../../model/observation.ts";
import type { Reply } from "../../../model/script.ts";
import type { Ending } from "../../../sandbox/sandbox.ts";
import { faultOf } from "../../ending.ts";
import type { RunningProgram } from "../../language.ts";
import { parseShown } from "../../shown.ts";
import { command } from "../wire.ts";
import type { CompiledTask } from "./compiled-task.ts";
import type { LauncherEvent } from "./events.ts";
import { withOutcome } from "./outcome.ts";
import type { SharedJvm } from "./shared-jvm.ts";

/** One task in a shared JVM. With all its input given at the start, its first reply is its last. */
export class SharedRun implements RunningProgram {
  private readonly shared: SharedJvm;
  private readonly compiled: CompiledTask;
  private readonly release: (reusable: boolean) => Promise<void>;
  private readonly events: LauncherEvent[] = [];
  private values: readonly Shown[] = [];
  /** Lines asked for, less lines typed. */
  private wanted = 0;
  private state: "running" | "done" | "done-for-good" | "died" = "running";
  private exit: number | null = null;
  private finished: Promise<Observation> | undefined;

  constructor(shared: SharedJvm, compiled: CompiledTask, release: (reusable: boolean) => Promise<void>) {
    this.shared = shared;
    this.compiled = compiled;
    this.release = release;
  }

  async reply(): Promise<Reply> {
    const from = this.events.length;
    while (this.state === "running" && this.wanted <= 0 && this.finished === undefined) {
      const { events, ended } = await this.shared.next();
      for (const event of events) this.note(event);
      if (ended && this.state === "running") this.state = "died";
    }
    const fresh = this.events.slice(from);
    const values = parseShown(joined(fresh, "value"));
    this.values = this.values.concat(values);
    const waiting = this.state === "running" && this.finished === undefined;
    return { text: bytesToText(joined(fresh, "stdout")), values, waiting };
  }

  send(line: Text): void {
    if (this.state !== "running" || this.finished !== undefined) return;
    this.wanted--;
    this.shared.box.write(command("line", textToBytes(`${line}\n`)));
  }

  finish(): Promise<Observation> {
    this.finished ??= this.observe();
    return this.finished;
  }

  private note(event: LauncherEvent): void {
    this.events.push(event);
    if (event.kind === "waiting") this.wanted++;
    if (event.kind !== "done" && event.kind !== "done-for-good") return;
    this.state = event.kind;
    this.exit = Number(event.data.toString());
  }

  private async observe(): Promise<Observation> {
    const { box } = this.shared;
    const { limits } = this.compiled.task;
    const waits = this.state === "running" && this.wanted > 0;
    let reusable = false;
    try {
      const isAtRest = this.state === "done" || waits;
      let stopped = isAtRest ? undefined : await box.stop();
      const time = box.cpuTime();
      const written = this.compiled.folder ? [...box.written()] : [];
      // The sandbox measures only now and then, and a task can end between two looks. Stopping makes it look.
      const bytes = written.reduce((sum, [, content]) => sum + content.length, 0);
      if (written.length >= limits.files / 2 || bytes >= limits.disk / 2) stopped ??= await box.stop();
      const exceeded = stopped?.exceeded ?? (time > limits.time + this.compiled.overhead ? "time" : undefined);
      const ending: Ending = (this.state === "died" ? stopped : undefined) ?? { exit: this.exit };
      const fault = faultOf({ ...ending, ...(exceeded && { exceeded }) }, limits);
      const seen: Observation = {
        stdout: bytesToText(joined(this.events, "stdout")),
        stderr: bytesToText(joined(this.events, "stderr")),
        exit: ending.exit,
        files: Object.fromEntries(written.map(([path, bytes]) => [path, bytesToText(bytes)])),
        values: this.values,
        time,
        ...(fault && { fault }),
      };
      if (waits) this.shared.abandon();
      reusable = stopped === undefined;
      return withOutcome(seen, this.events, this.compiled);
    } finally {
      await this.release(reusable);
    }
  }
}

function joined(events: readonly LauncherEvent[], kind: LauncherEvent["kind"]): Buffer {
  return Buffer.concat(events.filter((event) => event.kind === kind).map(({ data }) => data));
}
