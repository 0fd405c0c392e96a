import type { Fault } from "../../../model/observation.ts";
import type { Task } from "../../language.ts";
import type { LoadableClass, Needs } from "../bytecode/class-file.ts";
import { mainKindOf } from "../bytecode/main-method.ts";
import { missingClass } from "../compiling/diagnosis.ts";
import type { Jvm } from "../jvm.ts";
import type { ClassIndex, Unit } from "../source/class-index.ts";
import type { Probe } from "../source/probe.ts";
import type { Target } from "../target.ts";
import { type Field, texts } from "../wire.ts";

/** What either route's compiler made. */
export interface Compiled {
  readonly classIndex: ClassIndex;
  /** A stub tells its place here when it is reached. */
  readonly stubs: readonly Fault[];
  classesOf(part: Unit | Probe): readonly LoadableClass[];
}

/** A task that is compiled and ready to run. */
export interface CompiledTask extends Omit<Needs, "console"> {
  readonly task: Task;
  readonly target: Target;
  readonly classes: readonly LoadableClass[];
  /** For each of the student's classes, the path of its source. */
  readonly ownFiles: ReadonlyMap<string, string>;
  readonly stubs: readonly Fault[];
  readonly libraries: readonly string[];
  /** CPU milliseconds that are the grader's own, added to the task's limit. */
  readonly overhead: number;
  /** It may not behave as the files that were handed in would. */
  readonly altered: boolean;
  /** The classes that were taken out of their package, which shows wherever their names are printed. */
  readonly unpackaged: readonly string[];
}

const JUNIT_START = 3000;
const LARGEST_OUTPUT = 2 ** 30;
const [RELAXED_MAIN, RELAXED_MAIN_PREVIEW] = [25, 21];

/** A fault for a program that has no main class or no main method. */
export function compiledTaskOf(task: Task, target: Target, compiled: Compiled, jvm: Jvm): CompiledTask | Fault {
  const classes = [...target.units, ...target.probes].flatMap((part) => compiled.classesOf(part));
  const { main, entry } = target;
  if (main && !classes.some(({ name }) => name === entry))
    return missingClass(main.name, compiled.classIndex.declared());
  const relaxed = (jvm.release ?? jvm.feature) >= (jvm.previews ? RELAXED_MAIN_PREVIEW : RELAXED_MAIN);
  const mainKind = main && mainKindOf(entry, classes, relaxed);
  if (mainKind === "none") {
    const advice = "Declare it exactly like this: public static void main(String[] args)";
    return { cause: "missing", reason: `${main?.name} has no main method.`, advice };
  }

  const own = [...target.units].filter(({ source }) => !source.staff);
  const needs = (need: keyof Needs): boolean => classes.some((file) => file[need]);
  const { libraries } = jvm;
  return {
    task,
    target,
    classes,
    ownFiles: new Map(own.flatMap((unit) => compiled.classesOf(unit).map(({ name }) => [name, unit.source.path]))),
    stubs: compiled.stubs,
    libraries,
    ownJvm: needs("ownJvm") || mainKind === "unusual",
    folder: libraries.length > 0 || needs("folder"),
    hashOrdered: needs("hashOrdered"),
    readsAhead: needs("readsAhead"),
    overhead: task.entry.kind === "suite" ? JUNIT_START : 0,
    altered: needs("console") || own.some(({ altered }) => altered),
    unpackaged: own.flatMap((unit) => (unit.package === (unit.source.outline.package?.name ?? "") ? [] : unit.types)),
  };
}

/** What Task.java reads. */
export function taskFields({ task, target, readsAhead, folder, hashOrdered }: CompiledTask): Field[] {
  return [
    target.preload ?? "",
    target.entry,
    target.main !== undefined,
    texts(target.args),
    readsAhead,
    task.seed === undefined ? "" : String(BigInt.asIntN(64, BigInt(Math.trunc(task.seed)))),
    Math.min(task.limits.output, LARGEST_OUTPUT),
    folder,
    hashOrdered === true,
  ];
}
