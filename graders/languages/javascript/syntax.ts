import { anyOf, type Grammar, type Queries } from "../../syntax/grammar.ts";
import { readDeclarations } from "./declarations.ts";
import { FUNCTIONS, javascriptMutation } from "./mutation.ts";

const PARSER = "tree-sitter-javascript/tree-sitter-javascript.wasm";
const FUNCTION_VALUE = "[(arrow_function) (function_expression) (generator_function)] @whole";
const FOR_LOOPS = ["for_statement", "for_in_statement"];
const WHILE_LOOPS = ["while_statement", "do_statement"];
const MODULE_NAME = "(string (string_fragment) @name)";

/** Grammars that are built on this one name the node of a class's field otherwise. */
export function queriesWith(field: string): Queries {
  return {
    functions: `(function_declaration name: (_) @name) @whole
      (generator_function_declaration name: (_) @name) @whole
      (function_expression name: (_) @name) @whole
      (method_definition name: (_) @name) @whole
      (variable_declarator name: (identifier) @name value: ${FUNCTION_VALUE})
      (pair key: (_) @name value: ${FUNCTION_VALUE})
      (assignment_expression left: [(identifier) @name (member_expression property: (_) @name)] right: ${FUNCTION_VALUE})
      (${field}: (_) @name value: ${FUNCTION_VALUE})`,
    types: "(class_declaration name: (_) @name) @whole",
    calls: `(call_expression
        function: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)]) @whole
      (new_expression
        constructor: [(identifier) @name (member_expression object: (_) @receiver property: (_) @name)]) @whole`,
    imports: `(import_statement source: ${MODULE_NAME})
      (import_statement (import_clause (named_imports (import_specifier name: (_) @member))) source: ${MODULE_NAME})
      (export_statement source: ${MODULE_NAME})
      (call_expression function: (_) @loader arguments: (arguments . ${MODULE_NAME})
        (#match? @loader "^(require|import)$"))`,
    optionalPrefix: /^node:/,
    constructs: {
      loop: anyOf(...FOR_LOOPS, ...WHILE_LOOPS),
      for: anyOf(...FOR_LOOPS),
      while: anyOf(...WHILE_LOOPS),
      if: anyOf("if_statement", "ternary_expression"),
      switch: anyOf("switch_statement"),
      class: anyOf("class_body"),
      function: anyOf("function_declaration", "function_expression", "arrow_function", "method_definition"),
      lambda: anyOf("arrow_function", "function_expression"),
      try: anyOf("try_statement"),
      throw: anyOf("throw_statement"),
      break: anyOf("break_statement"),
    },
  };
}

export const grammar: Grammar = {
  parsers: { ".js": PARSER, ".mjs": PARSER, ".cjs": PARSER },
  queries: queriesWith("field_definition property"),
  roles: {
    functions: FUNCTIONS,
    names: /identifier(_pattern)?$/,
    numbers: /^number$/,
    strings: /^(string|template_string|regex)$/,
    ignored: /^(comment|hash_bang_line|import_statement|empty_statement)$/,
    grouping: /^(statement_block|parenthesized_expression|expression_statement|export_statement)$/,
  },
  mutation: javascriptMutation,
  declarations: { read: readDeclarations, standardParents: [[/.Error$/, "Error"]] },
};
