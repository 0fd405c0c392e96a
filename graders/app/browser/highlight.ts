import highlighter from "highlight.js/lib/common";
import { type ComponentChild, h } from "preact";

/** Beyond it, highlighting would keep a marker waiting. */
const MOST_CHARACTERS = 200_000;

/** Each line in pieces. `names` are the names or extensions that may tell the language, the best first. */
export function highlighted(lines: readonly string[], names: readonly string[]): ComponentChild[][] {
  const code = lines.join("\n");
  const language = names.find((name) => highlighter.getLanguage(name));
  if (language === undefined || code.length > MOST_CHARACTERS) return lines.map((line) => [line]);
  // The markup is only read for its text and its classes, in a template, where nothing loads or runs.
  const template = document.createElement("template");
  template.innerHTML = highlighter.highlight(code, { language, ignoreIllegals: true }).value;
  const rows: ComponentChild[][] = [[]];
  const texts = document.createTreeWalker(template.content, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node !== null; node = texts.nextNode()) {
    const tone = node.parentElement?.classList[0];
    for (const [index, text] of (node.textContent ?? "").split("\n").entries()) {
      if (index > 0) rows.push([]);
      rows.at(-1)?.push(tone === undefined ? text : h("span", { class: tone }, text));
    }
  }
  return rows;
}
