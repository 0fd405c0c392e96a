import type { Node } from "web-tree-sitter";
import type { DeclaredMember, DeclaredType } from "../../model/declaration.ts";
import { declared, fieldItems, fieldText, member } from "../../syntax/declared.ts";
import type { ParsedFile } from "../../syntax/grammar.ts";

/** Functions are the top level's members, and a struct is a record of fields. */
export function cDeclarations({ file, root }: ParsedFile): DeclaredType[] {
  const functions = root.descendantsOfType("function_definition").map((node) => {
    const { name, type, parameters } = unwrap(node, node.childForFieldName("declarator"));
    const isStatic = node.children.some(({ text }) => text === "static");
    return member(node, "method", name, {
      type,
      parameters,
      modifiers: isStatic ? ["static"] : [],
      visibility: isStatic ? "private" : "public",
    });
  });
  const structs = root.descendantsOfType("struct_specifier").flatMap((node) => {
    if (node.childForFieldName("body") === null) return [];
    const fields = fieldItems(node, "body").flatMap((line) =>
      line.childrenForFieldName("declarator").map((declarator): DeclaredMember => {
        const { name, type } = unwrap(line, declarator);
        return member(declarator, "field", name, { type });
      }),
    );
    const alias = node.parent?.type === "type_definition" ? fieldText(node.parent, "declarator") : "";
    return [fieldText(node, "name"), alias]
      .filter(Boolean)
      .map((name) => declared(file, node, fields, { name, kind: "record" }));
  });
  return [declared(file, root, functions), ...structs];
}

/** An array parameter is a pointer, so both are spelt with a star there. */
function unwrap(
  owner: Node,
  declarator: Node | null,
  array = "[]",
): { name: string; type: string; parameters: string[] } {
  let [name, type, parameters] = ["", fieldText(owner, "type"), [] as string[]];
  for (let node = declarator; node !== null; node = node.childForFieldName("declarator")) {
    if (node.type.endsWith("pointer_declarator")) type += "*";
    else if (node.type.endsWith("array_declarator")) type += array;
    else if (node.type.endsWith("identifier")) name = node.text;
    else
      parameters = fieldItems(node, "parameters").map(
        (one) => unwrap(one, one.childForFieldName("declarator"), "*").type || one.text,
      );
  }
  return { name, type, parameters: parameters.filter((one) => one !== "void") };
}
