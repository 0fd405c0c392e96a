import type { Fault } from "../../model/observation.ts";
import { missingFile } from "../missing.ts";
import { keptApart } from "./clashes.ts";
import type { Compiler } from "./compiler.ts";
import { buildFailure, clash, probeFailure, undeclaredIn } from "./faults.ts";
import { DROPPABLE } from "./flags.ts";
import type { Linker } from "./linker.ts";
import { type CompileError, errorsIn } from "./messages.ts";
import { includesIn, type Sources, wordPattern } from "./sources.ts";
import { type Arrangement, arrangementOf, type Probe, probeIn, probesSource } from "./staff-code.ts";

/** Probes in one object, with the student's files that are in it too. */
export interface Compiled {
  readonly object: Uint8Array;
  readonly numbers: readonly number[];
  readonly seen: readonly string[];
}

/** By probe. An error is one in the probe's own lines. */
type Outcomes = Map<number, Compiled | Fault | CompileError>;

const MOST_CLASHES = 40;

/** Compiles probes that have the same `#include` lines together. One that does not compile costs only itself. */
export class ProbeCompiler {
  private readonly compiler: Compiler;
  private readonly linker: Linker;
  private readonly sources: Sources;
  private readonly includes: readonly string[];

  constructor(compiler: Compiler, linker: Linker, sources: Sources, includes: readonly string[]) {
    this.compiler = compiler;
    this.linker = linker;
    this.sources = sources;
    this.includes = includes;
  }

  async compile(probes: readonly Probe[]): Promise<ReadonlyMap<number, Compiled | Fault>> {
    const { sources } = this;
    const { task } = sources;
    const done = new Map<number, Compiled | Fault>();
    const rest = (): Probe[] => probes.filter(({ number }) => !done.has(number));
    const wanted = task.sources.find(sources.isUnit) ?? task.sources.find(sources.isHeader);
    if (wanted !== undefined && !sources.named().some((name) => task.sources.includes(name) && sources.isCode(name))) {
      return new Map(probes.map(({ number }) => [number, missingFile(wanted, task.files)]));
    }
    const views = this.views();
    const errors = new Map<number, CompileError>();
    let firstRefusal: string | undefined;
    for (const [at, seen] of views.entries()) {
      if (rest().length === 0) break;
      const outcomes = await this.beside(arrangementOf(seen, sources.dialect), rest());
      if (typeof outcomes === "string") firstRefusal ??= outcomes;
      for (const [number, outcome] of typeof outcomes === "string" ? [] : outcomes) {
        if (!("notes" in outcome)) done.set(number, outcome);
        else if (at === 0) done.set(number, probeFailure(outcome, sources));
        else if (!errors.has(number) || !this.mayBeUnseen(outcome)) errors.set(number, outcome);
      }
    }
    if (rest().length === 0 || firstRefusal === undefined) return done;
    const broken = await this.linker.brokenAmong(sources.units(), sources);
    for (const { number } of rest()) {
      const error = errors.get(number);
      const mismatch = error && !this.mayBeUnseen(error) ? probeFailure(error, sources) : undefined;
      done.set(number, broken ?? mismatch ?? (await this.blame(firstRefusal, views[0] ?? [])));
    }
    return done;
  }

  /**
   * Which of the student's files the probes see. The first view is the rule: a lone file whole, or else the headers.
   * The others are for files that do not compile in that company, and show each as its own build does.
   */
  private views(): string[][] {
    const { sources } = this;
    const units = sources.units();
    const headers = sources.named().filter(sources.isHeader);
    const outermost = (names: readonly string[]): string[] =>
      names.reduce<string[]>((kept, name) => {
        const inside = sources.includedBy([name]);
        return sources.includedBy(kept).has(name) ? kept : [...kept.filter((one) => !inside.has(one)), name];
      }, []);
    const each = units.map((unit) => [unit]);
    if (this.ownIncludes().length > 0) return [[], ...each];
    const { mustBeIncluded } = sources.dialect;
    const plain = units.filter((name) => !sources.isProgram(name));
    const templates = plain.filter((name) => mustBeIncluded && sources.mention(mustBeIncluded, [name]));
    const usual = units.length === 1 ? [...units, ...headers] : headers.length > 0 ? [...headers, ...templates] : plain;
    const all = [outermost(usual), ...each, ...(headers.length > 0 ? [outermost(headers)] : [])];
    return [...new Map(all.map((view) => [view.join("\n"), view])).values()];
  }

  private ownIncludes(): string[] {
    return includesIn(this.includes.join("\n")).filter((name) => this.sources.task.files.has(name));
  }

  /** What the compiler said, if the files do not compile in this company even with no probe. */
  private async beside(first: Arrangement, all: readonly Probe[]): Promise<Outcomes | string> {
    const outcomes: Outcomes = new Map();
    const earlier = new Map<number, CompileError>();
    let arrangement = first;
    let isCompanySound = false;
    for (let round = 0; outcomes.size < all.length; round++) {
      const probes = all.filter(({ number }) => !outcomes.has(number));
      const made = await this.compiler.object(this.job(probes, arrangement));
      if (!("refused" in made)) {
        const seen = [...arrangement.seen, ...this.ownIncludes()];
        const outcome = "cause" in made ? made : { object: made, numbers: probes.map(({ number }) => number), seen };
        for (const { number } of probes) outcomes.set(number, outcome);
        break;
      }
      const mend = (error: CompileError, probe?: Probe): boolean => {
        const next = round < MOST_CLASHES ? keptApart(error, probe, arrangement, this.sources) : undefined;
        arrangement = next ?? arrangement;
        return next !== undefined;
      };
      const errors = errorsIn(made.refused);
      const [error] = errors;
      if (error === undefined || probeOf(error) === undefined) {
        if (error !== undefined && mend(error)) continue;
        return made.refused;
      }
      // A brace that the student left open puts its error in the first probe.
      if (!isCompanySound && "refused" in (await this.compiler.check(this.job([], arrangement)))) return made.refused;
      isCompanySound = true;
      const before = arrangement;
      for (const probe of probes) {
        const { number } = probe;
        const own = errors.find((one) => probeOf(one) === number);
        if (own === undefined) continue;
        // A header that was added for an earlier probe may be all that this one lacks.
        const isMended = mend(own, probe) || arrangement.headers.length > before.headers.length;
        if (isMended) earlier.set(number, own);
        else outcomes.set(number, (this.lacksMacro(own, number, arrangement) && earlier.get(number)) || own);
      }
    }
    return outcomes;
  }

  /** The probe did mean the student's macro, which was switched off in vain. */
  private lacksMacro(error: CompileError, probe: number, arrangement: Arrangement): boolean {
    return arrangement.undefined.some(([number, macro]) => number === probe && macro === undeclaredIn(error));
  }

  private job(probes: readonly Probe[], arrangement: Arrangement) {
    const { sources } = this;
    const generated = { probes: probesSource(probes, this.includes, arrangement, sources.dialect) };
    return { sources, generated, flags: ["-Dmain=goldstar_student_main_0", ...DROPPABLE], lenient: true };
  }

  /** The name that the probe lacks is somewhere in the student's code. */
  private mayBeUnseen(error: CompileError): boolean {
    const name = undeclaredIn(error);
    return name !== undefined && this.sources.mention(wordPattern(name));
  }

  /** No file that is compiled is broken, so a header is, or else nobody can tell. */
  private async blame(refusal: string, seen: readonly string[]): Promise<Fault> {
    const { sources } = this;
    const [error] = errorsIn(refusal);
    const isAbsent = error === undefined || /No such file|file not found/.test(error.text);
    if (isAbsent) return buildFailure(refusal, sources);
    const proven = sources.includedBy(sources.units());
    const unproven = [...seen, ...this.ownIncludes()].filter((name) => !proven.has(name));
    return (await this.linker.brokenAmong(unproven, sources)) ?? clash(error);
  }
}

function probeOf(error: CompileError): number | undefined {
  const expansions = error.notes.filter(({ text }) => /macro/.test(text));
  return [error, ...error.reachedFrom, ...expansions].map(({ file }) => probeIn(file)).find((one) => one !== undefined);
}
