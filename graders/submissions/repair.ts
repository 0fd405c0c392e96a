import { decodeSaved, encodeSaved } from "../files/encoding.ts";
import { withLineFeeds } from "../files/text.ts";

export interface Repaired {
  readonly bytes: Uint8Array;
  /** What the file had been saved with, if it was changed. */
  readonly had: readonly string[];
}

/**
 * A source becomes plain UTF-8 with line feeds. A data file only loses what Notepad added without being asked,
 * since its line ends and its single bytes may be the point of it. A source that declares its encoding keeps it.
 */
export function repair(bytes: Uint8Array, kind: "source" | "data", declaresEncoding?: RegExp): Repaired {
  const saved = decodeSaved(bytes);
  if (saved === undefined || (kind === "data" && !saved.bom)) return { bytes, had: [] };
  const text = kind === "source" ? withLineFeeds(saved.text) : saved.text;
  const keepsEncoding = saved.encoding === "windows-1252" && declaresEncoding?.test(text);
  const had = [
    ...(saved.encoding === "utf-8" && saved.bom ? ["a byte order mark"] : []),
    ...(saved.encoding.startsWith("utf-16") ? ["the UTF-16 encoding"] : []),
    ...(saved.encoding === "windows-1252" && !keepsEncoding ? ["the Windows-1252 (Latin-1) encoding"] : []),
    ...(text === saved.text ? [] : ["Windows (CRLF) line ends"]),
  ];
  if (had.length === 0) return { bytes, had };
  // Windows-1252 gives back every byte as it was, whatever the encoding really is.
  return { bytes: keepsEncoding ? encodeSaved({ ...saved, text }) : Buffer.from(text), had };
}

/** Equal for two copies of a file, however each was saved. */
export function contentOf(bytes: Uint8Array): string {
  const saved = decodeSaved(bytes);
  return saved === undefined ? Buffer.from(bytes).toString("latin1") : withLineFeeds(saved.text);
}
