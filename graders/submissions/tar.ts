import { pipeline, Readable } from "node:stream";
import { createGunzip } from "node:zlib";
import { Parser } from "tar/parse";
import type { ReadEntry } from "tar/read-entry";
import type { ArchiveMember, Bytes } from "./archive-member.ts";
import type { Budget } from "./limits.ts";
import { Held, partsOf } from "./listing.ts";

const CHUNK = 256 * 1024;

/** A tar has no index, so all of it is unpacked, and its junk counts towards the limit on bytes. */
export async function tarMembers(
  label: string,
  bytes: Bytes,
  gzipped: boolean,
  budget: Budget,
): Promise<ArchiveMember[]> {
  const members: ArchiveMember[] = [];
  let failure: unknown;
  const parser = new Parser({ strict: true, brotli: false, zstd: false });
  parser.on("error", (error) => {
    failure ??= error;
  });
  let ended = false;
  parser.on("eof", () => {
    ended = true;
  });
  parser.on("entry", (entry: ReadEntry) => members.push(memberOf(entry)));
  try {
    const chunks = Readable.from(chunksOf(bytes));
    // A failure in either stream reaches the loop below.
    const plain = gzipped ? pipeline(chunks, createGunzip({ chunkSize: CHUNK }), () => {}) : chunks;
    let counted = 0;
    let first = true;
    for await (const chunk of plain as AsyncIterable<Buffer>) {
      // The parser would unpack a second layer of gzip itself, where its bytes could not be counted.
      if (first && chunk[0] === 0x1f) throw new Held(`${label} is compressed twice. Hand in a zip or a tar.gz.`);
      first = false;
      budget("bytes", chunk.length);
      // The parser would hoard whatever follows the archive's end, copying it again for each chunk.
      if (!ended) parser.write(chunk);
      budget("entries", members.length - counted);
      counted = members.length;
      if (failure !== undefined) throw failure;
    }
    parser.end();
    if (failure !== undefined) throw failure;
  } catch (error) {
    if (error instanceof Held) throw error;
    throw new Held(`${label} is damaged or was cut short, so it cannot be unpacked. Make or fetch it again.`);
  }
  return members;
}

function* chunksOf(bytes: Bytes): Generator<Buffer> {
  for (let at = 0; at < bytes.size; at += CHUNK) yield bytes.slice(at, CHUNK);
}

function memberOf(entry: ReadEntry): ArchiveMember {
  const { path: name, type, size, linkpath = "" } = entry;
  const chunks: Buffer[] = [];
  const plain = type === "File" || type === "OldFile" || type === "ContiguousFile";
  if (plain) entry.on("data", (chunk) => chunks.push(chunk));
  else entry.resume();
  if (plain) return { name, kind: "file", size, read: () => Buffer.concat(chunks) };
  if (type !== "SymbolicLink" && type !== "Link") return { name, kind: "folder", size: 0, read: () => Buffer.of() };
  // A hard link names its target from the top of the archive.
  const up = type === "Link" && !linkpath.startsWith("/") ? "../".repeat(Math.max(partsOf(name).length - 1, 0)) : "";
  return { name, kind: "link", size: 0, read: () => Buffer.from(up + linkpath) };
}
