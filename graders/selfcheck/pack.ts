import { join, resolve } from "node:path";
import { GITHUB_WORKFLOW, GITLAB_PIPELINE } from "../bundles/files.ts";
import { zipOf } from "../bundles/zip.ts";
import { isFolder, writeAtomically } from "../files/disk.ts";
import type { Assignment } from "../model/assignment.ts";
import { UsageError } from "../model/errors.ts";
import { inEachLanguage } from "../model/in-language.ts";
import type { Work } from "../model/work.ts";
import { listFolder } from "../submissions/folder.ts";
import { takeInFrom } from "../submissions/intake.ts";
import type { Listing } from "../submissions/listing.ts";
import { folderOf, foldersUp } from "../submissions/paths.ts";

export interface Packed {
  readonly zip: string;
  readonly files: readonly string[];
  readonly missing: readonly string[];
}

/** Zips the files that grading would use, under their own names and with their own bytes. */
export async function packWork(assignment: Assignment, folder: string, out?: string): Promise<Packed> {
  if (!isFolder(folder)) throw new UsageError(`${folder} is not a folder. Give the folder that holds your work.`);
  const usual = join(folder, `${assignment.id}-submission.zip`);
  const zip = out ?? usual;
  if (!/\.zip$/i.test(zip) || isFolder(zip)) throw new UsageError(`--out ${zip} must name a file that ends in .zip.`);
  // An earlier zip must not stand in for a file that has gone since.
  const earlier = [zip, usual].map((path) => resolve(path));
  let listing: Listing = [];
  const intake = await takeInFrom(
    {
      list(budget) {
        listing = listFolder(folder, budget).filter(({ path }) => !earlier.includes(resolve(folder, path)));
        return listing;
      },
    },
    assignment,
  );
  if (intake.kind === "held") throw new UsageError(`Nothing was packed. ${intake.reason}`);
  const files = usedBy(intake.work, listing);
  if (files.length === 0) {
    const names = inEachLanguage(assignment).flatMap(({ handIn }) => handIn.files);
    throw new UsageError(`Nothing was packed: ${resolve(folder)} holds none of ${names.join(", ")}.`);
  }
  writeAtomically(zip, await zipOf(new Map(files.map((file) => [file.path, file.read()]))));
  return { zip, files: files.map(({ path }) => path), missing: intake.work.missing };
}

function usedBy(work: Work, listing: Listing): Listing {
  const origins = Object.values(work.origins);
  const paths = new Set(listing.map(({ path }) => path));
  const laidOut = [...work.folder.keys()].filter((path) => path !== GITHUB_WORKFLOW && path !== GITLAB_PIPELINE);
  // A build sees one folder of the submission, which is the one that most of its files are found in.
  const found = (root: string): string[] => laidOut.map((path) => root + path).filter((path) => paths.has(path));
  const roots = [...new Set(origins.flatMap((origin) => foldersUp(folderOf(origin))))];
  const [built = []] = roots.map(found).sort((a, b) => b.length - a.length);
  const used = new Set([...origins, ...built]);
  return listing.filter(({ path }) => used.has(path) || origins.some((origin) => origin.startsWith(`${path}/`)));
}
