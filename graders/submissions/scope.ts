import { sameNumbers } from "./names.ts";
import { foldersUp, segmentsOf } from "./paths.ts";

/**
 * The folders that answer best to the spec's preferred one, among those that hold any of the work. The submission
 * may begin above it, or anywhere along it. With none, the answer is the whole submission.
 */
export function preferredFolders(holders: readonly string[], preferred: string | undefined): string[] {
  const wanted = segmentsOf(preferred ?? "");
  const folders = [...new Set(holders.flatMap(foldersUp))];
  for (let end = wanted.length; end > 0; end--) {
    for (let start = 0; start < end; start++) {
      const found = folders.filter((folder) =>
        endsWith(segmentsOf(folder), wanted.slice(start, end), wanted[start - 1]),
      );
      if (found.length > 0) return found;
    }
  }
  return [""];
}

/** `P02/full_credit` does not answer to `P03/full_credit`: it is another week's. */
function endsWith(segments: readonly string[], tail: readonly string[], before: string | undefined): boolean {
  const start = segments.length - tail.length;
  const answers = (segment: string, index: number): boolean => {
    const actual = segments[start + index] ?? "";
    return letters(actual) === letters(segment) && sameNumbers(actual, segment);
  };
  if (start < 0 || !tail.every(answers)) return false;
  const parent = segments[start - 1];
  return before === undefined || parent === undefined || letters(parent) !== letters(before);
}

function letters(segment: string): string {
  return segment.toLowerCase().replace(/[\s\d_-]/g, "");
}
