import { isUtf8 } from "node:buffer";
import { readFileSync, statSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { blobOf, bytesOfBlob, LARGEST_TEXT_BLOB } from "../files/blobs.ts";
import { isFile, isFolder, readStaffTree } from "../files/disk.ts";
import { decodeSaved } from "../files/encoding.ts";
import { hashBytes } from "../files/hash.ts";
import { asBuffer, bytesToText, hasControlBytes, isBinary, withLineFeeds } from "../files/text.ts";
import type { StaffFile } from "../model/check.ts";
import type { Text, Tree } from "../model/data.ts";
import type { SpecContext } from "./context.ts";
import type { WrittenSettings } from "./schema.ts";
import type { Path } from "./source.ts";
import { didYouMean } from "./spelling.ts";

/** In bytes. It is more than feedback shows of an input. */
const START_OF_INPUT = 16_000;
const [LINE_FEED, CARRIAGE_RETURN] = [10, 13];

type WrittenStaffFile = Exclude<WrittenSettings["staff-files"], string | undefined>[number];

/** For each spec, by source: many checks may name one large file. */
const alreadyRead = new WeakMap<object, Map<string, [name: string, blob: string][]>>();

/** Text that is written in the spec, or kept in a fixture. */
export function textOrFixture(context: SpecContext, written: string | { from: string }, path: Path): Text {
  return typeof written === "string" ? written : fixtureText(context, written.from, [...path, "from"]);
}

export function stdinOf(
  context: SpecContext,
  written: string | { from: string },
  path: Path,
): { stdin: Text; stdinBlob?: string } {
  const file = typeof written === "string" ? "" : join(context.paths.inputs, written.from);
  if (typeof written === "string" || !isFile(file) || statSync(file).size <= LARGEST_TEXT_BLOB)
    return { stdin: textOrFixture(context, written, path) };
  const stdinBlob = staffFilesOf(context, { file: "stdin", from: written.from }, path)[0]?.blob ?? "";
  const start = bytesToText(bytesOfBlob(context.blobs[stdinBlob]).subarray(0, START_OF_INPUT));
  return { stdin: `${start}\n[The rest is in ${written.from}.]\n`, stdinBlob };
}

export function fixtureText(context: SpecContext, name: string, path: Path): Text {
  const file = join(context.paths.inputs, name);
  if (isFile(file)) return bytesToText(cleanedInPlace(readFileSync(file)));
  reportMissing(context, name, path);
  return "(missing)";
}

export function fixtureFolder(context: SpecContext, name: string, path: Path): Tree {
  const tree = readStaffTree(join(context.paths.inputs, name));
  if (tree.size === 0) reportMissing(context, name, path);
  return tree;
}

/** A folder stands for all the files in it. A hidden file that is no fixture is the reference's. */
export function staffFilesOf(context: SpecContext, written: WrittenStaffFile, path: Path): readonly StaffFile[] {
  const entry = typeof written === "string" ? { file: written } : written;
  const file = posix.normalize(entry.file.replaceAll("\\", "/"));
  const use = entry["second-try"]
    ? ({ ifMissing: true, secondTry: true } as const)
    : { ifMissing: entry["if-missing"] ?? false };
  if (/^(\/|\.\.(\/|$)|[a-z]:)/i.test(file)) {
    context.report(path, `"${entry.file}" lies outside the work folder`, "Give a relative name, without `..`.");
  }
  if (entry.text !== undefined) {
    if (entry.from !== undefined) context.report(path, 'a staff file has both "text" and "from"', "Keep one.");
    return [{ file, blob: storeBlob(context, Buffer.from(entry.text)), ...use }];
  }
  const from = entry.from ?? file;
  const { inputs, reference } = context.paths;
  const isFromReference = entry.hidden === true && !isFile(join(inputs, from)) && isFile(join(reference, from));
  const source = join(isFromReference ? reference : inputs, from);
  const read = (): [name: string, blob: string][] => {
    const tree = isFile(source)
      ? new Map([["", readFileSync(source)]])
      : fixtureFolder(context, from, entry.from === undefined ? path : [...path, "from"]);
    return [...tree].map(([name, bytes]) => [name, storeBlob(context, entry["as-is"] ? bytes : cleanedInPlace(bytes))]);
  };
  const known = alreadyRead.get(context.blobs) ?? new Map<string, ReturnType<typeof read>>();
  const key = `${entry["as-is"] ?? false} ${source}`;
  const blobs = known.get(key) ?? read();
  if (blobs.length > 0) alreadyRead.set(context.blobs, known.set(key, blobs));
  return blobs.map(([name, blob]) => ({ file: posix.join(file, name), blob, ...use }));
}

export function treeAsStaffFiles(context: SpecContext, tree: Tree): readonly StaffFile[] {
  return [...tree].map(([file, bytes]) => ({ file, blob: storeBlob(context, cleaned(bytes)), ifMissing: false }));
}

/**
 * A text file without what Notepad or a Windows checkout adds, so that goldens and fingerprints are the same on
 * every machine. Anything that is not plainly Unicode text is left alone.
 */
export function cleaned(bytes: Uint8Array): Uint8Array {
  return cleanedInPlace(Buffer.from(bytes));
}

/** UTF-8 is never made into a string, which would take several times the memory of a large data file. */
function cleanedInPlace(bytes: Uint8Array): Uint8Array {
  const buffer = asBuffer(bytes);
  if (!isUtf8(buffer)) {
    const saved = ["fffe", "feff"].includes(buffer.toString("hex", 0, 2)) ? decodeSaved(buffer) : undefined;
    return saved?.bom && !isBinary(saved.text) ? Buffer.from(withLineFeeds(saved.text)) : bytes;
  }
  const text = buffer.subarray(buffer.toString("hex", 0, 3) === "efbbbf" ? 3 : 0);
  const first = text.indexOf("\r\n");
  if ((first < 0 && text.length === buffer.length) || hasControlBytes(text)) return bytes;
  let length = first < 0 ? text.length : first;
  for (let at = length; at < text.length; at++) {
    const byte = text[at] as number;
    if (byte !== CARRIAGE_RETURN || text[at + 1] !== LINE_FEED) text[length++] = byte;
  }
  return text.subarray(0, length);
}

function storeBlob(context: SpecContext, bytes: Uint8Array): string {
  const hash = hashBytes(bytes);
  context.blobs[hash] ??= blobOf(bytes);
  return hash;
}

function reportMissing({ paths, report, typedAt }: SpecContext, name: string, path: Path): void {
  // Without an id, which has been reported, there is no folder to look in.
  if (!typedAt(["id"])) return;
  const folder = relative(paths.course, paths.inputs);
  if (isFolder(join(paths.inputs, name))) {
    report(path, `the fixture "${name}" is a folder, or an empty one`, `Name a file in ${folder}.`);
    return;
  }
  const advice = didYouMean(name, readStaffTree(paths.inputs).keys()).trim() || `Put it in ${folder}.`;
  report(path, `missing fixture "${name}"`, advice, isFolder(paths.inputs) ? undefined : "no folder of inputs");
}
