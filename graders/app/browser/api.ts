// Requests to the server. Changes go one at a time, in the order in which they were made.

import { useLayoutEffect, useState } from "preact/hooks";

export interface Status {
  readonly saving: number;
  /** What was last saved or undone. */
  readonly said?: string;
  readonly error?: string;
}

export const STOPPED =
  "The server does not answer. What you were typing is kept in this browser. Start goldstar serve again, and retry.";

let status: Status = { saving: 0 };
let queue: Promise<unknown> = Promise.resolve();
const listeners = new Set<(status: Status) => void>();

export function setStatus(change: Partial<Status>): void {
  status = { ...status, ...change };
  for (const listener of listeners) listener(status);
}

export function useStatus(): Status {
  const [current, listener] = useState(status);
  useLayoutEffect(() => {
    listeners.add(listener);
    return () => void listeners.delete(listener);
  }, []);
  return current;
}

/** A request with a body is a POST. */
export async function request<T>(path: string, body?: object): Promise<T> {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  const response = await fetch(`api/${path}`, post).catch(() => {
    throw new Error(STOPPED);
  });
  if (response.ok) return response.json();
  const isOurs = response.headers.get("Content-Type")?.includes("json");
  throw new Error(isOurs ? (await response.json()).error : response.status === 403 ? await response.text() : STOPPED);
}

/** Runs `task` after every earlier change. It gives false if that failed, and the page then says why. */
export function saving(said: string, task: () => Promise<unknown>): Promise<boolean> {
  // An error stays while changes made before it was shown are still going through.
  setStatus({ saving: status.saving + 1, ...(status.saving === 0 && { error: undefined }) });
  const finished = queue.then(task).then(
    () => {
      setStatus({ saving: status.saving - 1, said });
      return true;
    },
    (error: Error) => {
      setStatus({ saving: status.saving - 1, said: undefined, error: `Not saved. ${error.message}` });
      return false;
    },
  );
  queue = finished;
  return finished;
}

/** Waits for the changes that are on their way, and gives whether all of them were saved. */
export async function allSaved(): Promise<boolean> {
  const before = status.error;
  const wasSaving = status.saving > 0;
  await queue;
  // Whoever asked for the last change gets to finish with it first.
  await new Promise((resolve) => setTimeout(resolve));
  return !wasSaving || status.error === undefined || status.error === before;
}

export interface Loaded<T> {
  readonly data?: T;
  readonly error?: string;
  reload(): Promise<void>;
}

export function useLoaded<T>(path: string): Loaded<T> {
  const [loaded, setLoaded] = useState<{ path: string; data?: T; error?: string }>();
  const reload = (): Promise<void> =>
    request<T>(path).then(
      (data) => setLoaded({ path, data }),
      (error: Error) => setLoaded({ path, error: error.message }),
    );
  useLayoutEffect(() => void reload(), [path]);
  return { ...(loaded?.path === path && loaded), reload };
}

addEventListener("beforeunload", (event) => {
  if (status.saving > 0) event.preventDefault();
});
