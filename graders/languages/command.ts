import { posix } from "node:path";
import type { Command } from "../model/check.ts";
import type { Limits, Tree } from "../model/data.ts";
import { GraderError } from "../model/errors.ts";
import type { Fault } from "../model/observation.ts";
import type { Launch } from "../sandbox/sandbox.ts";
import type { RuntimeContext, Tool } from "./language.ts";
import { faulted, type Ran, reachOf, runProcess } from "./process.ts";

const SHELL_WORDS = new Set(
  "cd echo printf test true false exit exec set export unset read if for while until case trap umask".split(" "),
);

/** The program that a command starts, unless that is a file in the work folder or a word of the shell's own. */
export function toolsOf(command: Command): readonly string[] {
  const word = firstWord(command);
  return word === undefined || isInWorkFolder(word) ? [] : [word];
}

/** Runs a build command, confined. A non-zero exit is not a fault: the caller decides what it means. */
export async function runCommand(
  context: RuntimeContext,
  command: Command,
  files: Tree,
  limits: Limits,
  env: Launch["env"] = {},
): Promise<Ran> {
  const launch = commandLaunch(context, command, { args: [], files, limits });
  if ("cause" in launch) return { observation: faulted(launch), written: new Map() };
  return runProcess(context.sandbox, { launch: { ...launch, env: { ...launch.env, ...env } }, builds: true }, "");
}

interface Call {
  readonly args: readonly string[];
  readonly files: Tree;
  readonly limits: Limits;
}

export function commandLaunch(context: RuntimeContext, command: Command, call: Call): Omit<Launch, "input"> | Fault {
  const { files, limits, args } = call;
  const base = { ...reachOf(context.tools.values()), files, limits };
  const word = firstWord(command) ?? "";
  const own = isInWorkFolder(word) ? ownProgram(word, files) : [];
  // A shell's own complaint, with its non-zero exit, must not pass for the program's error message.
  if (own === undefined) return { cause: "missing", reason: `There is no ${posix.normalize(word)} to run.` };
  if ("shell" in command) return { ...base, ...throughShell(command.shell, args) };
  const start = own.length > 0 ? own : startOf(word, context.tools);
  const rest = [...command.slice(1), ...args];
  if (/\.(bat|cmd)$/i.test(start[0] ?? "")) return { ...base, ...throughShell("", [...start, ...rest]) };
  return { ...base, command: [...start, ...rest] };
}

export function toolNamed(tools: ReadonlyMap<string, Tool>, name: string): Tool {
  const tool = tools.get(name);
  if (tool === undefined) throw new GraderError(`${name} is needed, and was not found. Run: goldstar doctor`);
  return tool;
}

/** The arguments never become part of what a POSIX shell parses. `cmd.exe` gets them quoted, in a batch file. */
export function throughShell(
  line: string,
  args: readonly string[],
  platform: NodeJS.Platform = process.platform,
): Pick<Launch, "command" | "support"> {
  if (platform !== "win32") {
    const appended = args.length === 0 || /\$\{?[@*1-9]/.test(line.replace(/'[^']*'/g, "")) ? "" : ' "$@"';
    return { command: ["/bin/sh", "-c", line.trimEnd() + appended, "sh", ...args] };
  }
  const script = `@echo off\r\nchcp 65001 >nul\r\n${[line.trimEnd(), ...args.map(quoteForBatch)].join(" ").trim()}\r\n`;
  return {
    command: [process.env.ComSpec ?? "C:\\Windows\\System32\\cmd.exe", "/d", "/c", "..\\support\\command.cmd"],
    support: new Map([["command.cmd", Buffer.from(script)]]),
  };
}

function quoteForBatch(arg: string): string {
  if (/[\r\n]/.test(arg)) throw new GraderError("On Windows, a shell command cannot take an argument of two lines.");
  return `"${arg.replace(/(\\*)("|$)/g, "$1$1$2$2").replaceAll("%", "%%")}"`;
}

/** Undefined where only the shell can tell. */
function firstWord(command: Command): string | undefined {
  if (!("shell" in command)) return command[0];
  const word = command.shell.match(/^\s*(?:\w+=[^\s"'`(]*\s+)*([\w./+-]+)(?:[\s;&|<>]|$)/)?.[1];
  return word === undefined || word === "." || SHELL_WORDS.has(word) ? undefined : word;
}

function isInWorkFolder(word: string): boolean {
  return /[\\/]/.test(word) && !/^([A-Za-z]:)?[\\/]/.test(word);
}

function ownProgram(word: string, files: Tree): string[] | undefined {
  const path = posix.normalize(word.replaceAll("\\", "/"));
  const suffixes = process.platform === "win32" ? [".exe", ".bat", ".cmd", ""] : [""];
  const suffix = suffixes.find((one) => files.has(path + one));
  return suffix === undefined ? undefined : [`./${path}${suffix}`];
}

function startOf(name: string, tools: ReadonlyMap<string, Tool>): string[] {
  const { path, start = [path] } = toolNamed(tools, name);
  return [...start];
}
