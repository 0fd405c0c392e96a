import { randomUUID } from "node:crypto";
import { readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { isFolder, namesIn } from "../files/disk.ts";
import { hashData } from "../files/hash.ts";
import { megabytes } from "../submissions/limits.ts";
import type { Address } from "./address.ts";
import { GitError, git } from "./git.ts";

export const FEEDBACK_BRANCH = "refs/heads/goldstar/feedback";
const UNFINISHED = ".partial-";

/** A repository's branches and tags at one moment. */
export interface Refs {
  /** The default branch's full name, if it has a commit. */
  readonly head?: string;
  /** By full name. A tag gives what it points to. */
  readonly tips: Readonly<Record<string, string>>;
}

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
  if (!isFolder(mirror)) {
    const partial = join(dirname(mirror), `${UNFINISHED}${randomUUID()}`);
    try {
      // A local clone would copy whatever lies in the other's folder, where the usual transfer takes only objects.
      await download(
        ["clone", "--quiet", "--bare", "--no-local", "--template=", "--", remote.url, partial],
        fetching,
        partial,
      );
      renameSync(partial, mirror);
    } finally {
      rmSync(partial, { recursive: true, force: true });
    }
    return refsIn(mirror);
  }
  const listed = await refsAt(remote);
  if (hashData(listed) === hashData(last)) return listed;
  await keep(mirror, Object.values((await refsIn(mirror)).tips));
  const all = ["+refs/heads/*:refs/heads/*", "+refs/tags/*:refs/tags/*"];
  await download(["fetch", "--quiet", "--prune", "--no-tags", "--", remote.url, ...all], fetching);
  const { tips } = await refsIn(mirror);
  return { head: listed.head !== undefined && listed.head in tips ? listed.head : undefined, tips };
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

async function refsAt(remote: Address): Promise<Refs> {
  const listing = await git(["ls-remote", "--symref", "--", remote.url], { remote });
  const tips = [...listing.matchAll(/^([0-9a-f]+)\t(refs\/(?:heads|tags)\/.+?)(?:\^\{\})?$/gm)];
  return refsOf(
    /^ref: (.+)\tHEAD$/m.exec(listing)?.[1],
    tips.map(([, id = "", name = ""]) => [name, id]),
  );
}

async function refsIn(repository: string): Promise<Refs> {
  const format = "--format=%(refname) %(objectname) %(*objectname) %(HEAD)";
  const listing = await git(["for-each-ref", format, "refs/heads", "refs/tags"], { repository });
  const rows = listing.split("\n").flatMap((line) => (line === "" ? [] : [line.split(" ")]));
  const head = rows.find((row) => row[3] === "*")?.[0];
  return refsOf(
    head,
    rows.map(([name = "", id = "", tagged]) => [name, tagged || id]),
  );
}

/** Goldstar's own branch is nobody's work. */
function refsOf(head: string | undefined, all: readonly (readonly [name: string, id: string])[]): Refs {
  const tips = Object.fromEntries(all.filter(([name]) => name !== FEEDBACK_BRANCH));
  return { head: head !== undefined && head in tips ? head : undefined, tips };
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
  const packs = join(clone ?? mirror, "objects/pack");
  const whyStop = (): string | undefined =>
    bytesIn(packs) > largest
      ? `It is larger than the limit of ${megabytes(largest)}, which --max-size sets.`
      : undefined;
  try {
    // Kept as packs, whatever arrives is counted.
    await git(["-c", "fetch.unpackLimit=1", ...args], { repository: clone ? undefined : mirror, remote, whyStop });
    const tooLarge = whyStop();
    if (tooLarge !== undefined) throw new GitError(tooLarge);
  } catch (error) {
    for (const name of namesIn(packs)) if (name.startsWith("tmp_")) rmSync(join(packs, name), { force: true });
    throw error;
  }
}

function bytesIn(folder: string): number {
  const sizeOf = (name: string): number => statSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0;
  return (isFolder(folder) ? readdirSync(folder) : []).reduce((sum, name) => sum + sizeOf(name), 0);
}
