import { decodeSaved } from "../files/encoding.ts";
import { withLineFeeds } from "../files/text.ts";

export interface Repaired {
  readonly bytes: Uint8Array;
  /** What the file had been saved with, if it was changed. */
  readonly had: readonly string[];
}

/**
 * A source becomes plain UTF-8 with line feeds. A data file only loses what Notepad added without being asked,
 * since its line ends and its single bytes may be the point of it.
 */
export function repair(bytes: Uint8Array, kind: "source" | "data"): Repaired {
  const saved = decodeSaved(bytes);
  if (saved === undefined || (kind === "data" && !saved.bom)) return { bytes, had: [] };
  const text = kind === "source" ? withLineFeeds(saved.text) : saved.text;
  const had = [
    ...(saved.encoding === "utf-8" && saved.bom ? ["a byte order mark"] : []),
    ...(saved.encoding.startsWith("utf-16") ? ["the UTF-16 encoding"] : []),
    ...(saved.encoding === "windows-1252" ? ["the Windows-1252 (Latin-1) encoding"] : []),
    ...(text === saved.text ? [] : ["Windows (CRLF) line ends"]),
  ];
  return { bytes: had.length === 0 ? bytes : Buffer.from(text), had };
}

/** Equal for two copies of a file, however each was saved. */
export function contentOf(bytes: Uint8Array): string {
  const saved = decodeSaved(bytes);
  return saved === undefined ? Buffer.from(bytes).toString("latin1") : withLineFeeds(saved.text);
}
