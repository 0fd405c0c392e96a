import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument, type Scalar } from "yaml";
import { schema } from "#validate-spec";
import { type Aliases, aliasesIn, TOO_DEEP } from "./aliases.ts";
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

const ADVICE: Readonly<Record<string, string>> = {
  DUPLICATE_KEY,
  TAB_AS_INDENT: "YAML is indented with spaces. Replace the tabs.",
  BLOCK_AS_IMPLICIT_KEY: 'this line has a second ": ". Put its text in quotes, or check its indentation.',
  BAD_DQ_ESCAPE: "this backslash is not an escape that YAML knows. Put a pattern or a path in single quotes.",
  MULTIPLE_DOCS: "a second YAML document starts here. Keep one assignment in a file.",
  RESOURCE_EXHAUSTION: TOO_DEEP,
};
const OLD_BOOLEANS: Readonly<Record<string, boolean>> = { yes: true, on: true, no: false, off: false };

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
  const aliases = aliasesIn(document.contents);
  const refusals = aliases.problems.map(({ node, message }) => ({
    offset: offsetOf(node) ?? 0,
    message,
    certain: true,
  }));
  if (refusals.length > 0) return { data: undefined, places: new Map(), problems: refusals };
  return dataIn(document.contents, aliases.targets);
}

export function shapeAt(path: Path): SchemaNode {
  return resolved(path.reduce(child, schema));
}

export function isText(shape: SchemaNode): boolean {
  return Array.isArray(shape.type) && ["string", "number", "boolean"].every((type) => shape.type?.includes(type));
}

function dataIn(root: unknown, targets: Aliases["targets"]): ReadYaml {
  const places = new Map<string, ValuePlace>();
  const problems: YamlProblem[] = [];
  const read = (written: unknown, shape: SchemaNode, path: Path, keyOffset?: number): unknown => {
    const node = isAlias(written) ? targets.get(written) : written;
    const value = offsetOf(written) ?? keyOffset ?? 0;
    places.set(path.join("\0"), { key: keyOffset ?? value, value, ...(isScalar(node) && { typed: typed(node) }) });
    if (isScalar(node)) return scalarValue(node, resolved(shape));
    if (isSeq(node)) return node.items.map((item, i) => read(item, child(shape, i), [...path, i]));
    if (!isMap(node)) return null;
    const merged: [string, unknown][][] = [];
    const own: [string, unknown][] = [];
    for (const { key, value: item } of node.items) {
      const offset = offsetOf(key) ?? value;
      const sources = isSeq(item) ? item.items : [item];
      if (!isScalar(key)) {
        const message = "a key must be plain text. If this is a {{placeholder}}, put it in quotes.";
        problems.push({ offset, message, certain: true });
      } else if (key.type === "PLAIN" && key.source === "<<" && sources.length > 0 && sources.every(isAlias)) {
        for (const source of sources.toReversed())
          merged.push(Object.entries(read(source, shape, path, keyOffset) ?? {}));
      } else {
        own.push([typed(key), read(item, child(shape, typed(key)), [...path, typed(key)], offset)]);
      }
    }
    return Object.fromEntries([...merged.flat(), ...own]);
  };
  return { data: read(root, schema, [], 0), places, problems };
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
