import { INTERPRETED_OPTIONS, interpreted } from "../interpreted/language.ts";
import type { Language } from "../language.ts";
import { intake } from "./intake.ts";
import { linters } from "./linters.ts";
import { NOTEBOOK_OPTIONS } from "./notebook/options.ts";
import { isNotebook } from "./notebook/read.ts";
import programs from "./programs.json" with { type: "json" };

export const python: Language = {
  name: "python",
  title: "Python",
  governsCommands: true,
  intake,
  options: { ...INTERPRETED_OPTIONS, ...NOTEBOOK_OPTIONS },
  linters,
  syntax: async () => (await import("./syntax.ts")).grammar,
  example: async () => (await import("./example/example.ts")).example,
  tools: {
    programs,
    search: async () => (await import("./search.ts")).findPython,
    loadingVariables: /^PYTHON(PATH|STARTUP|INSPECT)$/,
    provision: async () => (await import("./provision.ts")).provision,
  },
  unbuffering: { env: { PYTHONUNBUFFERED: "1" } },
  ...interpreted({
    literals: { null: "None", true: "True", false: "False" },
    extension: ".py",
    tool: "python3",
    testPackage: "pytest",
    dialect: async () => (await import("./dialect.ts")).dialect,
  }),
  launcher: (main) => (isNotebook(main) ? `jupyter execute ${main}` : `python3 ${main}`),
  open: async (context) => (await import("./runtime.ts")).openPython(context),
};
