import type { Cell } from "../../model/notebook.ts";

/** Text, or an element from a short list that can neither run nor fetch anything. It is plain JSON. */
export type Markup =
  | string
  | {
      readonly tag: string;
      readonly attributes: Readonly<Record<string, string>>;
      readonly children: readonly Markup[];
    };

/** A cell that is safe to put in a page. Its `source` is still the student's own text. */
export interface ShownCell extends Pick<Cell, "number" | "kind" | "source"> {
  /** A Markdown cell as it reads, or what a code cell showed when the notebook was saved. */
  readonly shown: readonly Markup[];
}
