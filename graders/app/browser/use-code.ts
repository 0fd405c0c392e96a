import { useMemo, useState } from "preact/hooks";
import type { Place, ShownFile, WorkContent } from "../protocol.ts";
import { covers, movedTo, placeFor, type Selection, type Spot, spotsOf } from "./selection.ts";

/** The file that is open, and the lines that are chosen in it. */
export interface OpenCode {
  readonly file: ShownFile | undefined;
  readonly spots: readonly Spot[];
  readonly selection: Selection | undefined;
  readonly place: Place;
  select(index: number, extend: boolean): void;
  goTo(place: Place): void;
  /** Gives false for a key that is not about moving through the code. */
  onKey(key: string, shiftKey: boolean): boolean;
}

const STEPS: Readonly<Record<string, number>> = {
  ...{ j: 1, ArrowDown: 1, PageDown: 20, End: Number.POSITIVE_INFINITY },
  ...{ k: -1, ArrowUp: -1, PageUp: -20, Home: Number.NEGATIVE_INFINITY },
};

export function useCode({ files, checks }: WorkContent, firstFile: string | undefined): OpenCode {
  const [{ id, selection }, setOpen] = useState<{ id?: string; selection?: Selection }>({ id: firstFile });
  const file = files.find((each) => each.id === id) ?? files.find(hasOwnLines) ?? files[0];
  const spots = useMemo(() => spotsOf(file), [file]);
  const select = (index: number, extend: boolean): void =>
    setOpen({ id: file?.id, selection: movedTo(spots, selection, index, extend) });
  const goTo = (place: Place): void => {
    const head = spotsOf(files.find((each) => each.id === place.file)).findIndex((spot) => covers(place, spot));
    setOpen({ id: place.file, selection: head < 0 ? undefined : { anchor: head, head } });
  };
  const onKey = (key: string, shiftKey: boolean): boolean => {
    const step = STEPS[key];
    if (step !== undefined)
      select(selection || !Number.isFinite(step) ? (selection?.head ?? 0) + step : firstInView(), shiftKey);
    else if (key === "Escape") goTo({ file: file?.id });
    else if (key === "[" || key === "]") {
      goTo({
        file: files.at((files.findIndex((each) => each.id === file?.id) + (key === "]" ? 1 : -1)) % files.length)?.id,
      });
    } else if (key === "g") {
      const places = checks.flatMap(({ place }) => place ?? []);
      const here = places.findLastIndex((each) => each.file === file?.id && covers(each, spots[selection?.head ?? -1]));
      const next = places[(here + 1) % places.length];
      if (next) goTo(next);
    } else return false;
    return true;
  };
  return { file, spots, selection, place: placeFor(file, spots, selection), select, goTo, onKey };
}

export function hasOwnLines({ blocks }: ShownFile): boolean {
  return blocks.length === 0 || blocks.some(({ lines, starter }) => lines.length > starter.length);
}

function firstInView(): number {
  const top = Math.max(0, document.querySelector("#code")?.getBoundingClientRect().top ?? 0);
  const lines = [...document.querySelectorAll<HTMLElement>("[data-spot]")];
  return Number(lines.find((line) => line.getBoundingClientRect().top >= top)?.dataset.spot ?? 0);
}
