import type { Work } from "../model/work.ts";
import type { Candidate } from "./candidates.ts";
import { isSpare } from "./choose.ts";
import { handedInOf } from "./handed-in.ts";
import { isProgram } from "./junk.ts";
import { LIMITS, megabytes, newBudget } from "./limits.ts";
import { Held, type Listed, type Listing } from "./listing.ts";
import { locateWork, type WorkLocation } from "./location.ts";
import { earlierNames } from "./names.ts";
import { notesOn } from "./notes.ts";
import { extensionOf, folderOf, foldersUp, inOrder, nameOf, stemOf } from "./paths.ts";
import { type Placement, put, workPath } from "./placement.ts";
import { contentOf, type Repaired, repair } from "./repair.ts";
import type { Wanted } from "./wanted.ts";

/** Makes the work copy. `numberedByLms` says that a `-2` in a name is the LMS's doing, and no fault. */
export function workIn(listing: Listing, wanted: Wanted, numberedByLms: boolean): Work {
  const problem = listing.find((file) => file.problem !== undefined)?.problem;
  if (problem !== undefined) throw new Held(problem);
  const all = readOnce(listing);
  const location = locateWork(all, wanted, numberedByLms);
  const { chosen, root } = location;
  const large = new Set<string>();
  const fits = (file: Listed): boolean => file.size() <= LIMITS.extraFile || !large.add(file.path);

  const others = location.files.filter((file) => !chosen.some((each) => each.file === file));
  const extras = others.filter(
    (file) =>
      isBeside(file, location, wanted) && (isGlobbed(file.path, location, wanted) || isHelper(file, wanted, fits)),
  );
  const buildFiles = wanted.builds ? others.filter((file) => file.path.startsWith(root) && fits(file)) : [];
  const mentions = mentionsIn([...chosen.map(({ file }) => file), ...extras, ...buildFiles], wanted);
  const isCopy = (file: Listed): boolean =>
    location.unused.some((each) => each.file === file && each.likeness !== "typo" && !isNeeded(each, mentions, wanted));
  const names = new Map<Listed, string>(chosen.map(({ file, name }) => [file, nameOf(name)]));
  for (const file of extras) {
    const name = restoredName(file, location.files, mentions, wanted);
    if (name !== undefined && !isCopy(file)) names.set(file, name);
  }
  const renamed = (file: Listed): string => folderOf(file.path) + (names.get(file) ?? nameOf(file.path));
  // A file that the student's code asks for by its own name stays there too.
  const stayers = chosen.map(({ file }) => file).filter((file) => mentions(file.path, file));

  const placed = new Map(chosen.map(({ name, file }) => [name, file]));
  for (const file of extras) if (!isCopy(file)) put(placed, workPath(renamed(file), location, wanted), file);
  for (const file of stayers)
    if (wanted.reachOf(file.path) !== "linking") put(placed, workPath(file.path, location, wanted), file);
  const laidOut: Placement = new Map();
  for (const file of [...placed.values(), ...buildFiles]) {
    const beside = chosen.some((each) => folderOf(each.file.path) === folderOf(file.path));
    const stale = !names.has(file) && ((beside && isCopy(file)) || isProgram(file.path, file.read()));
    if (file.path.startsWith(root) && !stale) put(laidOut, renamed(file).slice(root.length), file);
  }
  for (const file of stayers) if (file.path.startsWith(root)) put(laidOut, file.path.slice(root.length), file);

  const repairs = new Map<Listed, Repaired>();
  const copy = ([path, file]: [string, Listed]): [string, Uint8Array] => {
    const kind = wanted.isSource(renamed(file)) ? "source" : "data";
    const repaired = repairs.get(file) ?? repair(file.read(), kind, wanted.rulesFor(renamed(file))?.declaresEncoding);
    repairs.set(file, repaired);
    return [path, repaired.bytes];
  };
  const files = new Map([...placed].map(copy));
  const repaired = [...repairs].map(([file, { had }]) => ({ path: file.path, had }));
  const missing = [
    ...wanted.required.filter((name) => !chosen.some((each) => each.name === name)),
    ...wanted.globs
      .filter(
        (glob) => glob.required && ![...files.keys()].some((path) => glob.matches(path) || glob.matches(nameOf(path))),
      )
      .map(({ glob }) => glob),
  ];
  const isFault = ({ likeness }: Candidate): boolean =>
    likeness !== "exact" && !(numberedByLms && likeness === "numbered");
  const folder = new Map([...laidOut].map(copy));
  const handedIn = handedInOf({ listing: all, location, placed, laidOut, work: { files, folder, missing } }, wanted);
  return {
    files,
    folder,
    ...(handedIn && { handedIn }),
    origins: Object.fromEntries([...placed].map(([path, file]) => [path, file.path])),
    missing,
    misnamed: chosen.filter(isFault).map(({ name }) => name),
    notes: [
      ...notesOn({ location, wanted, names, missing, repaired, numberedByLms }),
      ...[...large].map((path) => `${path} was left out, as it is larger than ${megabytes(LIMITS.extraFile)}.`),
    ],
  };
}

/** In one order, however they were packed. Each file is counted before it is read, and read at most once. */
function readOnce(listing: Listing): Listing {
  const budget = newBudget();
  const ordered = listing.toSorted((a, b) => inOrder(a.path, b.path));
  return ordered.map((file) => {
    let bytes: Uint8Array | undefined;
    let size: number | undefined;
    const sizeOnce = (): number => (size ??= file.size());
    const read = (): Uint8Array => {
      if (bytes === undefined) budget("bytes", sizeOnce());
      bytes ??= file.read();
      return bytes;
    };
    return { path: file.path, size: sizeOnce, read };
  });
}

function isBeside(file: Listed, location: WorkLocation, wanted: Wanted): boolean {
  const [{ path }, { project, home, rivals }] = [file, location];
  if (!path.startsWith(project) || rivals.some((rival) => path.startsWith(rival))) return false;
  const own = folderOf(path).slice((path.startsWith(home) ? home : project).length);
  // A compiler that looks through every folder for a declaration could find an old copy.
  if (wanted.reachOf(path) !== "declaration" || !isSpare(own)) return true;
  return file.size() <= LIMITS.extraFile && !isSpare(own.replace(packageInUse(file, location, wanted), ""));
}

/** As much of a source's package as the spec's files name. `com/example/` is then no folder of examples. */
function packageInUse(file: Listed, { chosen }: WorkLocation, wanted: Wanted): string {
  const declared = wanted.rulesFor(file.path)?.declaredFolder?.(contentOf(file.read())) ?? "";
  const code = chosen.map((each) => contentOf(each.file.read())).join("\n");
  return foldersUp(declared).find((folder) => code.includes(folder.replaceAll("/", "."))) ?? "";
}

/** A glob with no folder in it matches in any folder, since a program may open `data/words.txt`. */
function isGlobbed(path: string, { home, project }: WorkLocation, wanted: Wanted): boolean {
  const forms = [nameOf(path), path.slice(project.length), ...(path.startsWith(home) ? [path.slice(home.length)] : [])];
  return wanted.globs.some(({ matches }) => forms.some((form) => matches(form)));
}

function isHelper(file: Listed, wanted: Wanted, fits: (file: Listed) => boolean): boolean {
  if (!wanted.everything) return wanted.isSource(file.path) && extensionOf(file.path) !== "" && fits(file);
  return fits(file) && !isProgram(file.path, file.read());
}

type Mentions = (path: string, self: Listed) => boolean;

/** Whether other code names a file. */
function mentionsIn(files: Listing, wanted: Wanted): Mentions {
  let texts: [Listed, string][] | undefined;
  return (path, self) => {
    if (wanted.reachOf(path) === "declaration") return false;
    texts ??= files.filter((file) => wanted.isSource(file.path)).map((file) => [file, contentOf(file.read())]);
    const name = (wanted.reachOf(path) === "import" ? stemOf(path) : nameOf(path)).replace(/[^\p{L}\d]/gu, (c) =>
      /[$()*+.?[\\\]^{|}]/.test(c) ? `\\${c}` : c,
    );
    const lead = wanted.reachOf(path) === "import" ? "\\b(?:require\\w*|load|import|from)\\b.{0,200}" : "";
    const pattern = new RegExp(`${lead}(?<![\\w-])${name}(?![\\w-])`);
    return texts.some(([file, text]) => file !== self && pattern.test(text));
  };
}

/** A near miss that was not taken may still be a file in its own right, as `level-1.txt` beside `level.txt`. */
function isNeeded({ file, name, likeness }: Candidate, mentions: Mentions, wanted: Wanted): boolean {
  if (!wanted.isSource(name)) return true;
  return likeness === "exact" ? ["name", "import"].includes(wanted.reachOf(name)) : mentions(file.path, file);
}

/** The source `helper-1` gets its name back if the code asks for `helper`, which is not there. `level-1.txt` stays. */
function restoredName(file: Listed, files: Listing, mentions: Mentions, wanted: Wanted): string | undefined {
  const earlier = earlierNames(nameOf(file.path));
  if (earlier.length === 0 || mentions(file.path, file)) return undefined;
  const folder = folderOf(file.path);
  const name =
    wanted.reachOf(file.path) === "declaration"
      ? earlier.at(-1)
      : earlier.find((each) => mentions(folder + each, file));
  const isRival = ({ path }: Listed): boolean =>
    folderOf(path) === folder && [nameOf(path), ...earlierNames(nameOf(path))].some((each) => each === name);
  return files.some((other) => other !== file && isRival(other)) ? undefined : name;
}
