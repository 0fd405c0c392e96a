import { GraderError } from "../../model/errors.ts";
import type { Fault } from "../../model/observation.ts";
import { hideAbsent, revealAbsent } from "./absent.ts";
import { makeRunnable, type Runnable } from "./class-file.ts";
import type { Answer, ClassFile, CompilerPool, Diagnostic, Request } from "./compiler.ts";
import { compileFault, misfitFault, unresolvedType } from "./diagnosis.ts";
import { type Casualties, Draft } from "./draft.ts";
import { withLambdaClasses } from "./lambdas.ts";
import type { Layout, Unit } from "./layout.ts";
import type { Probe } from "./probe.ts";
import { signatureOf } from "./signature.ts";
import { stemOf } from "./sources.ts";

export interface BuildOptions {
  readonly layout: Layout;
  /** The paths that the spec asks for. */
  readonly expected: readonly string[];
  readonly partial: boolean;
  readonly compilers: CompilerPool;
}

/** A probe on its way to compiling, with the first error that cost it part of its set-up. */
interface ProbeDraft {
  readonly whole: Probe;
  current: Probe;
  firstFault?: Fault;
}

/** CPU milliseconds that the rounds of one call have taken. They share the build's limit. */
interface Clock {
  spent: number;
}

/** One set of sources, compiled as far as tasks have needed them. What does not compile is cut away, round by round. */
export class Build implements Casualties {
  readonly layout: Layout;
  readonly stubs: Fault[] = [];
  readonly lostTypes = new Map<string, Fault>();
  /** The first error of each unit that had one. */
  readonly flaws = new Map<Unit, Fault>();
  private readonly options: BuildOptions;
  private readonly classes = new Map<Unit | string, readonly Runnable[]>();
  private readonly failedProbes = new Map<string, Fault | GraderError>();
  /** As javac made them, for later rounds to compile against. */
  private readonly known: ClassFile[] = [];

  constructor(options: BuildOptions) {
    this.options = options;
    this.layout = options.layout;
  }

  classesOf(part: Unit | Probe): readonly Runnable[] {
    return this.classes.get("source" in part ? part : part.name) ?? [];
  }

  /** Throws for a probe that is not Java at all, which is no student's fault. */
  faultOf(probe: Probe): Fault | undefined {
    const failure = this.failedProbes.get(probe.name);
    if (failure instanceof GraderError) throw failure;
    return failure;
  }

  /** A fault means that the compiler gave up. Calls must not overlap. */
  async compile(units: Iterable<Unit>, probes: readonly Probe[]): Promise<Fault | undefined> {
    const clock = { spent: 0 };
    return (await this.compileUnits(units, clock)) ?? this.compileProbes(probes, clock);
  }

  private async compileUnits(units: Iterable<Unit>, clock: Clock): Promise<Fault | undefined> {
    let drafts = [...units].filter((unit) => !this.classes.has(unit)).map((unit) => new Draft(unit));
    while (drafts.length > 0) {
      const [lost, absent] = [[...this.lostTypes.keys()], this.absent()];
      const sources = drafts.map(({ unit: { source }, text, outline }) => ({
        path: source.path,
        text: hideAbsent(text, outline.names, source.staff ? absent : lost),
      }));
      const answer = await this.round(sources, clock);
      if ("cause" in answer) return answer;
      if (isClean(answer)) {
        for (const [index, { unit }] of drafts.entries())
          this.classes.set(unit, runnablesOf(answer, index, unit.source.staff));
        this.known.push(...answer.classes);
        break;
      }
      const errorsOf = errorsBySource(answer);
      drafts = drafts.filter((draft, index) => this.cut(draft, errorsOf(index)));
    }
    return undefined;
  }

  /** Probes come after the units, so that submissions with one signature can share them. */
  private async compileProbes(probes: readonly Probe[], clock: Clock): Promise<Fault | undefined> {
    let drafts: ProbeDraft[] = [...new Map(probes.map((probe) => [probe.name, probe])).values()]
      .filter(({ name }) => !this.classes.has(name) && !this.failedProbes.has(name))
      .map((probe) => ({ whole: probe, current: probe }));
    if (drafts.length === 0) return undefined;
    const cache = this.options.compilers.probes;
    const signature = signatureOf(this.known, new Set(drafts.flatMap(({ whole }) => [...whole.names])));
    const absent = this.absent();
    const textOf = ({ current }: ProbeDraft): string =>
      hideAbsent(current.text(this.layout.home), current.names, absent);
    drafts = drafts.filter((draft) => {
      const classes = cache.get(signature, textOf(draft));
      if (classes !== undefined) this.classes.set(draft.whole.name, classes);
      return classes === undefined;
    });
    while (drafts.length > 0) {
      const sources = drafts.map((draft) => ({ path: `${draft.whole.name}.java`, text: textOf(draft) }));
      const answer = await this.round(sources, clock);
      if ("cause" in answer) return answer;
      if (isClean(answer)) {
        for (const [index, draft] of drafts.entries()) {
          const classes = runnablesOf(answer, index, true).flatMap((file) =>
            file.name.endsWith(draft.whole.name) ? withLambdaClasses(file) : [file],
          );
          this.classes.set(draft.whole.name, classes);
          cache.set(signature, textOf(draft), classes);
        }
        break;
      }
      const errorsOf = errorsBySource(answer);
      drafts = drafts.filter((draft, index) => this.trim(draft, errorsOf(index), answer));
    }
    return undefined;
  }

  /** The names that staff code must not find in the JDK. */
  private absent(): string[] {
    const declares = (name: string): boolean =>
      this.layout.providing(name).some(({ outline }) => outline.types.some((type) => type.name === name));
    return [...this.lostTypes.keys(), ...this.options.expected.map(stemOf).filter((name) => !declares(name))];
  }

  private async round(sources: Request["sources"], clock: Clock): Promise<Answer | Fault> {
    const answer = await this.options.compilers.compile({ goal: "classes", sources, known: this.known, ...clock });
    if ("time" in answer) clock.spent += answer.time;
    return answer;
  }

  /** False once nothing is left to compile. */
  private cut(draft: Draft, errors: readonly Diagnostic[]): boolean {
    if (errors.length === 0) return true;
    const { source } = draft.unit;
    draft.cut(errors, this.options.partial, this, (error, method) => {
      if (source.staff) return this.misfit(error);
      const subject = method === undefined ? source.path : `\`${method}\` in ${source.path}`;
      return this.rootCause(error) ?? compileFault(error, source, draft.text, subject);
    });
    if (draft.firstFault) this.flaws.set(draft.unit, draft.firstFault);
    if (draft.lost) this.classes.set(draft.unit, []);
    return !draft.lost;
  }

  /** False for a probe that has failed. */
  private trim(draft: ProbeDraft, errors: readonly Diagnostic[], { syntax }: Answer): boolean {
    const [first] = errors;
    if (first === undefined) return true;
    const { whole, current } = draft;
    const { home } = this.layout;
    if (syntax) {
      const text = current.text(home);
      const line = text.slice(text.lastIndexOf("\n", first.position - 1) + 1).split("\n", 1)[0];
      this.failedProbes.set(
        whole.name,
        new GraderError(`A check's code is not valid Java: ${first.message}, at: ${line}`),
      );
      return false;
    }
    const options = errors.map((error) => current.without(error.position, home, whole.variables()));
    const fatal = errors[options.indexOf(undefined)];
    if (fatal === undefined) {
      draft.firstFault ??= this.misfit(first);
      draft.current = options[0] as Probe;
      return true;
    }
    const followsFromCut = whole.variables().has(unresolvedType(fatal) ?? "");
    this.failedProbes.set(whole.name, (followsFromCut && draft.firstFault) || this.misfit(fatal));
    return false;
  }

  private misfit(error: Diagnostic): Fault {
    return (
      this.rootCause(error) ??
      misfitFault(
        error,
        this.layout.units.map(({ source }) => source),
      )
    );
  }

  private rootCause(error: Diagnostic): Fault | undefined {
    return this.lostTypes.get(unresolvedType(error) ?? "");
  }
}

function isClean({ diagnostics }: Answer): boolean {
  return diagnostics.every(({ error }) => !error);
}

function runnablesOf({ classes, hashOrdered }: Answer, index: number, trusted: boolean): Runnable[] {
  const runnables = classes.filter(({ source }) => source === index).map((file) => makeRunnable(file, trusted));
  return hashOrdered?.includes(index) ? runnables.map((file) => ({ ...file, ownJvm: true })) : runnables;
}

function errorsBySource({ diagnostics, syntax }: Answer): (source: number) => readonly Diagnostic[] {
  const errors = diagnostics
    .filter(({ error }) => error)
    .map((one) => ({ ...one, message: revealAbsent(one.message) }));
  if (errors.length > 0 && errors.every(({ source }) => source < 0)) {
    throw new GraderError(`The Java compiler could not work with the spec's flags or libraries: ${errors[0]?.message}`);
  }
  return (source) => errors.filter((error) => error.source === source).slice(0, syntax ? 1 : undefined);
}
