// What the browser keeps: text that is being typed, and the changes that can be undone.

import { useState } from "preact/hooks";
import { request, STOPPED, saving, setStatus } from "./api.ts";
import { useWindowEvent } from "./keys.ts";

/** A request that takes a change back. */
interface Undo {
  readonly what: string;
  readonly path: string;
  readonly body: object;
  /** Where to go, to see it done. */
  readonly page?: string;
}

export const UNDONE = "goldstar-undone";
const MOST_UNDOS = 200;

const DRAFTED = "goldstar-drafted";

const drafts = new Map<string, unknown>();
let scope = "";

export function keepUnder(name: string): void {
  scope = name;
}

/** State that is written to the browser's storage at every keystroke. Setting `undefined` forgets it. */
export function useDraft<T>(name: string): [T | undefined, (draft: T | undefined) => void] {
  const [, redraw] = useState({});
  useWindowEvent(DRAFTED, () => redraw({}));
  return [draftNamed<T>(name), (draft) => setDraftNamed(name, draft)];
}

export function draftNamed<T>(name: string): T | undefined {
  if (!drafts.has(name)) drafts.set(name, read("localStorage", name));
  return drafts.get(name) as T | undefined;
}

function setDraftNamed(name: string, draft: unknown): void {
  drafts.set(name, draft);
  write("localStorage", name, draft);
  dispatchEvent(new Event(DRAFTED));
}

/** Whether a draft whose name begins so holds any text. */
export function hasDraftsUnder(start: string): boolean {
  const textOf = (draft: unknown): string =>
    typeof draft === "string" ? draft : ((draft as { text?: string })?.text ?? "");
  return [...drafts].some(([name, draft]) => name.startsWith(start) && textOf(draft).trim() !== "");
}

export function canUndo(): boolean {
  return undos().length > 0;
}

export function remember(undo: Undo): void {
  write("sessionStorage", "undo", [...undos(), undo].slice(-MOST_UNDOS));
}

export async function undoLast(): Promise<void> {
  let last: Undo | undefined;
  const isDone = await saving("", async () => {
    last = undos().at(-1);
    if (last === undefined) return;
    const drop = (): void => write("sessionStorage", "undo", undos().slice(0, -1));
    await request(last.path, last.body).then(drop, (error: Error) => {
      // One that is refused is dropped too, or it would stand in the way of all before it.
      if (error.message !== STOPPED) drop();
      throw error;
    });
    if (last.page !== undefined && last.page !== location.hash) location.hash = last.page;
    else dispatchEvent(new Event(UNDONE));
  });
  if (isDone) setStatus({ said: last ? `Undone: ${last.what}` : "Nothing to undo" });
}

/** Works on any address. `randomUUID` needs HTTPS or loopback. */
export function newId(): string {
  return [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
}

function undos(): Undo[] {
  return read<Undo[]>("sessionStorage", "undo") ?? [];
}

function read<T>(storage: "localStorage" | "sessionStorage", name: string): T | undefined {
  try {
    return JSON.parse(window[storage].getItem(`${scope} ${name}`) ?? "null") ?? undefined;
  } catch {
    return undefined;
  }
}

function write(storage: "localStorage" | "sessionStorage", name: string, value: unknown): void {
  try {
    if (value === undefined) window[storage].removeItem(`${scope} ${name}`);
    else window[storage].setItem(`${scope} ${name}`, JSON.stringify(value));
  } catch {
    setStatus({ error: "This browser will not store drafts, so a reload loses what you are typing." });
  }
}
