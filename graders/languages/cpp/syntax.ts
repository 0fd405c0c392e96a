import { anyOf, type Grammar } from "../../syntax/grammar.ts";
import { grammar as c } from "../c/syntax.ts";
import { cppDeclarations } from "./declarations.ts";
import { CPP } from "./dialect.ts";
import { cppMutation } from "./mutation.ts";

const PARSER = "tree-sitter-cpp/tree-sitter-cpp.wasm";

const OWN_NAME = "[(identifier) (field_identifier) (destructor_name) (operator_name)] @name";
const NAME = `[${OWN_NAME} (qualified_identifier name: [${OWN_NAME} (qualified_identifier name: ${OWN_NAME})])]`;
const OWNER = "(qualified_identifier scope: [(namespace_identifier) @name (template_type name: (_) @name)])";

/** A query for definitions of functions with such a name, whatever they return. */
function definitionsOf(name: string): string {
  const plain = `(function_declarator declarator: ${name})`;
  return `(function_definition declarator: [${plain} (reference_declarator ${plain})
    (pointer_declarator [${plain} (pointer_declarator ${plain}) (reference_declarator ${plain})])]) @whole`;
}

const CALLED = "[(identifier) @name (template_function name: (_) @name)]";

export const grammar: Grammar = {
  parsers: Object.fromEntries([...CPP.units, ...CPP.headers].map((extension) => [extension, PARSER])),
  queries: {
    functions: definitionsOf(NAME),
    // A member that is defined outside its class is still within it.
    types: `[(class_specifier name: (_) @name body: (_)) (struct_specifier name: (_) @name body: (_))] @whole
      ${definitionsOf(OWNER)}`,
    calls: `(call_expression function: ${CALLED}) @whole
      (call_expression function: (qualified_identifier scope: (_)? @receiver
        name: [${CALLED} (qualified_identifier name: ${CALLED})])) @whole
      (call_expression function: (field_expression argument: (_) @receiver field: (_) @name)) @whole
      (new_expression "new" @name) @whole
      (delete_expression "delete" @name) @whole`,
    imports: c.queries.imports,
    constructs: {
      ...c.queries.constructs,
      loop: anyOf("for_statement", "for_range_loop", "while_statement", "do_statement"),
      for: anyOf("for_statement", "for_range_loop"),
      class: "[(class_specifier body: (_)) (struct_specifier body: (_))] @it",
      lambda: anyOf("lambda_expression"),
      try: anyOf("try_statement"),
      throw: anyOf("throw_statement"),
      global: `(translation_unit (declaration declarator: [(identifier) (init_declarator) (array_declarator)
        (pointer_declarator declarator: [(identifier) (array_declarator)])]) @it
        (#not-match? @it "^[^=]*(\\\\b(const|constexpr|extern)\\\\b|::\\\\w+\\\\s*[=;])"))`,
    },
  },
  roles: {
    ...c.roles,
    strings: /^(string_literal|raw_string_literal|concatenated_string)$/,
    // Writing std:: or leaving it out changes nothing.
    ignored: /^(comment|preproc_include|using_declaration|namespace_identifier|::|access_specifier|type_qualifier)$/,
    grouping: /^(compound_statement|parenthesized_\w+|expression_statement|condition_clause|qualified_identifier)$/,
  },
  mutation: cppMutation,
  declarations: {
    read: cppDeclarations,
    standardParents: [
      [/^(invalid_argument|domain_error|length_error|out_of_range)$/, "logic_error"],
      [/^(range|overflow|underflow)_error$/, "runtime_error"],
      [/^(logic_error|runtime_error|bad_\w+)$/, "exception"],
    ],
  },
};
