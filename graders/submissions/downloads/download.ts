import { decodeSaved } from "../../files/encoding.ts";
import type { FileItem, Item } from "../item.ts";
import { Held } from "../listing.ts";
import type { Student } from "../student.ts";

/** One file or folder of a download, and whose it is. */
export interface Piece {
  readonly student: Student;
  readonly item: Item;
  /** The path that the item has in the submission: empty for a folder or an archive that is the whole of it. */
  readonly path: string;
  /** The item is no file of the student's, but this: "a text entry", "a link". */
  readonly instead?: string;
}

export interface Reading {
  readonly pieces: readonly Piece[];
  /** The LMS's own files, which are neither work nor strays. */
  readonly own?: readonly Item[];
}

export interface Hints {
  /** The ids of a roster, for names that can be read in two ways. */
  readonly knownIds?: ReadonlySet<string>;
}

/** Picks out the items that are named in one LMS's way. */
export type Download = (items: readonly Item[], hints: Hints) => Reading | Promise<Reading>;

/** An LMS's own text file, or nothing if it cannot be read. */
export function textOf(item: FileItem): string | undefined {
  try {
    const bytes = item.bytes();
    return decodeSaved(bytes.slice(0, bytes.size))?.text;
  } catch (error) {
    if (error instanceof Held) return undefined;
    throw error;
  }
}
