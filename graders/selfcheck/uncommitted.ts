import { createHash } from "node:crypto";
import { lstatSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { withLineFeeds } from "../files/text.ts";
import type { Work } from "../model/work.ts";
import { visible } from "../reports/text/visible.ts";
import { listOf } from "../submissions/paths.ts";
import { askGit } from "./git.ts";

/** Warnings about graded files that a clone of the repository would lack, or have in an older form. */
export async function uncommittedWarnings(folder: string, work: Work): Promise<string[]> {
  const prefix = (await askGit(folder, ["rev-parse", "--show-prefix"]))?.trim();
  if (prefix === undefined) return [];
  const committed = await committedIn(folder);
  // A folder that is ignored whole, such as one of downloads, only happens to lie inside a repository.
  if (prefix !== "" && committed.size === 0 && (await ignoredAmong(folder, ["."])).length > 0) return [];
  const paths = [...new Set(Object.values(work.origins))];
  const absent = paths.filter((path) => !committed.has(path));
  const ignored = await ignoredAmong(folder, absent);
  const changed = paths.filter((path) => hasChanged(join(folder, path), committed.get(path)));
  return [
    ...warning(ignored, "ignored by git, so staff who clone the repository will not see it", "git add --force"),
    ...warning(
      absent.filter((path) => !ignored.includes(path)),
      "not committed, so staff who clone the repository will not see it",
      "git add",
    ),
    ...(changed.length > 0
      ? [`Changed since your last commit: ${names(changed)}. Commit and push to hand it in.`]
      : []),
  ];
}

function warning(paths: readonly string[], problem: string, command: string): string[] {
  if (paths.length === 0) return [];
  const said = paths.length === 1 ? `is ${problem}` : `are ${problem.replace(/it$/, "them")}`;
  return [`Warning: ${names(paths)} ${said}.\n  Use \`${command}\`, then \`git commit\`.`];
}

function names(paths: readonly string[]): string {
  return visible(listOf(paths));
}

/** Object ids by path below the folder. Empty before the first commit. */
async function committedIn(folder: string): Promise<ReadonlyMap<string, string>> {
  const entries = ((await askGit(folder, ["ls-tree", "-r", "-z", "HEAD"])) ?? "").matchAll(
    /\d+ blob (\w+)\t([^\0]+)\0/g,
  );
  return new Map([...entries].map(([, id = "", path = ""]) => [path.normalize("NFC"), id]));
}

async function ignoredAmong(folder: string, paths: readonly string[]): Promise<string[]> {
  if (paths.length === 0) return [];
  const input = paths.map((path) => `./${path}\0`).join("");
  const answer = (await askGit(folder, ["check-ignore", "--no-index", "--stdin", "-z"], input))?.split("\0") ?? [];
  return paths.filter((path) => answer.includes(`./${path}`));
}

/** Hashed here, with either kind of line end, since git would run the repository's filters to do it. */
function hasChanged(file: string, id: string | undefined): boolean {
  if (id === undefined || !lstatSync(file, { throwIfNoEntry: false })?.isFile()) return false;
  const text = readFileSync(file, "latin1");
  const idOf = (content: string): string =>
    createHash(id.length === 40 ? "sha1" : "sha256")
      .update(`blob ${content.length}\0${content}`, "latin1")
      .digest("hex");
  return idOf(text) !== id && idOf(withLineFeeds(text)) !== id;
}
