import { existsSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { onPath } from "../toolchains/search.ts";

/** A hook is given these for its own top folder, and they would mislead a git that starts anywhere else. */
const OF_A_HOOK = /^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|COMMON_DIR)$/;

/**
 * What git prints in a folder, or undefined if it fails or there is no repository. A student may have written the
 * repository's config, so nothing named there may run: no file monitor, and no fetch of a missing object. Callers
 * keep to commands that never look at a file's contents, since that would run its filters.
 */
export async function askGit(folder: string, args: readonly string[], input = ""): Promise<string | undefined> {
  // On a Mac without git, /usr/bin/git opens a window that offers to install it.
  const [git] = isInRepository(resolve(folder)) ? onPath("git") : [];
  if (git === undefined) return undefined;
  const inherited = Object.entries(process.env).filter(([name]) => !OF_A_HOOK.test(name));
  const env = { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "none" };
  const { execa } = await import("execa");
  const { failed, stdout } = await execa(git, ["--no-pager", "-c", "core.fsmonitor=", "-C", resolve(folder), ...args], {
    env,
    input,
    extendEnv: false,
    stripFinalNewline: false,
    timeout: 30_000,
    maxBuffer: 2 ** 26,
    reject: false,
  });
  return failed ? undefined : stdout;
}

function isInRepository(folder: string): boolean {
  return existsSync(join(folder, ".git")) || (dirname(folder) !== folder && isInRepository(dirname(folder)));
}
