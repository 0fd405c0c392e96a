import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { Choice, Preview, ShownStock, StockEdit, WorkState } from "../protocol.ts";
import { request, saving } from "./api.ts";
import { isSubmit } from "./keys.ts";
import { Dialog, figure, Key, Moves, typedIn } from "./parts.tsx";
import { newId, remember, useDraft } from "./stored.ts";

interface PanelProps {
  readonly state: WorkState;
  onGive(stock: ShownStock): void;
  onEdit(stock?: ShownStock): void;
}

export function StockPanel({ state: { stock, comments, lines }, onGive, onEdit }: PanelProps): VNode {
  return (
    <section class="stock">
      <h2 class="row">
        Stock comments
        <button type="button" class="plain points" onClick={() => onEdit()}>
          New <Key name="s" />
        </button>
      </h2>
      {stock.length === 0 && <p class="quiet small">Write a comment once, and give it to others with one key.</p>}
      <ul>
        {stock.map((each) => (
          <li key={each.id}>
            <button type="button" class="offer" onClick={() => onGive(each)}>
              <Key name={`⇧${each.key}`} />
              <span>{each.text}</span>
              {comments.some((comment) => comment.stock === each.id && !comment.earlierPlace) && (
                <span class="tag decided">given</span>
              )}
              {each.deduction && (
                <span class="tag held" title={`From ${lines.find(({ id }) => id === each.deduction?.item)?.title}`}>
                  −{figure(each.deduction.points)} {lines.length > 1 && each.deduction.item}
                </span>
              )}
            </button>
            {each.canChange && (
              <button
                type="button"
                class="plain"
                aria-label={`Edit stock comment ${each.key}`}
                onClick={() => onEdit(each)}
              >
                Edit
              </button>
            )}
          </li>
        ))}
      </ul>
    </section>
  );
}

interface DialogProps {
  /** Absent for a new one. */
  readonly stock: ShownStock | undefined;
  /** What a new one starts as. */
  readonly start: { readonly text: string; readonly item: string | undefined };
  readonly lines: readonly Choice[];
  onSaved(id: string): void;
  onClose(): void;
}

/** An edit is shown as a preview first, and saved by a second press. */
export function StockDialog({ stock, start, lines, onSaved, onClose }: DialogProps): VNode {
  const [id] = useState(() => stock?.id ?? newId());
  const [draft, setDraft] = useDraft<typeof blank>(`stock ${stock?.id ?? start.text}`);
  const [preview, setPreview] = useState<Preview>();
  const blank = {
    text: stock?.text ?? start.text,
    points: String(stock?.deduction?.points ?? ""),
    item: stock?.deduction?.item ?? start.item ?? lines[0]?.id ?? "",
    retired: false,
  };
  const form = draft ?? blank;
  const set = (change: Partial<typeof blank>): void => {
    setPreview(undefined);
    setDraft({ ...form, ...change });
  };
  const submit = (): Promise<boolean> => {
    const points = Math.abs(Number(form.points.replace(",", ".").replace("−", "-")));
    const edit: StockEdit = {
      id,
      text: form.text,
      retired: form.retired,
      deduction: points === 0 ? undefined : { item: form.item, points },
    };
    if (stock && !preview)
      return saving("", () => request<Preview>("stock", { ...edit, preview: true }).then(setPreview));
    return saving("Saved: stock comment", async () => {
      await request("stock", edit);
      remember({ what: "stock comment", path: "stock", body: stock ?? { ...edit, retired: true } });
      setDraft(undefined);
      onSaved(id);
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isSubmit(event)) return;
    event.preventDefault();
    (event.currentTarget as HTMLTextAreaElement).form?.requestSubmit();
  };
  return (
    <Dialog
      title={stock ? "Edit the stock comment" : "A new stock comment"}
      action={!stock ? "Save" : preview ? "Change it for everyone" : "Preview"}
      onSubmit={submit}
      onClose={onClose}
    >
      <label>
        Text
        <textarea
          rows={3}
          required
          value={form.text}
          onInput={(event) => set({ text: typedIn(event) })}
          onKeyDown={onKeyDown}
        />
      </label>
      <div class="columns">
        <label>
          Points to take off, if any
          <input inputMode="decimal" value={form.points} onInput={(event) => set({ points: typedIn(event) })} />
        </label>
        <label>
          From
          <select value={form.item} onChange={(event) => set({ item: typedIn(event) })}>
            {lines.map((line) => (
              <option value={line.id}>{line.title}</option>
            ))}
          </select>
        </label>
      </div>
      {stock && (
        <label class="tick">
          <input type="checkbox" checked={form.retired} onChange={() => set({ retired: !form.retired })} />
          Stop offering it. Those who have it keep it.
        </label>
      )}
      {preview && <Moves preview={preview} none="No student's feedback changes." />}
    </Dialog>
  );
}
