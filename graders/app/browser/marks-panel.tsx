import type { VNode } from "preact";
import type { ShownItem, WorkChange } from "../protocol.ts";
import { isSubmit, leaveField } from "./keys.ts";
import { figure, Key, typedIn } from "./parts.tsx";
import { draftNamed, useDraft } from "./stored.ts";

interface Props {
  readonly workId: string;
  readonly item: ShownItem;
  readonly isActive: boolean;
  onActivate(): void;
  onMark(mark: string): Promise<boolean>;
  onChange(change: WorkChange, said: string): Promise<boolean>;
}

/** The mark that a key gives, if any. */
export function markForKey({ levels, outOf, takesAway }: ShownItem, key: string): string | undefined {
  const levelWorth = (points: number): string => levels.find((level) => level.points === points)?.id ?? String(points);
  if (key === "f") return levelWorth(takesAway ? 0 : outOf);
  if (levels.length === 0 || !/^\d$/.test(key)) return undefined;
  return key === "0" ? levelWorth(0) : levels[Number(key) - 1]?.id;
}

/** One rubric line, or a check that asks for a person. */
export function ItemCard({ workId, item, isActive, onActivate, onMark, onChange }: Props): VNode {
  const { id, title, outOf, takesAway, levels, mark, score, deducted, canMark } = item;
  const [numberName, commentName] = [`${workId} number ${id}`, `${workId} remark ${id}`];
  const [number, setNumber] = useDraft<string>(numberName);
  const [comment, setComment] = useDraft<string>(commentName);
  // A field also loses the focus when the window does, and what is in it may then be half typed.
  const saveNumber = async (): Promise<void> => {
    const typed = draftNamed<string>(numberName);
    if (typed === undefined || !document.hasFocus()) return;
    if ((typed.trim() === "" || (await onMark(typed))) && typed === draftNamed(numberName)) setNumber(undefined);
  };
  const saveComment = async (): Promise<void> => {
    const text = draftNamed<string>(commentName);
    if (text === undefined || !document.hasFocus()) return;
    const isSaved = await onChange({ kind: "remark", item: id, text }, `comment on ${title}`);
    if (isSaved && text === draftNamed(commentName)) setComment(undefined);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isSubmit(event) && event.key !== "Escape") return;
    event.preventDefault();
    if (event.key === "Escape") setNumber(undefined);
    leaveField();
  };
  const choice = (key: string, name: string, points: number, given: string, isGiven: boolean): VNode => (
    <button type="button" aria-pressed={isGiven} onClick={() => onMark(given)}>
      {key && <Key name={key} />} {name} <span class="quiet">{figure(takesAway ? -points : points)}</span>
    </button>
  );
  return (
    <fieldset
      class={isActive ? "card item active" : "card item"}
      aria-label={title}
      onFocusIn={onActivate}
      onPointerDown={onActivate}
    >
      <p class="row">
        <span class="strong">{title}</span>
        <span class="points strong">
          {score === undefined ? "?" : figure(score)} <span class="quiet">/ {figure(takesAway ? -outOf : outOf)}</span>
        </span>
      </p>
      {item.isSecond && (
        <p class="quiet small">A second, blind marking. It goes to the instructor, and not to the student.</p>
      )}
      {!item.isMine && !mark && item.owner && <p class="quiet small">In the pile of {item.owner}.</p>}
      {item.doubt && <p class="aside small">{item.doubt}</p>}
      {canMark ? (
        <>
          <p class="buttons">
            {levels.map((level, index) =>
              choice(index < 9 ? String(index + 1) : "", level.id, level.points, level.id, mark?.level === level.id),
            )}
            {levels.length === 0 &&
              choice(
                "f",
                takesAway ? "nothing off" : "full",
                takesAway ? 0 : outOf,
                markForKey(item, "f") ?? "",
                mark?.points === (takesAway ? 0 : outOf),
              )}
            {levels.length === 0 && !takesAway && choice("", "none", 0, "0", mark?.points === 0)}
            <input
              name="number"
              inputMode="decimal"
              autocomplete="off"
              aria-label={`${takesAway ? "Points to take off" : "Points"} for ${title}`}
              placeholder={levels.length > 0 ? "other (m)" : "or type it"}
              value={number ?? (mark && !mark.level ? String(mark.points) : "")}
              onFocus={(event) => event.currentTarget.select()}
              onInput={(event) => setNumber(typedIn(event))}
              onKeyDown={onKeyDown}
              onBlur={saveNumber}
            />
          </p>
          <textarea
            rows={1}
            aria-label={`Comment on ${title}`}
            placeholder="Comment for the student (t)"
            value={comment ?? item.comment ?? ""}
            onInput={(event) => setComment(typedIn(event))}
            onKeyDown={onKeyDown}
            onBlur={saveComment}
          />
          {(number ?? comment) !== undefined && <p class="quiet small">Not saved yet. Enter in the field saves it.</p>}
        </>
      ) : (
        <p class="prose quiet small">
          Marked {mark?.level} by {mark?.author ?? "staff"}. {item.comment}
        </p>
      )}
      {deducted > 0 && <p class="quiet small">{deductionText(item)}</p>}
    </fieldset>
  );
}

function deductionText({ mark, deducted }: ShownItem): string {
  if (mark === undefined) return `Comments will take ${figure(deducted)} off the mark that you give.`;
  if (mark.exact) return `This score was set outright, so the ${figure(deducted)} of comments does not come off it.`;
  return `${figure(mark.points)} given, and comments take ${figure(deducted)} off.`;
}
