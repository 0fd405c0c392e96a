import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isFile, isFolder, readStaffTree } from "../files/disk.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Tree } from "../model/data.ts";
import { UsageError } from "../model/errors.ts";
import { bytesInMemory, listArchive } from "../submissions/archive.ts";
import { newBudget } from "../submissions/limits.ts";
import { Held } from "../submissions/listing.ts";
import { CHECKER_FOLDER, MANIFEST_FILE, parseManifest } from "./files.ts";
import { installBundle } from "./install.ts";

const MANIFEST = `${CHECKER_FOLDER}/${MANIFEST_FILE}`;

/** Brings a student's folder up to date from a newer bundle: a folder, or a zip such as a git host makes of one. */
export async function updateFrom(source: string, folder: string, assignment: Assignment): Promise<string[]> {
  const files = await filesOf(source);
  const root = [...files.keys()].find((path) => `/${path}`.endsWith(`/${MANIFEST}`))?.slice(0, -MANIFEST.length);
  const manifest = parseManifest(files.get(`${root}${MANIFEST}`));
  if (root === undefined || manifest === undefined || !files.has(`${root}${CHECKER_FOLDER}/checker.mjs`)) {
    throw new UsageError(`${source} holds no checker. Give the zip or the folder that your course handed out.`);
  }
  const isListed = (path: string): boolean =>
    path.startsWith(`${CHECKER_FOLDER}/`) || [manifest.supplied, manifest.starter].some((l) => Object.hasOwn(l, path));
  const bundle = [...files]
    .filter(([path]) => path.startsWith(root) && isListed(path.slice(root.length)))
    .map(([path, bytes]) => [path.slice(root.length), bytes] as const);
  return installBundle(new Map(bundle), folder, assignment);
}

async function filesOf(source: string): Promise<Tree> {
  if (isFolder(source)) return isFile(join(source, MANIFEST)) ? readStaffTree(source) : new Map();
  if (!isFile(source)) throw new UsageError(`There is no folder or file at ${source}.`);
  try {
    const { files } = await listArchive(basename(source), bytesInMemory(readFileSync(source)), newBudget());
    return new Map(files.map((file) => [file.path, file.read()]));
  } catch (error) {
    throw error instanceof Held ? new UsageError(error.message) : error;
  }
}
