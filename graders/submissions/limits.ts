import { Held } from "./listing.ts";

const MEGABYTE = 1024 * 1024;

/** For one submission, with every archive in it. docs/lms.md states them. */
export const LIMITS = {
  bytes: 200 * MEGABYTE,
  /** Files in archives, less junk. */
  files: 20_000,
  /** Entries of any kind, in archives or in a folder. */
  entries: 100_000,
  nesting: 4,
  /** Files that could be one of the spec's. Each is compared with the others. */
  copies: 200,
  /** A larger file that the spec does not ask for is left out. */
  extraFile: 20 * MEGABYTE,
  /** What the plain route gets, beyond the files that are graded. */
  handedInBytes: 32 * MEGABYTE,
  handedInFiles: 2000,
} as const;

type Measure = "bytes" | "files" | "entries";

/** Counts what one submission uses, and holds it at the first limit that it passes. */
export type Budget = (measure: Measure, amount: number) => void;

export function newBudget(): Budget {
  const used = { bytes: 0, files: 0, entries: 0 };
  return (measure, amount) => {
    used[measure] += amount;
    if (used[measure] <= LIMITS[measure]) return;
    const limit = measure === "bytes" ? megabytes(LIMITS.bytes) : `${LIMITS[measure].toLocaleString("en")} ${measure}`;
    throw new Held(`The submission holds more than the limit of ${limit}. Hand in only the assignment's files.`);
  };
}

export function megabytes(bytes: number): string {
  return `${Math.round(bytes / MEGABYTE)} MB`;
}
