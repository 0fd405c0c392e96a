import { useRef, useState } from "preact/hooks";
import type { Place, PlacedComment, ShownStock, Suggestion, WorkContent } from "../protocol.ts";
import { CommentCard, type CommentDraft, Composer } from "./comments.tsx";
import type { Note } from "./file-view.tsx";
import { COMMENT_KEY, leaveField } from "./keys.ts";
import { codeAt, covers, placeText } from "./selection.ts";
import { newId } from "./stored.ts";
import type { OpenCode } from "./use-code.ts";
import type { OpenWork } from "./use-work.ts";

export type DraftState = readonly [CommentDraft | undefined, (draft: CommentDraft | undefined) => void];

export interface Commenting {
  /** Every comment, and the one that is being written. */
  readonly notes: readonly Note[];
  begin(): void;
  give(stock: ShownStock): void;
  /** Saves the draft, as its own text or as a stock comment. */
  save(given: Partial<Suggestion>): void;
  /** Gives false for a key that is not about comments. */
  onKey(key: string): boolean;
}

export function useComments(
  { state, change }: OpenWork,
  { files }: WorkContent,
  code: OpenCode,
  [stored, setDraft]: DraftState,
  onMakeStock: () => void,
): Commenting {
  const { submission, comments, stock } = state;
  // The text outlives a replacement of the work, but its lines do not.
  const draft = stored && stored.submission !== submission ? { ...stored, submission, place: {} } : stored;
  const [sent, setSent] = useState<string>();
  const prefix = useRef("");
  const latest = useRef(draft);
  latest.current = draft;

  const begin = (): void => {
    const isOpen = draft !== undefined && draft.id !== sent;
    const place = isOpen && code.selection === undefined ? draft.place : code.place;
    setDraft({ id: isOpen ? draft.id : newId(), text: isOpen ? draft.text : "", place, submission });
    if (place.file !== undefined && place.file !== code.file?.id) code.goTo(place);
    document.querySelector<HTMLElement>(".composer textarea")?.focus();
  };
  const send = (id: string, place: Place, given: Partial<Suggestion>): Promise<boolean> =>
    change({ kind: "comment", id, ...place, ...given }, `comment on ${placeText(place)}`);
  const give = ({ id }: ShownStock): void => {
    const isHere = (comment: PlacedComment): boolean =>
      !comment.earlierPlace && comment.file === code.place.file && placeText(comment) === placeText(code.place);
    if (!comments.some((comment) => comment.stock === id && isHere(comment)))
      void send(newId(), code.place, { stock: id });
  };
  const save = async (given: Partial<Suggestion>): Promise<void> => {
    if (draft === undefined || (given.stock === undefined && !given.text?.trim())) return;
    leaveField();
    setSent(draft.id);
    const isSaved = await send(draft.id, draft.place, given);
    // The draft is kept until the server has it. If another has been begun meanwhile, a failed one joins that.
    const now = latest.current;
    if (isSaved && now?.id === draft.id) setDraft(undefined);
    if (!isSaved && now && now.id !== draft.id) setDraft({ ...now, text: `${draft.text}\n${now.text}` });
    setSent(undefined);
  };
  const edit = ({ id, text, file, cell, line, lastLine, earlierPlace }: PlacedComment): void => {
    if (draft?.text.trim() && draft.id !== sent) begin();
    else setDraft({ id, text, submission, place: earlierPlace ? code.place : { file, cell, line, lastLine } });
  };
  const remove = ({ id }: PlacedComment): void => void change({ kind: "uncomment", id }, "comment deleted");

  const onKey = (key: string): boolean => {
    if (key === "Shift") return false;
    const typed = prefix.current + key;
    prefix.current = /^Z+$/.test(typed) ? typed : "";
    const chosen = stock.find((each) => each.key === typed);
    const spot = code.spots[code.selection?.head ?? -1];
    const here = comments.findLast(
      (each) =>
        each.canChange && (spot ? each.file === code.file?.id && covers(each, spot) : each.file === code.place.file),
    );
    if (chosen) give(chosen);
    else if (key === COMMENT_KEY) begin();
    else if (key === "e" && here) edit(here);
    else if ((key === "x" || key === "Delete") && here) remove(here);
    else return prefix.current !== "";
    return true;
  };

  const isShown = (file: string | undefined): boolean => files.some(({ id }) => id === file);
  const notes = comments
    .filter(({ id }) => id !== draft?.id)
    .map((comment): Note => {
      const view = (
        <CommentCard key={comment.id} comment={comment} onEdit={() => edit(comment)} onDelete={() => remove(comment)} />
      );
      return { place: isShown(comment.file) ? comment : {}, view };
    });
  if (draft) {
    const lines = codeAt(
      files.find(({ id }) => id === draft.place.file),
      draft.place,
    );
    const props = { workId: state.id, draft, code: lines, stock, onChange: setDraft, onSave: save, onMakeStock };
    notes.push({ place: draft.place, view: <Composer key="composer" {...props} /> });
  }
  return { notes, begin, give, save, onKey };
}
