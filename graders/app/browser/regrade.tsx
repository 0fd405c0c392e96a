import type { VNode } from "preact";
import type { Choice, WorkChange } from "../protocol.ts";
import { Dialog, typedIn } from "./parts.tsx";
import { useDraft } from "./stored.ts";

interface Props {
  readonly title: string;
  /** Names the draft. */
  readonly subject: string;
  readonly choices: readonly Choice[];
  readonly start: { readonly item: string; readonly mark: string; readonly reason: string };
  readonly history?: readonly string[];
  onSave(change: WorkChange): Promise<boolean>;
  onClose(): void;
}

/** The instructor's last word on a mark, for a regrade request or a disagreement. */
export function RegradeDialog({ title, subject, choices, start, history = [], onSave, onClose }: Props): VNode {
  const [draft, setDraft] = useDraft<Props["start"]>(`regrade ${subject}`);
  const form = draft ?? start;
  const submit = async (): Promise<void> => {
    if (!(await onSave({ kind: "regrade", ...form }))) return;
    setDraft(undefined);
    onClose();
  };
  return (
    <Dialog title={title} action="Change the mark" onSubmit={submit} onClose={onClose}>
      <div class="columns">
        <label>
          For
          <select value={form.item} onChange={(event) => setDraft({ ...form, item: typedIn(event) })}>
            {choices.map((choice) => (
              <option value={choice.id}>{choice.title}</option>
            ))}
          </select>
        </label>
        <label>
          New score, out of {choices.find(({ id }) => id === form.item)?.outOf}
          <input
            required
            autofocus
            value={form.mark}
            onInput={(event) => setDraft({ ...form, mark: typedIn(event) })}
          />
        </label>
      </div>
      <label>
        Reason
        <input required value={form.reason} onInput={(event) => setDraft({ ...form, reason: typedIn(event) })} />
      </label>
      <p class="quiet small">
        No comment's deduction comes off this score. The old mark is kept, with both markers' names and the reason. The
        student reads the reason only where this replaces an automatic score.
      </p>
      <History lines={history} />
    </Dialog>
  );
}

export function History({ lines }: { lines: readonly string[] }): VNode | null {
  return lines.length === 0 ? null : (
    <ol class="history small quiet" aria-label="Every mark so far">
      {lines.map((line) => (
        <li>{line}</li>
      ))}
    </ol>
  );
}
