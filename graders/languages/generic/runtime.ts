import { hashTree } from "../../files/hash.ts";
import type { Command } from "../../model/check.ts";
import type { Tree } from "../../model/data.ts";
import { GraderError } from "../../model/errors.ts";
import { type Fault, NOTHING_OBSERVED, type Observation } from "../../model/observation.ts";
import { errorInLog, withoutBoxPaths } from "../build-log.ts";
import { buildFault, remembering } from "../building.ts";
import { commandLaunch, runCommand } from "../command.ts";
import type { Runner, Running, Runtime, RuntimeContext, Task } from "../language.ts";
import { missingFile } from "../missing.ts";
import type { Unbuffering } from "../parts.ts";
import { endedSession, faulted, type Plan, processRunner } from "../process.ts";
import { unbuffered } from "./unbuffered.ts";

interface Ways {
  /** With no `command`, the program is what the build made, and not something that the language's runner starts. */
  readonly startsBuilt: boolean;
  readonly unbuffering: readonly Unbuffering[];
  readonly beyond: Running["beyondCommands"];
}

const MAIN_VARIABLE = "GOLDSTAR_MAIN";

export function openCommanded(context: RuntimeContext, own: Runtime | undefined, ways: Ways): Runtime {
  return {
    runner: () => commandedRunner(context, own?.runner(), ways),
    ...(own?.plainRunner && { plainRunner: () => commandedRunner(context, own.plainRunner?.(), ways) }),
    close: async () => own?.close(),
  };
}

function commandedRunner(context: RuntimeContext, own: Runner | undefined, ways: Ways): Runner {
  const { language, build, command } = context.toolchain;
  const builds = remembering<Tree>();
  const byCommand = processRunner(context.sandbox, async (task, talking) => {
    const beyond = task.preload === undefined ? ways.beyond?.(task) : "preload";
    if (beyond !== undefined)
      throw new GraderError(`${beyond} cannot be used with a spec's own build or command, except in a probe.`);
    const plan = planOf(context, task);
    return talking && "launch" in plan ? { ...plan, launch: unbuffered(plan.launch, ways.unbuffering) } : plan;
  });

  const needsNoCommand = (task: Task): boolean =>
    task.entry.kind !== "main" || (task.command ?? command ?? build) === undefined;

  const readsMain = JSON.stringify(build ?? "").includes(MAIN_VARIABLE);
  const buildKey = ({ files, main }: Task): string => `${hashTree(files)} ${readsMain && main}`;

  /** Who runs the task and on which files, or what was observed without running it. */
  async function route(task: Task): Promise<{ runner: Runner; task: Task } | Observation> {
    const { kind } = task.entry;
    if (own !== undefined && needsNoCommand(task)) return { runner: own, task };
    if (kind === "probe" || kind === "suite" || (kind === "compile" && build === undefined)) {
      throw new GraderError(`Goldstar can run ${language} only through the spec's build and command, not a ${kind}.`);
    }
    const files = absence(task) ?? (await builds(buildKey(task), () => built(context, task)));
    if ("cause" in files) return faulted(files);
    if (kind === "compile") return { ...NOTHING_OBSERVED, exit: 0 };
    const startsItself = own !== undefined && (task.command ?? command) === undefined && !ways.startsBuilt;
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
    async connect(task, options) {
      const next = await route(task);
      if (!("runner" in next)) return next;
      if (next.runner.connect === undefined) throw new GraderError(`A program in ${language} cannot run on pipes.`);
      return next.runner.connect(next.task, options);
    },
    prepare: async (tasks) => own?.prepare?.(tasks.filter(needsNoCommand)),
    ...(own?.query && { query: own.query.bind(own) }),
    ...(own?.declarations && { declarations: own.declarations.bind(own) }),
    close: async () => own?.close(),
  };
}

/** Without this, an interpreter's own complaint about a missing file would pass for the program's error message. */
function absence({ main, sources, files, command }: Task): Fault | undefined {
  // A check's own command may have nothing to do with the main file.
  const started = command === undefined ? [main] : "shell" in command ? command.shell.split(/[\s;|&()<>]+/) : command;
  const absent = sources.find((name) => started.includes(name) && !files.has(name));
  if (absent !== undefined) return missingFile(absent, files);
  const [first] = sources;
  return first !== undefined && !sources.some((name) => files.has(name)) ? missingFile(first, files) : undefined;
}

/** The spec's libraries are laid beside the student's files, where a build or a command can name them. */
async function built(context: RuntimeContext, task: Task): Promise<Tree | Fault> {
  const { build, buildLimits } = context.toolchain;
  const files = new Map([...task.files, ...context.libraries]);
  if (build === undefined) return files;
  const { observation, written } = await runCommand(context, build, files, buildLimits, mainVariable(task));
  const stdout = withoutBoxPaths(observation.stdout, files);
  const stderr = withoutBoxPaths(observation.stderr, files);
  const fault = buildFault({ ...observation, stdout, stderr });
  if (fault === undefined) return new Map([...files, ...written]);
  return observation.fault
    ? fault
    : { ...fault, ...errorInLog(`${stdout}\n${stderr}`, files, task.staffFiles, fault.reason) };
}

function planOf(context: RuntimeContext, task: Task): Plan | Observation {
  const args = task.entry.kind === "main" ? task.entry.args : [];
  const launch = commandLaunch(context, commandOf(context, task), { args, files: task.files, limits: task.limits });
  if ("cause" in launch) return faulted(launch);
  return {
    launch: {
      ...launch,
      env: {
        ...launch.env,
        ...mainVariable(task),
        ...(task.seed !== undefined && { GOLDSTAR_SEED: String(task.seed) }),
      },
    },
    explain: (observation) => ({ ...observation, stderr: withoutBoxPaths(observation.stderr, task.files) }),
  };
}

/** A student may choose this name, so it reaches a command as a variable and is never part of its text. */
function mainVariable({ main }: Task): Record<string, string> {
  return main === undefined ? {} : { [MAIN_VARIABLE]: main };
}

function commandOf({ toolchain }: RuntimeContext, { main, command = toolchain.command }: Task): Command {
  if (command !== undefined) return command;
  if (main !== undefined) return [`./${main.replace(/\.[^./]+$/, "")}`];
  throw new GraderError(`The spec must say how to start a program in ${toolchain.language}: add a command.`);
}
