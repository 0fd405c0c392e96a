import { type Candidate, candidatesIn } from "./candidates.ts";
import { ambiguity, choose, isSpare } from "./choose.ts";
import { isLeftBy } from "./junk.ts";
import type { Listing } from "./listing.ts";
import { commonFolder, folderOf, foldersUp, groupBy, nameOf } from "./paths.ts";
import { contentOf } from "./repair.ts";
import { preferredFolders } from "./scope.ts";
import type { Wanted } from "./wanted.ts";

/** Where the work is in a submission. */
export interface WorkLocation {
  /** Where most of the spec's files are. It becomes the top of the work folder. */
  readonly home: string;
  /** Where the student's other sources and data may be. */
  readonly project: string;
  /** Where their own build starts. */
  readonly root: string;
  readonly chosen: readonly Candidate[];
  readonly passedOver: readonly Candidate[];
  /** Near misses that were not taken. */
  readonly unused: readonly Candidate[];
  /** What lies under `root`. */
  readonly files: Listing;
  /** Folders that hold another copy of the work. */
  readonly rivals: readonly string[];
}

const BUILD_FILE = /^(?:(?:GNU)?[Mm]akefile|CMakeLists\.txt)$/;
const SOURCE_FOLDER = /(?<=^|\/)(?:src|sources?)\/(?!(?:.*\/)?src\/).*$/i;

export function locateWork(listing: Listing, wanted: Wanted, numberedByLms: boolean): WorkLocation {
  const files = listing.filter(({ path }) => !isLeftBy(wanted.rules, path));
  const all = candidatesIn(files, wanted);
  const allowed = all.filter(
    ({ likeness }) => wanted.acceptMisnamed || likeness === "exact" || (numberedByLms && likeness === "numbered"),
  );
  const required = allowed.filter(({ name }) => wanted.required.includes(name));
  const holders = required.length > 0 ? required.map(({ home }) => home) : otherHomes(files, allowed, wanted);
  const scopes = preferredFolders(holders, wanted.folder);
  const inScope = (path: string): boolean => scopes.some((scope) => path.startsWith(scope));
  const main = choose(
    required.filter(({ file }) => inScope(file.path)),
    wanted.required,
  );

  const homes =
    main.chosen.length > 0 ? main.chosen.map(({ home }) => home) : topmost(holders.filter(inScope), files, wanted);
  const common = commonFolder(homes);
  const scope = scopes.find((each) => common.startsWith(each)) ?? "";
  const project = scope === "" ? projectAround(common, main.chosen, wanted) : scope;
  const buildFolders = new Set(
    files.filter(({ path }) => isBuildFile(nameOf(path), wanted)).map((f) => folderOf(f.path)),
  );
  const built = foldersUp(common).find((folder) => folder.startsWith(scope) && buildFolders.has(folder));
  const root = built ?? project;
  const home = main.chosen.length > 0 ? busiest(main.chosen, wanted.required) : common;

  const current = (path: string): boolean => !main.rivals.some((rival) => path.startsWith(rival));
  const optional = allowed.filter(
    (each) =>
      wanted.optional.includes(each.name) &&
      current(each.file.path) &&
      (each.home === root || (each.home.startsWith(project) && !isSpare(each.home.slice(common.length)))),
  );
  const extra = choose(nearest(optional, home), wanted.optional);
  const chosen = [...main.chosen, ...extra.chosen];
  const top = commonFolder([root, project]);
  return {
    home,
    project,
    root,
    chosen,
    passedOver: [...main.passedOver, ...extra.passedOver],
    unused: all.filter((each) => each.file.path.startsWith(top) && !chosen.includes(each)),
    files: files.filter(({ path }) => path.startsWith(top)),
    rivals: main.rivals,
  };
}

/** Where the work is, going by globs and optional files, when none of the files that it must have is there. */
function otherHomes(files: Listing, candidates: readonly Candidate[], wanted: Wanted): string[] {
  const globs = wanted.globs.some(({ required }) => required) ? wanted.globs.filter((g) => g.required) : wanted.globs;
  const matched = files.flatMap(({ path }) => {
    const homes = foldersUp(folderOf(path));
    return homes.find((home) => globs.some(({ matches }) => matches(path.slice(home.length)))) ?? [];
  });
  return [...new Set(matched.length > 0 ? matched : candidates.map(({ home }) => home))];
}

/** The folders that no other holds. Two of them with the same files are two copies of the work. */
function topmost(folders: readonly string[], files: Listing, wanted: Wanted): string[] {
  const all = new Set(folders);
  const outer = folders.filter((folder) => !foldersUp(folder).some((above) => above !== folder && all.has(above)));
  const common = commonFolder(outer);
  const current = outer.filter((folder) => !isSpare(folder.slice(common.length)));
  const tops = current.length > 0 ? current : outer;
  const isTop = new Set(tops);
  const own = files.flatMap((file) => {
    const top = foldersUp(folderOf(file.path)).find((folder) => isTop.has(folder));
    const path = file.path.slice(top?.length);
    const counts = wanted.optional.includes(path) || wanted.globs.some(({ matches }) => matches(path));
    const isMarker = wanted.rules.some(({ folderMarkers }) => folderMarkers?.includes(path));
    return top !== undefined && counts && !isMarker ? [{ top, path, file }] : [];
  });
  const copies = new Set<string>();
  for (const [path, [first, ...others]] of groupBy(own, (each) => each.path)) {
    for (const { top, file } of others) {
      if (contentOf(first.file.read()) !== contentOf(file.read())) throw ambiguity(path, first.file.path, file.path);
      if (top !== first.top) copies.add(top);
    }
  }
  const kept = tops.filter((folder) => !copies.has(folder));
  return kept.length > 0 ? kept : tops;
}

function isBuildFile(name: string, { rules }: Wanted): boolean {
  return BUILD_FILE.test(name) || rules.some(({ buildFiles }) => buildFiles?.includes(name));
}

/** Climbs out of `src/`, and out of the folders of a package. */
function projectAround(folder: string, chosen: readonly Candidate[], wanted: Wanted): string {
  const first = chosen.find(({ name, home }) => wanted.rulesFor(name)?.declaredFolder && home === folder);
  const declared = first && wanted.rulesFor(first.name)?.declaredFolder?.(contentOf(first.file.read()));
  const packaged = declared !== undefined && `/${folder}`.endsWith(`/${declared}`);
  return (packaged ? folder.slice(0, -declared.length) : folder).replace(SOURCE_FOLDER, "");
}

/** The folder with most of the files; of equals, the one that has the spec's first. */
function busiest(chosen: readonly Candidate[], names: readonly string[]): string {
  const ordered = chosen.toSorted((a, b) => names.indexOf(a.name) - names.indexOf(b.name));
  return [...groupBy(ordered, ({ home }) => home)].sort(([, a], [, b]) => b.length - a.length)[0]?.[0] ?? "";
}

/** An optional file beside the rest of the work is the one, whatever lies elsewhere. */
function nearest(candidates: readonly Candidate[], home: string): Candidate[] {
  return [...groupBy(candidates, ({ name }) => name).values()].flatMap((group) => {
    const beside = group.filter((each) => each.home === home);
    return beside.length > 0 ? beside : group;
  });
}
