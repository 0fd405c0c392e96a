import { textToBytes } from "../../../files/text.ts";
import type { Text } from "../../../model/data.ts";
import type { Task } from "../../language.ts";
import type { LoadableClass, Needs } from "../bytecode/class-file.ts";
import type { Build } from "../compiling/build.ts";
import type { Target } from "../target.ts";
import { command, type Field, texts } from "../wire.ts";

/** A task that is compiled and ready to run. */
export interface CompiledTask extends Needs {
  readonly task: Task;
  readonly target: Target;
  readonly build: Build;
  readonly classes: readonly LoadableClass[];
  readonly libraries: readonly string[];
  /** CPU milliseconds that are the grader's own, added to the task's limit. */
  readonly overhead: number;
}

const JUNIT_START = 3000;
const LARGEST_OUTPUT = 2 ** 30;

export function compiledTaskOf(task: Task, target: Target, build: Build, libraries: readonly string[]): CompiledTask {
  const classes = [...target.units, ...target.probes].flatMap((part) => build.classesOf(part));
  const isSuite = task.entry.kind === "suite";
  return {
    task,
    target,
    build,
    classes,
    libraries,
    ownJvm: classes.some(({ ownJvm }) => ownJvm),
    folder: libraries.length > 0 || classes.some(({ folder }) => folder),
    polls: classes.some(({ polls }) => polls),
    overhead: isSuite ? JUNIT_START : 0,
  };
}

/** What Task.java reads. `sent` numbers the class files that this JVM already has, and gains the new ones. */
export function taskCommand(compiled: CompiledTask, sent: Map<LoadableClass, number>, input: Text | undefined): Buffer {
  const { task, target } = compiled;
  const classes = compiled.classes.map((file): Field[] => {
    const place = sent.get(file);
    if (place !== undefined) return [file.name, place];
    sent.set(file, sent.size);
    return [file.name, sent.size - 1, file.bytes];
  });
  return command(
    "task",
    classes,
    texts(compiled.libraries),
    target.preload ?? "",
    target.entry,
    task.entry.kind === "main",
    texts(target.args),
    task.seed === undefined ? "" : String(BigInt.asIntN(64, BigInt(Math.trunc(task.seed)))),
    Math.min(task.limits.output, LARGEST_OUTPUT),
    compiled.polls,
    // Reflection can reach the work folder, so code that cannot reach the folder does not reflect.
    compiled.folder,
    ...(input === undefined ? [false] : [true, textToBytes(input)]),
  );
}
