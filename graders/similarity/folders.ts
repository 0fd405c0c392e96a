import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { isFile, isFolder, writeAtomically, writeTree } from "../files/disk.ts";
import type { Tree } from "../model/data.ts";
import { UsageError } from "../model/errors.ts";
import type { Skipped, StudentCode } from "./compare.ts";
import { PAIR_PAGE } from "./pages.tsx";
import { type Reader, withPlainSources } from "./readers.ts";
import type { Exported } from "./report.ts";

/** Replaces the pages of an earlier run, so that no pair outlives its ranking. Gives the path of the first page. */
export function writePages(folder: string, pages: ReadonlyMap<string, string>): string {
  for (const [name, html] of pages) writeAtomically(join(folder, name), html);
  for (const name of readdirSync(folder)) if (PAIR_PAGE.test(name) && !pages.has(name)) rmSync(join(folder, name));
  return join(folder, "index.html");
}

/**
 * The layout that JPlag, Dolos and MOSS read: submissions/<student>/, earlier/<student>/ and starter/. A group is
 * written once, or it would be their top pair. `nameOf` must give each call a folder name of its own.
 */
export async function writeTidyFolders(
  folder: string,
  students: AsyncIterable<StudentCode>,
  given: readonly Tree[],
  readers: readonly Reader[],
  nameOf: (student: string) => string,
): Promise<Exported> {
  if (isFile(folder) || (isFolder(folder) && readdirSync(folder).length > 0)) {
    throw new UsageError(`${folder} already holds something. Give --export a new or empty folder.`);
  }
  const skipped: Skipped[] = [];
  const groups = new Map<string, string>();
  let written = 0;
  for await (const handedIn of students) {
    const { student, name, from, group } = handedIn;
    const partner = group === undefined ? undefined : groups.get(group);
    if ("skipped" in handedIn) skipped.push({ student, name, from, reason: handedIn.skipped });
    else if (partner !== undefined) skipped.push({ student, name, from, reason: `In one group with ${partner}.` });
    else {
      if (group !== undefined) groups.set(group, student);
      writeTree(
        join(folder, from === undefined ? "submissions" : "earlier", nameOf(student)),
        withPlainSources(handedIn.files, readers),
      );
      written++;
    }
  }
  // Staff may have several versions of one file, and all of them are to be left out.
  const taken = new Set<string>();
  for (const [index, tree] of given.map((one) => withPlainSources(one, readers)).entries()) {
    const clashes = [...tree.keys()].some((file) => taken.has(file));
    if (tree.size > 0) writeTree(join(folder, "starter", clashes ? `version-${index}` : ""), tree);
    for (const file of tree.keys()) taken.add(file);
  }
  return { written, skipped };
}
