import { decodeSaved } from "../../../files/encoding.ts";

export interface Source {
  readonly file: string;
  readonly code: string;
}

/** A `--` comment ends only at a line feed, so in a file with other line ends it would swallow all that follows. */
export function sourceOf(file: string, bytes: Uint8Array): Source {
  return { file, code: (decodeSaved(bytes)?.text ?? "").replace(/\r\n?/g, "\n") };
}
