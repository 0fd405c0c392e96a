import { posix } from "node:path";
import type { Tree } from "../model/data.ts";
import { folded } from "../store/stems.ts";
import { isClutter, isJunk, isJunkFolder } from "../submissions/junk.ts";
import { LIMITS, newBudget } from "../submissions/limits.ts";
import { listOf } from "../submissions/paths.ts";
import { GitError } from "./git.ts";
import { type CommitObject, type GitObject, type Objects, TooLarge } from "./objects.ts";

export interface CommitFiles {
  readonly files: Tree;
  /** For staff: what the commit holds that was not taken. */
  readonly notes: readonly string[];
}

const FOLDER = /^0?40000$/;
const LINK = "120000";
const SUBMODULE = "160000";
const LONGEST_PATH = 900;
const UNSAFE_NAME = /^\.{0,2}$|[/\\\p{Cc}]|^(?:\.git[. ]*|git~\d)$/iu;
const NOT_ON_WINDOWS = /[:*?"<>|]|[. ]$|^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/i;

/** A commit's files, less junk. A link becomes a copy of its file, so none can lead out. Past a limit, it throws `Held`. */
export async function filesOf(objects: Objects, commit: CommitObject): Promise<CommitFiles> {
  const budget = newBudget();
  const files = new Map<string, Buffer>();
  const links = new Map<string, string>();
  const left = { submodules: [] as string[], links: [] as string[], names: [] as string[] };
  const read = new Map<string, GitObject>();
  const contents = async (id: string): Promise<Buffer> => {
    const object =
      read.get(id) ??
      (await objects.read(id, LIMITS.bytes).catch(async (error: unknown) => {
        await objects.close();
        if (error instanceof TooLarge) budget("bytes", LIMITS.bytes + 1);
        throw error;
      }));
    if (object?.type !== "blob") throw new GitError(`It lacks the file ${id}.`);
    read.set(id, object);
    return object.bytes;
  };
  const add = (path: string, bytes: Buffer): void => {
    budget("files", 1);
    budget("bytes", bytes.length);
    files.set(path, bytes);
  };
  const visit = async (tree: string, folder: string): Promise<void> => {
    const taken = new Set<string>();
    for (const { mode, name, id } of await objects.tree(tree)) {
      budget("entries", 1);
      const path = folder + name;
      if (isClutter(name) || (FOLDER.test(mode) ? isJunkFolder(name) : isJunk(path))) continue;
      const key = process.platform === "linux" ? name : folded(name);
      if (taken.has(key) || !canBeWritten(name, path)) left.names.push(path);
      else if (FOLDER.test(mode)) await visit(id, `${path}/`);
      else if (mode === SUBMODULE) left.submodules.push(path);
      else if (mode === LINK) links.set(path, (await contents(id)).toString("utf8", 0, LONGEST_PATH));
      else add(path, await contents(id));
      taken.add(key);
    }
  };
  await visit(commit.tree, "");
  for (const [path, target] of links) {
    const bytes = posix.isAbsolute(target) ? undefined : files.get(posix.join(posix.dirname(path), target));
    if (bytes === undefined) left.links.push(path);
    else add(path, bytes);
  }
  const pointers = [...files].filter(([, bytes]) =>
    bytes.toString("latin1", 0, 32).startsWith("version https://git-lfs"),
  );
  const note = (paths: readonly string[], what: string): string[] =>
    paths.length === 0 ? [] : [`${what}: ${listOf(paths, 5)}.`];
  return {
    files,
    notes: [
      ...note(left.submodules, "Submodules are not collected"),
      ...note(left.links, "Links that lead to no file of the repository were left out"),
      ...note(left.names, "Files whose names are not safe to write were left out"),
      ...note(
        pointers.map(([path]) => path),
        "The contents of files in Git LFS are not collected",
      ),
    ],
  };
}

function canBeWritten(name: string, path: string): boolean {
  const fits = Buffer.byteLength(name) < 256 && Buffer.byteLength(path) <= LONGEST_PATH;
  return fits && !UNSAFE_NAME.test(name) && !(process.platform === "win32" && NOT_ON_WINDOWS.test(name));
}
