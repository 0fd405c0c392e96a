import { randomUUID } from "node:crypto";
import { renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isFolder, namesIn } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { megabytes } from "../submissions/limits.ts";
import { type Address, identityOf } from "./address.ts";
import { GitError, git } from "./git.ts";
import { copyRepository } from "./local-copy.ts";
import { type Refs, refsAt, refsIn, refsOnDisk } from "./refs.ts";

const UNFINISHED = ".partial-";

export interface Fetching {
  /** Goldstar's own bare copy. */
  readonly mirror: string;
  readonly remote: Address;
  /** Bytes, for the whole history. */
  readonly largest: number;
}

/** Brings the copy up to date, and gives what the repository holds now. `last` is what it held the time before. */
export async function updateMirror(fetching: Fetching, last: Refs | undefined): Promise<Refs> {
  const { mirror, remote } = fetching;
  if (!isFolder(mirror)) return makeMirror(fetching);
  if (last && remote.host === undefined && hashData(refsOnDisk(identityOf(remote))) === hashData(last)) return last;
  const listed = await refsAt(remote);
  if (hashData(listed) === hashData(last)) return listed;
  await keep(mirror, Object.values((await refsIn(mirror)).tips));
  const all = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
  await download(["fetch", "--quiet", "--prune", "--no-tags", "--", remote.url, ...all], fetching);
  const { tips } = await refsIn(mirror);
  return { head: listed.head !== undefined && listed.head in tips ? listed.head : undefined, tips };
}

async function makeMirror(fetching: Fetching): Promise<Refs> {
  const { mirror, remote, largest } = fetching;
  const partial = join(dirname(mirror), `${UNFINISHED}${randomUUID()}`);
  const remove = (): void => rmSync(partial, { recursive: true, force: true });
  try {
    const copied = remote.host === undefined ? copyRepository(identityOf(remote), partial, largest) : undefined;
    if (copied === undefined) {
      remove();
      // A local clone would share files with the other's folder, where the usual transfer takes only objects.
      await download(
        ["clone", "--quiet", "--bare", "--no-local", "--template=", "--", remote.url, partial],
        fetching,
        partial,
      );
    }
    renameSync(partial, mirror);
    return copied ?? refsOnDisk(mirror) ?? (await refsIn(mirror));
  } finally {
    remove();
  }
}

/** For a commit that the host has a record of, but that is on no branch any more. */
export async function fetchCommit(fetching: Fetching, commit: string): Promise<void> {
  await download(
    ["fetch", "--quiet", "--no-tags", "--", fetching.remote.url, `${commit}:${keptRef(commit)}`],
    fetching,
  );
}

/** Removes the copies that a stopped run had not finished. */
export function removeUnfinished(folder: string): void {
  for (const name of namesIn(folder))
    if (name.startsWith(UNFINISHED)) rmSync(join(folder, name), { recursive: true, force: true });
}

/** A name of its own keeps a commit, whatever is force-pushed over it. */
async function keep(repository: string, commits: readonly string[]): Promise<void> {
  const input = [...new Set(commits)].map((commit) => `update ${keptRef(commit)} ${commit}\n`).join("");
  if (input !== "") await git(["update-ref", "--stdin"], { repository, input });
}

function keptRef(commit: string): string {
  return `refs/goldstar/kept/${commit}`;
}

async function download(args: readonly string[], { mirror, remote, largest }: Fetching, clone?: string): Promise<void> {
  const objects = join(clone ?? mirror, "objects");
  const packs = join(objects, "pack");
  const whyStop = (): string | undefined =>
    bytesIn(objects) > largest
      ? `It is larger than the limit of ${megabytes(largest)}, which --max-size sets.`
      : undefined;
  try {
    // In one pack, what has arrived so far can be measured, and removed if it is too much.
    await git(["-c", "fetch.unpackLimit=1", ...args], { repository: clone ? undefined : mirror, remote, whyStop });
    const tooLarge = whyStop();
    if (tooLarge !== undefined) throw new GitError(tooLarge);
  } catch (error) {
    for (const name of namesIn(packs)) if (name.startsWith("tmp_")) rmSync(join(packs, name), { force: true });
    throw error;
  }
}

/** Git may be renaming files meanwhile. */
function bytesIn(path: string): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isDirectory()
    ? namesIn(path).reduce((sum, name) => sum + bytesIn(join(path, name)), 0)
    : (stats?.size ?? 0);
}
