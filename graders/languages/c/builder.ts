import { posix } from "node:path";
import { hashData } from "../../files/hash.ts";
import { GraderError } from "../../model/errors.ts";
import { type Fault, NOTHING_OBSERVED, type Observation } from "../../model/observation.ts";
import { remembering } from "../building.ts";
import type { Task } from "../language.ts";
import { missingFile } from "../missing.ts";
import { faulted } from "../process.ts";
import type { Compiler } from "./compiler.ts";
import type { Dialect } from "./dialect.ts";
import { codeHash, Linker, type Program, worded } from "./linker.ts";
import { type Compiled, ProbeCompiler } from "./probes.ts";
import { runtimeOf } from "./runtime-parts.ts";
import { Sources } from "./sources.ts";
import { entrySource, includeLines, preloadSource } from "./staff-code.ts";

export interface Built extends Program {
  /** Which of the program's probes is the task's. */
  readonly probe?: number;
}

/** Builds one submission's programs, each once. */
export class Builder {
  private readonly compiler: Compiler;
  private readonly dialect: Dialect;
  private readonly linker: Linker;
  private readonly programs = remembering<Program>();
  private readonly compiled = remembering<ReadonlyMap<number, Compiled | Fault>>();
  /** By a probe's key: the code of all that are compiled with it. */
  private readonly batches = new Map<string, string[]>();

  constructor(compiler: Compiler, dialect: Dialect) {
    this.compiler = compiler;
    this.dialect = dialect;
    this.linker = new Linker(compiler);
  }

  /** A hidden probe is never in a build that serves a public check, since the student's code could read it there. */
  prepare(tasks: readonly Task[]): void {
    for (const hidden of [false, true]) {
      const open = new Map<string, string[]>();
      for (const task of tasks.filter((one) => one.hidden === hidden && one.entry.kind === "probe")) {
        const sources = new Sources(task, this.dialect);
        const code = codeOf(task);
        // A macro would outlive its probe.
        if (this.batches.has(keyOf(sources, code)) || /^\s*#\s*(?!\s|include)/m.test(code)) continue;
        const shared = keyOf(sources, includeLines(code));
        const batch = open.get(shared) ?? [];
        batch.push(code);
        open.set(shared, batch);
        this.batches.set(keyOf(sources, code), batch);
      }
    }
  }

  async check(names: readonly string[], task: Task): Promise<Observation> {
    const sources = new Sources(task, this.dialect);
    const absent = names.find((name) => !task.files.has(name));
    if (absent !== undefined) return faulted(missingFile(absent, task.files));
    const included = sources.includedBy(names.filter(sources.isHeader));
    const compiled = names.filter((name) => sources.isUnit(name) && !included.has(name));
    const units = compiled.length > 0 ? compiled : names.filter(sources.isHeader);
    if (units.length === 0) throw new GraderError(`The check names no ${this.dialect.title} file to compile.`);
    const made = worded(await this.compiler.check({ sources, units, lenient: false }), sources);
    return "cause" in made ? faulted(made) : { ...NOTHING_OBSERVED, exit: 0 };
  }

  async program(task: Task): Promise<Built | Fault> {
    const sources = new Sources(task, this.dialect);
    if (task.entry.kind === "probe") return this.probe(sources);
    const job = { sources, generated: this.preload(task), lenient: task.entry.kind === "suite" };
    const key = keyOf(sources, [addedTo(sources), sources.suite()]);
    return this.absence(sources) ?? this.programs(key, () => this.linker.link({ job }));
  }

  /**
   * `cc *.c`, in one run, less the other programs that the spec names. Nothing of Goldstar's is in it unless the
   * check needs that. Where it builds nothing, `program` has the say, so that one mistake is always worded alike.
   */
  async plainProgram(task: Task, talking: boolean): Promise<Built | Fault> {
    const sources = new Sources(task, this.dialect);
    if (task.entry.kind !== "main" || this.absence(sources) !== undefined) return this.program(task);
    const main = sources.main() ?? "";
    const isOtherProgram = (name: string): boolean => sources.named().includes(name) && sources.isProgram(name);
    const beside = [...task.files.keys()].filter(
      (name) => sources.isUnit(name) && posix.dirname(name) === posix.dirname(main) && !isOtherProgram(name),
    );
    const units = [...new Set([...sources.units(), ...beside])].sort();
    const bare = !talking && task.seed === undefined && task.preload === undefined && !task.leaks;
    return this.programs(keyOf(sources, ["plain", bare, addedTo(sources)]), async () => {
      const made = await this.compiler.program(
        { sources, units, generated: this.preload(task), lenient: false },
        [],
        bare ? [] : runtimeOf(sources),
      );
      if (made instanceof Uint8Array) return { bytes: made };
      return "cause" in made ? made : this.program(task);
    });
  }

  private async probe(sources: Sources, alone = false): Promise<Built | Fault> {
    const code = codeOf(sources.task);
    const batch = (alone ? undefined : this.batches.get(keyOf(sources, code))) ?? [code];
    const probe = batch.indexOf(code);
    const outcomes = await this.compiled(keyOf(sources, batch), async () => {
      const compiler = new ProbeCompiler(this.compiler, this.linker, sources, includeLines(code));
      const all = await compiler.compile(batch.map((one, number) => ({ number, code: one })));
      return [...all.values()].find((one): one is Fault => "cause" in one && one.wallClock === true) ?? all;
    });
    const compiled = "cause" in outcomes ? outcomes : (outcomes.get(probe) as Compiled | Fault);
    if ("cause" in compiled) {
      // Together, probes may pass a limit of the build that each would keep.
      const isShared = compiled.cause === "build-failed" && batch.length > 1 && !compiled.wallClock;
      return isShared
        ? ((await this.linker.brokenAmong(sources.units(), sources)) ?? this.probe(sources, true))
        : compiled;
    }
    const link = (numbers: readonly number[]): Promise<Program | Fault> =>
      this.programs(keyOf(sources, [batch, numbers, addedTo(sources)]), () => {
        const generated = { entry: entrySource(numbers, this.dialect), ...this.preload(sources.task) };
        return this.linker.link({ job: { sources, generated, lenient: true }, probes: compiled });
      });
    const together = await link(compiled.numbers);
    // A function that is declared and has no body costs only the probes that reach it.
    const program = "cause" in together ? await link([probe]) : together;
    return "cause" in program ? program : { ...program, probe };
  }

  private absence(sources: Sources): Fault | undefined {
    const main = sources.suite()[0] ?? sources.main();
    if (main === undefined) {
      throw new GraderError(`The spec does not say which ${this.dialect.title} file is the program: add main.`);
    }
    return sources.task.files.has(main) ? undefined : missingFile(main, sources.task.files);
  }

  private preload({ preload }: Task): { preload?: string } {
    return { preload: preload && preloadSource(preload, this.dialect) };
  }
}

function codeOf({ entry }: Task): string {
  return entry.kind === "probe" ? [entry.setup, entry.code].filter(Boolean).join("\n") : "";
}

/** All that is linked to the student's code, which differs from check to check. */
function addedTo(sources: Sources): unknown {
  return [sources.task.preload, runtimeOf(sources)];
}

function keyOf(sources: Sources, what: unknown): string {
  return hashData([codeHash(sources), sources.main(), sources.named().filter(sources.isCode), what]);
}
