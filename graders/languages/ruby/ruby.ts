import { INTERPRETED_OPTIONS, interpreted } from "../interpreted/language.ts";
import type { Language } from "../language.ts";
import { intake } from "./intake.ts";
import programs from "./programs.json" with { type: "json" };
import { respellings } from "./respellings.ts";

export const ruby: Language = {
  name: "ruby",
  title: "Ruby",
  governsCommands: true,
  intake,
  respellings,
  options: INTERPRETED_OPTIONS,
  syntax: async () => (await import("./syntax.ts")).grammar,
  example: async () => (await import("./example/example.ts")).example,
  tools: {
    programs,
    search: async () => (await import("./search.ts")).findRuby,
    loadingVariables: /^(RUBY(OPT|LIB|GEMS_GEMDEPS)|BUNDLE.*)$/,
    provision: async () => (await import("./provision.ts")).provision,
  },
  unbuffering: {
    env: { RUBYOPT: "-runbuffered" },
    files: { "unbuffered.rb": "$stdout.sync = true\n" },
    folderVariable: "RUBYLIB",
  },
  ...interpreted({
    literals: { null: "nil" },
    extension: ".rb",
    tool: "ruby",
    testPackage: "minitest",
    dialect: async () => (await import("./dialect.ts")).dialect,
  }),
};
