import { interpreted } from "../interpreted/language.ts";
import type { Language } from "../language.ts";

export const python: Language = interpreted({
  literals: { null: "None", true: "True", false: "False" },
  extension: ".py",
  tool: "python3",
  testPackage: "pytest",
  dialect: async () => (await import("./dialect.ts")).dialect,
});
