import { readIfThere } from "../files/disk.ts";
import { decodeSaved } from "../files/encoding.ts";
import { UsageError } from "../model/errors.ts";
import type { RecordFiles } from "./files.ts";

export function readDecisions({ paths }: RecordFiles): string {
  const bytes = readIfThere(paths.decisions);
  const text = bytes === undefined ? "" : decodeSaved(bytes)?.text;
  if (text === undefined) throw new UsageError(`${paths.decisions} is not a text file. Save it as plain text.`);
  return text;
}

export function saveDecisions(files: RecordFiles, text: string): void {
  files.writeDerived(files.paths.decisions, text, { flush: true });
}
