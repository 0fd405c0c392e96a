import { anyOf, type Grammar } from "../../syntax/grammar.ts";
import { pythonDeclarations } from "./declarations.ts";
import { pythonMutation } from "./mutation.ts";
import { notebookEmbedding } from "./notebook/embedding.ts";
import { NOTEBOOK_EXTENSION } from "./notebook/read.ts";

const PARSER = "tree-sitter-python/tree-sitter-python.wasm";

export const grammar: Grammar = {
  parsers: { ".py": PARSER, [NOTEBOOK_EXTENSION]: PARSER },
  embedded: { [NOTEBOOK_EXTENSION]: notebookEmbedding },
  queries: {
    functions: "(function_definition name: (_) @name) @whole",
    types: "(class_definition name: (_) @name) @whole",
    calls: "(call function: [(identifier) @name (attribute object: (_) @receiver attribute: (_) @name)]) @whole",
    imports: `(import_statement name: [(dotted_name) @name (aliased_import name: (_) @name)])
      (import_from_statement module_name: (_) @name
        [name: (dotted_name) @member name: (aliased_import name: (_) @member) (wildcard_import) @member])`,
    constructs: {
      loop: anyOf("for_statement", "while_statement", "for_in_clause"),
      for: anyOf("for_statement", "for_in_clause"),
      while: anyOf("while_statement"),
      if: anyOf("if_statement", "conditional_expression", "if_clause"),
      switch: anyOf("match_statement"),
      class: anyOf("class_definition"),
      function: anyOf("function_definition"),
      lambda: anyOf("lambda"),
      try: anyOf("try_statement"),
      throw: anyOf("raise_statement"),
      break: anyOf("break_statement"),
      global: anyOf("global_statement"),
      comprehension: anyOf("for_in_clause"),
    },
  },
  roles: {
    functions: /^function_definition$/,
    names: /^identifier$/,
    numbers: /^(integer|float)$/,
    strings: /^(string|concatenated_string)$/,
    ignored: /^(comment$|import_|future_import_)/,
    grouping: /^(block|parenthesized_\w+|expression_statement)$/,
  },
  mutation: pythonMutation,
  declarations: {
    read: pythonDeclarations,
    standardParents: [
      [/^(Key|Index)Error$/, "LookupError"],
      [/^(ZeroDivision|Overflow)Error$/, "ArithmeticError"],
      [/^(FileNotFound|Permission|IO)Error$/, "OSError"],
      [/^(NotImplemented|Recursion)Error$/, "RuntimeError"],
      [/Error$|^StopIteration$/, "Exception"],
      [/^Exception$/, "BaseException"],
    ],
  },
};
