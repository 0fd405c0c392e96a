import type { Node } from "web-tree-sitter";
import { grammarOf } from "../../languages/table.ts";
import type { Json } from "../../model/data.ts";
import { withParsed } from "../../syntax/parse.ts";

const ESCAPES: Readonly<Record<string, string>> = {
  n: "\n",
  t: "\t",
  r: "\r",
  "\n": "",
  "\\": "\\",
  "'": "'",
  '"': '"',
  a: "\x07",
  b: "\b",
  f: "\f",
  v: "\v",
};

/** Parses one source. The tree is freed when `use` returns. */
export async function withTree<T>(language: "python" | "java", code: string, use: (root: Node) => T): Promise<T> {
  const file = new Map([[language === "python" ? "a.py" : "A.java", Buffer.from(code)]]);
  return withParsed(await grammarOf(language), file, ([parsed]) => use(parsed?.root as Node));
}

/** The line of the first syntax error. */
export function errorLineIn(node: Node): number | undefined {
  if (!node.hasError) return undefined;
  const inner = node.isError ? undefined : node.children.find((child) => child.hasError);
  return inner === undefined ? lineOf(node) : errorLineIn(inner);
}

export function lineOf(node: Node): number {
  return node.startPosition.row + 1;
}

export function partsOf(node: Node | null | undefined): Node[] {
  return node?.namedChildren.filter(({ type }) => !type.endsWith("comment")) ?? [];
}

/** What is last assigned to each name at the top of a Python module. */
export function assignmentsIn(root: Node): Map<string, Node> {
  const all = partsOf(root).flatMap((statement) =>
    statement.type === "expression_statement" ? partsOf(statement) : statement,
  );
  return new Map(
    all.flatMap((node) => {
      const [left, right] = [node.childForFieldName("left"), node.childForFieldName("right")];
      return node.type === "assignment" && left && right ? [[left.text, right] as const] : [];
    }),
  );
}

/** The value of a Python literal, or of simple arithmetic on literals and `constants`. Undefined for all else. */
export function literalOf(
  node: Node | null | undefined,
  constants: ReadonlyMap<string, Node> = new Map(),
): Json | undefined {
  if (!node) return undefined;
  const parts = partsOf(node);
  const all = (nodes: readonly Node[]): Json[] | undefined => {
    const values = nodes.map((part) => literalOf(part, constants));
    return values.includes(undefined) ? undefined : (values as Json[]);
  };
  switch (node.type) {
    case "integer":
    case "float":
      return Number(node.text.replaceAll("_", ""));
    case "true":
    case "false":
      return node.type === "true";
    case "none":
      return null;
    case "string":
      return stringOf(node.text);
    case "concatenated_string":
      return all(parts)?.join("");
    case "parenthesized_expression":
      return literalOf(parts[0], constants);
    case "list":
    case "tuple":
      return all(parts);
    case "dictionary": {
      const pairs = parts.map((pair) => (pair.type === "pair" ? all(partsOf(pair)) : undefined));
      return pairs.includes(undefined) ? undefined : Object.fromEntries(pairs as Json[][]);
    }
    case "identifier":
      return literalOf(constants.get(node.text), new Map([...constants].filter(([name]) => name !== node.text)));
    case "binary_operator": {
      const [a, b] = all(parts) ?? [];
      if (typeof a !== "number" || typeof b !== "number") return undefined;
      return { "+": a + b, "-": a - b, "*": a * b, "/": a / b }[node.childForFieldName("operator")?.text ?? ""];
    }
    default:
      return undefined;
  }
}

/** A decorator's name without its module, and its arguments by position and by keyword. */
export function decoratorsOf(definition: Node): Map<string, ReadonlyMap<string | number, Node>> {
  const decorators = partsOf(definition.parent).filter(({ type }) => type === "decorator");
  return new Map(
    decorators.map((decorator) => {
      const [call] = partsOf(decorator);
      const name = (call?.childForFieldName("function") ?? call)?.text.replace(/.*\./s, "") ?? "";
      const args = partsOf(call?.childForFieldName("arguments")).map((arg, at): [string | number, Node] =>
        arg.type === "keyword_argument"
          ? [arg.childForFieldName("name")?.text ?? "", arg.childForFieldName("value") ?? arg]
          : [at, arg],
      );
      return [name, new Map(args)];
    }),
  );
}

function stringOf(literal: string): string | undefined {
  const [, prefix = "", , body] = /^([ru]?)("""|'''|"|')(.*)\2$/is.exec(literal) ?? [];
  if (body === undefined || prefix.toLowerCase() === "r") return body;
  return body.replace(/\\(?:x(\w\w)|u(\w{4})|U(\w{8})|([0-7]{1,3})|(.))/gs, (whole, x, u, long, octal, other) => {
    if (other !== undefined) return ESCAPES[other] ?? whole;
    return String.fromCodePoint(
      octal === undefined ? Number.parseInt(x ?? u ?? long, 16) || 0 : Number.parseInt(octal, 8),
    );
  });
}
