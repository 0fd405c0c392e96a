import { GraderError } from "../../../model/errors.ts";
import type { Fault } from "../../../model/observation.ts";
import { type ClassFile, type LoadableClass, makeLoadable } from "../bytecode/class-file.ts";
import { signatureOf } from "../bytecode/signature.ts";
import { hideAbsent, revealAbsent } from "../source/absent.ts";
import type { ClassIndex, Unit } from "../source/class-index.ts";
import type { Probe } from "../source/probe.ts";
import type { Target } from "../target.ts";
import type { Compilation, CompileRequest, CompilerPool } from "./compiler-pool.ts";
import { compileFault, type Diagnostic, mismatchFault, unresolvedType } from "./diagnosis.ts";
import { Draft, type Removals } from "./draft.ts";
import type { FirstRounds } from "./first-rounds.ts";
import { mentions, type NameClash, nameClashesIn } from "./name-clashes.ts";
import { ProbeDraft } from "./probe-draft.ts";
import type { Made } from "./staff-cache.ts";

export interface BuildOptions {
  readonly classIndex: ClassIndex;
  readonly partial: boolean;
  readonly compilers: CompilerPool;
  readonly firstRounds: FirstRounds;
}

/** CPU milliseconds that the rounds of one call have taken. They share the build's limit. */
interface TimeSpent {
  spent: number;
}

/** Classes are compiled once for checks with and without a seed. */
const FAST_ROUTE = { seeded: true, console: true };

/** One set of sources, compiled as far as tasks have needed them. What does not compile is cut away, round by round. */
export class Build implements Removals {
  readonly classIndex: ClassIndex;
  readonly stubs: Fault[] = [];
  readonly lostTypes = new Map<string, Fault>();
  /** The first error of each unit that had one. */
  private readonly firstErrors = new Map<Unit, Fault>();
  private readonly options: BuildOptions;
  private readonly classes = new Map<Unit | string, readonly LoadableClass[]>();
  private readonly failedProbes = new Map<string, Fault | GraderError>();
  private readonly possibleClashes: NameClash[] = [];
  /** As javac made them, for later rounds to compile against. */
  private readonly known: ClassFile[] = [];

  constructor(options: BuildOptions) {
    this.options = options;
    this.classIndex = options.classIndex;
  }

  classesOf(part: Unit | Probe): readonly LoadableClass[] {
    return this.classes.get("source" in part ? part : part.name) ?? [];
  }

  /** What keeps a compiled target from starting. Throws for a probe that is not Java, which is no student's fault. */
  faultOf({ main, entry, tests, probes }: Target): Fault | undefined {
    const failures = [
      main && !this.classesOf(main.unit).some(({ name }) => name === entry) ? this.lostTypes.get(main.name) : undefined,
      // A test is never stubbed: a suite that has lost some of its tests would say too little.
      ...tests.map((unit) => this.firstErrors.get(unit)),
      ...probes.map(({ name }) => this.failedProbes.get(name)),
    ];
    const failure = failures.find(Boolean);
    if (failure instanceof GraderError) throw failure;
    return failure;
  }

  /**
   * A fault means that the compiler gave up. Calls must not overlap. Staff code that the student's does not mention comes
   * after it, so that submissions with one signature can share it.
   */
  async compile(units: ReadonlySet<Unit>, probes: readonly Probe[]): Promise<Fault | undefined> {
    const time = { spent: 0 };
    const fresh = this.classIndex.units.filter((unit) => units.has(unit) && !this.classes.has(unit));
    // The student's code can import all of another package, and mention none of its classes.
    const packages = new Set([...units].flatMap((unit) => (unit.source.staff ? [] : unit.package)));
    const first = this.classIndex.closure(fresh.filter((unit) => !unit.source.staff || !packages.has(unit.package)));
    const [early, late] = [fresh.filter((unit) => first.has(unit)), fresh.filter((unit) => !first.has(unit))];
    return (
      (await this.compileUnits(early, time)) ??
      (await this.compileStaffUnits(late, time)) ??
      this.compileProbes(probes, time)
    );
  }

  private async compileStaffUnits(units: readonly Unit[], time: TimeSpent): Promise<Fault | undefined> {
    if (units.length === 0) return undefined;
    const cache = this.options.compilers.staffCache;
    const known = [...this.known];
    const signature = signatureOf(known, new Set(units.flatMap(({ outline }) => [...outline.names])));
    const text = units.flatMap((unit) => Object.values(this.sourceOf(unit))).join("\0");
    const made = cache.get(signature, text);
    if (made === undefined) return this.compileUnits(units, time, (all) => cache.set(signature, text, all, known));
    this.keep(units, made);
    return undefined;
  }

  /** `whenWhole` hears of units that compile as they are. */
  private async compileUnits(
    units: readonly Unit[],
    time: TimeSpent,
    whenWhole?: (made: readonly Made[]) => void,
  ): Promise<Fault | undefined> {
    let drafts = units.map((unit) => new Draft(unit));
    for (let isWhole = true; drafts.length > 0; isWhole = false) {
      const compilation = await this.round(
        drafts.map((draft) => this.sourceOf(draft.unit, draft)),
        time,
      );
      if ("cause" in compilation) return compilation;
      if (isClean(compilation)) {
        const kept = drafts.map(({ unit }) => unit);
        const made = kept.map(({ source }, index) => madeOf(compilation, index, source.staff));
        this.keep(kept, made);
        if (isWhole) whenWhole?.(made);
        break;
      }
      const errorsOf = errorsBySource(compilation);
      for (const [index, draft] of drafts.entries()) {
        const errors = errorsOf(index);
        const imports = errors.length > 0 && draft.unit.source.staff ? await this.unhiding(draft.text, errors) : "";
        if (imports !== "") draft.addImports(imports);
        else if (errors.length > 0) this.cut(draft, errors);
      }
      drafts = drafts.filter(({ lost }) => !lost);
    }
    return undefined;
  }

  private async compileProbes(probes: readonly Probe[], time: TimeSpent): Promise<Fault | undefined> {
    let drafts = [...new Map(probes.map((probe) => [probe.name, probe])).values()]
      .filter(({ name }) => !this.classes.has(name) && !this.failedProbes.has(name))
      .map((probe) => new ProbeDraft(probe, this.classIndex.home));
    if (drafts.length === 0) return undefined;
    const cache = this.options.compilers.staffCache;
    const signature = signatureOf(this.known, new Set(drafts.flatMap(({ whole }) => [...whole.names])));
    const absent = this.absent();
    const textOf = ({ current }: ProbeDraft): string =>
      hideAbsent(current.text(this.classIndex.home), current.names, absent);
    drafts = drafts.filter((draft) => {
      const [made] = cache.get(signature, textOf(draft)) ?? [];
      if (made !== undefined) this.classes.set(draft.whole.name, made.loadables);
      return made === undefined;
    });
    while (drafts.length > 0) {
      const sources = drafts.map((draft) => ({ path: `${draft.whole.name}.java`, text: textOf(draft) }));
      const compilation = await this.round(sources, time);
      if ("cause" in compilation) return compilation;
      if (isClean(compilation)) {
        for (const [index, draft] of drafts.entries()) {
          const made = madeOf(compilation, index, true);
          this.classes.set(draft.whole.name, made.loadables);
          cache.set(signature, textOf(draft), [made], this.known);
        }
        break;
      }
      const errorsOf = errorsBySource(compilation);
      for (const [index, draft] of drafts.entries()) {
        const errors = errorsOf(index);
        const imports =
          errors.length > 0 && !compilation.syntax ? await this.unhiding(draft.current.text(""), errors) : "";
        if (imports !== "") draft.current = draft.current.importing(imports);
        else draft.trim(errors, compilation.syntax === true, (error) => this.mismatch(error));
        if (draft.failure !== undefined) this.failedProbes.set(draft.whole.name, draft.failure);
      }
      drafts = drafts.filter(({ failure }) => failure === undefined);
    }
    return undefined;
  }

  /** `draft` is what is left of the unit. */
  private sourceOf(unit: Unit, draft: Draft | Unit = unit): CompileRequest["sources"][number] {
    const { path, staff } = unit.source;
    return {
      path,
      text: hideAbsent(draft.text, draft.outline.names, staff ? this.absent() : [...this.lostTypes.keys()]),
    };
  }

  private keep(units: readonly Unit[], made: readonly Made[]): void {
    for (const [index, { files, loadables }] of made.entries()) {
      this.classes.set(units[index] as Unit, loadables);
      this.known.push(...files);
    }
  }

  /** The names that staff code must not find in the JDK. */
  private absent(): string[] {
    return [...this.lostTypes.keys(), ...this.classIndex.undeclared];
  }

  private async round(sources: CompileRequest["sources"], time: TimeSpent): Promise<Compilation | Fault> {
    const { compilers, firstRounds } = this.options;
    const compilation = await (this.known.length === 0
      ? firstRounds.compile(sources, time.spent)
      : compilers.compile({ goal: "classes", sources, known: this.known, ...time }));
    if ("time" in compilation) time.spent += compilation.time;
    return compilation;
  }

  private cut(draft: Draft, errors: readonly Diagnostic[]): void {
    const { source } = draft.unit;
    draft.cut(errors, this.options.partial, this, (error, method) => {
      if (source.staff) return this.mismatch(error);
      return this.rootCause(error) ?? compileFault(error, source, draft.text, method);
    });
    if (draft.firstFault) this.firstErrors.set(draft.unit, draft.firstFault);
    if (draft.lost) this.classes.set(draft.unit, []);
  }

  /** Imports that let staff code see the library's classes that the student's hide. Empty if there are none. */
  private async unhiding(text: string, errors: readonly Diagnostic[]): Promise<string> {
    const clashes = await nameClashesIn(text, errors, this.classIndex, this.options.compilers);
    for (const clash of clashes) if (!clash.isCertain) this.possibleClashes.push(clash);
    return clashes.map(({ hidden, isCertain }) => (isCertain ? `import ${hidden};` : "")).join("");
  }

  private mismatch(error: Diagnostic): Fault {
    const fault = this.rootCause(error) ?? mismatchFault(error, this.classIndex.sources());
    const clash = this.possibleClashes.find(({ name }) => mentions(error, name));
    if (clash === undefined || fault.cause !== "missing") return fault;
    const advice = `Your class ${clash.name} has the same name as ${clash.hidden}, which the check may mean.`;
    return { ...fault, advice, doubtful: true };
  }

  private rootCause(error: Diagnostic): Fault | undefined {
    return this.lostTypes.get(unresolvedType(error) ?? "");
  }
}

function isClean({ diagnostics }: Compilation): boolean {
  return diagnostics.every(({ error }) => !error);
}

function madeOf({ classes, hashOrdered }: Compilation, index: number, trusted: boolean): Made {
  const files = classes.filter(({ source }) => source === index);
  const needs = hashOrdered?.includes(index) && { hashOrdered: true };
  return { files, loadables: files.map((file) => ({ ...makeLoadable(file, { trusted, ...FAST_ROUTE }), ...needs })) };
}

function errorsBySource({ diagnostics, syntax }: Compilation): (source: number) => readonly Diagnostic[] {
  const errors = diagnostics
    .filter(({ error }) => error)
    .map((one) => ({ ...one, message: revealAbsent(one.message) }));
  if (errors.length > 0 && errors.every(({ source }) => source < 0)) {
    throw new GraderError(`The Java compiler could not work with the spec's flags or libraries: ${errors[0]?.message}`);
  }
  return (source) => errors.filter((error) => error.source === source).slice(0, syntax ? 1 : undefined);
}
