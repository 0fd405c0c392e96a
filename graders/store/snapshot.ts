import { readDecisions } from "./decisions-text.ts";
import type { Snapshot } from "./record.ts";
import type { Store } from "./store.ts";

/** The last run's allowances, with decisions.yaml as it is now. */
export function snapshotToday(store: Store): Snapshot {
  return { ...store.snapshot(store.lastRun.snapshot), decisions: readDecisions(store.files) };
}

/** Whether decisions.yaml was edited after the last run read it. */
export function hasUnappliedEdits(store: Store): boolean {
  return readDecisions(store.files) !== store.snapshot(store.lastRun.snapshot).decisions;
}
