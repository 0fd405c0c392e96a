import { accessSync, constants } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { execa } from "execa";

export const GOLDSTAR = "bin/goldstar.js";

/** Every program of one of these names on the PATH, in order. */
export function programsNamed(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter).filter((folder) => isAbsolute(folder));
  const endings = process.platform === "win32" ? [".exe", ".bat", ".cmd"] : [""];
  const files = names.flatMap((name) => endings.map((ending) => name + ending));
  return files.flatMap((file) => folders.map((folder) => join(folder, file))).filter(isExecutable);
}

export async function succeeds(program, ...args) {
  return !(await execa(program, args, { stdio: "ignore", reject: false })).failed;
}

/** What `goldstar doctor` finds. */
export async function diagnosis() {
  const { stdout } = await execa(process.execPath, [GOLDSTAR, "doctor", "--format", "json"], { stderr: "inherit" });
  return JSON.parse(stdout);
}

/** Its exit status. What it prints goes to the user. */
export async function run([program, ...args], options = {}) {
  const { exitCode, shortMessage } = await execa(program, args, { stdio: "inherit", reject: false, ...options });
  if (exitCode === undefined) console.error(shortMessage);
  return exitCode ?? 3;
}

export function runNode(args) {
  return run([process.execPath, ...args]);
}

function isExecutable(path) {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}
