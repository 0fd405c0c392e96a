import { posix } from "node:path";
import type { Location } from "../../model/data.ts";
import type { Trouble } from "../../model/observation.ts";
import type { Sandbox } from "../../sandbox/sandbox.ts";
import type { Task } from "../language.ts";
import { type Plan, runProcess } from "../process.ts";
import { PROGRAM } from "./compiler.ts";
import { plainNames } from "./faults.ts";

/** A line of the student's own, in a stack. */
export interface Frame extends Location {
  readonly name: string;
}

const MOST_FRAMES = 10;
const LOOKUP_LIMITS = { time: 20_000, memory: 2 ** 30, output: 2 ** 20 };

/** With the frames below its detail, and at the first of them. */
export function traced<T extends Trouble>(trouble: T, frames: readonly Frame[]): T {
  const [first] = frames;
  if (first === undefined) return trouble;
  const lines = new Set(frames.map(({ file, line, name }) => `  at ${file}:${line}, in ${name}`));
  const detail = [...(trouble.detail ? [trouble.detail] : []), ...[...lines].slice(0, MOST_FRAMES)].join("\n");
  return { ...trouble, detail, location: { file: first.file, line: first.line } };
}

export function sanitizerFrames(stack: string, task: Task): Frame[] {
  return stack.split("\n").flatMap((text) => {
    const [, name = "", path = "", line] = text.match(/^ +#\d+ 0x\w+ in (.+?) (\/.+?|\S+?):(\d+)(?::\d+)?$/) ?? [];
    return frameAt(name, path, line, task);
  });
}

/**
 * The lines of the addresses that crashes.c reported. addr2line comes with the linker, and reads a student's program
 * here, so it is confined too. Without it there are no lines.
 */
export async function framesAt(
  addresses: readonly string[],
  sandbox: Sandbox,
  plan: Plan,
  task: Task,
): Promise<Frame[]> {
  const command = ["/usr/bin/env", "addr2line", "-Cfi", "-e", `../support/${PROGRAM}`, ...addresses];
  const launch = { ...plan.launch, command, files: new Map(), limits: { ...task.limits, ...LOOKUP_LIMITS } };
  const { stdout } = (await runProcess(sandbox, { launch }, "")).observation;
  return [...stdout.matchAll(/^(.*)\n(.*):(\d+|\?).*\n/gm)].flatMap(([, name = "", path = "", line]) =>
    frameAt(name, path, line, task),
  );
}

function frameAt(name: string, path: string, line: string | undefined, task: Task): Frame[] {
  const location = Number(line) > 0 ? ownLocation(path, line, task) : undefined;
  return location === undefined
    ? []
    : [
        {
          ...location,
          name: plainNames(name)
            .replace(/(?<!operator)\(.*/, "")
            .slice(0, 200),
        },
      ];
}

/** The compiler may have recorded the file under the path of its own box. */
export function ownLocation(path: string, line: string | undefined, task: Task): Location | undefined {
  const file = posix.normalize(path.replaceAll("\\", "/")).replace(/^.*\/work\//, "");
  return task.files.has(file) && !task.staffFiles.has(file) ? { file, line: Number(line) } : undefined;
}
