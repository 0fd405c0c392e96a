import type { Blob } from "../model/data.ts";
import { asBuffer } from "./text.ts";

/** A larger file is held as its bytes, once, and not as text from which each use would make another copy. */
export const LARGEST_TEXT_BLOB = 1024 * 1024;

export function blobOf(bytes: Uint8Array): Blob {
  return bytes.length > LARGEST_TEXT_BLOB ? largeBlob(() => bytes) : asBuffer(bytes).toString("base64");
}

/** `read` is called at most once, when the bytes are first needed. */
export function largeBlob(read: () => Uint8Array): Blob {
  let known: Uint8Array | undefined;
  const bytes = (): Uint8Array => (known ??= read());
  return { bytes, toJSON: () => asBuffer(bytes()).toString("base64") };
}

/** The bytes may be shared, so they must not be changed. */
export function bytesOfBlob(blob: Blob | undefined): Buffer {
  return typeof blob === "object" ? asBuffer(blob.bytes()) : Buffer.from(blob ?? "", "base64");
}

/** For a search among code. A large file is data, and counts as empty. */
export function bytesOfSmallBlob(blob: Blob | undefined): Buffer {
  return bytesOfBlob(typeof blob === "string" ? blob : undefined);
}
