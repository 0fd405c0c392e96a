import { isFile } from "../../files/disk.ts";
import { hashTree } from "../../files/hash.ts";
import type { Command } from "../../model/check.ts";
import type { Tree } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import { type Fault, NOTHING_OBSERVED, type Observation } from "../../model/observation.ts";
import type { Launch } from "../../sandbox/sandbox.ts";
import { buildFault, remembering } from "../building.ts";
import { commandLaunch, runCommand } from "../command.ts";
import type { Runner, Runtime, RuntimeContext, Task } from "../language.ts";
import { missingFile } from "../missing.ts";
import { endedSession, faulted, type Plan, processRunner } from "../process.ts";
import { helperFiles } from "../support.ts";

const STDBUF = "/usr/bin/stdbuf";
const FULL_PATH = /(?<=^|[\s("'])(?:file:\/\/)?(?:[A-Z]:)?[\\/][^\s:"'()]{0,300}[\\/]work[\\/]([^\s:"'(),]+)/g;

export function openCommanded(context: RuntimeContext, own: Runtime | undefined): Runtime {
  return { runner: () => commandedRunner(context, own?.runner()), close: async () => own?.close() };
}

function commandedRunner(context: RuntimeContext, own: Runner | undefined): Runner {
  const { language, build, command } = context.toolchain;
  const builds = remembering<Tree>();
  const byCommand = processRunner(context.sandbox, async (task, talking) => planOf(context, task, talking));

  /** Who runs the task and on which files, or what was observed without running it. */
  async function route(task: Task): Promise<{ runner: Runner; task: Task } | Observation> {
    const { kind } = task.entry;
    if (own !== undefined && kind !== "main") return { runner: own, task };
    if (kind === "probe" || kind === "suite" || (kind === "compile" && build === undefined)) {
      throw new GraderError(`Goldstar can run ${language} only through the spec's build and command, not a ${kind}.`);
    }
    const files = absence(task) ?? (await builds(hashTree(task.files), () => built(context, task.files)));
    if ("cause" in files) return faulted(files);
    if (kind === "compile") return { ...NOTHING_OBSERVED, exit: 0 };
    const startsItself = own !== undefined && command === undefined && language !== "c";
    return { runner: startsItself ? own : byCommand, task: { ...task, files } };
  }

  return {
    async run(task, stdin) {
      const next = await route(task);
      return "runner" in next ? next.runner.run(next.task, stdin) : next;
    },
    async start(task) {
      const next = await route(task);
      return "runner" in next ? next.runner.start(next.task) : endedSession(next);
    },
    prepare: async (tasks) => own?.prepare?.(tasks.filter((task) => task.entry.kind !== "main")),
    ...(own?.declarations && { declarations: own.declarations.bind(own) }),
    close: async () => own?.close(),
  };
}

/** Without this, an interpreter's own complaint about a missing file would pass for the program's error message. */
function absence({ main, sources, files }: Task): Fault | undefined {
  if (main !== undefined && sources.includes(main) && !files.has(main)) return missingFile(main, files);
  const [first] = sources;
  return first !== undefined && !sources.some((name) => files.has(name)) ? missingFile(first, files) : undefined;
}

async function built(context: RuntimeContext, files: Tree): Promise<Tree | Fault> {
  const { build, buildLimits } = context.toolchain;
  if (build === undefined) return files;
  const { observation, written } = await runCommand(context, build, files, buildLimits);
  return (
    buildFault({ ...withoutBox(observation, files), stdout: relative(observation.stdout, files) }) ??
    new Map([...files, ...written])
  );
}

function planOf(context: RuntimeContext, task: Task, talking: boolean): Plan | Observation {
  if (task.preload !== undefined) throw new GraderError("preload cannot be used with a spec's own command.");
  const args = task.entry.kind === "main" ? task.entry.args : [];
  const launch = commandLaunch(context, commandOf(context, task), { args, files: task.files, limits: task.limits });
  if ("cause" in launch) return faulted(launch);
  const env = { ...launch.env, ...(task.seed !== undefined && { GOLDSTAR_SEED: String(task.seed) }) };
  return {
    launch: talking ? unbuffered({ ...launch, env }) : { ...launch, env },
    explain: (observation) => withoutBox(observation, task.files),
  };
}

/** A trace names files by their full paths, and a box may be somewhere else each time. */
function withoutBox(observation: Observation, files: Tree): Observation {
  return { ...observation, stderr: relative(observation.stderr, files) };
}

function relative(text: string, files: Tree): string {
  return text.replace(FULL_PATH, (full, name: string) => (files.has(name.replaceAll("\\", "/")) ? name : full));
}

function commandOf({ toolchain }: RuntimeContext, { main }: Task): Command {
  if (toolchain.command !== undefined) return toolchain.command;
  if (main !== undefined) return [`./${main.replace(/\.[^./]+$/, "")}`];
  throw new GraderError(`The spec must say how to start a program in ${toolchain.language}: add a command.`);
}

/** C, Python and Ruby hold their prompts back on a pipe, unless told otherwise. */
function unbuffered(launch: Plan["launch"]): Omit<Launch, "input"> {
  const canPreload = process.platform === "linux" && isFile(STDBUF);
  // Only a shell in the box knows its full path, which Ruby needs if the command changes folder.
  const anchor = process.platform === "win32" ? [] : ["/bin/sh", "-c", 'RUBYLIB="$PWD/../support" exec "$@"', "sh"];
  return {
    ...launch,
    command: [...anchor, ...(canPreload ? [STDBUF, "-o0"] : []), ...launch.command],
    support: new Map([...(launch.support ?? []), ...helperFiles("generic", ["unbuffered.rb"])]),
    env: {
      ...launch.env,
      PYTHONUNBUFFERED: "1",
      RUBYLIB: "../support",
      RUBYOPT: "-runbuffered",
      // A sanitized program otherwise refuses to start behind the library that stdbuf preloads.
      ASAN_OPTIONS: "verify_asan_link_order=0",
    },
  };
}
