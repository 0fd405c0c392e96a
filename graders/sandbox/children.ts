import type { Options } from "execa";

/*
 * Students' programs, and the shells that supervise them, are started with Node's own `spawn`. They need raw
 * descriptors, a session of their own and an end that does not wait for orphans, and execa would stand between.
 */
export { type ChildProcess, spawn } from "node:child_process";

/** What an ordinary tool such as `ps` printed, or undefined if it failed. */
export async function outputOf(
  file: string,
  args: readonly string[],
  options: Pick<Options, "uid" | "gid" | "cwd" | "env" | "extendEnv" | "timeout"> = {},
): Promise<Buffer | undefined> {
  const { execa } = await import("execa");
  const { failed, stdout } = await execa(file, args, {
    ...options,
    stdin: "ignore",
    stderr: "ignore",
    encoding: "buffer",
    stripFinalNewline: false,
    killSignal: "SIGKILL",
    cleanup: false,
    reject: false,
  });
  return failed ? undefined : Buffer.from(stdout);
}
