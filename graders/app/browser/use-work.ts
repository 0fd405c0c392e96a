import { useRef, useState } from "preact/hooks";
import type { ChangedWork, OpenedWork, WorkChange, WorkLink, WorkState } from "../protocol.ts";
import { allSaved, request, saving, setStatus } from "./api.ts";
import { hasDraftsUnder, remember } from "./stored.ts";

export type Step = "previous" | "next" | "nextUnmarked";

export interface OpenWork {
  readonly state: WorkState;
  /** True from the key that asks for another student, so that no later key marks this one by mistake. */
  isLeaving(): boolean;
  change(change: WorkChange, said: string): Promise<boolean>;
  go(step: Step): Promise<void>;
}

export function useWork(opened: OpenedWork): OpenWork {
  const [changed, setChanged] = useState<{ from: OpenedWork; state: WorkState }>();
  const state = changed?.from === opened ? changed.state : opened.state;
  const latest = useRef(state);
  const leaving = useRef(false);
  latest.current = state;
  return {
    state,
    isLeaving: () => leaving.current,
    change: (change, said) =>
      sendChange(state, state.submission, change, said, (next) => {
        latest.current = next;
        setChanged({ from: opened, state: next });
      }),
    async go(step) {
      leaving.current = true;
      const isSaved = await allSaved();
      if (isSaved && hasDraftsUnder(state.id)) {
        leaving.current = false;
        return setStatus({ error: "Something that you typed here is not saved. Save it or discard it first." });
      }
      const { [step]: id, items } = latest.current;
      const isPileDone = step === "nextUnmarked" && items.every(({ isMine, mark }) => !isMine || mark);
      if (isSaved && (id !== undefined || isPileDone)) return location.assign(id === undefined ? "#/" : `#/work/${id}`);
      leaving.current = false;
      if (isSaved)
        setStatus({ said: step === "nextUnmarked" ? "This is the last one that is unmarked" : "No more that way" });
    },
  };
}

/** Saves a change to any student's work, and makes it the next to be undone. */
export function sendChange(
  { id, label }: WorkLink,
  submission: string,
  change: WorkChange,
  said: string,
  onSaved: (state: WorkState) => unknown,
): Promise<boolean> {
  const [path, page] = [`work/${id}`, location.hash];
  return saving(`Saved: ${said}`, async () => {
    const { state, undo } = await request<ChangedWork>(path, { ...change, submission });
    if (undo) remember({ what: `${said}, for ${label}`, path, page, body: { ...undo, submission } });
    await onSaved(state);
  });
}
