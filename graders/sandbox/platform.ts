import { existsSync } from "node:fs";

/** What can be learnt about a running program: all that /proc shows, what `ps` shows, or nothing. */
export type Platform = "linux" | "posix" | "windows";

/** GOLDSTAR_NO_PROC lets tests on Linux take the paths of macOS (`1`) and of Windows (`windows`). */
export function thisPlatform(): Platform {
  const forced = process.env.GOLDSTAR_NO_PROC;
  if (process.platform === "win32" || forced === "windows") return "windows";
  return process.platform === "linux" && !forced && existsSync("/proc/self/stat") ? "linux" : "posix";
}

export function isRoot(): boolean {
  return process.geteuid?.() === 0;
}

/** For calls on processes and files that may vanish at any moment. Only a system error is swallowed. */
export function unlessGone<T>(action: () => T): T | undefined {
  try {
    return action();
  } catch (error) {
    const errno = error instanceof Error && "syscall" in error && "code" in error ? String(error.code) : undefined;
    // Running out of descriptors says nothing about the program, and must not read as "it wrote no files".
    if (errno === undefined || ["EMFILE", "ENFILE", "ENOMEM"].includes(errno)) throw error;
    return undefined;
  }
}

export function kill(pid: number): void {
  unlessGone(() => process.kill(pid, "SIGKILL"));
}

/** Linux's flag for a descriptor that names a file without opening it. Node has no constant for it. */
export const O_PATH = 0o10000000;
