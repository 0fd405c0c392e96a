import { hashData, hashTree } from "../../../files/hash.ts";
import type { Input } from "../../../model/data.ts";
import type { Fault, Observation } from "../../../model/observation.ts";
import type { Runner, RunningProgram, Task } from "../../language.ts";
import { endedSession, faulted, runProcess, startProcess } from "../../process.ts";
import { type After, notebookOf, PLOTS_FOLDER } from "./options.ts";
import { programOf } from "./program.ts";
import { isNotebook } from "./read.ts";
import { Session, type SessionSetting } from "./session.ts";

/** Each may hold a whole kernel's memory. */
const MOST_SESSIONS = 4;

/** Runs one submission's tasks on its notebooks. */
export class NotebookRunner implements Runner {
  private readonly places = new Map<string, (After | undefined)[]>();
  /** The one that was last used comes last. */
  private readonly sessions = new Map<string, Session>();

  /** `scripts` checks the syntax of its other files. */
  constructor(
    private readonly setting: SessionSetting,
    private readonly scripts: Runner,
  ) {}

  async prepare(tasks: readonly Task[]): Promise<void> {
    for (const task of tasks.filter(({ entry }) => entry.kind === "probe" || entry.kind === "suite")) {
      const key = keyOf(task);
      this.places.set(key, [...(this.places.get(key) ?? []), task.after]);
    }
  }

  async run(task: Task, stdin: Input): Promise<Observation> {
    if (task.entry.kind === "compile") return this.compile(task, task.entry.files);
    const session = await this.sessionFor(task);
    if ("cause" in session) return faulted(session);
    return this.withPlots(await session.run(task, stdin), task, session);
  }

  async start(task: Task): Promise<RunningProgram> {
    const session = await this.sessionFor(task);
    if ("cause" in session) return endedSession(faulted(session));
    const program = await startProcess(this.setting.context.sandbox, session.planWhole(task, true), task.patient);
    let finished: Promise<Observation> | undefined;
    const finish = async (): Promise<Observation> => this.withPlots(await program.finish(), task, session);
    return { ...program, finish: () => (finished ??= finish()) };
  }

  async close(): Promise<void> {
    await Promise.all([...this.sessions.values()].map((session) => session.close()));
  }

  private async compile(task: Task, files: readonly string[]): Promise<Observation> {
    for (const main of files.filter(isNotebook)) {
      const alone: Task = { ...task, main, entry: { kind: "compile", files: [] } };
      const session = await this.sessionFor(alone);
      if ("cause" in session) return faulted(session);
      const { observation } = await runProcess(this.setting.context.sandbox, session.planWhole(alone, false), "");
      if (observation.fault !== undefined) return observation;
    }
    return this.scripts.run({ ...task, main: "" }, "");
  }

  /** Plots are drawn by a task of their own, so that the time which that takes can cost no points. */
  private async withPlots(observation: Observation, task: Task, session: Session): Promise<Observation> {
    if (!task.plots) return observation;
    const { files } = await session.run({ ...task, entry: { kind: "probe", code: "__save_plots__()" } }, "");
    const plots = Object.entries(files).filter(([path]) => path.startsWith(PLOTS_FOLDER));
    return { ...observation, files: { ...Object.fromEntries(plots), ...observation.files } };
  }

  private async sessionFor(task: Task): Promise<Session | Fault> {
    const key = keyOf(task);
    let session = this.sessions.get(key);
    if (session === undefined) {
      const program = programOf(notebookOf(task) ?? "", task);
      if ("cause" in program) return program;
      session = new Session(program, this.setting, this.places.get(key) ?? [], task.files);
    }
    this.sessions.delete(key);
    this.sessions.set(key, session);
    for (const [oldKey, old] of [...this.sessions].slice(0, -MOST_SESSIONS)) {
      this.sessions.delete(oldKey);
      await old.close();
    }
    return session;
  }
}

/** All that can change what the cells do. */
function keyOf(task: Task): string {
  const { files, staffFiles, preload, seed, definitionsOnly, limits, skipCells } = task;
  return hashData([
    notebookOf(task),
    hashTree(files),
    [...staffFiles],
    preload,
    seed,
    definitionsOnly,
    limits,
    skipCells,
  ]);
}
