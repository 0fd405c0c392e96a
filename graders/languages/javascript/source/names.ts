import type { AnyNode, Program } from "acorn";
import { isFunction, walk } from "./tree.ts";

/** The variables that a pattern such as `{ a, b: [c] }` binds. */
export function namesIn(pattern: AnyNode | null | undefined): string[] {
  switch (pattern?.type) {
    case "Identifier":
      return [pattern.name];
    case "ObjectPattern":
      return pattern.properties.flatMap(namesIn);
    case "ArrayPattern":
      return pattern.elements.flatMap(namesIn);
    case "Property":
      return namesIn(pattern.value);
    case "AssignmentPattern":
      return namesIn(pattern.left);
    case "RestElement":
      return namesIn(pattern.argument);
    default:
      return [];
  }
}

export function declaredBy(node: AnyNode | null | undefined): string[] {
  switch (node?.type) {
    case "VariableDeclaration":
      return node.declarations.flatMap(({ id }) => namesIn(id));
    case "FunctionDeclaration":
    case "ClassDeclaration":
      return namesIn(node.id);
    case "ImportDeclaration":
      return node.specifiers.map(({ local }) => local.name);
    case "ExportNamedDeclaration":
    case "ExportDefaultDeclaration":
      return declaredBy(node.declaration);
    default:
      return [];
  }
}

/** A `var` counts wherever it stands outside a function. */
export function topLevelNames(program: Program): string[] {
  const hoisted = [...walk(program, (node) => !isFunction(node) && node.type !== "StaticBlock")].flatMap(([node]) =>
    node.type === "VariableDeclaration" && node.kind === "var" ? declaredBy(node) : [],
  );
  return [...new Set([...program.body.flatMap(declaredBy), ...hoisted])];
}

/** What `export` statements name, and the keys of `module.exports = { ... }`. */
export function exportedNames(program: Program): string[] {
  return program.body.flatMap((node) => {
    if (node.type === "ExportAllDeclaration") return nameOf(node.exported) ?? [];
    if (node.type === "ExportNamedDeclaration")
      return [...declaredBy(node), ...node.specifiers.flatMap(({ exported }) => nameOf(exported) ?? [])];
    if (node.type !== "ExpressionStatement" || node.expression.type !== "AssignmentExpression") return [];
    const { left, right } = node.expression;
    if (nameOf(left) !== "exports" || right.type !== "ObjectExpression") return [];
    return right.properties.flatMap((property) => (property.type === "Property" && nameOf(property.key)) || []);
  });
}

/** The variables that the code uses and declares nowhere, in any scope. */
export function freeNames(program: Program): string[] {
  const nodes = [...walk(program)];
  const bound = new Set(
    nodes.flatMap(([node]) => [
      ...declaredBy(node),
      ...("params" in node ? node.params.flatMap(namesIn) : []),
      ...(node.type === "CatchClause" ? namesIn(node.param) : []),
    ]),
  );
  const used = nodes.flatMap(([node, parent]) =>
    node.type === "Identifier" && isVariable(node, parent) ? node.name : [],
  );
  return [...new Set(used)].filter((name) => !bound.has(name));
}

function isVariable(node: AnyNode, parent: AnyNode | undefined): boolean {
  if (parent === undefined || parent.type === "ImportSpecifier" || "label" in parent) return false;
  if ("computed" in parent && parent.computed) return true;
  if (parent.type === "Property" && parent.shorthand) return true;
  return !("property" in parent && parent.property === node) && !("key" in parent && parent.key === node);
}

/** The last word of `name`, `a.b.name` or `"name"`. */
export function nameOf(node: AnyNode | null | undefined): string | undefined {
  if (node?.type === "MemberExpression") return nameOf(node.property);
  if (node?.type === "Literal") return String(node.value);
  return node?.type === "Identifier" || node?.type === "PrivateIdentifier" ? node.name : undefined;
}
