import { hashData } from "../../files/hash.ts";
import type { Limits, Text } from "../../model/data.ts";
import type { DeclaredType } from "../../model/declaration.ts";
import type { Fault, Observation } from "../../model/observation.ts";
import type { Runner, Session, Task } from "../language.ts";
import { endedSession, faulted, runProcess, startProcess } from "../process.ts";
import { planAlone } from "./alone.ts";
import { Build } from "./build.ts";
import type { CompilerPool } from "./compiler.ts";
import { Host } from "./host.ts";
import { compileAsIs, declarationsOf } from "./inspect.ts";
import { type Job, jobOf } from "./job.ts";
import type { Jvm } from "./jvm.ts";
import { Layout } from "./layout.ts";
import { packagesAreReal } from "./packages.ts";
import { SharedSession } from "./shared.ts";
import { sourcesOf } from "./sources.ts";
import { type Target, targetOf } from "./target.ts";

interface Aim {
  readonly build: Build;
  readonly target: Target | Fault;
}

/** One submission: its builds, and the host that its jobs share. */
export class JavaRunner implements Runner {
  private readonly jvm: Jvm;
  private readonly compilers: CompilerPool;
  /** Work folders that differ only in data files share a build. */
  private readonly builds = new Map<string, Build>();
  private readonly textIds = new Map<string, number>();
  private readonly aims = new WeakMap<Task, Aim>();
  /** Builds that the compiler gave up on. Trying again for each check would multiply the build's limits. */
  private readonly refused = new Map<Build, Fault>();
  private compiling: Promise<unknown> = Promise.resolve();
  private spare: Promise<Host> | undefined;
  private readonly hosts = new Set<Host>();

  constructor(jvm: Jvm, compilers: CompilerPool) {
    this.jvm = jvm;
    this.compilers = compilers;
  }

  async prepare(tasks: readonly Task[]): Promise<void> {
    const groups = new Map<Build, Target[]>();
    for (const task of tasks.filter(({ entry }) => entry.kind !== "compile")) {
      const { build, target } = this.aim(task);
      if ("cause" in target) continue;
      groups.set(build, [...(groups.get(build) ?? []), target]);
      this.warmUp(task.limits);
    }
    for (const [build, targets] of groups) await this.compile(build, targets);
  }

  async run(task: Task, stdin: Text): Promise<Observation> {
    if (task.entry.kind === "compile") return compileAsIs(task, task.entry.files, this.compilers);
    const job = await this.job(task);
    if ("cause" in job) return faulted(job);
    if (job.ownJvm)
      return (await runProcess(this.jvm.context.sandbox, await planAlone(this.jvm, job), stdin)).observation;
    const session = await this.share(job, stdin);
    await session.reply();
    return session.finish();
  }

  async start(task: Task): Promise<Session> {
    if (task.entry.kind === "compile") return endedSession(await this.run(task, ""));
    const job = await this.job(task);
    if ("cause" in job) return endedSession(faulted(job));
    return job.ownJvm
      ? startProcess(this.jvm.context.sandbox, await planAlone(this.jvm, job))
      : this.share(job, undefined);
  }

  declarations(task: Task): Promise<readonly DeclaredType[]> {
    return declarationsOf(task, this.compilers);
  }

  async close(): Promise<void> {
    await this.spare?.catch(() => undefined);
    this.spare = undefined;
    await Promise.all([...this.hosts].map((host) => this.discard(host)));
  }

  private aim(task: Task): Aim {
    const known = this.aims.get(task);
    if (known !== undefined) return known;
    const sources = sourcesOf(task);
    const keepPackages = packagesAreReal(sources, task);
    const idOf = (text: string): number => this.textIds.get(text) ?? this.textIds.set(text, this.textIds.size).size - 1;
    const key = hashData([
      keepPackages,
      task.sources,
      sources.map(({ path, staff, text }) => [path, staff, idOf(text)]),
    ]);
    const build =
      this.builds.get(key) ??
      new Build({
        layout: new Layout(sources, task.sources, keepPackages),
        expected: task.sources,
        partial: this.jvm.context.toolchain.partialCompile,
        compilers: this.compilers,
      });
    this.builds.set(key, build);
    const aim = { build, target: targetOf(task, build.layout) };
    this.aims.set(task, aim);
    return aim;
  }

  private compile(build: Build, targets: readonly Target[]): Promise<Fault | undefined> {
    const compiled = this.compiling.then(async () => {
      const units = new Set(targets.flatMap((target) => [...target.units]));
      const fault =
        this.refused.get(build) ??
        (await build.compile(
          units,
          targets.flatMap(({ probes }) => probes),
        ));
      if (fault !== undefined && !fault.wallClock) this.refused.set(build, fault);
      return fault;
    });
    this.compiling = compiled.catch(() => undefined);
    return compiled;
  }

  private async job(task: Task): Promise<Job | Fault> {
    const { build, target } = this.aim(task);
    if ("cause" in target) return target;
    const fault = (await this.compile(build, [target])) ?? target.obstacle(build);
    return fault ?? jobOf(task, target, build, this.jvm.libraries);
  }

  /** Starts the first host while the compiler works. Whoever takes it hears of a failure. */
  private warmUp(limits: Limits): void {
    if (this.spare !== undefined || this.hosts.size > 0) return;
    this.spare = this.startHost(limits);
    this.spare.catch(() => undefined);
  }

  private async share(job: Job, input: Text | undefined): Promise<Session> {
    const host = await this.hostFor(job);
    host.begin(job, input);
    return new SharedSession(host, job, async (reusable) => {
      if (reusable && this.spare === undefined) this.spare = Promise.resolve(host);
      else await this.discard(host);
    });
  }

  private async hostFor({ task, folder }: Job): Promise<Host> {
    const taking = this.spare;
    this.spare = undefined;
    const spare = await taking;
    // Code that cannot touch the work folder does not need it laid afresh.
    const isSet = async (host: Host): Promise<boolean> => (await host.ready()) && (!folder || host.refill(task.files));
    if (spare?.suits(task.limits) && (await isSet(spare))) return spare;
    if (spare !== undefined) await this.discard(spare);
    const fresh = await this.startHost(task.limits);
    if (await isSet(fresh)) return fresh;
    throw await fresh.failure();
  }

  private async startHost(limits: Limits): Promise<Host> {
    const host = await Host.start(this.jvm, limits);
    this.hosts.add(host);
    return host;
  }

  private discard(host: Host): Promise<void> {
    this.hosts.delete(host);
    return host.box.dispose();
  }
}
