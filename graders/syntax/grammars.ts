/** What source checks need to know of a language, as tree-sitter queries. */
export interface Grammar {
  readonly extensions: readonly string[];
  /** Captures `@name` and `@whole`. */
  readonly functions: string;
  readonly types: string;
  /** Captures `@name` and `@whole`, and `@receiver` where there is one. */
  readonly calls: string;
  /** Captures `@name`, and `@member` where one thing is taken from a module. */
  readonly imports: string;
  /** For `uses`. Each captures `@it`. A construct that the language lacks is left out. */
  readonly constructs: Readonly<Record<string, string>>;
}

const any = (...types: string[]): string => `[${types.map((type) => `(${type})`).join(" ")}] @it`;
const rubyCall = (names: string): string => `(call method: (identifier) @m (#match? @m "^(${names})$")) @it`;

const RUBY_WHILE = `${any("while", "until", "while_modifier", "until_modifier")} ${rubyCall("loop")}`;
const RUBY_FOR = `${any("for")} ${rubyCall("each|each_.*|reverse_each|times|upto|downto|step")}`;

export const GRAMMARS: Readonly<Record<string, Grammar>> = {
  java: {
    extensions: [".java"],
    functions: "[(method_declaration name: (_) @name) (constructor_declaration name: (_) @name)] @whole",
    types: `[(class_declaration name: (_) @name) (interface_declaration name: (_) @name)
      (enum_declaration name: (_) @name) (record_declaration name: (_) @name)] @whole`,
    calls: `(method_invocation object: (_)? @receiver name: (_) @name) @whole
      (method_reference . (_) @receiver (identifier) @name .) @whole
      (object_creation_expression type: (_) @name) @whole`,
    imports: "(import_declaration [(scoped_identifier) (identifier)] @name (asterisk)? @member)",
    constructs: {
      loop: any("for_statement", "enhanced_for_statement", "while_statement", "do_statement"),
      for: any("for_statement", "enhanced_for_statement"),
      while: any("while_statement", "do_statement"),
      if: any("if_statement", "ternary_expression"),
      switch: any("switch_expression"),
      class: any("class_declaration", "record_declaration"),
      function: any("method_declaration"),
      lambda: any("lambda_expression", "method_reference"),
      try: any("try_statement", "try_with_resources_statement"),
      throw: any("throw_statement"),
      break: any("break_statement"),
      global: '(field_declaration (modifiers "static") @m (#not-match? @m "final")) @it',
    },
  },
  ruby: {
    extensions: [".rb"],
    functions: "[(method name: (_) @name) (singleton_method name: (_) @name)] @whole",
    types: "[(class name: (_) @name) (module name: (_) @name)] @whole",
    // A bare word may be a call with no arguments, such as `gets`; `&:sort` is one too.
    calls: `(call receiver: (_)? @receiver method: (_) @name) @whole
      (block_argument (simple_symbol) @name) @whole
      (identifier) @name @whole @bare`,
    imports: `(call method: (identifier) @m (#match? @m "^(require|require_relative|load)$")
      arguments: (argument_list (string (string_content) @name)))`,
    constructs: {
      loop: `${RUBY_WHILE} ${RUBY_FOR}`,
      for: RUBY_FOR,
      while: RUBY_WHILE,
      if: any("if", "unless", "if_modifier", "unless_modifier", "conditional"),
      switch: any("case", "case_match"),
      class: any("class"),
      function: any("method", "singleton_method"),
      lambda: `${any("lambda")} ${rubyCall("lambda|proc")}`,
      try: any("rescue", "rescue_modifier"),
      throw: rubyCall("raise|fail"),
      break: any("break"),
      global: "[(assignment left: (global_variable)) (operator_assignment left: (global_variable))] @it",
    },
  },
  python: {
    extensions: [".py"],
    functions: "(function_definition name: (_) @name) @whole",
    types: "(class_definition name: (_) @name) @whole",
    calls: "(call function: [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)]) @whole",
    imports: `(import_statement name: [(dotted_name) @name (aliased_import name: (_) @name)])
      (import_from_statement module_name: (_) @name
        [name: (dotted_name) @member name: (aliased_import name: (_) @member) (wildcard_import) @member])`,
    constructs: {
      loop: any("for_statement", "while_statement", "for_in_clause"),
      for: any("for_statement", "for_in_clause"),
      while: any("while_statement"),
      if: any("if_statement", "conditional_expression", "if_clause"),
      switch: any("match_statement"),
      class: any("class_definition"),
      function: any("function_definition"),
      lambda: any("lambda"),
      try: any("try_statement"),
      throw: any("raise_statement"),
      break: any("break_statement"),
      global: any("global_statement"),
      comprehension: any("for_in_clause"),
    },
  },
  c: {
    extensions: [".c", ".h"],
    functions: `(function_definition declarator: [(function_declarator declarator: (_) @name)
      (pointer_declarator (function_declarator declarator: (_) @name))
      (pointer_declarator (pointer_declarator (function_declarator declarator: (_) @name)))]) @whole`,
    types: "(struct_specifier name: (_) @name body: (_)) @whole",
    calls: "(call_expression function: (identifier) @name) @whole",
    imports: "(preproc_include path: (_) @name)",
    constructs: {
      loop: any("for_statement", "while_statement", "do_statement"),
      for: any("for_statement"),
      while: any("while_statement", "do_statement"),
      if: any("if_statement", "conditional_expression"),
      switch: any("switch_statement"),
      function: any("function_definition"),
      break: any("break_statement"),
      goto: any("goto_statement"),
      global: `(translation_unit (declaration declarator: [(identifier) (init_declarator) (array_declarator)
        (pointer_declarator declarator: [(identifier) (array_declarator)])]) @it (#not-match? @it "^[^=]*\\\\b(const|extern)\\\\b"))`,
    },
  },
};
