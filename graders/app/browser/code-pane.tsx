import type { ComponentChildren, VNode } from "preact";
import type { WorkContent } from "../protocol.ts";
import { FileView } from "./file-view.tsx";
import { COMMENT_KEY } from "./keys.ts";
import { Key } from "./parts.tsx";
import { placeText } from "./selection.ts";
import { hasOwnLines, type OpenCode } from "./use-code.ts";
import type { Commenting } from "./use-comments.tsx";

interface Props {
  readonly content: WorkContent;
  readonly code: OpenCode;
  readonly commenting: Commenting;
  /** Stands above the code. */
  readonly children: ComponentChildren;
}

/** The files' tabs, and the one that is open. */
export function CodePane({ content, code, commenting: { notes, begin }, children }: Props): VNode {
  const { file, spots, selection, place } = code;
  const notesIn = (id: string | undefined) => notes.filter((note) => note.place.file === id);
  return (
    <div class="pane">
      <nav class="tabs" aria-label="Files">
        {content.files.map((each) => (
          <button type="button" key={each.id} aria-current={each === file} onClick={() => code.goTo({ file: each.id })}>
            {each.name}
            {!hasOwnLines(each) && <span class="tag">starter</span>}
            {notesIn(each.id).length > 0 && <span class="tag count">{notesIn(each.id).length}</span>}
          </button>
        ))}
        {file && (
          <button type="button" class="plain points" onClick={begin}>
            <span aria-live="polite">Comment on {placeText(place)}</span> <Key name={COMMENT_KEY} />
          </button>
        )}
      </nav>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: what scrolls must take the focus */}
      <section id="code" key={file?.id} aria-label="The work" tabIndex={0}>
        {children}
        {notesIn(undefined).map(({ view }) => view)}
        {file && (
          <FileView
            {...{ file, spots, selection, language: content.language, notes: notesIn(file.id) }}
            failures={content.checks.filter((check) => check.place?.file === file.id)}
            onSelect={code.select}
            onComment={begin}
          />
        )}
        {content.leftOut.length > 0 && (
          <p class="waiting quiet small">Also handed in, and not shown: {content.leftOut.slice(0, 40).join(", ")}.</p>
        )}
      </section>
    </div>
  );
}
