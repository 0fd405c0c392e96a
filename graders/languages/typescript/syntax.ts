import type { Grammar } from "../../syntax/grammar.ts";
import { grammar as javascript, queriesWith } from "../javascript/syntax.ts";

const PARSER = "tree-sitter-typescript/tree-sitter-typescript.wasm";
const queries = queriesWith("public_field_definition name");

/** It reads JavaScript too, so that no rule is escaped by moving code into a .js file. */
export const grammar: Grammar = {
  ...javascript,
  parsers: Object.fromEntries([".ts", ".mts", ".cts", ...Object.keys(javascript.parsers)].map((end) => [end, PARSER])),
  queries: {
    ...queries,
    types: `${queries.types} (abstract_class_declaration name: (_) @name) @whole`,
    imports: `${queries.imports} (import_require_clause source: (string (string_fragment) @name))`,
  },
  // Types can be added and taken away with no change to the program.
  roles: {
    ...javascript.roles,
    ignored: new RegExp(`${javascript.roles.ignored.source}|^type_(annotation|arguments|parameters)$`),
  },
};
