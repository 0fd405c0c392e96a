import type { Node } from "web-tree-sitter";
import type { Passage } from "../languages/parts.ts";
import type { NodeRoles } from "../syntax/grammar.ts";

const PUNCTUATION = /^([(){}[\],;:.]|\s*)$/;

/**
 * The shape of a file, with no names, comments or wording. Each function is a passage of its own, and what is left is
 * one more, so the order of the functions makes no difference.
 */
export function passagesOf(root: Node, roles: NodeRoles): Passage[] {
  const outside: Passage = { tokens: [], lines: [] };
  const passages = [outside];
  const open = [outside];
  const cursor = root.walk();
  // A loop, since a student's file can nest deeper than the call stack.
  for (;;) {
    const type = cursor.nodeType;
    let passage = open.at(-1) ?? outside;
    if (roles.functions.test(type)) {
      passage = { tokens: [], lines: [] };
      passages.push(passage);
    }
    const isIgnored = roles.ignored.test(type);
    const whole = isIgnored || roles.strings.test(type) || roles.characters?.test(type);
    if (!isIgnored && !PUNCTUATION.test(type) && !roles.grouping.test(type)) {
      passage.tokens.push(roles.names.test(type) ? "name" : roles.numbers.test(type) ? cursor.nodeText : type);
      passage.lines.push(cursor.startPosition.row + 1);
    }
    if (!whole && cursor.gotoFirstChild()) {
      open.push(passage);
      continue;
    }
    while (!cursor.gotoNextSibling()) {
      open.pop();
      if (!cursor.gotoParent()) {
        cursor.delete();
        return passages;
      }
    }
  }
}
