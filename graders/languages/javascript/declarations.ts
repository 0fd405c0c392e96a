import type { Node } from "web-tree-sitter";
import type { DeclaredMember, DeclaredType, Visibility } from "../../model/declaration.ts";
import { declared, fieldItems, fieldText, member, simpleName } from "../../syntax/declared.ts";
import type { ParsedFile } from "../../syntax/grammar.ts";

// The nodes of types, such as an interface, are read here too. They occur only in a grammar that is built on this one.
const KINDS: Readonly<Record<string, string>> = {
  class: "class",
  class_declaration: "class",
  abstract_class_declaration: "class",
  interface_declaration: "interface",
  type_alias_declaration: "interface",
  enum_declaration: "enum",
};
const FUNCTION = /^((generator_)?function(_declaration|_expression)?|arrow_function|(abstract_)?method_\w+)$/;
const MODIFIERS: Readonly<Record<string, string>> = { static: "static", abstract: "abstract", readonly: "final" };

export function readDeclarations({ file, root }: ParsedFile): DeclaredType[] {
  const types = root.descendantsOfType(Object.keys(KINDS)).flatMap((node) => {
    const name = fieldText(node, "name") || (node.parent === null ? "" : fieldText(node.parent, "name"));
    if (name === "" || !node.isNamed) return [];
    const members = [...fieldItems(node, "body"), ...fieldItems(node, "value")].flatMap(membersOf);
    const more = { name, kind: KINDS[node.type], parents: parentsOf(node) };
    return declared(file, node, [...members, ...assignedFields(node)], more);
  });
  return [declared(file, root, root.namedChildren.flatMap(topLevel)), ...types];
}

function parentsOf(type: Node): string[] {
  const clauses = type.namedChildren.filter((child) => /^(class_heritage|extends_type_clause)$/.test(child.type));
  return clauses
    .flatMap(({ namedChildren }) => namedChildren)
    .flatMap((part) => (part.type.endsWith("_clause") ? part.namedChildren : [part]))
    .filter((part) => part.type !== "type_arguments")
    .map(({ text }) => simpleName(text.replace(/<.*/s, "")));
}

function topLevel(statement: Node): DeclaredMember[] {
  if (statement.type === "export_statement" || /^(lexical|variable)_declaration$/.test(statement.type))
    return statement.namedChildren.flatMap(topLevel);
  if (statement.type === "variable_declarator" || FUNCTION.test(statement.type)) return membersOf(statement);
  const assignment = statement.firstNamedChild;
  const [left, right] = ["left", "right"].map((field) => assignment?.childForFieldName(field));
  if (assignment?.type !== "assignment_expression" || !left || !right) return [];
  if (left.text === "module.exports") return right.type === "object" ? right.namedChildren.flatMap(membersOf) : [];
  return /^((module\.)?exports\.)?[\w$]+$/.test(left.text) ? [memberOf(assignment, simpleName(left.text), right)] : [];
}

function membersOf(node: Node): DeclaredMember[] {
  const name =
    node.type === "property_identifier"
      ? node
      : (node.childForFieldName("name") ?? node.childForFieldName("property") ?? node.childForFieldName("key"));
  if (name === null) return [];
  const own = memberOf(node, name.text, node.childForFieldName("value") ?? node);
  // As in `constructor(private size)`.
  const properties = fieldItems(node, "parameters").filter((one) =>
    one.children.some(({ type }) => /^(accessibility_modifier|readonly)$/.test(type)),
  );
  return [own, ...properties.map((one) => memberOf(one, fieldText(one, "pattern"), one))];
}

function memberOf(node: Node, name: string, value: Node): DeclaredMember {
  const words = node.children.map((child) => (child.type === "accessibility_modifier" ? child.text : child.type));
  const stated = words.find((word): word is Visibility => word === "private" || word === "protected");
  const more = {
    visibility: stated ?? (/^[#_]/.test(name) ? "private" : "public"),
    modifiers: words.flatMap((word) => (Object.hasOwn(MODIFIERS, word) && MODIFIERS[word]) || []),
  };
  const bare = name.replace(/^#/, "");
  if (!FUNCTION.test(value.type) || words.includes("get") || words.includes("set"))
    return member(node, "field", bare, more);
  const single = value.childForFieldName("parameter");
  const parameters = single === null ? fieldItems(value, "parameters") : [single];
  const isRest = ({ text }: Node): boolean => text.startsWith("...");
  const isOptional = (one: Node): boolean =>
    isRest(one) ||
    /^(assignment_pattern|optional_parameter)$/.test(one.type) ||
    one.childForFieldName("value") !== null;
  return member(node, name === "constructor" ? "constructor" : "method", bare, {
    ...more,
    parameters: parameters.map((one) =>
      (fieldText(one, "pattern") || fieldText(one, "left") || one.text).replace(/^\.\.\./, "*"),
    ),
    optional: parameters.filter(isOptional).length,
  });
}

/** As in `this.size = 0`, for a field that the class does not declare. */
function assignedFields(type: Node): DeclaredMember[] {
  const stated = fieldItems(type, "body")
    .flatMap(membersOf)
    .map(({ name }) => name);
  return type.descendantsOfType("assignment_expression").flatMap((assignment) => {
    const [, name] = /^this\.([\w$]+)$/.exec(fieldText(assignment, "left")) ?? [];
    const value = assignment.childForFieldName("right");
    return name === undefined || value === null || stated.includes(name) ? [] : [memberOf(assignment, name, value)];
  });
}
