import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  type Scalar,
  visit,
} from "yaml";
import { schema } from "#validate-spec";
import type { SchemaNode } from "./validate-spec.d.ts";

/** The keys and indexes that lead to a value in the spec. */
export type Path = readonly (string | number)[];

/** Offsets into the text. */
export interface ValuePlace {
  readonly key: number;
  readonly value: number;
  /** A scalar as it was typed. */
  readonly typed?: string;
}

export interface YamlProblem {
  readonly offset: number;
  readonly message: string;
  /** The message names the cause, so there is no slip to look for behind it. */
  readonly certain?: boolean;
}

export interface ReadYaml {
  /** Undefined if the text is not YAML. */
  readonly data: unknown;
  /** By path, joined with NUL. */
  readonly places: ReadonlyMap<string, ValuePlace>;
  /** In the order of the text. While there are any, the data is not to be used. */
  readonly problems: readonly YamlProblem[];
}

export const DUPLICATE_KEY = "this key is given twice. Keep one.";
const TOO_DEEP = "this is nested too deeply.";

const ADVICE: Readonly<Record<string, string>> = {
  DUPLICATE_KEY,
  TAB_AS_INDENT: "YAML is indented with spaces. Replace the tabs.",
  BLOCK_AS_IMPLICIT_KEY: 'this line has a second ": ". Put its text in quotes, or check its indentation.',
  BAD_DQ_ESCAPE: "this backslash is not an escape that YAML knows. Put a pattern or a path in single quotes.",
  MULTIPLE_DOCS: "a second YAML document starts here. Keep one assignment in a file.",
  RESOURCE_EXHAUSTION: TOO_DEEP,
};
const OLD_BOOLEANS: Readonly<Record<string, boolean>> = { yes: true, on: true, no: false, off: false };
const MAX_DEPTH = 100;
/** What aliases may add to a spec. A few lines of aliases to aliases can stand for billions of values. */
const MOST_REPEATED = { values: 100_000, characters: 20_000_000 };

/** The schema guides the reading, so that `007` stays text where text is meant. */
export function readYaml(text: string): ReadYaml {
  const document = parseDocument(text, { prettyErrors: false });
  const problems = [...document.errors, ...document.warnings].map(({ code, message, pos }) => ({
    offset: pos[0],
    message: ADVICE[code] ?? `this is not valid YAML. ${message}.`,
    certain: code === "RESOURCE_EXHAUSTION",
  }));
  const byOffset = (a: YamlProblem, b: YamlProblem): number => a.offset - b.offset;
  if (problems.length > 0) {
    const exhausted = problems.find(({ message }) => message === TOO_DEEP);
    return { data: undefined, places: new Map(), problems: exhausted ? [exhausted] : problems.sort(byOffset) };
  }
  const reader = new Reader(document);
  const data = reader.whole();
  return { data, places: reader.places, problems: reader.problems.map((one) => ({ ...one, certain: true })) };
}

export function shapeAt(path: Path): SchemaNode {
  return resolved(path.reduce(child, schema));
}

export function isText(shape: SchemaNode): boolean {
  return Array.isArray(shape.type) && ["string", "number", "boolean"].every((type) => shape.type?.includes(type));
}

/** Ends the reading, which could otherwise take for ever. */
class TooMuch extends Error {}

class Reader {
  readonly places = new Map<string, ValuePlace>();
  readonly problems: YamlProblem[] = [];
  readonly #document: Document;
  readonly #targets = new Map<Alias, Node | undefined>();
  /** The aliases that are being followed, outermost first. */
  readonly #following: Alias[] = [];
  readonly #repeated = { values: 0, characters: 0 };

  constructor(document: Document) {
    this.#document = document;
  }

  whole(): unknown {
    try {
      this.#findTargets();
      return this.#read(this.#document.contents, schema, [], 0);
    } catch (error) {
      if (error instanceof TooMuch) return undefined;
      throw error;
    }
  }

  /** In one pass: the library would search the whole document again for each alias. */
  #findTargets(): void {
    const anchors = new Map<string, Node>();
    visit(this.#document, {
      Node: (_key, node, above) => {
        if (above.length > 2 * MAX_DEPTH) this.#stop(node, TOO_DEEP);
        if (isAlias(node)) this.#targets.set(node, anchors.get(node.source));
        else if (node.anchor !== undefined) anchors.set(node.anchor, node);
      },
    });
  }

  #read(written: unknown, shape: SchemaNode, path: Path, keyOffset?: number): unknown {
    if (!isAlias(written)) return this.#value(written, shape, path, keyOffset);
    const target = this.#targets.get(written);
    if (target === undefined) {
      const message = `*${written.source} names no earlier anchor. If it is text or a glob, put it in quotes.`;
      this.problems.push({ offset: offsetOf(written) ?? 0, message });
      return null;
    }
    if (this.#following.includes(written))
      this.#stop(written, `*${written.source} is inside the value that it stands for. Write that part out.`);
    this.#following.push(written);
    const value = this.#value(target, shape, path, keyOffset, written);
    this.#following.pop();
    return value;
  }

  #value(node: unknown, shape: SchemaNode, path: Path, keyOffset?: number, written = node): unknown {
    const value = offsetOf(written) ?? keyOffset ?? 0;
    this.#count(node, path);
    this.places.set(path.join("\0"), { key: keyOffset ?? value, value, ...(isScalar(node) && { typed: typed(node) }) });
    if (isScalar(node)) return scalarValue(node, resolved(shape));
    if (isSeq(node)) return node.items.map((item, i) => this.#read(item, child(shape, i), [...path, i]));
    if (!isMap(node)) return null;
    const merged: [string, unknown][] = [];
    const own: [string, unknown][] = [];
    for (const { key, value: item } of node.items) {
      const offset = offsetOf(key) ?? value;
      const sources = isSeq(item) ? item.items : [item];
      if (!isScalar(key)) {
        this.problems.push({
          offset,
          message: "a key must be plain text. If this is a {{placeholder}}, put it in quotes.",
        });
      } else if (key.type === "PLAIN" && key.source === "<<" && sources.every(isAlias)) {
        for (const source of sources.toReversed())
          merged.push(...Object.entries(this.#read(source, shape, path, keyOffset) ?? {}));
      } else {
        this.#count(key, path);
        own.push([typed(key), this.#read(item, child(shape, typed(key)), [...path, typed(key)], offset)]);
      }
    }
    return Object.fromEntries([...merged, ...own]);
  }

  #count(node: unknown, path: Path): void {
    const [alias] = this.#following;
    if (alias === undefined) return;
    this.#repeated.values++;
    this.#repeated.characters += (isScalar(node) ? typed(node).length : 0) + path.join().length;
    const { values, characters } = MOST_REPEATED;
    if (
      this.#repeated.values <= values &&
      this.#repeated.characters <= characters &&
      this.#following.length <= MAX_DEPTH &&
      path.length <= MAX_DEPTH
    )
      return;
    this.#stop(alias, `with *${alias.source}, aliases repeat too much of this spec. Put large data in a fixture.`);
  }

  #stop(node: Node, message: string): never {
    this.problems.push({ offset: offsetOf(node) ?? 0, message });
    throw new TooMuch();
  }
}

function offsetOf(node: unknown): number | undefined {
  return isNode(node) ? node.range?.[0] : undefined;
}

function resolved(shape: SchemaNode): SchemaNode {
  return schema.definitions?.[shape.$ref?.split("/").pop() ?? ""] ?? shape;
}

function child(parent: SchemaNode, step: string | number): SchemaNode {
  const { items, properties = {}, additionalProperties } = resolved(parent);
  if (typeof step === "number") return items ?? {};
  return (Object.hasOwn(properties, step) ? properties[step] : additionalProperties) || {};
}

function typed(node: Scalar): string {
  return typeof node.value === "string" ? node.value : (node.source ?? "");
}

function scalarValue(node: Scalar, shape: SchemaNode): unknown {
  if (isText(shape)) return typed(node);
  if (shape.type === "boolean") return OLD_BOOLEANS[typed(node).toLowerCase()] ?? node.value;
  return node.value;
}
