import { GraderError } from "../../model/errors.ts";
import type { Fault } from "../../model/observation.ts";
import { hideAbsent, revealAbsent } from "./absent.ts";
import { makeRunnable, type Runnable } from "./class-file.ts";
import type { Answer, ClassFile, CompilerPool, Diagnostic } from "./compiler.ts";
import { compileFault, misfitFault, unresolvedType } from "./diagnosis.ts";
import { type Casualties, Draft } from "./draft.ts";
import type { Layout, Unit } from "./layout.ts";
import type { Probe } from "./probe.ts";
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
    let drafts = [...units].filter((unit) => !this.classes.has(unit)).map((unit) => new Draft(unit));
    let pending: ProbeDraft[] = [...new Map(probes.map((probe) => [probe.name, probe])).values()]
      .filter(({ name }) => !this.classes.has(name) && !this.failedProbes.has(name))
      .map((probe) => ({ whole: probe, current: probe }));
    // Most submissions are clean, and take one round. Otherwise the probes wait until the units are.
    for (let together = true, spent = 0; drafts.length + pending.length > 0; ) {
      const joining = together || drafts.length === 0 ? pending : [];
      const answer = await this.round(drafts, joining, spent);
      if ("cause" in answer) return answer;
      spent += answer.time;
      const errorsOf = errorsBySource(answer);
      if (answer.diagnostics.every(({ error }) => !error)) {
        this.keep(answer, drafts, joining);
        pending = joining.length > 0 ? [] : pending;
        drafts = [];
      } else if (drafts.some((_, index) => errorsOf(index).length > 0)) {
        drafts = drafts.filter((draft, index) => this.cut(draft, errorsOf(index)));
        together = false;
      } else {
        pending = pending.filter((draft, index) => this.trim(draft, errorsOf(drafts.length + index), answer));
      }
    }
    return undefined;
  }

  private round(drafts: readonly Draft[], probes: readonly ProbeDraft[], spent: number): Promise<Answer | Fault> {
    const declares = (name: string): boolean =>
      this.layout.providing(name).some(({ outline }) => outline.types.some((type) => type.name === name));
    const lost = [...this.lostTypes.keys()];
    const absent = [...lost, ...this.options.expected.map(stemOf).filter((name) => !declares(name))];
    const sources = [
      ...drafts.map(({ unit, text, outline }) => ({
        path: unit.source.path,
        text: hideAbsent(text, outline.names, unit.source.staff ? absent : lost),
      })),
      ...probes.map(({ current }) => ({
        path: `${current.name}.java`,
        text: hideAbsent(current.text(this.layout.home), current.names, absent),
      })),
    ];
    return this.options.compilers.compile({ goal: "classes", sources, known: this.known, spent });
  }

  private keep({ classes, hashOrdered }: Answer, drafts: readonly Draft[], probes: readonly ProbeDraft[]): void {
    [...drafts.map(({ unit }) => unit), ...probes.map(({ whole }) => whole.name)].forEach((part, index) => {
      const own = classes.filter(({ source }) => source === index);
      const runnable = own.map((file) => makeRunnable(file, typeof part === "string" || part.source.staff));
      if (typeof part !== "string") this.known.push(...own);
      this.classes.set(
        part,
        hashOrdered?.includes(index) ? runnable.map((file) => ({ ...file, ownJvm: true })) : runnable,
      );
    });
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

function errorsBySource({ diagnostics, syntax }: Answer): (source: number) => readonly Diagnostic[] {
  const errors = diagnostics
    .filter(({ error }) => error)
    .map((one) => ({ ...one, message: revealAbsent(one.message) }));
  if (errors.length > 0 && errors.every(({ source }) => source < 0)) {
    throw new GraderError(`The Java compiler could not work with the spec's flags or libraries: ${errors[0]?.message}`);
  }
  return (source) => errors.filter((error) => error.source === source).slice(0, syntax ? 1 : undefined);
}
