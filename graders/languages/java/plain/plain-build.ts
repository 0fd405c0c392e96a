import { posix } from "node:path";
import type { Fault, Observation } from "../../../model/observation.ts";
import type { Task } from "../../language.ts";
import { faulted } from "../../process.ts";
import { type ClassFile, type LoadableClass, makeLoadable, sourcePathOf } from "../bytecode/class-file.ts";
import { type CompiledText, compileObservation, firstFault, unitsAt } from "../compiling/compile-check.ts";
import { mismatchFault } from "../compiling/diagnosis.ts";
import type { Jvm } from "../jvm.ts";
import { type CompiledTask, compiledTaskOf } from "../running/compiled-task.ts";
import type { Unit } from "../source/class-index.ts";
import type { Probe } from "../source/probe.ts";
import { type Target, targetOf } from "../target.ts";
import type { JavacCalls } from "./javac-calls.ts";
import { Project } from "./project.ts";

/** One task's sources, as the plain route compiles them. */
export class PlainBuild {
  private readonly task: Task;
  private readonly jvm: Jvm;
  private readonly javac: JavacCalls;
  private readonly project: Project;

  constructor(task: Task, jvm: Jvm, javac: JavacCalls) {
    this.task = task;
    this.jvm = jvm;
    this.javac = javac;
    this.project = new Project(task, jvm.context.toolchain.flags);
  }

  async check(paths: readonly string[]): Promise<Observation> {
    const roots = unitsAt(paths, this.task, this.project.classIndex);
    const result = "cause" in roots ? roots : await this.javac.from(roots, this.project, true);
    return "cause" in result ? faulted(result) : compileObservation(result.diagnostics, this.texts());
  }

  async compile(): Promise<CompiledTask | Fault> {
    const { classIndex, files } = this.project;
    const target = targetOf(this.task, classIndex);
    if ("cause" in target) return target;
    const made = await this.compileFiles(target);
    if ("cause" in made) return made;

    const classes = new Map<Unit | Probe, LoadableClass[]>(files.map(({ unit }) => [unit, []]));
    const known: ClassFile[] = [];
    for (const file of made) {
      const from = sourcePathOf(file);
      const unit = files.find(({ path }) => path === from)?.unit;
      if (unit === undefined) continue;
      known.push(file);
      classes.get(unit)?.push(this.link(file, unit.source.staff));
    }
    for (const probe of target.probes) {
      const own = await this.compileProbe(probe, made, known);
      if ("cause" in own) return own;
      classes.set(
        probe,
        own.map((file) => this.link(file, true)),
      );
    }
    const everything = { ...target, units: new Set(files.map(({ unit }) => unit)) };
    const compiled = { classIndex, stubs: [], classesOf: (part: Unit | Probe) => classes.get(part) ?? [] };
    return compiledTaskOf(this.task, everything, compiled, this.jvm);
  }

  /** The classes may include those of some probes. */
  private async compileFiles({ roots, probes }: Target): Promise<readonly ClassFile[] | Fault> {
    const { project } = this;
    const sources = probes.map((probe) => project.sourceOf(probe));
    const result = await this.javac.compile(roots, project, sources);
    if ("cause" in result) return result;
    const errors = result.diagnostics.filter(({ error }) => error);
    const isProbes = errors.every(({ source }) => source >= project.files.length);
    if (isProbes && errors[0] !== undefined) return mismatchFault(errors[0], project.classIndex.sources());
    const { partialCompile } = this.jvm.context.toolchain;
    return firstFault(result.diagnostics, this.texts(), partialCompile) ?? result.classes ?? [];
  }

  private async compileProbe(
    probe: Probe,
    made: readonly ClassFile[],
    known: readonly ClassFile[],
  ): Promise<readonly ClassFile[] | Fault> {
    const source = this.project.sourceOf(probe);
    const ready = made.filter((file) => posix.basename(sourcePathOf(file)) === source.path);
    if (ready.length > 0) return ready;
    const result = await this.javac.call({ sources: [source], named: [source.path], known });
    if ("cause" in result) return result;
    const mismatch = result.diagnostics.find(({ error }) => error);
    return mismatch ? mismatchFault(mismatch, this.project.classIndex.sources()) : (result.classes ?? []);
  }

  private link(file: ClassFile, trusted: boolean): LoadableClass {
    return makeLoadable(file, { trusted, seeded: this.task.seed !== undefined, console: false });
  }

  private texts(): CompiledText[] {
    return this.project.files.map(({ unit, text }) => ({ source: unit.source, text }));
  }
}
