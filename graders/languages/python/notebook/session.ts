import { bytesToText, textToBytes } from "../../../files/text.ts";
import type { Input, Tree } from "../../../model/data.ts";
import type { Fault, Observation } from "../../../model/observation.ts";
import type { ForkServer, Launch, Snapshot } from "../../../sandbox/sandbox.ts";
import type { RuntimeContext, Task } from "../../language.ts";
import { faulted, type Plan, runToEnd } from "../../process.ts";
import { parseRecords, parseShown } from "../../shown.ts";
import { asFork, START_TIME, serverLaunchFor, sourcesIn } from "../forks.ts";
import { modulesToImport } from "../modules.ts";
import { runCells } from "./cell-run.ts";
import { withCellFeedback } from "./feedback.ts";
import { Kernel, newMark, type Stop } from "./kernel.ts";
import type { After } from "./options.ts";
import { isReached, keyOfPlace, noteOnPlace, type Progress, unmatchedTag } from "./place.ts";
import { kernelSupport, type NotebookProgram } from "./program.ts";

/** Each is a resting process. */
const MOST_COPIES = 100;
const NOTHING = Buffer.alloc(0);

/** What a kernel had done when a copy of it was left. */
interface Copy {
  readonly snapshot: Snapshot;
  readonly progress: Progress;
  readonly report: Buffer;
  /** Those of the spec's `preload`. */
  readonly values: Buffer;
  readonly written: Tree;
  readonly slowest: number;
}

export interface SessionSetting {
  readonly context: RuntimeContext;
  readonly plain: boolean;
  planOf(task: Task, talking: boolean): Plan;
}

/** One notebook, among the same files and under the same settings, for all the tasks that share those. */
export class Session {
  private readonly stops = new Map<number, Stop>();
  private readonly copies = new Map<string, Copy | Fault>();
  private readonly modules: readonly string[];
  private server: ForkServer | undefined;
  private canFork: boolean;
  private isForking = false;

  /** `places` are those that tasks are known to need. A kernel is never told of them, only when to leave a copy. */
  constructor(
    private readonly program: NotebookProgram,
    private readonly setting: SessionSetting,
    private readonly places: readonly (After | undefined)[],
    files: Tree,
  ) {
    const sources = [...sourcesIn(files), ...program.code.map(({ code }) => code)];
    this.modules = setting.plain ? [] : modulesToImport(setting.context.toolchain.packages, sources);
    this.canFork = !setting.plain;
  }

  async run(task: Task, stdin: Input): Promise<Observation> {
    if (task.entry.kind !== "main" && this.canFork && !this.isForking) {
      this.isForking = true;
      try {
        const observation = await this.runForked(task);
        if (observation !== undefined) return observation;
        this.canFork = false;
      } finally {
        this.isForking = false;
      }
    }
    return this.runAlone(task, stdin);
  }

  /** For a task that needs the kernel's input for itself, or none: every cell runs at once, under one limit. */
  planWhole(task: Task, talking: boolean): Plan {
    return this.planFor(task, talking, kernelSupport(this.program, []));
  }

  async close(): Promise<void> {
    await this.server?.dispose();
  }

  /** A new process runs the cells, and then the task. */
  private async runAlone(task: Task, stdin: Input): Promise<Observation> {
    const after = task.entry.kind === "main" ? undefined : task.after;
    const mark = newMark();
    const support = new Map([...kernelSupport(this.program, this.modules, mark), ["input", textToBytes(stdin)]]);
    const { launch } = this.planFor(task, false, support);
    let unstarted: Observation | undefined;
    const ran = await this.runCells(
      async () => {
        const kernel = new Kernel(await this.setting.context.sandbox.start(asKernel(launch)), mark, task.limits);
        if (await comesUp(kernel)) return kernel;
        unstarted = await this.finish(kernel, task);
        return undefined;
      },
      (_kernel, progress) => isReached(after, this.program.cells, progress),
    );
    if (ran === undefined) return unstarted as Observation;
    if ("cause" in ran) return faulted(ran);
    ran.kernel.turnToTask();
    return this.finish(ran.kernel, task, noteOnPlace(after, this.program.cells, ran.progress));
  }

  private async finish(kernel: Kernel, task: Task, note?: string): Promise<Observation> {
    const plan = this.planFor(task, false, new Map(), { note });
    const explain: Plan["explain"] = (seen, side) => {
      const stdout = bytesToText(kernel.printed.stdout) + seen.stdout;
      const stderr = bytesToText(kernel.printed.stderr) + seen.stderr;
      const whole = { ...seen, stdout, stderr, time: Math.max(seen.time ?? 0, kernel.slowest) };
      return plan.explain?.(whole, side) ?? whole;
    };
    return (await runToEnd(kernel.box, { ...plan, explain })).observation;
  }

  /** Undefined where that cannot be done. */
  private async runForked(task: Task): Promise<Observation | undefined> {
    const key = keyOfPlace(task.after);
    if (this.server?.state !== "idle") {
      await this.close();
      this.copies.clear();
      const { launch } = this.planFor(withoutProbe(task), false, new Map());
      this.server = await this.setting.context.sandbox.startForkServer(
        serverLaunchFor(launch, this.modules, MOST_COPIES),
      );
    }
    const { server } = this;
    if (server === undefined) return undefined;
    if (!this.copies.has(key)) await this.leaveCopies(server, task);
    const copy = this.copies.get(key);
    if (copy === undefined || server.state !== "idle") return undefined;
    if ("cause" in copy) return faulted(copy);

    const note = noteOnPlace(task.after, this.program.cells, copy.progress);
    const plan = this.planFor(task, false, new Map(), { note, report: copy.report });
    const fork = asFork({ ...plan.launch, input: NOTHING });
    // The copy is past the first word, which asks for a kernel.
    const box = await server.start({ ...fork, command: fork.command.toSpliced(2, 1) }, copy.snapshot);
    const { observation } = await runToEnd(box, plan);
    const written = [...copy.written].map(([path, bytes]) => [path, bytesToText(bytes)]);
    return {
      ...observation,
      files: { ...Object.fromEntries(written), ...observation.files },
      values: [...parseShown(copy.values), ...observation.values],
      time: Math.max(observation.time ?? 0, copy.slowest),
    };
  }

  /** Runs the notebook as far as it is needed, and leaves a copy of its kernel at each place that lacks one. */
  private async leaveCopies(server: ForkServer, task: Task): Promise<void> {
    const lacking = (): (After | undefined)[] =>
      [task.after, ...this.places].filter((after) => !this.copies.has(keyOfPlace(after)));
    const mark = newMark();
    const { launch } = this.planFor(withoutProbe(task), false, kernelSupport(this.program, [], mark));
    const ran = await this.runCells(
      async () => {
        if (server.state !== "idle") return undefined;
        const kernel = new Kernel(await server.start(asFork(asKernel(launch))), mark, task.limits);
        if (await comesUp(kernel)) return kernel;
        await kernel.box.dispose();
        return undefined;
      },
      async (kernel, progress) => {
        const here = lacking().filter((after) => isReached(after, this.program.cells, progress));
        if (here.length === 0) return false;
        const copy = this.copies.size < MOST_COPIES ? await copyOf(kernel, server, progress) : undefined;
        for (const after of here) if (copy !== undefined) this.copies.set(keyOfPlace(after), copy);
        return copy === undefined || lacking().length === 0;
      },
    );
    if (ran === undefined) return;
    if ("cause" in ran) for (const after of lacking()) this.copies.set(keyOfPlace(after), ran);
    else await ran.kernel.box.dispose();
  }

  private runCells(
    start: () => Promise<Kernel | undefined>,
    isDone: (kernel: Kernel, progress: Progress) => Promise<boolean> | boolean,
  ): ReturnType<typeof runCells> {
    return runCells({ ...this.program, stops: this.stops, start, isDone });
  }

  /** `before.report` is that of the kernel from which the task is forked. */
  private planFor(task: Task, talking: boolean, support: Tree, before: { note?: string; report?: Buffer } = {}): Plan {
    const { launch, explain } = this.setting.planOf(task, talking);
    return {
      launch: { ...launch, support: new Map([...(launch.support ?? []), ...support]) },
      explain: (seen, side) => {
        const report = Buffer.concat([before.report ?? NOTHING, side("report")]);
        const history = { program: this.program, records: parseRecords(report), stops: this.stops };
        const unmatched = unmatchedTag(task.after, this.program.cells);
        const observation = { ...(explain?.(seen, () => report) ?? seen), ...(unmatched && { unmatched }) };
        return withCellFeedback(observation, task, { ...history, noteOnPlace: before.note });
      },
    };
  }
}

/** A kernel that is forked serves public and hidden tasks alike, so it is given nothing of any. */
function withoutProbe(task: Task): Task {
  return { ...task, entry: { kind: "probe", code: "" } };
}

function asKernel(launch: Plan["launch"]): Launch {
  return { ...launch, input: "pipe", longLived: true, limits: { ...launch.limits, time: START_TIME } };
}

function comesUp(kernel: Kernel): Promise<boolean> {
  return kernel.comesUp().catch(async (error: unknown) => {
    await kernel.box.dispose();
    throw error;
  });
}

async function copyOf(kernel: Kernel, server: ForkServer, { cell, defined }: Progress): Promise<Copy | undefined> {
  const pid = await kernel.leaveCopy();
  const snapshot = pid === undefined ? undefined : server.keep(pid);
  if (snapshot === undefined) return undefined;
  const { box, slowest } = kernel;
  return {
    snapshot,
    progress: { cell, defined: new Set(defined) },
    report: box.readSide("report"),
    values: box.readSide("values"),
    written: box.written(),
    slowest,
  };
}
