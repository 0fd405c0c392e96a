import type { VNode } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Place, PlacedComment, ShownStock, Suggestion } from "../protocol.ts";
import { request } from "./api.ts";
import { isSubmit, leaveField } from "./keys.ts";
import { figure, Key, typedIn } from "./parts.tsx";
import { placeText } from "./selection.ts";

/** A comment that is being written or edited. */
export interface CommentDraft {
  readonly id: string;
  readonly place: Place;
  readonly text: string;
  /** The work that the place is in. */
  readonly submission: string;
}

const MOST_OFFERS = 6;

export function CommentCard(props: { comment: PlacedComment; onEdit(): void; onDelete(): void }): VNode {
  const { text, author, deduction, canChange, earlierPlace, isSecond } = props.comment;
  return (
    <div class="note" role="note">
      <p class="row quiet small">
        <span>
          <b>{author}</b> on {earlierPlace ? `work that has been replaced (${earlierPlace})` : placeText(props.comment)}
        </span>
        {isSecond && <span class="tag">second marking, not for the student</span>}
        {deduction && !earlierPlace && <span class="tag held">−{figure(deduction.points)}</span>}
        {canChange && (
          <span class="points">
            <button type="button" class="plain" onClick={props.onEdit}>
              {earlierPlace ? "Use again" : "Edit"}
            </button>
            <button type="button" class="plain" onClick={props.onDelete}>
              Delete
            </button>
          </span>
        )}
      </p>
      <p class="prose">{text}</p>
    </div>
  );
}

interface ComposerProps {
  readonly workId: string;
  readonly draft: CommentDraft;
  /** The lines that it is about. */
  readonly code: string;
  readonly stock: readonly ShownStock[];
  onChange(draft: CommentDraft | undefined): void;
  onSave(given: Partial<Suggestion>): void;
  onMakeStock(): void;
}

export function Composer({ workId, draft, code, stock, onChange, onSave, onMakeStock }: ComposerProps): VNode {
  const field = useRef<HTMLTextAreaElement>(null);
  const [likely, setLikely] = useState<readonly Suggestion[]>([]);
  const [picked, setPicked] = useState<string>();
  useLayoutEffect(() => {
    field.current?.focus();
    field.current?.setSelectionRange(draft.text.length, draft.text.length);
  }, [draft.id]);
  useLayoutEffect(() => field.current?.parentElement?.scrollIntoView({ block: "nearest" }), [likely]);
  useEffect(() => {
    // Suggestions are a help, and a comment can be written without them.
    if (code.trim() !== "")
      request<Suggestion[]>(`work/${workId}/suggestions`, { code: code.slice(0, 800) }).then(setLikely, () => {});
  }, [code]);

  const offers = offersFor(draft.text, likely, stock);
  const at = offers.findIndex(({ id }) => id === picked);
  const onKeyDown = (event: KeyboardEvent): void => {
    const isAtEnd = !draft.text.includes("\n", field.current?.selectionEnd);
    if (isSubmit(event) && event.altKey) onMakeStock();
    else if (isSubmit(event)) onSave(offers[at]?.given ?? { text: draft.text });
    else if (event.key === "ArrowDown" && isAtEnd) setPicked(offers[Math.min(at + 1, offers.length - 1)]?.id);
    else if (event.key === "ArrowUp" && at >= 0) setPicked(offers[at - 1]?.id);
    else if (event.key === "Escape") {
      if (draft.text.trim() === "") onChange(undefined);
      leaveField();
    } else return;
    event.preventDefault();
  };
  const onInput = (event: Event): void => {
    setPicked(undefined);
    onChange({ ...draft, text: typedIn(event) });
  };
  return (
    <div class="note composer">
      <textarea
        ref={field}
        rows={2}
        aria-label={`Comment on ${placeText(draft.place)}`}
        placeholder={`Comment on ${placeText(draft.place)}${offers.length > 0 ? ", or press ↓ to pick one" : ""}`}
        value={draft.text}
        onInput={onInput}
        onKeyDown={onKeyDown}
      />
      <ul class="offers">
        {offers.map(({ id, given, listed, isLikely }) => (
          <li key={id}>
            <button type="button" class="offer" aria-current={id === picked} onClick={() => onSave(given)}>
              <span>{listed?.text ?? given.text}</span>
              {isLikely && <span class="tag decided">given to like code</span>}
              {listed?.deduction && <span class="tag held">−{figure(listed.deduction.points)}</span>}
            </button>
          </li>
        ))}
      </ul>
      <p class="buttons">
        <button type="button" class="primary" onClick={() => onSave({ text: draft.text })}>
          Save <Key name="Enter" />
        </button>
        <button type="button" onClick={onMakeStock}>
          Save as stock <Key name="Alt+Enter" />
        </button>
        <button type="button" class="plain" onClick={() => onChange(undefined)}>
          Discard
        </button>
      </p>
    </div>
  );
}

/** Those that like code was given come first. What is typed narrows them. */
function offersFor(typed: string, likely: readonly Suggestion[], stock: readonly ShownStock[]) {
  const words = typed.toLowerCase().split(/\s+/);
  const others = stock.filter(({ id }) => !likely.some((each) => each.stock === id));
  return [...likely, ...others.map(({ id, text }) => ({ stock: id, text }))]
    .map((given) => {
      const listed = stock.find(({ id }) => id === given.stock);
      return { id: given.stock ?? given.text, given, listed, isLikely: likely.includes(given) };
    })
    .filter(
      ({ given, listed }) =>
        (given.stock === undefined || listed) &&
        words.every((word) => (listed ?? given).text.toLowerCase().includes(word)),
    )
    .slice(0, MOST_OFFERS);
}
