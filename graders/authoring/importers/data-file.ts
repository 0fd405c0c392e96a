import { isAlias, isMap, isNode, isScalar, isSeq, LineCounter, parseDocument } from "yaml";
import { messageOf, type UsageError } from "../../model/errors.ts";
import type { ImportSource } from "./source.ts";

interface DataFile {
  readonly source: ImportSource;
  readonly path: string;
  /** The line at which a node starts. */
  lineOf(node: unknown): number | undefined;
  resolve(node: unknown): unknown;
}

/** Reads a YAML or JSON file. */
export function readDataFile(source: ImportSource, path: string): DataValue {
  const isJson = /\.(json|ipynb)$/i.test(path);
  // JSON has tabs only between values, where YAML allows none.
  const text = isJson ? source.text(path).replaceAll("\t", " ") : source.text(path);
  const lineCounter = new LineCounter();
  const document = parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys: !isJson, merge: !isJson });
  const [error] = document.errors;
  if (error !== undefined) {
    const problem = `this is not valid ${isJson ? "JSON" : "YAML"}. ${messageOf(error)}.`;
    throw source.problem(path, lineCounter.linePos(error.pos[0]).line, problem);
  }
  const file: DataFile = {
    source,
    path,
    lineOf: (node) => (isNode(node) && node.range ? lineCounter.linePos(node.range[0]).line : undefined),
    resolve: (node) => (isAlias(node) ? node.resolve(document) : node),
  };
  return new DataValue(file, document.contents, "the file", 1);
}

/** A value in such a file, which may be absent. Asked for a type that it does not have, it throws with its line. */
export class DataValue {
  readonly line: number;
  readonly #file: DataFile;
  readonly #node: unknown;
  readonly #label: string;

  constructor(file: DataFile, node: unknown, label: string, lineAround: number) {
    this.#file = file;
    this.#node = file.resolve(node);
    this.#label = label;
    this.line = file.lineOf(node) ?? lineAround;
  }

  /** As a `Remark` has it. */
  get place(): string {
    return `${this.#file.path}:${this.line}`;
  }

  get kind(): "absent" | "mapping" | "list" | "scalar" {
    if (isMap(this.#node)) return "mapping";
    if (isSeq(this.#node)) return "list";
    return isScalar(this.#node) && this.#node.value !== null ? "scalar" : "absent";
  }

  get(key: string): DataValue {
    return this.entries().get(key) ?? new DataValue(this.#file, undefined, `"${key}"`, this.line);
  }

  /** Empty if it is absent. */
  entries(): Map<string, DataValue> {
    if (this.kind === "absent") return new Map();
    if (!isMap(this.#node)) throw this.problem(`${this.#label} must hold keys and their values.`);
    const all = this.#node.items.map(({ key, value }) => {
      const name = isScalar(key) ? (key.source ?? String(key.value)) : "";
      return [name, new DataValue(this.#file, value, `"${name}"`, this.line)] as const;
    });
    const merged = all
      .filter(([name]) => name === "<<")
      .flatMap(([, value]) => (value.kind === "list" ? value.list().toReversed() : [value]));
    return new Map([...merged.flatMap((one) => [...one.entries()]), ...all.filter(([name]) => name !== "<<")]);
  }

  /** Empty if it is absent. */
  list(): DataValue[] {
    if (this.kind === "absent") return [];
    if (!isSeq(this.#node)) throw this.problem(`${this.#label} must be a list.`);
    return this.#node.items.map((item) => new DataValue(this.#file, item, `each item of ${this.#label}`, this.line));
  }

  /** A number or a truth value is given as it was typed. */
  text(): string | undefined {
    if (this.kind === "absent") return undefined;
    if (!isScalar(this.#node)) throw this.problem(`${this.#label} must be text.`);
    return typeof this.#node.value === "string" ? this.#node.value : (this.#node.source ?? String(this.#node.value));
  }

  requiredText(): string {
    const text = this.text();
    if (text === undefined || text.trim() === "") throw this.problem(`${this.#label} is missing.`);
    return text;
  }

  /** It may be in quotes. Empty text counts as absent. */
  number({ least = 0 }: { least?: number } = {}): number | undefined {
    const text = this.kind === "absent" || this.kind === "scalar" ? (this.text() ?? "").trim() : "a list";
    if (text === "") return undefined;
    if (Number.isFinite(Number(text)) && Number(text) >= least) return Number(text);
    throw this.problem(`${this.#label} must be a number${Number.isFinite(least) ? `, ${least} or more` : ""}.`);
  }

  flag(): boolean | undefined {
    const text = this.text()?.toLowerCase();
    if (text === undefined) return undefined;
    if (!/^(true|false|yes|no)$/.test(text)) throw this.problem(`${this.#label} must be true or false.`);
    return text === "true" || text === "yes";
  }

  problem(message: string): UsageError {
    return this.#file.source.problem(this.#file.path, this.line, message);
  }
}
