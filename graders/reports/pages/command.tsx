import type { VNode } from "preact";
import { shellWord } from "../../files/shell.ts";
import { visible } from "../text/visible.ts";

interface Props {
  readonly label: string;
  readonly name: string;
  /** What follows the output folder. */
  readonly words?: readonly string[];
}

/** A command on the folder that holds the page. commands.js puts that folder's path in place of the dot. */
export function Command({ label, name, words = [] }: Props): VNode {
  return (
    <figure>
      <figcaption>{label}</figcaption>
      <div class="copyable">
        <pre class="command">
          goldstar {name} <span data-folder>.</span>
          {visible(words.map((word) => ` ${shellWord(word)}`).join(""))}
        </pre>
        <button type="button" data-copy aria-live="polite" hidden>
          Copy
        </button>
      </div>
    </figure>
  );
}
