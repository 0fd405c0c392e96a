import { readFileSync } from "node:fs";
import { type Document, isMap, isNode, isSeq, parse, parseDocument, stringify, type YAMLSeq } from "yaml";
import { decodeSaved, encodeSaved, type SavedText } from "../../files/encoding.ts";
import type { Check } from "../../model/check.ts";
import { UsageError } from "../../model/errors.ts";
import { insert } from "../../syntax/mutation.ts";
import { withEdits } from "../edited.ts";
import type { NewCheck } from "../findings.ts";

type Written = Readonly<Record<string, unknown>>;

/** The keys that belong to one input, and not to the conditions that it runs under. */
const OF_ONE_INPUT = [
  "id",
  "title",
  "hint",
  "tried",
  "weight",
  "partial",
  "keep",
  "cases",
  "generate",
  "expect",
  "probe",
  "run",
  "dialogue",
];

/** A spec as it was typed, to which checks can be added with no other change. */
export class SpecFile {
  readonly bytes: Uint8Array;
  readonly #path: string;
  readonly #saved: SavedText;
  readonly #document: Document;
  readonly #lines: readonly { readonly checks?: readonly Written[] }[];
  /** Each line's id and its checks' ids, as they were typed. */
  readonly #ids: readonly { readonly id: string; readonly checks?: readonly { readonly id: string }[] }[];

  /** The spec must be one that loads. */
  constructor(path: string) {
    this.#path = path;
    this.bytes = readFileSync(path);
    const saved = decodeSaved(this.bytes) ?? { text: "", encoding: "utf-8", bom: false };
    this.#saved = saved.text.includes("\n") ? saved : { ...saved, text: saved.text.replaceAll("\r", "\n") };
    const options = { merge: true, maxAliasCount: -1, logLevel: "silent" } as const;
    this.#document = parseDocument(this.#saved.text, options);
    this.#lines = this.#document.toJS(options).rubric;
    this.#ids = parse(this.#saved.text, { ...options, schema: "failsafe" }).rubric;
  }

  /** What a check sets for itself, such as its staff files. Undefined if that differs from one of its cases to the next. */
  settingsOf({ key, id }: Check): Written | undefined {
    const line = this.#ids.findIndex((each) => key === `${each.id}/${id}`);
    const ids = this.#ids[line]?.checks?.map((check) => check.id) ?? [];
    const [own] = ids.filter((each) => id === each || id.startsWith(`${each}-`)).sort((a, b) => b.length - a.length);
    const entry = this.#lines[line]?.checks?.[ids.indexOf(own ?? "")];
    const settings =
      entry && Object.fromEntries(Object.entries(entry).filter(([name]) => !OF_ONE_INPUT.includes(name)));
    return /\{\{[\w-]+\}\}/.test(JSON.stringify(settings) ?? "") ? undefined : settings;
  }

  /** The file with each check at the end of its line, in the file's own encoding, line ends and indentation. */
  with(checks: readonly NewCheck[]): Uint8Array {
    const { text } = this.#saved;
    const edits = [...new Set(checks.map(({ line }) => line))].map((line) => {
      const list = this.#document.getIn(["rubric", this.#ids.findIndex(({ id }) => id === line), "checks"]);
      if (!isSeq(list) || list.anchor !== undefined)
        throw new UsageError(
          `The checks of the line ${line} are shared with another part of ${this.#path}, so nothing was written. Paste them in.`,
        );
      const items = checks.filter((check) => check.line === line).map(({ yaml }) => yaml);
      const { start, text: added } = list.flow ? inBrackets(list, items, text) : asBlock(list, items, text);
      return insert(start, text.includes("\r\n") ? added.replaceAll("\n", "\r\n") : added);
    });
    return encodeSaved({ ...this.#saved, text: withEdits(text, edits) });
  }
}

function asBlock(list: YAMLSeq, items: readonly string[], text: string): ReturnType<typeof insert> {
  const start = list.range?.[0] ?? 0;
  const indent = " ".repeat(start - text.lastIndexOf("\n", start) - 1);
  // The last value's range may take in the line break and the blank lines after it.
  const last = text.slice(0, endOf(list)).trimEnd().length;
  const end = last + text.slice(last).search(/\r?\n|$/);
  return insert(
    end,
    `\n${items
      .join("")
      .trimEnd()
      .replace(/^(?=.)/gm, indent)}`,
  );
}

function inBrackets(list: YAMLSeq, items: readonly string[], text: string): ReturnType<typeof insert> {
  const start = list.range?.[0] ?? 0;
  const indent = /^ */.exec(text.slice(text.lastIndexOf("\n", start) + 1))?.[0] ?? "";
  const style = {
    collectionStyle: "flow",
    lineWidth: 0,
    defaultStringType: "QUOTE_DOUBLE",
    defaultKeyType: "PLAIN",
    doubleQuotedAsJSON: true,
  } as const;
  const written = items.map((item) => `,\n${indent}    ${stringify(parse(item)[0], style).trimEnd()}`);
  const last = list.items.at(-1);
  return insert(isNode(last) ? (last.range?.[1] ?? 0) : start + 1, written.join(""));
}

/** Where the last value inside a node ends, before any comment that follows it. */
function endOf(node: unknown): number {
  if (isSeq(node) && !node.flow) return endOf(node.items.at(-1));
  if (isMap(node) && !node.flow) return Math.max(endOf(node.items.at(-1)?.key), endOf(node.items.at(-1)?.value));
  return isNode(node) ? (node.range?.[1] ?? 0) : 0;
}
