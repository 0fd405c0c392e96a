import { anyOf, type Grammar } from "../../syntax/grammar.ts";
import { rubyDeclarations } from "./declarations.ts";
import { rubyMutation } from "./mutation.ts";

const PARSER = "tree-sitter-ruby/tree-sitter-ruby.wasm";

const callOf = (names: string): string => `(call method: (identifier) @m (#match? @m "^(${names})$")) @it`;

const WHILE = `${anyOf("while", "until", "while_modifier", "until_modifier")} ${callOf("loop")}`;
const FOR = `${anyOf("for")} ${callOf("each|each_.*|reverse_each|times|upto|downto|step")}`;

export const grammar: Grammar = {
  parsers: { ".rb": PARSER },
  queries: {
    functions: "[(method name: (_) @name) (singleton_method name: (_) @name)] @whole",
    types: "[(class name: (_) @name) (module name: (_) @name)] @whole",
    // A bare word may be a call with no arguments, such as `gets`; `&:sort` is one too.
    calls: `(call receiver: (_)? @receiver method: (_) @name) @whole
      (block_argument (simple_symbol) @name) @whole
      (identifier) @name @whole @bare`,
    variables: `[(assignment left: (identifier) @it) (left_assignment_list (identifier) @it)
      (method_parameters (_) @it) (block_parameters (_) @it)]`,
    imports: `(call method: (identifier) @m (#match? @m "^(require|require_relative|load)$")
      arguments: (argument_list (string (string_content) @name)))`,
    constructs: {
      loop: `${WHILE} ${FOR}`,
      for: FOR,
      while: WHILE,
      if: anyOf("if", "unless", "if_modifier", "unless_modifier", "conditional"),
      switch: anyOf("case", "case_match"),
      class: anyOf("class"),
      function: anyOf("method", "singleton_method"),
      lambda: `${anyOf("lambda")} ${callOf("lambda|proc")}`,
      try: anyOf("rescue", "rescue_modifier"),
      throw: callOf("raise|fail"),
      break: anyOf("break"),
      global: "[(assignment left: (global_variable)) (operator_assignment left: (global_variable))] @it",
    },
  },
  roles: {
    functions: /^(method|singleton_method)$/,
    names: /^(identifier|constant|(instance|class|global)_variable|simple_symbol|hash_key_symbol)$/,
    numbers: /^(integer|float)$/,
    strings: /^string$/,
    ignored: /^(comment|heredoc_body)$/,
    grouping: /^(block|body_statement|parenthesized_statements|then|do|end)$/,
  },
  mutation: rubyMutation,
  declarations: {
    read: rubyDeclarations,
    standardParents: [
      [/^KeyError$|^StopIteration$/, "IndexError"],
      [/^(Standard|NotImplemented|Script)Error$/, "Exception"],
      [/Error$/, "StandardError"],
    ],
    reopens: true,
  },
};
