import { parseDocument } from "htmlparser2";
import { cut, visibleWithTabs } from "../text/visible.ts";
import type { Markup } from "./markup.ts";

type Node = ReturnType<typeof parseDocument>["children"][number];

export interface Pictures {
  /** The element for a `data:` address. */
  picture(address: string, alt: string): Markup;
  /** The address of a picture that was pasted into the cell. */
  attached(name: string): string | undefined;
}

const words = (text: string): ReadonlySet<string> => new Set(text.split(/\s+/));

const KEPT = words(`p span br hr b strong i em u s del ins sub sup small mark code kbd samp pre blockquote ul ol li
  dl dt dd table caption thead tbody tfoot tr th td
  math mrow mi mn mo ms mtext mspace mfrac msqrt mroot msub msup msubsup munder mover munderover mmultiscripts
  mprescripts mtable mtr mtd mstyle mpadded mphantom`);
/** Any other element gives way to what is inside it. These go whole, unless one is never closed, as in `List<Object>`. */
const DROPPED = words("script style template head title iframe object svg button select textarea annotation");
/** No class, id or style is kept, so that a notebook cannot dress as the page around it, or as a marker's comment. */
const ATTRIBUTES = words(`colspan rowspan start display displaystyle mathvariant stretchy fence form accent
  movablelimits linethickness scriptlevel`);
/** A notebook's headings rank below the page's own. */
const RENAMED: Readonly<Record<string, string>> = {
  ...{ h1: "h3", h2: "h4", h3: "h5", h4: "h6", h5: "h6", h6: "h6" },
  ...{ strike: "s", tt: "code" },
};
/** None is written as a `div`. A browser closes a misplaced one early, and its end tag would then close the cell's. */
const BLOCKS = words("div center details summary");
const PICTURE = /^data:image\/(png|jpe?g|gif|webp|svg\+xml);base64,[\w+/=\s]*$/;
const DEEPEST = 60;

/** Builds new elements from a list of harmless ones. Nothing of the student's HTML reaches a page as HTML. */
export function safeMarkup(html: string, pictures: Pictures): Markup[] {
  const isClosed = (name: string, { startIndex, endIndex }: Node): boolean =>
    new RegExp(`</${name}\\s*>?$`, "i").test(html.slice(startIndex ?? 0, (endIndex ?? 0) + 1));
  const convert = (node: Node, depth: number): Markup[] => {
    if (node.type === "text") return [node.data.split(/\r?\n/).map(visibleWithTabs).join("\n")];
    if (!("attribs" in node) || (DROPPED.has(node.name) && isClosed(node.name, node))) return [];
    if (depth > DEEPEST) return [note("This is nested too deeply to show.")];
    const { name, attribs } = node;
    if (name === "img") return [pictureAt(attribs.src ?? "", visibleWithTabs(cut(attribs.alt ?? "", 200)), pictures)];
    const children = node.children.flatMap((child) => convert(child, depth + 1));
    if (name === "a" && /^https?:\/\/[!-~]+$/i.test(attribs.href ?? ""))
      return [element("a", children, { href: attribs.href ?? "", rel: "noreferrer nofollow", target: "_blank" })];
    if (BLOCKS.has(name)) return [element("span", children, { class: "block" })];
    const tag = Object.hasOwn(RENAMED, name) ? RENAMED[name] : KEPT.has(name) ? name : undefined;
    const kept = Object.entries(attribs).filter(([key, value]) => ATTRIBUTES.has(key) && /^[\w.-]{1,20}$/.test(value));
    return tag === undefined ? children : [element(tag, children, Object.fromEntries(kept))];
  };
  return parseDocument(html, { withStartIndices: true, withEndIndices: true }).children.flatMap((node) =>
    convert(node, 0),
  );
}

/** A page fetches nothing, so a picture on the web would not show, and could tell its owner who had looked. */
function pictureAt(source: string, alt: string, { picture, attached }: Pictures): Markup {
  const address = source.startsWith("attachment:") ? attached(decoded(source.slice("attachment:".length))) : source;
  if (address !== undefined && PICTURE.test(address)) return picture(address, alt || "A picture in the notebook");
  return note(`A picture that is not in the notebook: ${visibleWithTabs(cut(source, 200))}`);
}

function decoded(name: string): string {
  try {
    return decodeURIComponent(name);
  } catch {
    return name;
  }
}

export function element(tag: string, children: readonly Markup[], attributes: Record<string, string> = {}): Markup {
  return { tag, attributes, children };
}

/** Goldstar's own words, in the place of something that is not shown. */
export function note(text: string): Markup {
  return element("span", [text], { class: "left-out" });
}
