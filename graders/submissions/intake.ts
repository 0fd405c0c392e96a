import { basename, resolve } from "node:path";
import { isFile, isFolder } from "../files/disk.ts";
import type { Assignment } from "../model/assignment.ts";
import type { Tree } from "../model/data.ts";
import { codeOf, messageOf, UsageError } from "../model/errors.ts";
import { inEachLanguage, inLanguage } from "../model/in-language.ts";
import type { Intake, Work } from "../model/work.ts";
import { bytesInMemory, bytesOnDisk, isArchive, unpack, withoutJunk } from "./archive.ts";
import { workInAnyLanguage } from "./choose-language.ts";
import { listFolder, onDisk } from "./folder.ts";
import { type Budget, LIMITS, newBudget } from "./limits.ts";
import { Held, inMemory, type Listed, type Listing, moved } from "./listing.ts";
import { likenessOf } from "./names.ts";
import { extensionOf, isPartOf, listOf, nameOf } from "./paths.ts";
import { type Wanted, wantedBy } from "./wanted.ts";

/** Finds the work in a folder, an archive or a single file, and changes nothing there. */
export async function takeIn(path: string, assignment: Assignment): Promise<Intake> {
  if (isFolder(path)) return takeInFrom({ list: (budget) => listFolder(path, budget) }, assignment);
  if (!isFile(path)) throw new UsageError(`There is no folder or file at ${path}. Give the path of the work to grade.`);
  const name = basename(resolve(path));
  if (!isArchive(name)) return takeInFrom({ list: () => [onDisk(name, path)], anyName: true }, assignment);
  return takeInFrom({ list: (budget) => unpack(name, bytesOnDisk(path), budget), packed: true }, assignment);
}

/** The same for files in memory. Archives among them stay packed. */
export function findWork(files: Tree, assignment: Assignment): Intake {
  try {
    const listing = withoutJunk([...files].map(([path, bytes]) => inMemory(path, bytes)));
    return { kind: "work", work: workInAnyLanguage(listing, assignment, false) };
  } catch (error) {
    return heldBy(error);
  }
}

/** How a submission's files came, where that bears on finding the work in them. */
export interface Packaging {
  /** The files came out of an archive, which counts towards the limit on nesting. */
  readonly packed?: boolean;
  /** A `-2` in a name is the LMS's doing. */
  readonly numberedByLms?: boolean;
  /** A lone file is the work, whatever it is called. */
  readonly anyName?: boolean;
  /** The file's name is one that staff asked for, so it is no slip of the student's. */
  readonly namedByStaff?: boolean;
  /** How many times the student handed in, if more than once. */
  readonly attempts?: number;
  /** The versions of the work that staff chose not to grade: files, and folders with a final `/`. */
  readonly leftOut?: readonly string[];
}

/** Where one submission's files come from. */
export interface Source extends Packaging {
  list(budget: Budget): Listing | Promise<Listing>;
}

/** A submission as it was handed in, less junk. No spec has a say in it. */
export interface HandedIn {
  readonly files: Listing;
  readonly packaging: Packaging;
}

/** `onListed` is shown the whole submission, even one that is then held, unless it cannot be listed at all. */
export async function takeInFrom(
  { list, ...packaging }: Source,
  assignment: Assignment,
  onListed?: (handedIn: HandedIn) => void,
): Promise<Intake> {
  const budget = newBudget();
  try {
    const handedIn = { files: await list(budget), packaging };
    onListed?.(handedIn);
    const work = await workAmong(handedIn, assignment, budget);
    const { namedByStaff, attempts, leftOut } = packaging;
    const notes = [
      ...(attempts === undefined ? [] : [`The latest of ${attempts} attempts was graded.`]),
      ...(leftOut === undefined ? [] : [`Staff chose which version to grade, and left out ${listOf(leftOut)}.`]),
    ];
    return {
      kind: "work",
      work: { ...work, misnamed: namedByStaff ? [] : work.misnamed, notes: [...notes, ...work.notes] },
    };
  } catch (error) {
    return heldBy(error);
  }
}

/** Archives inside are opened only while something is missing, so a data set or a backup beside the work is harmless. */
async function workAmong({ files, packaging }: HandedIn, assignment: Assignment, budget: Budget): Promise<Work> {
  for (let depth = packaging.packed ? 1 : 0; ; depth++) {
    files = files.filter(({ path }) => !packaging.leftOut?.some((part) => isPartOf(path, part)));
    const work = workInAnyLanguage(files, assignment, packaging.numberedByLms ?? false);
    const wanted = wantedBy(inLanguage(assignment, work.program?.language));
    const archives = files.filter(({ path }) => isArchive(path) && !isAskedFor(path, work, wanted));
    if (work.missing.length > 0 && isBareRepository(files))
      throw new Held("This is a bare git repository, which holds no files to grade. Fetch it with goldstar collect.");
    if (archives.length === 0) return (packaging.anyName && asOnlyFile(files, assignment, work)) || work;
    if (work.missing.length === 0 && work.files.size > 0) {
      const note = `Not unpacked, as the work was found without: ${listOf(archives.map(({ path }) => path))}.`;
      return { ...work, notes: [...work.notes, note] };
    }
    if (depth === LIMITS.nesting) {
      throw new Held(`${archives[0]?.path} is nested past the limit of ${LIMITS.nesting} archives. Hand in one zip.`);
    }
    const inner: Listing[] = [];
    for (const archive of archives) inner.push(await opened(archive, budget));
    const packed = new Set(archives);
    files = [...files.filter((file) => !packed.has(file)), ...inner.flat()];
  }
}

function isBareRepository(files: Listing): boolean {
  return [/(?:^|\/)HEAD$/, /(?:^|\/)objects\/(?:pack|[0-9a-f]{2})\//].every((part) =>
    files.some(({ path }) => part.test(path)),
  );
}

function isAskedFor(path: string, work: Work, wanted: Wanted): boolean {
  return (
    wanted.reserved.has(nameOf(path)) ||
    (Object.values(work.origins).includes(path) && wanted.globs.some(({ glob }) => isArchive(glob)))
  );
}

/** An archive becomes a folder of its own name. */
export async function opened(archive: Listed, budget: Budget): Promise<Listing> {
  if (archive.size() > LIMITS.bytes) budget("bytes", archive.size());
  const files = await unpack(archive.path, bytesInMemory(archive.read()), budget);
  return files.map((file) => moved(file, `${archive.path}/${file.path}`));
}

/** Where one file was given and the spec wants one of that kind, no other can be meant. */
function asOnlyFile([file, ...others]: Listing, assignment: Assignment, work: Work): Work | undefined {
  const wanted = wantedBy(assignment);
  if (file === undefined || others.length > 0 || !wanted.acceptMisnamed || work.missing.length === 0) return undefined;
  const required = new Set(inEachLanguage(assignment).flatMap((one) => wantedBy(one).required));
  const [name, ...rest] = [...required].filter((each) => extensionOf(each) === extensionOf(file.path));
  if (name === undefined || rest.length > 0 || work.files.has(name)) return undefined;
  if (wanted.optional.some((each) => likenessOf(file.path, nameOf(each)) !== undefined)) return undefined;
  const renamed = workInAnyLanguage([moved(file, name)], assignment, false);
  const notes = [`${file.path} was graded as ${name}.`, ...renamed.notes];
  return { ...renamed, origins: { [name]: file.path }, misnamed: [name], notes };
}

function heldBy(error: unknown): Intake {
  if (error instanceof Held)
    return { kind: "held", reason: error.message, ...(error.between && { between: error.between }) };
  if (!["EACCES", "EPERM", "ENOENT", "ELOOP", "ENAMETOOLONG"].includes(codeOf(error) ?? "")) throw error;
  return { kind: "held", reason: `Part of the submission cannot be read: ${messageOf(error)}.` };
}
