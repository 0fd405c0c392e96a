import { isUtf8 } from "node:buffer";
import { asBuffer } from "./text.ts";

export type Encoding = "utf-8" | "utf-16le" | "utf-16be" | "windows-1252";

/** A text file as an editor or a spreadsheet saved it. `text` has no byte order mark, and its own line ends. */
export interface SavedText {
  readonly text: string;
  readonly encoding: Encoding;
  readonly bom: boolean;
}

// Some Node releases decode "windows-1252" as Latin-1, which differs in exactly these 32 places.
const WINDOWS_1252_HIGH = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ";

/** Undefined for a file that is not text. */
export function decodeSaved(bytes: Uint8Array): SavedText | undefined {
  const buffer = asBuffer(bytes);
  const encoding = encodingOf(buffer);
  if (encoding === undefined) return undefined;
  const text = decode(buffer, encoding);
  if (text.includes("\0")) return undefined;
  const bom = text.startsWith("\ufeff");
  return { text: bom ? text.slice(1) : text, encoding, bom };
}

/** The inverse of `decodeSaved`. A character that Windows-1252 lacks becomes `?`. */
export function encodeSaved({ text, encoding, bom }: SavedText): Buffer {
  const whole = bom ? `\ufeff${text}` : text;
  switch (encoding) {
    case "utf-8":
      return Buffer.from(whole);
    case "utf-16le":
      return Buffer.from(whole, "utf16le");
    case "utf-16be":
      return Buffer.from(whole, "utf16le").swap16();
    case "windows-1252":
      return Buffer.from(Array.from(text, windows1252Byte));
  }
}

function windows1252Byte(character: string): number {
  const high = WINDOWS_1252_HIGH.indexOf(character);
  if (high >= 0) return 0x80 + high;
  return character.charCodeAt(0) < 0x100 ? character.charCodeAt(0) : 0x3f;
}

function encodingOf(buffer: Buffer): Encoding | undefined {
  const hasZero = buffer.includes(0);
  if (buffer.length % 2 === 0 && buffer.length > 0) {
    if (buffer.readUInt16BE(0) === 0xfffe || (hasZero && mostlyZero(buffer, 1))) return "utf-16le";
    if (buffer.readUInt16BE(0) === 0xfeff || (hasZero && mostlyZero(buffer, 0))) return "utf-16be";
  }
  if (hasZero) return undefined;
  return isUtf8(buffer) ? "utf-8" : "windows-1252";
}

/** UTF-16 with no mark: nearly every character is a printable ASCII byte beside a zero. */
function mostlyZero(buffer: Buffer, half: 0 | 1): boolean {
  const pairs = Math.min(buffer.length / 2, 512);
  let ascii = 0;
  for (let pair = 0; pair < pairs; pair++) {
    const low = buffer.readUInt8(pair * 2 + 1 - half);
    if (buffer[pair * 2 + half] === 0 && low >= 9 && low < 0x7f) ascii++;
  }
  return pairs >= 4 && ascii >= pairs * 0.8;
}

function decode(buffer: Buffer, encoding: Encoding): string {
  switch (encoding) {
    case "utf-8":
      return buffer.toString("utf8");
    case "utf-16le":
      return buffer.toString("utf16le");
    case "utf-16be":
      return Buffer.from(buffer).swap16().toString("utf16le");
    case "windows-1252":
      return buffer.toString("latin1").replace(/[\x80-\x9f]/g, (c) => WINDOWS_1252_HIGH.charAt(c.charCodeAt(0) - 0x80));
  }
}
