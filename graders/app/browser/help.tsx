import type { VNode } from "preact";
import { COMMENT_KEY } from "./keys.ts";
import { Dialog } from "./parts.tsx";

const KEYS: Readonly<Record<string, readonly (readonly [keys: string, does: string])[]>> = {
  Marks: [
    ["1…9", "a level. If the line has none, type the points, then Enter"],
    ["f", "full marks"],
    ["m", "type a number"],
    ["t", "comment on the rubric line"],
    ["← →", "the rubric line before, or after"],
    ["Backspace", "take the mark away"],
    ["r", "regrade, for the instructor"],
  ],
  Comments: [
    [COMMENT_KEY, "comment on the chosen lines, or on the whole work"],
    ["Shift+letter", "give that stock comment"],
    ["s", "make a stock comment"],
    ["e x", "edit or delete the comment on this line"],
  ],
  Code: [
    ["↓ ↑ j k", "choose a line"],
    ["Shift+↓", "choose a range"],
    ["Esc", "choose no line"],
    ["[ ]", "the file before, or after"],
    ["g", "the next line where a check failed"],
  ],
  Students: [
    ["n", "the next one that is unmarked"],
    ["< >", "the one before, or after"],
    ["o", "the list"],
    ["u", "undo, on whichever student"],
  ],
};

export function Help({ onClose }: { onClose(): void }): VNode {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <div class="help">
        {Object.entries(KEYS).map(([topic, rows]) => (
          <section>
            <h3>{topic}</h3>
            <dl>
              {rows.map(([keys, does]) => [
                <dt>
                  {keys.split(" ").map((key) => (
                    <kbd>{key}</kbd>
                  ))}
                </dt>,
                <dd>{does}</dd>,
              ])}
            </dl>
          </section>
        ))}
      </div>
    </Dialog>
  );
}
