import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument, type Scalar } from "yaml";
import { schema } from "#validate-spec";
import { isInside } from "../files/disk.ts";
import { decodeSaved } from "../files/encoding.ts";
import { withLineFeeds } from "../files/text.ts";
import { UsageError } from "../model/errors.ts";
import type { SchemaNode } from "./validate-spec.d.ts";

/** The keys and indexes that lead to a value in the spec. */
export type Path = readonly (string | number)[];

interface Origin {
  readonly key: number;
  readonly value: number;
  /** A scalar as it was typed. */
  readonly typed?: string;
}

const TABS = "YAML is indented with spaces. Replace the tabs.";
const YAML_ADVICE: Readonly<Record<string, string>> = {
  DUPLICATE_KEY: "this key is given twice. Keep one.",
  TAB_AS_INDENT: TABS,
  BLOCK_AS_IMPLICIT_KEY: 'this line has a second ": ". Put its text in quotes, or check its indentation.',
  BAD_DQ_ESCAPE: "this backslash is not an escape that YAML knows. Put a pattern or a path in single quotes.",
  MULTIPLE_DOCS: "a second YAML document starts here. Keep one assignment in a file.",
};
const OLD_BOOLEANS: Readonly<Record<string, boolean>> = { yes: true, on: true, no: false, off: false };
const MAX_DEPTH = 100;

/** A spec file: its data, where each value was written, and the problems found so far. */
export class SpecSource {
  readonly data: unknown;
  readonly #file: string;
  readonly #lines = new LineCounter();
  readonly #origins = new Map<string, Origin>();
  readonly #problems = new Map<string, number>();

  constructor(path: string) {
    this.#file = isInside(path, process.cwd()) ? relative(process.cwd(), path) : path;
    const saved = decodeSaved(readFileSync(path));
    if (saved === undefined) throw new UsageError(`${this.#file} is not a text file. Save it as plain text.`);
    const text = withLineFeeds(saved.text).replaceAll("\r", "\n");
    const document = parseDocument(text, { lineCounter: this.#lines, prettyErrors: false });
    if (document.errors.length > 0) this.#reportOddSpaces(text);
    for (const { code, message, pos } of [...document.errors, ...document.warnings]) {
      this.#add(pos[0], YAML_ADVICE[code] ?? `this is not valid YAML. ${message}.`);
    }
    this.throwProblems();
    this.data = this.#read(document, document.contents, schema, [], 0);
    this.throwProblems();
  }

  /** Points at the value, or at the nearest one around it that was written. */
  report(path: Path, message: string, at: "key" | "value" = "value"): void {
    const origin = this.#origins.get(path.join("\0"));
    if (origin === undefined && path.length > 0) this.report(path.slice(0, -1), message, at);
    else this.#add(origin?.[at] ?? 0, message);
  }

  typedAt(path: Path): string | undefined {
    return this.#origins.get(path.join("\0"))?.typed;
  }

  throwProblems(): void {
    if (this.#problems.size === 0) return;
    const inOrder = [...this.#problems].sort((a, b) => a[1] - b[1]);
    throw new UsageError(inOrder.map(([line]) => line).join("\n"));
  }

  /** These cannot be seen, and YAML's own complaint about them often points elsewhere. A probe may hold them rightly. */
  #reportOddSpaces(text: string): void {
    for (const { 0: found, index } of text.matchAll(/^\t+(?=[\w-]+:|- )|^ *(?:-|(?:- )?[\w-]+:)?\u00a0/gm)) {
      if (found.startsWith("\t")) this.#add(index, TABS);
      else this.#add(index + found.length - 1, "this is a no-break space. Replace it with a plain one.");
    }
  }

  #add(offset: number, message: string): void {
    const { line, col } = this.#lines.linePos(offset);
    this.#problems.set(`${this.#file}:${Math.max(line, 1)}:${col}  ${message}`, offset);
  }

  /** The schema guides the reading, so that `007` stays text where text is meant. */
  #read(document: Document, written: unknown, shape: SchemaNode, path: Path, keyOffset?: number): unknown {
    const node = isAlias(written) ? written.resolve(document) : written;
    const value = (isNode(written) ? written.range?.[0] : undefined) ?? keyOffset ?? 0;
    if (isAlias(written) && (node === undefined || path.length > MAX_DEPTH)) {
      this.#add(value, `*${written.source} names no earlier anchor. If it is text or a glob, put it in quotes.`);
      return null;
    }
    this.#origins.set(path.join("\0"), {
      key: keyOffset ?? value,
      value,
      ...(isScalar(node) && { typed: typed(node) }),
    });
    if (isScalar(node)) return scalarValue(node, resolved(shape));
    if (isSeq(node)) return node.items.map((item, i) => this.#read(document, item, child(shape, i), [...path, i]));
    if (!isMap(node)) return null;
    const merged: [string, unknown][] = [];
    const own: [string, unknown][] = [];
    for (const { key, value: item } of node.items) {
      const offset = (isNode(key) ? key.range?.[0] : undefined) ?? value;
      if (!isScalar(key)) {
        this.#add(offset, "a key must be plain text. If this is a {{placeholder}}, put it in quotes.");
      } else if (key.type === "PLAIN" && key.source === "<<" && isAlias(item) && item.resolve(document) !== node) {
        merged.push(...Object.entries(this.#read(document, item, shape, path, keyOffset) ?? {}));
      } else {
        own.push([typed(key), this.#read(document, item, child(shape, typed(key)), [...path, typed(key)], offset)]);
      }
    }
    return Object.fromEntries([...merged, ...own]);
  }
}

export function shapeAt(path: Path): SchemaNode {
  return resolved(path.reduce(child, schema));
}

export function isText(shape: SchemaNode): boolean {
  return Array.isArray(shape.type) && ["string", "number", "boolean"].every((type) => shape.type?.includes(type));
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
