import { type ComponentChildren, h, type VNode } from "preact";
import type { Markup, ShownCell } from "../notebook/markup.ts";

export const NOTEBOOK_STYLE = "reports/pages/notebook.css";

interface Props {
  readonly cells: readonly ShownCell[];
  /** Draws a cell's numbered lines, with whatever stands among them. It is asked for code and raw cells. */
  source(cell: ShownCell): ComponentChildren;
  /** What follows a cell, such as the comments on it. */
  below?(cell: ShownCell): ComponentChildren;
}

/** A notebook as its author saw it. It imports nothing but Preact, so it runs in a browser as it does in Node. */
export function Notebook({ cells, source, below }: Props): VNode {
  return (
    <div class="notebook">
      {cells.map((cell) => (
        <div class={`cell ${cell.kind}`} data-cell={cell.number} key={cell.number}>
          <p class="cell-number">Cell {cell.number}</p>
          {cell.kind === "markdown" ? <div class="rich">{cell.shown.map(draw)}</div> : source(cell)}
          {cell.kind !== "markdown" && cell.shown.length > 0 && (
            <div class="rich output">
              <p class="cell-number">Saved output, which is not graded</p>
              {cell.shown.map(draw)}
            </div>
          )}
          {below?.(cell)}
        </div>
      ))}
    </div>
  );
}

function draw(markup: Markup): ComponentChildren {
  return typeof markup === "string" ? markup : h(markup.tag, { ...markup.attributes }, markup.children.map(draw));
}
