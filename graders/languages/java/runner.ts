import type { Input, Limits } from "../../model/data.ts";
import type { DeclaredType } from "../../model/declaration.ts";
import type { Fault, Observation } from "../../model/observation.ts";
import type { Runner, RunningProgram, Task } from "../language.ts";
import { endedSession, faulted, runProcess, startProcess } from "../process.ts";
import type { Build } from "./compiling/build.ts";
import { Builds } from "./compiling/builds.ts";
import { compileAsIs } from "./compiling/compile-check.ts";
import type { CompilerPool } from "./compiling/compiler-pool.ts";
import { declarationsOf } from "./compiling/declarations.ts";
import type { Jvm } from "./jvm.ts";
import { type CompiledTask, compiledTaskOf } from "./running/compiled-task.ts";
import { planOwnJvm } from "./running/own-jvm.ts";
import { SharedJvm } from "./running/shared-jvm.ts";
import { SharedRun } from "./running/shared-run.ts";
import { sourcesOf } from "./source/sources.ts";
import type { Target } from "./target.ts";

/** One submission: its builds, and the JVM that its tasks share. */
export class JavaRunner implements Runner {
  private readonly jvm: Jvm;
  private readonly compilers: CompilerPool;
  private readonly builds: Builds;
  private readonly declared = new Map<string, readonly DeclaredType[]>();
  /** Builds that the compiler gave up on. Trying again for each check would multiply the build's limits. */
  private readonly refused = new Map<Build, Fault>();
  private compiling: Promise<unknown> = Promise.resolve();
  private spare: Promise<SharedJvm> | undefined;
  private readonly sharedJvms = new Set<SharedJvm>();

  constructor(jvm: Jvm, compilers: CompilerPool) {
    this.jvm = jvm;
    this.compilers = compilers;
    this.builds = new Builds(compilers, jvm.context.toolchain.partialCompile);
  }

  async prepare(tasks: readonly Task[]): Promise<void> {
    const groups = new Map<Build, Target[]>();
    const toRun = tasks.filter(({ entry }) => entry.kind !== "compile");
    this.builds.expect(toRun);
    for (const task of toRun) {
      const { build, target } = this.builds.plan(task);
      if ("cause" in target) continue;
      groups.set(build, [...(groups.get(build) ?? []), target]);
      this.warmUp(task.limits);
    }
    for (const [build, targets] of groups) await this.compile(build, targets);
  }

  async run(task: Task, stdin: Input): Promise<Observation> {
    if (task.entry.kind === "compile") return compileAsIs(task, task.entry.files, this.compilers);
    const compiled = await this.compiled(task);
    if ("cause" in compiled) return faulted(compiled);
    if (compiled.ownJvm)
      return (await runProcess(this.jvm.context.sandbox, await planOwnJvm(this.jvm, compiled), stdin)).observation;
    const running = await this.share(compiled, stdin);
    await running.reply();
    return running.finish();
  }

  async start(task: Task): Promise<RunningProgram> {
    if (task.entry.kind === "compile") return endedSession(await this.run(task, ""));
    const compiled = await this.compiled(task);
    if ("cause" in compiled) return endedSession(faulted(compiled));
    return compiled.ownJvm
      ? startProcess(this.jvm.context.sandbox, await planOwnJvm(this.jvm, compiled), task.patient)
      : this.share(compiled, undefined);
  }

  async declarations(task: Task): Promise<readonly DeclaredType[]> {
    const key = this.builds.keyOf(sourcesOf(task));
    const types = this.declared.get(key) ?? (await declarationsOf(task, this.compilers, this.builds.firstRounds));
    this.declared.set(key, types);
    return types;
  }

  async close(): Promise<void> {
    await this.spare?.catch(() => undefined);
    this.spare = undefined;
    await Promise.all([...this.sharedJvms].map((shared) => this.discard(shared)));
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

  private async compiled(task: Task): Promise<CompiledTask | Fault> {
    const { build, target } = this.builds.plan(task);
    if ("cause" in target) return target;
    const fault = (await this.compile(build, [target])) ?? build.faultOf(target);
    const compiled = fault ?? compiledTaskOf(task, target, build, this.jvm);
    // An archive changes how many identity hashes the JDK takes for itself, and those must be the same in every run.
    if (!("cause" in compiled) && compiled.hashOrdered) await this.jvm.archive();
    return compiled;
  }

  /** Starts the first JVM while the compiler works. Whoever takes it hears of a failure. */
  private warmUp(limits: Limits): void {
    if (this.spare !== undefined || this.sharedJvms.size > 0) return;
    this.spare = this.startSharedJvm(limits);
    this.spare.catch(() => undefined);
  }

  private async share(compiled: CompiledTask, input: Input | undefined): Promise<RunningProgram> {
    const shared = await this.sharedJvmFor(compiled);
    shared.begin(compiled, input);
    return new SharedRun(shared, compiled, async (reusable) => {
      if (reusable && this.spare === undefined) this.spare = Promise.resolve(shared);
      else await this.discard(shared);
    });
  }

  private async sharedJvmFor(compiled: CompiledTask): Promise<SharedJvm> {
    const { task } = compiled;
    const taking = this.spare;
    this.spare = undefined;
    const spare = await taking;
    const isSet = async (shared: SharedJvm): Promise<boolean> => (await shared.ready()) && shared.refill(compiled);
    if (!compiled.hashOrdered && spare?.suits(task.limits) && (await isSet(spare))) return spare;
    if (spare !== undefined) await this.discard(spare);
    const fresh = await this.startSharedJvm(task.limits);
    if (await isSet(fresh)) return fresh;
    throw await fresh.failure();
  }

  private async startSharedJvm(limits: Limits): Promise<SharedJvm> {
    const shared = await SharedJvm.start(this.jvm, limits);
    this.sharedJvms.add(shared);
    return shared;
  }

  private discard(shared: SharedJvm): Promise<void> {
    this.sharedJvms.delete(shared);
    return shared.box.dispose();
  }
}
