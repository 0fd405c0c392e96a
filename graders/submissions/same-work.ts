import { hashBytes } from "../files/hash.ts";
import { isArchive, withoutJunk } from "./archive.ts";
import { opened } from "./intake.ts";
import { LIMITS, newBudget } from "./limits.ts";
import { Held, type Listed, type Listing } from "./listing.ts";
import { undecorated } from "./names.ts";
import { commonFolder, folderOf, nameOf } from "./paths.ts";
import { contentOf } from "./repair.ts";

/**
 * Whether two submissions hold the same files. How they were packed does not count: archives, a wrapper folder, a
 * number that an LMS added to a name, and each text's encoding and line ends.
 */
export async function isSameWork(a: Listing, b: Listing): Promise<boolean> {
  return (await outlineOf(a)) === (await outlineOf(b));
}

/** Each archive becomes a folder of its own name. One that cannot be opened stays as it is. */
export async function withArchivesOpened(files: Listing, depth = 0, budget = newBudget()): Promise<Listing> {
  const all: Listing[] = [];
  for (const file of files) {
    const inner = isArchive(file.path) && depth < LIMITS.nesting && (await opened(file, budget).catch(unlessHeld));
    all.push(inner ? await withArchivesOpened(inner, depth + 1, budget) : [file]);
  }
  return all.flat();
}

/** Equal for two copies of a file, however each was saved. One that is too large to compare goes by its size. */
export function contentKeyOf(file: Listed): string {
  try {
    return file.size() > LIMITS.extraFile ? String(file.size()) : hashBytes(contentOf(file.read()));
  } catch {
    return "unreadable";
  }
}

async function outlineOf(listing: Listing): Promise<string> {
  const files = withoutJunk(await withArchivesOpened(listing));
  const start = commonFolder(files.map(({ path }) => folderOf(path))).length;
  const lines = files.map((file) => {
    const folders = folderOf(file.path).slice(start).split("/");
    const place = folders.map((name) => (isArchive(name) ? "" : name)).filter(Boolean);
    return JSON.stringify([...place, undecorated(nameOf(file.path)), contentKeyOf(file)]);
  });
  return lines.sort().join("\n");
}

function unlessHeld(error: unknown): undefined {
  if (error instanceof Held) return undefined;
  throw error;
}
