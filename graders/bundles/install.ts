import { existsSync, lstatSync, readFileSync, realpathSync, renameSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { isFile, isFolder, isInside, writeAtomically, writeTree } from "../files/disk.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Tree } from "../model/data.ts";
import { UsageError } from "../model/errors.ts";
import { visible } from "../reports/text/visible.ts";
import { takeIn } from "../submissions/intake.ts";
import { listOf } from "../submissions/paths.ts";
import { type BundleManifest, CHECKER_FOLDER, MANIFEST_FILE, parseManifest, textHash } from "./files.ts";

const MANIFEST = `${CHECKER_FOLDER}/${MANIFEST_FILE}`;

/** Lays a student's bundle into a folder, new or in use, and says what it did. Nothing that a person wrote changes. */
export async function installBundle(bundle: Tree, folder: string, assignment: Assignment): Promise<string[]> {
  const next = parseManifest(bundle.get(MANIFEST));
  if (next === undefined) throw new UsageError(`The bundle's ${MANIFEST} is damaged. Fetch the bundle again.`);
  if (isFile(folder)) throw new UsageError(`${folder} is a file. Give a folder, or a name that ends in .zip.`);
  const last = parseManifest(contentOf(join(folder, MANIFEST)));
  if (last !== undefined && last.assignment !== next.assignment) {
    throw new UsageError(
      `${folder} holds the checker of ${visible(last.assignment)}, and this bundle is for ${visible(next.assignment)}. ` +
        "Give each assignment a folder of its own.",
    );
  }
  // A starter file beside work that has moved to another folder would be graded in its place.
  const isFresh = !isFolder(join(folder, CHECKER_FOLDER)) && !(await holdsWork(folder, assignment));
  replaceChecker(bundle, folder);

  const edited: string[] = [];
  const changed: string[] = [];
  for (const [path, bytes] of bundle) {
    if (path.startsWith(`${CHECKER_FOLDER}/`)) continue;
    const [place, hash] = [join(folder, path), textHash(bytes)];
    const isStarter = !Object.hasOwn(next.supplied, path);
    const earlier = (isStarter ? last?.starter : last?.supplied)?.[path];
    const present = contentOf(place);
    if (earlier === hash || (present !== undefined && textHash(present) === hash)) continue;
    const isFree = present === undefined ? !isTaken(place) : textHash(present) === earlier;
    if (isStarter && !isFresh) changed.push(path);
    else if (isFree && staysInside(place, folder)) writeAtomically(place, bytes);
    else edited.push(path);
  }
  return [
    opening(folder, next, last),
    edited.length > 0 && `Left as they are, since they are not the bundle's own: ${visible(listOf(edited))}.`,
    changed.length > 0 &&
      `The work was not touched, so these starter files were not brought up to date: ${visible(listOf(changed))}.`,
  ].filter((line) => line !== false);
}

function opening(folder: string, { assignment, version }: BundleManifest, last: BundleManifest | undefined): string {
  if (last === undefined) return `Wrote version ${version} of ${assignment} to ${folder}.`;
  return last.version === version
    ? `${folder} has version ${version} of ${assignment} already. Its checker was written afresh.`
    : `Updated ${assignment} in ${folder} from version ${visible(last.version)} to ${version}.`;
}

async function holdsWork(folder: string, assignment: Assignment): Promise<boolean> {
  if (!isFolder(folder)) return false;
  const intake = await takeIn(folder, assignment);
  if (intake.kind === "held") return true;
  const { files, missing } = intake.work;
  return files.size > 0 && missing.length < assignment.handIn.files.length;
}

/** The new checker is whole before the old one goes, so a full disk leaves one that works. */
function replaceChecker(bundle: Tree, folder: string): void {
  const partial = join(folder, `${CHECKER_FOLDER}-partial`);
  const remove = (path: string): void => rmSync(path, { recursive: true, force: true, maxRetries: 3 });
  remove(partial);
  try {
    writeTree(partial, new Map([...bundle].filter(([path]) => path.startsWith(`${CHECKER_FOLDER}/`))));
    remove(join(folder, CHECKER_FOLDER));
    renameSync(join(partial, CHECKER_FOLDER), join(folder, CHECKER_FOLDER));
  } finally {
    remove(partial);
  }
}

/** In a student's clone, a folder such as .github may be a link to anywhere. */
function staysInside(place: string, folder: string): boolean {
  const parent = dirname(place);
  if (!isTaken(parent)) return staysInside(parent, folder);
  return existsSync(parent) && isFolder(parent) && isInside(realpathSync(parent), realpathSync(folder));
}

function isTaken(path: string): boolean {
  return typeOf(path) !== undefined;
}

function contentOf(path: string): Uint8Array | undefined {
  return typeOf(path) === "file" ? readFileSync(path) : undefined;
}

function typeOf(path: string): "file" | "other" | undefined {
  try {
    return lstatSync(path).isFile() ? "file" : "other";
  } catch {
    return undefined;
  }
}
