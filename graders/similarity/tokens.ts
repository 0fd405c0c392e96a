import type { Node } from "web-tree-sitter";

/** A stretch of tokens, each with the line that it starts on. */
export interface Passage {
  readonly tokens: string[];
  readonly lines: number[];
}

const FUNCTIONS = new Set([
  "method_declaration",
  "constructor_declaration",
  "function_definition",
  "method",
  "singleton_method",
]);
/** Whole subtrees that can be changed at no cost, or that everyone has. */
const DROPPED = /comment$|^(import_|future_import_|package_declaration|preproc_include|modifiers$|heredoc_body)/;
/** Nodes and marks that come and go with braces, parentheses and layout. */
const SILENT =
  /^([(){}[\],;:.]|block|compound_statement|body_statement|parenthesized_\w+|expression_statement|then|do|end|\s*)$/;
const NAME = /identifier$|^(constant|instance_variable|class_variable|global_variable|simple_symbol|hash_key_symbol)$/;
const STRING = /^(string|string_literal|character_literal|char_literal|concatenated_string|text_block)$/;
const NUMBER = /^(integer|float|number_literal|decimal_\w+_literal)$/;

/**
 * The shape of a file, with no names, comments or wording. Each function is a passage of its own, and what is left is
 * one more, so the order of the functions makes no difference.
 */
export function passagesOf(root: Node): Passage[] {
  const outside: Passage = { tokens: [], lines: [] };
  const passages = [outside];
  const open = [outside];
  const cursor = root.walk();
  // A loop, since a student's file can nest deeper than the call stack.
  for (;;) {
    const type = cursor.nodeType;
    let passage = open.at(-1) ?? outside;
    if (FUNCTIONS.has(type)) {
      passage = { tokens: [], lines: [] };
      passages.push(passage);
    }
    const whole = DROPPED.test(type) || STRING.test(type);
    if (!DROPPED.test(type) && !SILENT.test(type)) {
      passage.tokens.push(NAME.test(type) ? "name" : NUMBER.test(type) ? cursor.nodeText : type);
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
