import type { Limits, Text } from "../../model/data.ts";
import type { DeclaredType } from "../../model/declaration.ts";
import type { Fault, Observation } from "../../model/observation.ts";
import type { Runner, RunningProgram, Task } from "../language.ts";
import { endedSession, faulted, runProcess, startProcess } from "../process.ts";
import { planAlone } from "./alone.ts";
import type { Build } from "./build.ts";
import { Builds } from "./builds.ts";
import type { CompilerPool } from "./compiler.ts";
import { Host } from "./host.ts";
import { compileAsIs, declarationsOf } from "./inspect.ts";
import { type Job, jobOf } from "./job.ts";
import type { Jvm } from "./jvm.ts";
import { SharedSession } from "./shared.ts";
import { sourcesOf } from "./sources.ts";
import type { Target } from "./target.ts";

/** One submission: its builds, and the host that its jobs share. */
export class JavaRunner implements Runner {
  private readonly jvm: Jvm;
  private readonly compilers: CompilerPool;
  private readonly builds: Builds;
  private readonly declared = new Map<string, readonly DeclaredType[]>();
  /** Builds that the compiler gave up on. Trying again for each check would multiply the build's limits. */
  private readonly refused = new Map<Build, Fault>();
  private compiling: Promise<unknown> = Promise.resolve();
  private spare: Promise<Host> | undefined;
  private readonly hosts = new Set<Host>();

  constructor(jvm: Jvm, compilers: CompilerPool) {
    this.jvm = jvm;
    this.compilers = compilers;
    this.builds = new Builds(compilers, jvm.context.toolchain.partialCompile);
  }

  async prepare(tasks: readonly Task[]): Promise<void> {
    const groups = new Map<Build, Target[]>();
    const running = tasks.filter(({ entry }) => entry.kind !== "compile");
    this.builds.expect(running);
    for (const task of running) {
      const { build, target } = this.builds.aim(task);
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

  async start(task: Task): Promise<RunningProgram> {
    if (task.entry.kind === "compile") return endedSession(await this.run(task, ""));
    const job = await this.job(task);
    if ("cause" in job) return endedSession(faulted(job));
    return job.ownJvm
      ? startProcess(this.jvm.context.sandbox, await planAlone(this.jvm, job))
      : this.share(job, undefined);
  }

  async declarations(task: Task): Promise<readonly DeclaredType[]> {
    const key = this.builds.keyOf(sourcesOf(task));
    const types = this.declared.get(key) ?? (await declarationsOf(task, this.compilers));
    this.declared.set(key, types);
    return types;
  }

  async close(): Promise<void> {
    await this.spare?.catch(() => undefined);
    this.spare = undefined;
    await Promise.all([...this.hosts].map((host) => this.discard(host)));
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
    const { build, target } = this.builds.aim(task);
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

  private async share(job: Job, input: Text | undefined): Promise<RunningProgram> {
    const host = await this.hostFor(job);
    host.begin(job, input);
    return new SharedSession(host, job, async (reusable) => {
      if (reusable && this.spare === undefined) this.spare = Promise.resolve(host);
      else await this.discard(host);
    });
  }

  private async hostFor(job: Job): Promise<Host> {
    const { task } = job;
    const taking = this.spare;
    this.spare = undefined;
    const spare = await taking;
    const isSet = async (host: Host): Promise<boolean> => (await host.ready()) && host.refill(job);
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
