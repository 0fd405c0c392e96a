import { mkdtempSync, rmSync } from "node:fs";
import { devNull, tmpdir } from "node:os";
import { join } from "node:path";
import { isFolder } from "../files/disk.ts";
import { shellWord } from "../files/shell.ts";
import { type Address, identityOf } from "./address.ts";
import { GitError, git } from "./git.ts";
import { FEEDBACK_BRANCH } from "./refs.ts";

export interface Feedback {
  readonly remote: Address;
  /** The file's name on the branch. Feedback on other assignments stays beside it. */
  readonly name: string;
  readonly text: string;
  readonly message: string;
  /** The id of any commit of the repository, which shows what kind of ids it has. */
  readonly sample: string;
}

/** Whether the branch lacked this feedback. It adds one commit to that branch, and never forces. */
export async function pushFeedback(
  { remote, name, text, message, sample }: Feedback,
  dryRun: boolean,
): Promise<boolean> {
  const listing = await git(["ls-remote", "--symref", "--", remote.url, FEEDBACK_BRANCH], { remote });
  if (listing.startsWith("ref:")) throw new GitError("Its feedback branch is another name for some other branch.");
  const exists = listing.split("\n").some((line) => line.endsWith(`\t${FEEDBACK_BRANCH}`));
  const repository = mkdtempSync(join(tmpdir(), "goldstar-return-"));
  const here = (args: readonly string[], input?: string): Promise<string> => git(args, { repository, input });
  try {
    await git([
      "init",
      "--quiet",
      "--bare",
      "--template=",
      ...(sample.length > 40 ? ["--object-format=sha256"] : []),
      repository,
    ]);
    const fetch = [
      "fetch",
      "--quiet",
      "--no-tags",
      "--depth=1",
      "--",
      remote.url,
      `${FEEDBACK_BRANCH}:${FEEDBACK_BRANCH}`,
    ];
    if (exists) await git(fetch, { repository, remote });
    const entry = `100644 blob ${await here(["hash-object", "-w", "--no-filters", "--stdin"], text)}\t${name}`;
    const entries = exists ? (await here(["ls-tree", "-z", FEEDBACK_BRANCH])).split("\0") : [];
    if (entries.includes(entry)) return false;
    if (dryRun) return true;
    // A student can push to this branch too. A workflow of theirs must not be carried into a push by staff.
    const kept = entries.filter((each) => /^100644 blob \w+\t.*\.md$/s.test(each) && !each.endsWith(`\t${name}`));
    const tree = await here(["mktree", "-z"], [...kept, entry].map((each) => `${each}\0`).join(""));
    const parent = exists ? ["-p", FEEDBACK_BRANCH] : [];
    const commit = await git(["commit-tree", ...parent, "-m", message, tree], { repository, env: await author() });
    const push = [
      "push",
      "--quiet",
      "--no-follow-tags",
      ...withoutHooks(remote),
      "--",
      remote.url,
      `${commit}:${FEEDBACK_BRANCH}`,
    ];
    await git(push, { repository, remote });
    return true;
  } finally {
    rmSync(repository, { recursive: true, force: true });
  }
}

let identity: Promise<Record<string, string>> | undefined;

/** The user's own name, where git knows it. */
function author(): Promise<Record<string, string>> {
  const goldstar = ["AUTHOR", "COMMITTER"].flatMap((role) => [
    [`GIT_${role}_NAME`, "Goldstar"],
    [`GIT_${role}_EMAIL`, "goldstar@localhost"],
  ]);
  const known = ["AUTHOR", "COMMITTER"].map((role) => () => git(["var", `GIT_${role}_IDENT`], { repository: devNull }));
  identity ??= Promise.all(known.map((ask) => ask())).then(
    () => ({}),
    () => Object.fromEntries(goldstar),
  );
  return identity;
}

/** A bare repository's hooks are its host's rules. Those of a working copy on this machine are a student's code. */
function withoutHooks(remote: Address): string[] {
  const path = identityOf(remote);
  if (remote.host !== undefined || !(isFolder(join(path, ".git")) || /[/\\]\.git$/.test(path))) return [];
  const settings = [
    `core.hooksPath=${devNull}`,
    "core.fsmonitor=",
    "core.alternateRefsCommand=true",
    "receive.autogc=false",
    "receive.denyCurrentBranch=refuse",
  ];
  return [`--receive-pack=git ${settings.map((setting) => `-c ${shellWord(setting)}`).join(" ")} receive-pack`];
}
