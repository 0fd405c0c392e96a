import { once } from "node:events";
import { closeSync, openSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { isExecutable } from "../files/executable.ts";
import { codeOf, MachineError, messageOf } from "../model/errors.ts";
import { INPUT_FILE } from "./box.ts";
import type { BoxFolder } from "./box-folder.ts";
import { type ChildProcess, spawn } from "./children.ts";
import { environmentOf } from "./environment.ts";
import type { Platform } from "./platform.ts";
import { PsTree } from "./ps-tree.ts";
import type { Ending, Launch } from "./sandbox.ts";
import type { Started } from "./started.ts";
import { streamsOf } from "./streams.ts";
import { windowsCommand, windowsEnding, windowsTree } from "./windows.ts";

/** Starts a program with no shell and no /proc, as on macOS and Windows. */
export async function startPortably(
  launch: Launch,
  boxes: BoxFolder,
  platform: Exclude<Platform, "linux">,
): Promise<Started> {
  const { path, box, remove } = boxes.makeBox(launch);
  let child: ChildProcess;
  try {
    child = await spawnIn(path, launch, platform);
  } catch (error) {
    remove();
    if (!["ENOENT", "EACCES", "ENOEXEC", "EFTYPE", "UNKNOWN"].includes(codeOf(error) ?? "")) throw error;
    const [program = ""] = launch.command;
    if (isAbsolute(program)) throw new MachineError(`${program} could not be started: ${messageOf(error)}`);
    // A program that a build should have made is the student's to answer for. It ends as it would under a shell.
    const complain = "console.error(process.argv[1] + ': not found, or not a program'); process.exitCode = 127";
    return startPortably({ ...launch, command: [process.execPath, "-e", complain, "--", program] }, boxes, platform);
  }
  const pid = child.pid as number;
  const exited = new Promise<Ending>((resolve) => {
    child.once("exit", (exit, signal) => resolve(signal ? { exit: null, signal } : windowsEnding(exit)));
  });
  const streams = streamsOf(child);
  boxes.pending.groups.add(pid);
  boxes.record();
  return {
    box,
    streams,
    exited,
    onDisk: path,
    tree: platform === "windows" ? windowsTree(child, exited) : new PsTree(child, exited),
    release() {
      boxes.pending.groups.delete(pid);
      boxes.record();
      streams.close();
      remove();
    },
  };
}

async function spawnIn(box: string, launch: Launch, platform: Platform): Promise<ChildProcess> {
  const cwd = join(box, "work");
  const env = environmentOf(launch, box);
  const [program = "", ...args] = launch.command;
  const places = {
    cwd,
    path: (env.PATH ?? "").split(delimiter),
    shell: env.ComSpec ?? "cmd.exe",
    isFile: (path: string) => isExecutable(path),
  };
  const command =
    platform === "windows" ? windowsCommand(program, args, places) : { file: program, args, verbatim: false };
  const input = launch.input === "pipe" ? "pipe" : openSync(join(box, INPUT_FILE), "r");
  try {
    const child = spawn(command.file, command.args, {
      cwd,
      env,
      stdio: [input, "pipe", "pipe"],
      detached: process.platform !== "win32",
      windowsHide: true,
      windowsVerbatimArguments: command.verbatim,
    });
    await once(child, "spawn");
    return child.on("error", () => {});
  } finally {
    if (input !== "pipe") closeSync(input);
  }
}
