import { isUtf8 } from "node:buffer";
import { crc32, inflateRawSync } from "node:zlib";
import yauzl from "yauzl";
import { codeOf } from "../model/errors.ts";
import type { ArchiveMember, Bytes } from "./archive-member.ts";
import type { Budget } from "./limits.ts";
import { Held } from "./listing.ts";

const STORED = 0;
const DEFLATED = 8;
const UTF8_NAME = 0x800;
const LOCAL_HEADER = 30;

/** Reads the zip's index alone. Each member is inflated when it is asked for, so a whole class needs little memory. */
export async function zipMembers(label: string, bytes: Bytes, budget: Budget): Promise<ArchiveMember[]> {
  const members: ArchiveMember[] = [];
  try {
    const options = { lazyEntries: true, decodeStrings: false, validateEntrySizes: false };
    const zip = await yauzl.fromRandomAccessReaderPromise(new Reader(bytes), bytes.size, options);
    budget("entries", zip.entryCount);
    for await (const entry of zip.eachEntry()) {
      const name = entryName(entry);
      const type = (entry.externalFileAttributes >>> 28) & 0xf;
      const kind = /[\\/]$/.test(name) ? "folder" : type === 0xa ? "link" : "file";
      members.push({ name, kind, size: entry.uncompressedSize, read: reader(`${name} in ${label}`, entry, bytes) });
    }
  } catch (error) {
    if (error instanceof Held || codeOf(error) !== undefined) throw error;
    throw new Held(`${label} is damaged or was cut short, so it cannot be unpacked. Make or fetch it again.`);
  }
  return members;
}

/** macOS and Linux write UTF-8 without saying so. Anything else is in the old DOS code page. */
function entryName({ generalPurposeBitFlag, fileNameRaw, extraFields }: yauzl.Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_NAME : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, true);
}

function reader(label: string, entry: yauzl.Entry, bytes: Bytes): () => Uint8Array {
  const { compressionMethod: method, compressedSize, uncompressedSize: size, crc32: sum } = entry;
  const offset = entry.relativeOffsetOfLocalHeader;
  const encrypted = entry.isEncrypted();
  return () => {
    if (encrypted) throw new Held(`${label} is encrypted. Zip it again without a password.`);
    if (method !== STORED && method !== DEFLATED) {
      throw new Held(`${label} is compressed in an unusual way (method ${method}). Zip it again with Deflate.`);
    }
    const damaged = (): Held => new Held(`${label} is damaged. Make or fetch the zip again.`);
    const oversize = (): Held => new Held(`${label} unpacks to more than the ${size} bytes that the zip states.`);
    const header = bytes.slice(offset, LOCAL_HEADER);
    if (header.length < LOCAL_HEADER) throw damaged();
    // Deflate never adds this much, so a member cannot cost more to read than its stated size.
    if (compressedSize > size * 1.2 + 1024) throw oversize();
    const raw = bytes.slice(offset + LOCAL_HEADER + header.readUInt16LE(26) + header.readUInt16LE(28), compressedSize);
    let content = raw;
    try {
      if (method === DEFLATED && raw.length > 0) content = inflateRawSync(raw, { maxOutputLength: size + 1 });
    } catch (error) {
      throw codeOf(error) === "ERR_BUFFER_TOO_LARGE" ? oversize() : damaged();
    }
    if (content.length > size) throw oversize();
    if (content.length < size || crc32(content) !== sum) throw damaged();
    return content;
  };
}

class Reader extends yauzl.RandomAccessReader {
  readonly #bytes: Bytes;

  constructor(bytes: Bytes) {
    super();
    this.#bytes = bytes;
  }

  override read(
    buffer: Buffer,
    offset: number,
    length: number,
    position: number,
    done: (error: Error | null, count?: number) => void,
  ): void {
    Promise.resolve()
      .then(() => done(null, this.#bytes.slice(position, length).copy(buffer, offset)))
      .catch(done);
  }
}
