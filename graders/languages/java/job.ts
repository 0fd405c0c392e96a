import { textToBytes } from "../../files/text.ts";
import type { Text } from "../../model/data.ts";
import type { Task } from "../language.ts";
import type { Build } from "./build.ts";
import type { Needs, Runnable } from "./class-file.ts";
import type { Target } from "./target.ts";
import { command, type Field, texts } from "./wire.ts";

/** A task that is compiled and ready to run. */
export interface Job extends Needs {
  readonly task: Task;
  readonly target: Target;
  readonly build: Build;
  readonly classes: readonly Runnable[];
  readonly libraries: readonly string[];
  /** CPU milliseconds that are the grader's own, added to the task's limit. */
  readonly overhead: number;
}

const JUNIT_START = 3000;
const LARGEST_OUTPUT = 2 ** 30;

export function jobOf(task: Task, target: Target, build: Build, libraries: readonly string[]): Job {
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

/** What Task.java reads. `sent` numbers the class files that this host already has, and gains the new ones. */
export function taskCommand(job: Job, sent: Map<Runnable, number>, input: Text | undefined): Buffer {
  const { task, target } = job;
  const classes = job.classes.map((file): Field[] => {
    const place = sent.get(file);
    if (place !== undefined) return [file.name, place];
    sent.set(file, sent.size);
    return [file.name, sent.size - 1, file.bytes];
  });
  return command(
    "task",
    classes,
    texts(job.libraries),
    target.preload ?? "",
    target.entry,
    task.entry.kind === "main",
    texts(target.args),
    task.seed === undefined ? "" : String(BigInt.asIntN(64, BigInt(Math.trunc(task.seed)))),
    Math.min(task.limits.output, LARGEST_OUTPUT),
    job.polls,
    // Reflection can reach the work folder, so code that cannot reach the folder does not reflect.
    job.folder,
    ...(input === undefined ? [false] : [true, textToBytes(input)]),
  );
}
