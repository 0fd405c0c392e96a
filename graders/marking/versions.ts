import type { Listed, Listing } from "../submissions/listing.ts";
import { commonFolder, folderOf, isPartOf, segmentsOf } from "../submissions/paths.ts";

/** One of two versions of the work in a submission. */
export interface Version {
  /** What must be left out for the other to be graded: a file, or a folder with a final `/`. */
  readonly part: string;
  /** By a path that is the same in both versions. */
  readonly files: ReadonlyMap<string, Listed>;
}

/** The versions that two rival files belong to. A file in a folder that the other is not in takes that folder with it. */
export function versionsOf(listing: Listing, between: readonly [string, string]): [Version, Version] {
  const common = commonFolder(between.map(folderOf));
  const partOf = (path: string): string => {
    const [branch] = segmentsOf(folderOf(path).slice(common.length));
    return branch === undefined ? path : `${common}${branch}/`;
  };
  const version = (own: string, other: string): Version => {
    const [part, rival] = [partOf(own), partOf(other)];
    const home = part === own ? common : part;
    // Two files side by side are versions of that file alone.
    const isOwn = ({ path }: Listed): boolean =>
      part === own && rival === other ? path === own : path.startsWith(home) && !isPartOf(path, rival);
    const nameOf = (path: string): string => (path === own ? "" : path.slice(home.length));
    return { part, files: new Map(listing.filter(isOwn).map((file) => [nameOf(file.path), file])) };
  };
  return [version(between[0], between[1]), version(between[1], between[0])];
}
