import { posix } from "node:path";
import type { AnyNode, Literal, Program } from "acorn";
import type { Tree } from "../../../model/data.ts";
import { type Edit, walk } from "./tree.ts";

/** A place where one file names another. */
export interface Import {
  readonly literal: Literal;
  /** The file that it means, if that is in the work folder. */
  readonly file?: string;
  /** What makes Node find that file, where it would not as written. */
  readonly edit?: Edit;
}

const ENDINGS = ["", ".js", ".mjs", ".cjs", ".json", "/index.js"];

/** Every check asks again, and walking a whole file costs more than all the rest of its plan. */
const importingNodes = new WeakMap<Program, readonly AnyNode[]>();

export function importsIn(program: Program, from: string, files: Tree): Import[] {
  const nodes = importingNodes.get(program) ?? [...walk(program)].map(([node]) => node).filter(specifierOf);
  importingNodes.set(program, nodes);
  return nodes.flatMap((node): Import[] => {
    const literal = specifierOf(node);
    if (literal?.type !== "Literal" || typeof literal.value !== "string") return [];
    if (!/^\.\.?(\/|$)/.test(literal.value)) return [{ literal }];
    const path = posix.join(posix.dirname(from), literal.value);
    const file = fileFor(path, files);
    if (file === undefined) return [{ literal }];
    const lacksType = file.endsWith(".json") && node.type === "ImportDeclaration" && node.attributes.length === 0;
    const found = node.type === "CallExpression" ? [path, `${path}.js`, `${path}.json`] : [path];
    if (found.includes(file) && !lacksType) return [{ literal, file }];
    const specifier = JSON.stringify(`./${posix.relative(`/${posix.dirname(from)}`, `/${file}`)}`);
    const text = lacksType ? `${specifier} with { type: "json" }` : specifier;
    return [{ literal, file, edit: { start: literal.start, end: literal.end, text } }];
  });
}

function specifierOf(node: AnyNode): AnyNode | null | undefined {
  if (node.type !== "CallExpression") return "source" in node ? node.source : undefined;
  return node.callee.type === "Identifier" && node.callee.name === "require" ? node.arguments[0] : undefined;
}

/**
 * Students' tools let them leave an ending off, or name the source that a file is compiled from, and most of their
 * disks ignore letter case.
 */
function fileFor(path: string, files: Tree): string | undefined {
  const candidates = [compiledName(path), ...ENDINGS.map((ending) => posix.normalize(path + ending))];
  const lowered = candidates.map((name) => name.toLowerCase());
  return (
    candidates.find((name) => files.has(name)) ?? [...files.keys()].find((name) => lowered.includes(name.toLowerCase()))
  );
}

export function compiledName(source: string): string {
  return source.replace(/\.([cm]?)ts$/, ".$1js");
}
