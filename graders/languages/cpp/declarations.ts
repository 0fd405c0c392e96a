import type { Node } from "web-tree-sitter";
import type { DeclaredMember, DeclaredType, Visibility } from "../../model/declaration.ts";
import { declared, fieldItems, fieldText, member, simpleName } from "../../syntax/declared.ts";
import type { ParsedFile } from "../../syntax/grammar.ts";

const TYPES = ["class_specifier", "struct_specifier", "enum_specifier"];
/** A template's parameters are the student's to name, so they are read as these, in order. */
const PARAMETER_NAMES = "TUVWXYZ";

/** A struct is a class. Functions outside any class, friends among them, are the top level's members. */
export function cppDeclarations({ file, root }: ParsedFile): DeclaredType[] {
  const functions = root
    .descendantsOfType("function_definition")
    .filter((node) => !isInClass(node))
    .flatMap((node) => membersOf(node, "public"))
    // Namespaces are written small by custom, and a class's members are read from the class.
    .filter(({ name }) => !/(^|::)[A-Z][^:]*::/.test(name))
    .map((one) => ({ ...one, name: one.name.replace(/^.*::/, "") }));
  const types = root
    .descendantsOfType(TYPES)
    .filter((node) => node.childForFieldName("body") !== null && node.childForFieldName("name") !== null)
    .map((node) => {
      const name = bareName(fieldText(node, "name"));
      if (node.type === "enum_specifier") {
        const constants = fieldItems(node, "body").map((one) => member(one, "field", fieldText(one, "name")));
        return declared(file, node, constants, { name, kind: "enum" });
      }
      const bases = node.children.find(({ type }) => type === "base_class_clause")?.namedChildren ?? [];
      const parents = bases.filter(({ type }) => type !== "access_specifier").map(({ text }) => bareName(text));
      const start = node.type === "class_specifier" ? "private" : "public";
      return declared(file, node, bodyMembers(fieldItems(node, "body"), start), { name, parents });
    });
  return [declared(file, root, functions), ...types];
}

function bareName(text: string): string {
  return simpleName(text.replace(/<.*>/s, ""));
}

function isInClass({ parent }: Node): boolean {
  return parent?.type === "template_declaration" ? isInClass(parent) : parent?.type === "field_declaration_list";
}

function bodyMembers(lines: readonly Node[], start: Visibility): DeclaredMember[] {
  let visibility = start;
  return lines.flatMap((line) => {
    if (line.type === "access_specifier") visibility = line.text as Visibility;
    return membersOf(line.type === "template_declaration" ? (line.lastNamedChild ?? line) : line, visibility);
  });
}

/** A constructor is read as a method, since it is not inherited under its child's name. A deleted member is none. */
function membersOf(line: Node, visibility: Visibility): DeclaredMember[] {
  if (line.children.some(({ type }) => type === "delete_method_clause")) return [];
  const has = (node: Node | undefined, word: string): boolean =>
    node?.children.some(({ text }) => text === word) ?? false;
  return line.childrenForFieldName("declarator").map((declarator) => {
    const { name, type, call } = unwrap(line, declarator, "[]");
    const isAbstract = call !== undefined && /\)[^(){}]*=\s*0\s*;$/.test(line.text);
    const modifiers = [
      ...["static", "explicit"].filter((word) => has(line, word)),
      ...(has(line, "virtual") || has(call, "override") || has(call, "final") ? ["virtual"] : []),
      ...(has(call, "const") ? ["const"] : []),
      ...(isAbstract ? ["abstract"] : []),
    ];
    const given = call === undefined ? [] : fieldItems(call, "parameters").filter(({ text }) => text !== "void");
    const parameters = given.map((one) => unwrap(one, one.childForFieldName("declarator"), "*").type || one.text);
    const optional = given.filter((one) => one.type === "optional_parameter_declaration").length;
    const more = { visibility, modifiers, type: type || null, parameters, optional };
    return member(declarator, call === undefined ? "field" : "method", name, more);
  });
}

/** `array` is how an array is spelt: as a parameter it is a pointer. */
function unwrap(owner: Node, declarator: Node | null, array: string): { name: string; type: string; call?: Node } {
  let [name, type] = ["", fieldText(owner, "type")];
  let call: Node | undefined;
  for (let node = declarator; node !== null; ) {
    let inner = node.childForFieldName("declarator");
    if (node.type.endsWith("pointer_declarator")) type += "*";
    else if (node.type.endsWith("array_declarator")) type += array;
    else if (node.type.endsWith("reference_declarator"))
      [type, inner] = [type + node.firstChild?.text, node.firstNamedChild];
    else if (node.type.endsWith("function_declarator")) call ??= node;
    else if (node.type === "parenthesized_declarator") [call, inner] = [undefined, node.firstNamedChild];
    else if (inner === null) name = node.text.replace(/\s+/g, "").replace(/(?<!operator<?)<.*>/, "");
    node = inner;
  }
  const trailing = call?.children.find((child) => child.type === "trailing_return_type")?.lastNamedChild?.text;
  const names = templateParameters(owner);
  const renamed = (trailing ?? type).replace(/\w+/g, (word) => PARAMETER_NAMES[names.indexOf(word)] ?? word);
  return { name, type: renamed.replace(/\btypename\s+/g, ""), call };
}

function templateParameters(node: Node | null): string[] {
  if (node === null) return [];
  const own = node.type === "template_declaration" ? fieldItems(node, "parameters") : [];
  return [
    ...templateParameters(node.parent),
    ...own.map(({ text }) => text.replace(/\s*=.*/s, "").match(/\w*$/)?.[0] ?? ""),
  ];
}
