import type { Node } from "web-tree-sitter";
import type { DeclaredMember, DeclaredType } from "../model/declaration.ts";

/** A public member with no type, unless `more` says otherwise. `node` is where it is declared. */
export function member(
  node: Node,
  kind: DeclaredMember["kind"],
  name: string,
  more: Partial<DeclaredMember> = {},
): DeclaredMember {
  const line = node.startPosition.row + 1;
  return { kind, name, visibility: "public", modifiers: [], type: null, parameters: [], optional: 0, line, ...more };
}

/** A public class with no parents, unless `more` says otherwise. */
export function declared(
  file: string,
  node: Node,
  members: readonly DeclaredMember[],
  more: Partial<DeclaredType> = {},
): DeclaredType {
  return {
    name: "",
    kind: "class",
    visibility: "public",
    parents: [],
    members: members.map((one) => ({ ...one, file })),
    file,
    line: node.startPosition.row + 1,
    ...more,
  };
}

export function fieldText(node: Node, field: string): string {
  return node.childForFieldName(field)?.text ?? "";
}

/** The named children of one of a node's fields, without comments. */
export function fieldItems(node: Node, field: string): Node[] {
  return node.childForFieldName(field)?.namedChildren.filter((child) => !child.isExtra) ?? [];
}

export function simpleName(text: string): string {
  return text.replace(/[[(].*/s, "").replace(/^.*(\.|::)/s, "");
}
