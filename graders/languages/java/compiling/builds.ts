import type { Tree } from "../../../model/data.ts";
import type { Fault } from "../../../model/observation.ts";
import type { Task } from "../../language.ts";
import { ClassIndex } from "../source/class-index.ts";
import { packagesAreReal } from "../source/packages.ts";
import { type Source, sourcesOf } from "../source/sources.ts";
import { type Target, targetOf } from "../target.ts";
import { Build } from "./build.ts";
import type { CompilerPool } from "./compiler-pool.ts";
import { FirstRounds } from "./first-rounds.ts";

/** What a task runs, and the build that compiles it. */
export interface PlannedBuild {
  readonly build: Build;
  readonly target: Target | Fault;
}

/** Ways to spell a name that a search of the text would miss. */
const DISGUISE = /\\u|\p{Cf}|[^\P{Cc}\s]/u;

/** One submission's builds. Work folders that differ only in data files share one. */
export class Builds {
  readonly firstRounds: FirstRounds;
  private readonly compilers: CompilerPool;
  private readonly partial: boolean;
  private readonly builds = new Map<string, Build>();
  private readonly textIds = new Map<string, number>();
  private readonly sources = new WeakMap<Tree, { readonly task: Task; readonly sources: readonly Source[] }>();
  private readonly plans = new WeakMap<Tree, Map<string, PlannedBuild>>();
  private joint: Build | undefined;

  constructor(compilers: CompilerPool, partial: boolean) {
    this.compilers = compilers;
    this.partial = partial;
    this.firstRounds = new FirstRounds(compilers);
  }

  /**
   * Rubric lines often differ only in staff helpers that the student's code never names. One build with all of
   * those helpers compiles the student's code once, in place of once for each line.
   */
  expect(tasks: readonly Task[]): void {
    const [first] = tasks;
    if (first === undefined || this.joint !== undefined) return;
    const base = this.sourcesOf(first);
    const own = base.filter(({ staff }) => !staff);
    if (own.some(({ text }) => DISGUISE.test(text))) return;
    const isNamed = (name: string): boolean => own.some(({ text, stem }) => stem === name || text.includes(name));
    const all = new Map(tasks.flatMap((task) => this.sourcesOf(task).map((source) => [source.path, source] as const)));
    const staff = [...all.values()].filter((source) => source.staff);
    const isEverywhere = ({ path }: Source): boolean => tasks.every(({ staffFiles }) => staffFiles.has(path));
    const isApart = ({ stem, outline }: Source): boolean =>
      !isNamed(stem) && !outline.types.some(({ name }) => isNamed(name));
    const sources = [...staff.filter((source) => isEverywhere(source) || isApart(source)), ...own];
    this.joint = this.buildOf(sources, first);
  }

  /** A task is planned when it is announced, and again when it runs. */
  plan(task: Task): PlannedBuild {
    const known = this.plans.get(task.files) ?? new Map<string, PlannedBuild>();
    const key = JSON.stringify([task.entry, task.main, task.preload, task.sources, [...task.staffFiles]]);
    const planned = known.get(key) ?? this.planAfresh(task);
    this.plans.set(task.files, known.set(key, planned));
    return planned;
  }

  /** Equal for equal sources. */
  keyOf(sources: readonly Pick<Source, "path" | "staff" | "text">[]): string {
    return JSON.stringify(sources.map(({ path, staff, text }) => [path, staff, this.idOf(text)]));
  }

  private planAfresh(task: Task): PlannedBuild {
    const build = this.buildOf(this.sourcesOf(task), task);
    const target = targetOf(task, build.classIndex);
    const { joint } = this;
    if (joint === undefined || joint === build || "cause" in target) return { build, target };
    const jointTarget = targetOf(task, joint.classIndex);
    const isSame = !("cause" in jointTarget) && this.contentOf(jointTarget) === this.contentOf(target);
    return isSame ? { build: joint, target: jointTarget } : { build, target };
  }

  private contentOf({ entry, units }: Target): string {
    const sources = [...units].map(({ source, text }) => ({ ...source, text }));
    return entry + this.keyOf(sources.sort((a, b) => (a.path < b.path ? -1 : 1)));
  }

  private buildOf(sources: readonly Source[], task: Task): Build {
    const keepPackages = packagesAreReal(sources, task);
    const key = `${keepPackages}${JSON.stringify(task.sources)}${this.keyOf(sources)}`;
    let build = this.builds.get(key);
    if (build === undefined) {
      const classIndex = new ClassIndex(sources, task.sources, keepPackages);
      build = new Build({
        classIndex,
        partial: this.partial,
        compilers: this.compilers,
        firstRounds: this.firstRounds,
      });
      this.builds.set(key, build);
    }
    return build;
  }

  private sourcesOf(task: Task): readonly Source[] {
    const known = this.sources.get(task.files);
    if (known?.task.staffFiles === task.staffFiles && known.task.sources === task.sources) return known.sources;
    const sources = sourcesOf(task);
    this.sources.set(task.files, { task, sources });
    return sources;
  }

  private idOf(text: string): number {
    if (!this.textIds.has(text)) this.textIds.set(text, this.textIds.size);
    return this.textIds.get(text) as number;
  }
}
