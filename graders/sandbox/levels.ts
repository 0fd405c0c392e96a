import { delimiter, isAbsolute, join } from "node:path";
import { isFile } from "../files/disk.ts";
import type { SandboxLevel } from "../model/data.ts";
import { GraderError, messageOf } from "../model/errors.ts";
import { ConfinedProgram } from "./confined.ts";
import { SYSTEM_PATH } from "./environment.ts";
import { openNamespaces } from "./namespaces.ts";
import { openNone } from "./none.ts";
import { isRoot, thisPlatform, unlessGone } from "./platform.ts";
import { readProc } from "./proc.ts";
import type { Launch } from "./sandbox.ts";
import type { Backend, Obstacle } from "./started.ts";
import { openUser } from "./user.ts";

/** The strongest first. */
export const LEVELS: readonly SandboxLevel[] = ["namespaces", "user", "none"];

const TRIAL: Launch = {
  command: ["/bin/sh", "-c", ": </dev/null >file"],
  files: new Map(),
  readable: [],
  input: new Uint8Array(),
  limits: { time: 20_000, memory: 2 ** 28, output: 2 ** 16, processes: 8, disk: 2 ** 16, files: 8 },
};

/** A level counts as available only once a program has really run in it. */
export async function openBackend(name: SandboxLevel, secret: readonly string[]): Promise<Backend | Obstacle> {
  if (name === "none") return openNone();
  if (thisPlatform() !== "linux") {
    return { problem: "it needs Linux", fix: "Grade in a container, as docs/container.md shows, or in WSL 2." };
  }
  if (name === "user" && !isRoot()) {
    return { problem: "it needs root", fix: "Run Goldstar as root, in a container or a machine kept for grading." };
  }
  if (isRoot() && !SYSTEM_PATH.some((folder) => isFile(join(folder, "setpriv")))) {
    return { problem: "setpriv, from util-linux, is not installed", fix: installing("util-linux") };
  }
  return name === "user" ? tryUser(secret) : tryNamespaces(secret);
}

async function tryUser(secret: readonly string[]): Promise<Backend | Obstacle> {
  const backend = openUser(secret);
  const complaint = await complaintOf(backend);
  if (complaint === undefined) return backend;
  return {
    problem: `root cannot run a program as another user here (${complaint})`,
    fix: "Give the container the capabilities SETUID, SETGID, CHOWN and KILL, and a TMPDIR that all users can enter.",
  };
}

async function tryNamespaces(secret: readonly string[]): Promise<Backend | Obstacle> {
  const path = programNamed("bwrap");
  if (path === undefined) return { problem: "bubblewrap is not installed", fix: installing("bubblewrap") };
  for (let recent = true; ; recent = false) {
    const backend = openNamespaces({ path, recent }, secret);
    const complaint = await complaintOf(backend);
    if (complaint === undefined) return backend;
    if (!recent || !complaint.includes("Unknown option")) return namespaceObstacle(complaint, isRoot(), readProc);
  }
}

/** Closes the backend unless it works. A secret that cannot be kept is thrown: a weaker level would be no cure. */
async function complaintOf(backend: Backend): Promise<string | undefined> {
  let program: ConfinedProgram | undefined;
  let complaint: string | undefined;
  try {
    backend.guardSecrets?.();
  } catch (error) {
    backend.close();
    throw error;
  }
  try {
    program = new ConfinedProgram(await backend.start(TRIAL), TRIAL, 1, () => {});
    await program.wait("end");
    const ending = await program.stop();
    if (ending.exit !== 0) throw new GraderError(program.take().stderr.toString().trim() || JSON.stringify(ending));
  } catch (error) {
    complaint = messageOf(error).replace(/^The sandbox could not start: /, "");
  }
  await program?.dispose();
  if (complaint !== undefined) backend.close();
  return complaint;
}

/** Finds the setting behind bubblewrap's complaint. */
export function namespaceObstacle(
  complaint: string,
  root: boolean,
  read: (path: string) => string | undefined,
): Obstacle {
  const is = (setting: string, value: string): boolean =>
    read(`/proc/sys/${setting.replaceAll(".", "/")}`)?.trim() === value;
  const settings = [
    [
      "kernel.apparmor_restrict_unprivileged_userns",
      "1",
      "0",
      "AppArmor restricts user namespaces, as Ubuntu does from 24.04 on",
    ],
    ["kernel.unprivileged_userns_clone", "0", "1", "user namespaces are switched off for ordinary users"],
    ["user.max_user_namespaces", "0", "15000", "user namespaces are switched off"],
  ] as const;
  const found = root ? undefined : settings.find(([setting, bad]) => is(setting, bad));
  if (found) return { problem: `${found[3]} (${complaint})`, fix: `sudo sysctl -w ${found[0]}=${found[2]}` };
  return {
    problem: `bubblewrap cannot make namespaces here, which is usual inside a container (${complaint})`,
    fix: "Grade outside the container, or in one that may make namespaces (docker run --privileged).",
  };
}

/** Never from the current folder, which may be a submission. */
function programNamed(name: string): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter), ...SYSTEM_PATH];
  const trusted = folders.filter((folder) => isAbsolute(folder) && !folder.includes("node_modules"));
  return trusted.map((folder) => join(folder, name)).find((path) => unlessGone(() => isFile(path)));
}

function installing(name: string): string {
  const managers = ["dnf install", "pacman -S", "zypper install", "apk add"];
  const manager = managers.find((command) => programNamed(command.replace(/ .*/, "")));
  return `${isRoot() ? "" : "sudo "}${(programNamed("apt-get") ? undefined : manager) ?? "apt-get install"} ${name}`;
}
