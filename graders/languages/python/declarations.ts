import type { Node } from "web-tree-sitter";
import type { DeclaredMember, DeclaredType, Visibility } from "../../model/declaration.ts";
import { declared, fieldItems, fieldText, member, simpleName } from "../../syntax/declared.ts";
import type { ParsedFile } from "../../syntax/grammar.ts";
import { matchesOf } from "../../syntax/query.ts";

const ATTRIBUTES = `(assignment left: [(attribute object: (_) @self attribute: (_) @name)
  (pattern_list (attribute object: (_) @self attribute: (_) @name))] (#eq? @self "self"))`;

export function pythonDeclarations({ file, root }: ParsedFile): DeclaredType[] {
  const classes = root.descendantsOfType("class_definition").map((node) => {
    const parents = fieldItems(node, "superclasses")
      .filter(({ type }) => type !== "keyword_argument")
      .map(({ text }) => simpleName(text));
    const body = fieldItems(node, "body").flatMap((statement) => membersOf(statement, true));
    const attributes = matchesOf(node, ATTRIBUTES).flatMap(({ name }) => (name ? field(name) : []));
    const isDataClass = node.parent?.children.some(
      ({ type, text }) => type === "decorator" && text.includes("dataclass"),
    );
    const parameters = body.filter(({ kind }) => kind === "field").map(({ name }) => name);
    const defaults = fieldItems(node, "body").filter(({ firstChild }) => firstChild?.childForFieldName("right")).length;
    const made = isDataClass ? [member(node, "constructor", "__init__", { parameters, optional: defaults })] : [];
    const kind = parents.some((parent) => /Enum$/.test(parent)) ? "enum" : "class";
    return declared(file, node, [...body, ...attributes, ...made], { name: fieldText(node, "name"), kind, parents });
  });
  return [
    declared(
      file,
      root,
      root.namedChildren.flatMap((statement) => membersOf(statement, false)),
    ),
    ...classes,
  ];
}

function membersOf(statement: Node, inClass: boolean): DeclaredMember[] {
  const definition = statement.childForFieldName("definition") ?? statement;
  const target = statement.firstChild?.type === "assignment" ? statement.firstChild.childForFieldName("left") : null;
  if (target?.type === "identifier") return [field(target)];
  if (definition.type !== "function_definition") return [];
  const name = fieldText(definition, "name");
  const has = (decorator: RegExp): boolean =>
    statement.children.some(({ type, text }) => type === "decorator" && decorator.test(text));
  if (has(/property$|\.setter$/)) return [field(definition, name)];
  const all = fieldItems(definition, "parameters").filter(({ type }) => !type.endsWith("_separator"));
  const own = inClass && !has(/staticmethod/) ? all.slice(1) : all;
  return [
    member(definition, name === "__init__" ? "constructor" : "method", name, {
      visibility: visibilityOf(name),
      modifiers: [...(has(/(static|class)method/) ? ["static"] : []), ...(has(/abstractmethod/) ? ["abstract"] : [])],
      parameters: own.map(({ text }) => text.replace(/\s*[:=].*/s, "")),
      optional: own.filter(({ type, text }) => type.includes("default") || text.startsWith("*")).length,
    }),
  ];
}

function field(node: Node, name = node.text): DeclaredMember {
  return member(node, "field", name, { visibility: visibilityOf(name) });
}

function visibilityOf(name: string): Visibility {
  return name.startsWith("_") && !name.endsWith("__") ? "private" : "public";
}
