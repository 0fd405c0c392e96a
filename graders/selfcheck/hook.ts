import { chmodSync, lstatSync, readFileSync } from "node:fs";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { isFile, isInside, writeAtomically } from "../files/disk.ts";
import { shellWord } from "../files/shell.ts";
import { UsageError } from "../model/errors.ts";
import { realPath } from "../toolchains/search.ts";
import { askGit } from "./git.ts";

/** Makes git run `command` before each push of the repository that holds `folder`, and says so. */
export async function installHook(folder: string, command: readonly string[]): Promise<string> {
  const ask = async (...args: string[]): Promise<string | undefined> =>
    (await askGit(folder, ["rev-parse", ...args]))?.replace(/\r?\n$/, "");
  const top = await ask("--show-toplevel");
  if (!top) {
    throw new UsageError(`${resolve(folder)} is not in a git repository, or git is not installed. A hook needs both.`);
  }
  const root = realPath(top);
  // This is where core.hooksPath leads, if it is set.
  const hooks = resolve(realPath(folder), (await ask("--git-path", "hooks")) ?? "");
  const path = join(hooks, "pre-push");
  const line = `${command.map((word) => shellWord(portable(word, root))).join(" ")} </dev/null`;
  const isShared = ![root, resolve(realPath(folder), (await ask("--git-common-dir")) ?? "")].some((own) =>
    isInside(hooks, own),
  );
  const script = [
    "#!/bin/sh",
    "# Goldstar runs the public checks before each push. Delete this file to stop that.",
    ...(isShared ? [`[ "$(git rev-parse --show-toplevel)" = ${shellWord(top)} ] || exit 0`] : []),
    "# Only a failed check stops the push: a checker that cannot run must not keep work from being handed in.",
    ...command.filter(isFile).map((file) => `[ -f ${shellWord(portable(file, root))} ] || exit 0`),
    line,
    "[ $? -eq 1 ] || exit 0",
    'echo "Nothing was pushed, since a check failed. To hand the work in as it is: git push --no-verify" >&2',
    "exit 1\n",
  ].join("\n");
  if (isFile(path) && readFileSync(path, "utf8") === script) return `The hook is in place already: ${path}`;
  if (lstatSync(path, { throwIfNoEntry: false }) !== undefined) {
    throw new UsageError(
      `There is a pre-push hook already, and it was left as it is: ${path}\nTo check your work too, add this line to it:\n` +
        `  ${line} || exit 1`,
    );
  }
  writeAtomically(path, script);
  chmodSync(path, 0o755);
  return `Wrote ${path}\nFrom now on, a failed check stops \`git push\`. To push all the same: git push --no-verify`;
}

/** A hook runs in the top folder, in a POSIX shell even on Windows. Relative paths survive a move of the repository. */
function portable(word: string, root: string): string {
  if (!isAbsolute(word)) return word;
  const path = isInside(realPath(word), root) ? `./${relative(root, realPath(word))}` : word;
  return path.replaceAll(sep, "/");
}
