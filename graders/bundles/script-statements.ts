// Splits one module of a grader script, as CommonJS, into its top-level statements and the names that they use.
import { type Comment, type Node, type Program, parse, type Token, tokTypes } from "acorn";
import { resolveModule } from "../checks/script-modules.ts";
import type { ScriptCode } from "../model/check.ts";

/** A top-level name or an export of a module. Without `name`, it is all that the module declares. */
export interface Reference {
  readonly module: string;
  readonly name?: string;
}

export interface Statement {
  /** Without comments. */
  readonly text: string;
  /** Counted from 1. */
  readonly line: number;
  /** Empty for a statement that is there for its effect. */
  readonly declares: readonly string[];
  readonly uses: readonly Reference[];
  /** The module that it loads under the name that it declares. */
  readonly imports?: string;
}

// How the transpiler writes `import ... from` and `export { name } from`.
const IMPORT = /^var (\w+) = require\(["']([^"']+)["']\);$/;
const RE_EXPORT = /^_createNamedExportFrom\((\w+), '([^']+)', '([^']+)'\);$/;
const EXPORT = /^(?:module\.)?exports\.\s*([\w$]+)\s*=[^=]/;

export function statementsOf({ modules }: ScriptCode, module: string): Statement[] {
  const code = modules[module] ?? "";
  const [tokens, comments]: [Token[], Comment[]] = [[], []];
  const options = { onToken: tokens, onComment: comments, locations: true, allowReturnOutsideFunction: true };
  const { body } = parse(code, { ecmaVersion: "latest", ...options });
  const textOf = ({ start, end }: Pick<Node, "start" | "end">): string => code.slice(start, end);
  const moduleAt = (path = ""): string | undefined =>
    resolveModule(module, path, (name) => Object.hasOwn(modules, name));
  const imported = new Map(body.map((node) => IMPORT.exec(textOf(node))).map((m) => [m?.[1], moduleAt(m?.[2])]));

  const usesIn = (node: Node): Reference[] => {
    const own = tokens.filter((token) => isInside(token, node));
    const words = own.map(textOf);
    return words.flatMap((word, at): Reference[] => {
      if (own[at]?.type !== tokTypes.name || (words[at - 1] === "." && word !== "exports")) return [];
      const member = words[at + 1] === "." ? words[at + 2] : undefined;
      if (word === "exports") return member !== undefined || words[at + 1] === "[" ? [{ module, name: member }] : [];
      const other = word === "require" ? moduleAt(words[at + 2]?.slice(1, -1)) : imported.get(word);
      return [{ module, name: word }, ...(other === undefined ? [] : [{ module: other, name: member }])];
    });
  };

  return body.map((node) => {
    const text = withoutComments(code, node, comments);
    const statement = { text, line: node.loc?.start.line ?? 1, declares: declaredBy(node, text) };
    const imports = imported.get(IMPORT.exec(text)?.[1]);
    if (imports !== undefined) return { ...statement, uses: [], imports };
    const [, alias, exported = "", name] = RE_EXPORT.exec(text) ?? [];
    const source = imported.get(alias);
    if (source === undefined) return { ...statement, uses: usesIn(node) };
    const uses = [alias, "_createNamedExportFrom"].map((own): Reference => ({ module, name: own }));
    return { ...statement, declares: [exported], uses: [...uses, { module: source, name }] };
  });
}

function declaredBy(node: Program["body"][number], text: string): string[] {
  if (node.type === "FunctionDeclaration" || node.type === "ClassDeclaration") return [node.id.name];
  if (node.type === "VariableDeclaration") {
    const names = node.declarations.flatMap(({ id }) => (id.type === "Identifier" ? [id.name] : []));
    return names.length === node.declarations.length ? names : [];
  }
  const isAssignment = node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression";
  return (isAssignment && EXPORT.exec(text)?.slice(1)) || [];
}

/** A comment leaves its line ends behind, which can end a statement. */
function withoutComments(code: string, node: Node, comments: readonly Comment[]): string {
  let [text, at] = ["", node.start];
  for (const { start, end } of comments.filter((comment) => isInside(comment, node))) {
    text += `${code.slice(at, start)} ${code.slice(start, end).replace(/[^\n]/g, "")}`;
    at = end;
  }
  return text + code.slice(at, node.end);
}

function isInside({ start, end }: Pick<Node, "start" | "end">, node: Node): boolean {
  return start >= node.start && end <= node.end;
}
