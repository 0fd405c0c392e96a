import { posix } from "node:path";
import { hashBytes, hashData } from "../../../files/hash.ts";
import type { Fault, Observation } from "../../../model/observation.ts";
import { remembering } from "../../building.ts";
import type { Task } from "../../language.ts";
import { faulted } from "../../process.ts";
import { type ClassFile, type LoadableClass, makeLoadable } from "../bytecode/class-file.ts";
import { sourcePathOf } from "../bytecode/class-structure.ts";
import { type CompiledText, compileObservation, firstFault, unitsAt } from "../compiling/compile-check.ts";
import { type Diagnostic, mismatchFault, unresolvedType } from "../compiling/diagnosis.ts";
import type { Jvm } from "../jvm.ts";
import { type CompiledTask, compiledTaskOf } from "../running/compiled-task.ts";
import { revealAbsent } from "../source/absent.ts";
import type { Unit } from "../source/class-index.ts";
import type { Probe } from "../source/probe.ts";
import { targetOf } from "../target.ts";
import { type JavacCall, type JavacResult, type JavacSource, javac } from "./javac.ts";
import { Project } from "./project.ts";

/** One submission's calls of javac. None is made twice. */
export class PlainBuild {
  private readonly jvm: Jvm;
  private readonly once = remembering<JavacResult>();
  private readonly wholes = new Map<string, JavacResult | undefined>();

  constructor(jvm: Jvm) {
    this.jvm = jvm;
  }

  async check(task: Task, paths: readonly string[]): Promise<Observation> {
    const project = new Project(task, this.jvm.context.toolchain.flags);
    const roots = unitsAt(paths, task, project.classIndex);
    const result = "cause" in roots ? roots : await this.compileFrom(roots, project, true);
    return "cause" in result ? faulted(result) : compileObservation(result.diagnostics, textsOf(project));
  }

  async compile(task: Task): Promise<CompiledTask | Fault> {
    const { flags, partialCompile } = this.jvm.context.toolchain;
    const project = new Project(task, flags);
    const { classIndex, files } = project;
    const target = targetOf(task, classIndex);
    if ("cause" in target) return target;
    const probes = target.probes.map((probe) => ({ probe, source: project.sourceOf(probe) }));
    // Where `javac *.java` fails, the cause may be in a file that this check does not need.
    const whole = await this.compileWhole(
      files,
      probes.map(({ source }) => source),
    );
    const result = whole ?? (await this.compileFrom(target.roots, project, false));
    if ("cause" in result) return result;
    const mismatch = whole?.diagnostics.find(({ error }) => error);
    if (mismatch) return mismatchFault(mismatch, classIndex.sources());
    const fault = firstFault(result.diagnostics, textsOf(project), partialCompile);
    if (fault !== undefined) return fault;

    const link = (file: ClassFile, trusted: boolean): LoadableClass =>
      makeLoadable(file, { trusted, seeded: task.seed !== undefined, console: false });
    const classes = new Map<Unit | Probe, LoadableClass[]>(files.map(({ unit }) => [unit, []]));
    const known: ClassFile[] = [];
    for (const file of result.classes ?? []) {
      const from = sourcePathOf(file);
      const unit = files.find(({ path }) => path === from)?.unit;
      if (unit === undefined) continue;
      known.push(file);
      classes.get(unit)?.push(link(file, unit.source.staff));
    }
    for (const { probe, source } of probes) {
      const ready = result.classes?.filter((file) => posix.basename(sourcePathOf(file)) === source.path) ?? [];
      const made =
        ready.length > 0
          ? { diagnostics: [], classes: ready }
          : await this.javac({ sources: [source], named: [source.path], known });
      if ("cause" in made) return made;
      const error = made.diagnostics.find((one) => one.error);
      if (error) return mismatchFault(error, classIndex.sources());
      classes.set(probe, made.classes?.map((file) => link(file, true)) ?? []);
    }
    const everything = { ...target, units: new Set(files.map(({ unit }) => unit)) };
    const compiled = { classIndex, stubs: [], classesOf: (part: Unit | Probe) => classes.get(part) ?? [] };
    return compiledTaskOf(task, everything, compiled, this.jvm);
  }

  /**
   * `javac *.java`, which serves every check. The first check's probes join it, since a call of their own costs half as
   * much again. Undefined if the files do not compile, so any errors are the probes'.
   */
  private async compileWhole(
    files: readonly JavacSource[],
    probes: readonly JavacSource[],
  ): Promise<JavacResult | undefined> {
    const key = hashData(contentsOf(files));
    if (this.wholes.has(key)) return this.wholes.get(key);
    const sources = [...files, ...probes];
    const result = await this.javac({ sources, named: sources.map(({ path }) => path) });
    if ("cause" in result) return undefined;
    const isBroken = result.diagnostics.some(({ error, source }) => error && source < files.length);
    if (isBroken || result.classes) this.wholes.set(key, isBroken ? undefined : result);
    return isBroken ? undefined : result;
  }

  /** `javac Main.java`. It finds a class only in a file of that name, so the files that are mentioned may follow. */
  private async compileFrom(roots: readonly Unit[], project: Project, strict: boolean): Promise<JavacResult | Fault> {
    const { files, classIndex } = project;
    const compile = (units: ReadonlySet<Unit>): Promise<JavacResult | Fault> =>
      this.javac({ sources: files, named: files.flatMap(({ unit, path }) => (units.has(unit) ? path : [])), strict });
    const first = await compile(new Set(roots));
    const isUnfound = (error: Diagnostic): boolean => classIndex.providing(unresolvedType(error) ?? "").length > 0;
    return "cause" in first || !first.diagnostics.some(isUnfound) ? first : compile(classIndex.closure(roots));
  }

  private async javac({ sources, named, known = [], strict = false }: JavacCall): Promise<JavacResult | Fault> {
    if (named.length === 0) return { diagnostics: [], classes: [] };
    const contents = [...contentsOf(sources), ...known.map(({ bytes }) => hashBytes(bytes))];
    const result = await this.once(hashData([contents, named, strict]), () =>
      javac(this.jvm, { sources, named, known, strict }),
    );
    if ("cause" in result) return result;
    return {
      ...result,
      diagnostics: result.diagnostics.map((one) => ({ ...one, message: revealAbsent(one.message) })),
    };
  }
}

function contentsOf(sources: readonly JavacSource[]): string[][] {
  return sources.map(({ path, bytes }) => [path, hashBytes(bytes)]);
}

function textsOf({ files }: Project): CompiledText[] {
  return files.map(({ unit, text }) => ({ source: unit.source, text }));
}
