import { anyOf, type Grammar } from "../../syntax/grammar.ts";
import { javaMutation } from "./mutation.ts";

const PARSER = "tree-sitter-java/tree-sitter-java.wasm";

export const grammar: Grammar = {
  parsers: { ".java": PARSER },
  queries: {
    functions: "[(method_declaration name: (_) @name) (constructor_declaration name: (_) @name)] @whole",
    types: `[(class_declaration name: (_) @name) (interface_declaration name: (_) @name)
      (enum_declaration name: (_) @name) (record_declaration name: (_) @name)] @whole`,
    calls: `(method_invocation object: (_)? @receiver name: (_) @name) @whole
      (method_reference . (_) @receiver (identifier) @name .) @whole
      (object_creation_expression type: (_) @name) @whole`,
    imports: "(import_declaration [(scoped_identifier) (identifier)] @name (asterisk)? @member)",
    constructs: {
      loop: anyOf("for_statement", "enhanced_for_statement", "while_statement", "do_statement"),
      for: anyOf("for_statement", "enhanced_for_statement"),
      while: anyOf("while_statement", "do_statement"),
      if: anyOf("if_statement", "ternary_expression"),
      switch: anyOf("switch_expression"),
      class: anyOf("class_declaration", "record_declaration"),
      function: anyOf("method_declaration"),
      lambda: anyOf("lambda_expression", "method_reference"),
      try: anyOf("try_statement", "try_with_resources_statement"),
      throw: anyOf("throw_statement"),
      break: anyOf("break_statement"),
      global: '(field_declaration (modifiers "static") @m (#not-match? @m "final")) @it',
    },
  },
  roles: {
    functions: /^(method|constructor|compact_constructor)_declaration$/,
    names: /identifier$/,
    numbers: /^decimal_\w+_literal$/,
    strings: /^string_literal$/,
    characters: /^character_literal$/,
    ignored: /comment$|^(import_declaration|package_declaration|modifiers)$/,
    grouping: /^(block|parenthesized_expression|expression_statement)$/,
  },
  mutation: javaMutation,
};
