import { asBuffer } from "../files/text.ts";
import type { Tree } from "../model/data.ts";
import type { Work } from "../model/work.ts";
import { isArchive } from "./archive.ts";
import { isProgram } from "./junk.ts";
import { LIMITS } from "./limits.ts";
import type { Listed, Listing } from "./listing.ts";
import type { WorkLocation } from "./location.ts";
import { foldersUp, nameOf } from "./paths.ts";
import { type Placement, put, workPath } from "./placement.ts";
import { contentOf } from "./repair.ts";
import type { Wanted } from "./wanted.ts";

/** What intake made of a submission. */
export interface Chosen {
  readonly listing: Listing;
  readonly location: WorkLocation;
  readonly placed: Placement;
  readonly laidOut: Placement;
  readonly work: Pick<Work, "files" | "folder" | "missing">;
}

/**
 * The work for the plain route. The spec's files stay where the spec wants them, with the bytes that were handed in,
 * and the rest of the project lies around them. Undefined where that is the work copy already.
 */
export function handedInOf(chosen: Chosen, wanted: Wanted): Work["handedIn"] {
  const { location, placed, laidOut, work } = chosen;
  const { project, root } = location;
  const [files, folder] = [new Map(placed), new Map(laidOut)];
  const [inFiles, inFolder] = [new Set(placed.values()), new Set(laidOut.values())];
  const code = [...inFiles].flatMap((file) => (wanted.isSource(file.path) ? [contentOf(file.read())] : [])).join("\n");
  const isData = ({ path }: Listed): boolean => !wanted.isSource(path);
  // A program may be meant to run from a folder above its own, and name a file from there, whole or in parts.
  const namedFromAbove = (file: Listed): string[] =>
    isData(file)
      ? foldersUp(location.home)
          .filter((above) => file.path.startsWith(above))
          .map((above) => file.path.slice(above.length))
          .filter((path) => path.split("/").every((part) => code.includes(part)))
      : [];

  const candidates = chosen.listing.filter(
    (file) =>
      (file.path.startsWith(project) || file.path.startsWith(root) || namedFromAbove(file).length > 0) &&
      !isBarred(file, chosen),
  );
  const isLikelyUsed = (file: Listed): boolean => !isData(file) || code.includes(nameOf(file.path));
  for (const file of withinRoom(candidates, isLikelyUsed, new Set([...inFiles, ...inFolder]))) {
    if (file.path.startsWith(project) && !inFiles.has(file)) put(files, workPath(file.path, location, wanted), file);
    for (const path of namedFromAbove(file)) put(files, path, file);
    if (wanted.builds && file.path.startsWith(root) && !inFolder.has(file))
      put(folder, file.path.slice(root.length), file);
  }
  const handedIn = { files: unlessSame(files, work.files), folder: unlessSame(folder, work.folder) };
  return handedIn.files === work.files && handedIn.folder === work.folder ? undefined : handedIn;
}

/** Two versions of the work are never mixed, and a name that the spec refused gets no second way in. */
function isBarred(file: Listed, { location: { rivals, unused, passedOver }, work }: Chosen): boolean {
  return (
    rivals.some((rival) => file.path.startsWith(rival)) ||
    passedOver.some((each) => each.file === file) ||
    unused.some((each) => each.file === file && work.missing.includes(each.name))
  );
}

/** Files that are already in use take no room. Of the rest, the likeliest and smallest go first, and no built code goes. */
function withinRoom(files: Listing, isLikelyUsed: (file: Listed) => boolean, inUse: ReadonlySet<Listed>): Listed[] {
  const ranked = files.flatMap((file) => {
    const size = inUse.has(file) ? 0 : unlessUnreadable(() => file.size());
    return size === undefined ? [] : [{ file, size, rank: Number(!isLikelyUsed(file)) }];
  });
  let room: number = LIMITS.handedInBytes;
  return ranked
    .sort((a, b) => a.rank - b.rank || a.size - b.size)
    .slice(0, LIMITS.handedInFiles)
    .flatMap(({ file, size }) => {
      if (size > room || unlessUnreadable(() => isBuilt(file)) !== false) return [];
      room -= size;
      return [file];
    });
}

/** A program, a static library, or an archive, from which code can be loaded. */
function isBuilt(file: Listed): boolean {
  if (isArchive(file.path)) return true;
  const start = asBuffer(file.read()).toString("latin1", 0, 64);
  return isProgram(file.path, file.read()) || /^(?:!<arch>\n|PK.*META-INF\/)/s.test(start);
}

/** A file that nothing asked for is no reason to hold a submission. */
function unlessUnreadable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

function unlessSame(placement: Placement, graded: Tree): Tree {
  const tree = new Map([...placement].map(([path, file]) => [path, file.read()]));
  return tree.size === graded.size && [...tree].every(([path, bytes]) => graded.get(path) === bytes) ? graded : tree;
}
