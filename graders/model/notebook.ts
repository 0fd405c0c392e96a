/** What a cell showed when the notebook was saved. It is for pages only: nothing that is graded may rest on it. */
export interface SavedOutput {
  readonly kind: "stdout" | "stderr" | "error" | "display";
  /** By media type. Streams and errors have only text/plain, and images other than SVG are in base64. */
  readonly data: Readonly<Record<string, string>>;
}

export interface Cell {
  /** From 1, counting cells of every kind, as Jupyter's status bar and VS Code do. */
  readonly number: number;
  readonly kind: "code" | "markdown" | "raw";
  /** With line feeds, and with its magics as they were typed. */
  readonly source: string;
  /** Its tags, its nbgrader id, and the Otter questions that it checks. */
  readonly tags: readonly string[];
  readonly outputs: readonly SavedOutput[];
  /** Images that were pasted into Markdown: by name, and then by media type. */
  readonly attachments: Readonly<Record<string, SavedOutput["data"]>>;
}

/** `problem` continues a sentence that starts with the file's name. A `damaged` one may still hold the student's work. */
export type Notebook =
  { readonly cells: readonly Cell[] } | { readonly problem: string; readonly advice: string; readonly damaged?: true };
