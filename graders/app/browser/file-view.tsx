import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { counted } from "../../model/wording.ts";
import { Notebook } from "../../reports/pages/notebook.tsx";
import type { Block, Place, ShownCheck, ShownFile } from "../protocol.ts";
import { highlighted } from "./highlight.ts";
import { COMMENT_KEY } from "./keys.ts";
import { Key, Markup } from "./parts.tsx";
import { covers, type Selection, type Spot } from "./selection.ts";

/** A comment, or the box that one is written in. */
export interface Note {
  readonly place: Place;
  readonly view: VNode;
}

interface Props {
  readonly file: ShownFile;
  readonly language: string;
  readonly spots: readonly Spot[];
  readonly selection: Selection | undefined;
  /** Both are those of this file. */
  readonly notes: readonly Note[];
  readonly failures: readonly ShownCheck[];
  onSelect(index: number, extend: boolean): void;
  onComment(): void;
}

export function FileView({ file, language, spots, selection, notes, failures, onSelect, onComment }: Props): VNode {
  const root = useRef<HTMLDivElement>(null);
  const drawn = useMemo(() => {
    const names = file.cells ? [language] : [file.name.replace(/^.*[./]/, "")];
    return new Map(
      file.blocks.map((block) => {
        const given = new Set(block.starter);
        const rows = highlighted(block.lines, names);
        return [
          block,
          rows.map((row, index) => <code class={given.has(index + 1) ? "starter" : undefined}>{row}</code>),
        ];
      }),
    );
  }, [file]);
  useLayoutEffect(() => root.current?.querySelector(".head")?.scrollIntoView({ block: "nearest" }), [selection]);
  const [low, high] = selection
    ? [Math.min(selection.anchor, selection.head), Math.max(selection.anchor, selection.head)]
    : [0, -1];

  const row = (index: number, content: ComponentChildren): VNode => {
    const spot = spots[index] ?? {};
    const failed = failures.filter(({ place }) => place && covers(place, spot));
    const classes = [
      "code-line",
      failed.length > 0 && "flagged",
      notes.some(({ place }) => covers(place, spot)) && "commented",
      low <= index && index <= high && "chosen",
      selection?.head === index && "head",
    ];
    return (
      <div key={index} class={classes.filter(Boolean).join(" ")} data-spot={index} data-line={spot.line}>
        {content}
        {failed[0] && (
          <span class="failure">✗ {failed.length > 1 ? counted(failed.length, "check") : failed[0].title}</span>
        )}
        {selection?.head === index && (
          <button type="button" class="primary add" tabIndex={-1} onClick={onComment}>
            Comment <Key name={COMMENT_KEY} />
          </button>
        )}
      </div>
    );
  };
  const below = (cell: number | undefined, at: number | undefined): VNode[] =>
    notes.filter(({ place }) => place.cell === cell && (place.lastLine ?? place.line) === at).map(({ view }) => view);
  const startOf = (cell: number | undefined): number => spots.findIndex((spot) => spot.cell === cell);
  const lines = (block: Block | undefined): VNode | undefined => {
    if (block === undefined) return undefined;
    const start = startOf(block.cell);
    const beyond = notes.filter(
      ({ place }) => place.cell === block.cell && (place.lastLine ?? place.line ?? 0) > block.lines.length,
    );
    return (
      <div class="code-lines">
        {drawn.get(block)?.flatMap((code, index) => [row(start + index, code), ...below(block.cell, index + 1)])}
        {block.unshown && <p class="waiting quiet">{counted(block.unshown, "more line")} not shown.</p>}
        {beyond.map(({ view }) => view)}
      </div>
    );
  };

  const pointAt = ({ target, buttons, shiftKey, type }: PointerEvent): void => {
    const line = target instanceof Element && !target.closest("button") && target.closest<HTMLElement>("[data-spot]");
    if (line && buttons === 1) onSelect(Number(line.dataset.spot), shiftKey || type === "pointerover");
  };
  return (
    <div ref={root} class="file-view" onPointerDown={pointAt} onPointerOver={pointAt}>
      {below(undefined, undefined)}
      {file.html && <Markup html={file.html} />}
      {file.cells ? (
        <Notebook
          cells={file.cells}
          source={({ number }) => lines(file.blocks.find(({ cell }) => cell === number))}
          below={({ number, kind }) => [
            kind === "markdown" && row(startOf(number), <span class="quiet">The text above</span>),
            below(number, undefined),
          ]}
        />
      ) : (
        lines(file.blocks[0])
      )}
    </div>
  );
}
