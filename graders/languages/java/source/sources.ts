import { posix } from "node:path";
import { decodeSaved } from "../../../files/encoding.ts";
import type { Task } from "../../language.ts";
import { type Outline, outlineOf } from "./outline.ts";

/** A .java file of the work folder. */
export interface Source {
  readonly path: string;
  /** The file's name without `.java`. */
  readonly stem: string;
  readonly text: string;
  readonly outline: Outline;
  readonly staff: boolean;
}

/** A student's class in one of these would take the place of the launcher's, or of an assertion. */
const RESERVED_PACKAGE = /^goldstar$|^(org\.junit|junit\.framework|org\.(hamcrest|opentest4j|assertj))(\.|$)/;

const scanned = new WeakMap<Uint8Array, Pick<Source, "text" | "outline">>();

/** In order of their claim to a class name: staff files, the files that the spec asks for, then the rest. */
export function sourcesOf({ files, staffFiles, sources }: Task): Source[] {
  const rank = (path: string): number => (staffFiles.has(path) ? 0 : sources.includes(path) ? 1 : 2);
  const depth = (path: string): number => path.split("/").length;
  return [...files]
    .filter(([path]) => path.endsWith(".java") && stemOf(path) !== "module-info")
    .sort(([a], [b]) => rank(a) - rank(b) || depth(a) - depth(b) || (a < b ? -1 : 1))
    .map(([path, bytes]) => ({ path, stem: stemOf(path), staff: staffFiles.has(path), ...scan(bytes) }))
    .filter(({ staff, outline }) => staff || !RESERVED_PACKAGE.test(outline.package?.name ?? ""));
}

/** A compact source file is one class, which has the file's name and holds all that the file declares. */
export function isCompact({ stem, outline }: Source): boolean {
  return outline.compact && !outline.types.some(({ name }) => name === stem);
}

/** The simple names of its top-level classes. */
export function typesOf(source: Source): string[] {
  return isCompact(source) ? [source.stem] : source.outline.types.map(({ name }) => name);
}

export function stemOf(path: string): string {
  return posix.basename(path, ".java");
}

function scan(bytes: Uint8Array): Pick<Source, "text" | "outline"> {
  let found = scanned.get(bytes);
  if (found === undefined) {
    // What is not text to an editor, such as a file with a NUL in a comment, may still be Java to javac.
    const text = (decodeSaved(bytes)?.text ?? Buffer.from(bytes).toString()).replace(/\r\n?/g, "\n");
    found = { text, outline: outlineOf(text) };
    scanned.set(bytes, found);
  }
  return found;
}
