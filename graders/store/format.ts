import { hashBytes } from "../files/hash.ts";
import { UsageError } from "../model/errors.ts";
import type { Result } from "../model/result.ts";

/** Of the JSON files in `record/`. docs/formats.md describes them. */
export const VERSION = 2;
const RESULT_VERSION: Result["version"] = 1;

const headerOf = (body: Uint8Array | string): string => `{"version":${VERSION},"checksum":"${hashBytes(body)}",`;

/** Two files with the same header hold the same. */
export const HEADER_LENGTH = headerOf("").length;

/** JSON that begins with its version and a checksum of all the rest. `data` must have a field. */
export function encode(data: object): Buffer {
  const body = `${JSON.stringify(data).slice(1)}\n`;
  return Buffer.from(headerOf(body) + body);
}

/** Only for bytes that `isWholeRecord` has passed. */
export function decode<T>(bytes: Buffer): T {
  return JSON.parse(`{${bytes.toString("utf8", HEADER_LENGTH)}`) as T;
}

/** A file from a later Goldstar is not damaged, and must never be mended: that throws. */
export function isWholeRecord(bytes: Buffer, path: string): boolean {
  if (bytes.toString("latin1", 0, HEADER_LENGTH) === headerOf(bytes.subarray(HEADER_LENGTH))) return true;
  refuseLater(parsed(bytes).version, VERSION, path);
  return false;
}

/** How a result of today's version begins. */
export const RESULT_START = `{\n  "version": ${RESULT_VERSION},`;

export function resultText(result: Result): string {
  return `${JSON.stringify(result, null, 2)}\n`;
}

/** Undefined if the file is damaged. */
export function resultIn(bytes: Buffer, path: string): Result | undefined {
  const result = parsed(bytes);
  refuseLater(result.version, RESULT_VERSION, path);
  const whole = bytes.at(-1) === 0x0a && Array.isArray(result.rubric) && Array.isArray(result.adjustments);
  return whole ? withMarkers(result as unknown as Result) : undefined;
}

/** Release 1 named an override's marker only as its `author`. */
function withMarkers(result: Result): Result {
  const adjustments = result.adjustments.map(({ author, ...rest }) =>
    author === undefined ? rest : { ...rest, marker: author, author },
  );
  return { ...result, adjustments };
}

/** Empty for anything but a JSON object. */
export function parsed(bytes: Buffer): Record<string, unknown> {
  try {
    return { ...JSON.parse(bytes.toString()) };
  } catch {
    return {};
  }
}

function refuseLater(version: unknown, latest: number, path: string): void {
  if (typeof version !== "number" || version <= latest) return;
  throw new UsageError(
    `${path} was written by a later Goldstar: its format is version ${version}, and this one reads up to ` +
      `version ${latest}. Upgrade Goldstar to open it.`,
  );
}
