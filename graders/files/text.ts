import { isUtf8 } from "node:buffer";
import type { Input, Text } from "../model/data.ts";

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;
// biome-ignore lint/suspicious/noControlCharactersInRegex: finding them is its job
const CONTROL_CHARACTER = /[\0-\x06\x0e-\x19\x1c-\x1f]/;

/** Reads a program's bytes, losing none. */
export function bytesToText(bytes: Uint8Array): Text {
  const buffer = asBuffer(bytes);
  if (isUtf8(buffer)) return buffer.toString("utf8");
  let text = "";
  for (let at = 0; at < buffer.length; ) {
    const lead = buffer.readUInt8(at);
    const length = lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4;
    const valid = lead < 0x80 || isUtf8(buffer.subarray(at, at + length));
    text += valid ? buffer.toString("utf8", at, at + length) : String.fromCharCode(ESCAPE_BASE + lead);
    at += valid ? length : 1;
  }
  return text;
}

export function textToBytes(text: Input): Buffer {
  if (typeof text !== "string") return asBuffer(text);
  const pieces = text.split(ESCAPED_BYTE);
  return Buffer.concat(
    pieces.map((piece, index) => (index % 2 ? Buffer.of(piece.charCodeAt(0) - ESCAPE_BASE) : Buffer.from(piece))),
  );
}

/**
 * Whether these are data and not writing: they hold a control character that no terminal prints, or are mostly not
 * UTF-8. Text in an old encoding has only a few such bytes, among its letters.
 */
export function isBinary(text: Text): boolean {
  if (CONTROL_CHARACTER.test(text)) return true;
  const undecoded = (text.split(ESCAPED_BYTE).length - 1) / 2;
  return undecoded > 0.3 * text.length;
}

/** As `isBinary`, for bytes that are known to be UTF-8. */
export function hasControlBytes(bytes: Uint8Array): boolean {
  const controls = Array.from({ length: 32 }, (_, code) => code).filter((code) =>
    CONTROL_CHARACTER.test(String.fromCharCode(code)),
  );
  return controls.some((code) => asBuffer(bytes).includes(code));
}

export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

export function withLineFeeds(text: string): string {
  return text.replaceAll("\r\n", "\n");
}
