import { type AnyNode, type Options, type Program, parse } from "acorn";

/** The text from `start` to `end` is replaced. An edit never adds or removes a line, so traces keep their numbers. */
export interface Edit {
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

export interface Parsed {
  readonly text: string;
  readonly program: Program;
  /** An ES module, and not CommonJS or a plain script. */
  readonly isModule: boolean;
}

const SCRIPT: Options = { ecmaVersion: "latest", sourceType: "script", allowReturnOutsideFunction: true };
const MODULE: Options = { ecmaVersion: "latest", sourceType: "module" };

/** By the rule that Node has for a file with no package.json. Undefined for a syntax error, which Node will report. */
export function parseSource(name: string, text: string): Parsed | undefined {
  const ways = name.endsWith(".mjs") ? [MODULE] : name.endsWith(".cjs") ? [SCRIPT] : [SCRIPT, MODULE];
  for (const options of ways) {
    try {
      return { text, program: parse(text, options), isModule: options === MODULE };
    } catch {
      // The next way may do.
    }
  }
  return undefined;
}

/** Each node with its parent, outermost first. It is not recursive, since a long expression is a deep tree. */
export function* walk(
  root: AnyNode,
  enters: (node: AnyNode, parent: AnyNode | undefined) => boolean = () => true,
): Generator<[node: AnyNode, parent?: AnyNode]> {
  const queue: [AnyNode, AnyNode?][] = [[root]];
  for (const [node, parent] of queue) {
    yield [node, parent];
    if (!enters(node, parent)) continue;
    for (const child of Object.values(node).flat()) if (typeof child?.type === "string") queue.push([child, node]);
  }
}

export function isFunction({ type }: AnyNode): boolean {
  return type.includes("Function");
}

export function insertion(at: number, text: string): Edit {
  return { start: at, end: at, text };
}

/** Puts `text` in the node's place, and keeps the lines that it took up. */
export function replacement(source: string, { start, end }: AnyNode, text: string): Edit {
  return { start, end, text: text + source.slice(start, end).replace(/[^\n\r\u2028\u2029]/g, "") };
}

/** An edit inside text that an earlier one has replaced is dropped. */
export function edited(source: string, edits: readonly Edit[]): string {
  let [result, at] = ["", 0];
  for (const { start, end, text } of edits.toSorted((a, b) => a.start - b.start || a.end - b.end)) {
    if (start < at) continue;
    result += source.slice(at, start) + text;
    at = end;
  }
  return result + source.slice(at);
}
