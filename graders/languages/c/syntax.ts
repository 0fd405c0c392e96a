import { anyOf, type Grammar } from "../../syntax/grammar.ts";
import { cDeclarations } from "./declarations.ts";
import { cMutation, FUNCTIONS } from "./mutation.ts";

const PARSER = "tree-sitter-c/tree-sitter-c.wasm";

export const grammar: Grammar = {
  parsers: { ".c": PARSER, ".h": PARSER },
  queries: {
    functions: `(function_definition declarator: [(function_declarator declarator: (_) @name)
      (pointer_declarator (function_declarator declarator: (_) @name))
      (pointer_declarator (pointer_declarator (function_declarator declarator: (_) @name)))]) @whole`,
    types: "(struct_specifier name: (_) @name body: (_)) @whole",
    calls: "(call_expression function: (identifier) @name) @whole",
    imports: "(preproc_include path: (_) @name)",
    constructs: {
      loop: anyOf("for_statement", "while_statement", "do_statement"),
      for: anyOf("for_statement"),
      while: anyOf("while_statement", "do_statement"),
      if: anyOf("if_statement", "conditional_expression"),
      switch: anyOf("switch_statement"),
      function: anyOf("function_definition"),
      break: anyOf("break_statement"),
      goto: anyOf("goto_statement"),
      global: `(translation_unit (declaration declarator: [(identifier) (init_declarator) (array_declarator)
        (pointer_declarator declarator: [(identifier) (array_declarator)])]) @it (#not-match? @it "^[^=]*\\\\b(const|extern)\\\\b"))`,
    },
  },
  roles: {
    functions: FUNCTIONS,
    names: /identifier$/,
    numbers: /^number_literal$/,
    strings: /^(string_literal|concatenated_string)$/,
    characters: /^char_literal$/,
    ignored: /^(comment|preproc_include)$/,
    grouping: /^(compound_statement|parenthesized_\w+|expression_statement)$/,
  },
  mutation: cMutation,
  declarations: { read: cDeclarations },
};
