import { readIfThere } from "../files/disk.ts";
import { decodeSaved } from "../files/encoding.ts";
import { UsageError } from "../model/errors.ts";
import type { Snapshot } from "./record.ts";
import type { Store } from "./store.ts";

/** The last run's allowances, with decisions.yaml as it is now. */
export function snapshotToday(store: Store): Snapshot {
  return { ...store.snapshot(store.lastRun.snapshot), decisions: readDecisions(store) };
}

/** Whether decisions.yaml was edited after the last run read it. */
export function hasUnappliedEdits(store: Store): boolean {
  return readDecisions(store) !== store.snapshot(store.lastRun.snapshot).decisions;
}

export function readDecisions({ paths }: Pick<Store, "paths">): string {
  const bytes = readIfThere(paths.decisions);
  const text = bytes === undefined ? "" : decodeSaved(bytes)?.text;
  if (text === undefined) throw new UsageError(`${paths.decisions} is not a text file. Save it as plain text.`);
  return text;
}

export function saveDecisions({ files, paths }: Store, text: string): void {
  files.writeDerived(paths.decisions, text, { flush: true });
}
