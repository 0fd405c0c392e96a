import { tex } from "@mdit/plugin-tex";
import MarkdownIt from "markdown-it";
import temml from "temml";

const LONGEST_FORMULA = 4000;

const markdown = new MarkdownIt({ html: true, linkify: true }).use(tex, {
  render: formula,
  allowInlineWithSpace: false,
});
// Every address is judged afterwards, with those that were written as HTML.
markdown.validateLink = () => true;
// Else "frame.info" would be a link.
markdown.linkify.set({ fuzzyLink: false });

/** With formulas as MathML, which a browser draws with no script or font. The HTML is not yet safe. */
export function markdownAsHtml(text: string): string {
  // Jupyter takes an environment for a formula, even with no dollar signs around it.
  const marked = text.replace(
    /(?<!\$\s{0,8})^\\begin\{(equation|align|gather)(\*?)\}[^$]{0,4000}?\\end\{\1\2\}/gm,
    (whole) => `\n$$\n${whole}\n$$\n`,
  );
  return markdown.render(marked);
}

function formula(text: string, displayMode: boolean): string {
  try {
    if (text.length <= LONGEST_FORMULA) return temml.renderToString(text, { displayMode, throwOnError: true });
  } catch {
    // It is shown as it was typed.
  }
  return `<code>${markdown.utils.escapeHtml(text)}</code>`;
}
