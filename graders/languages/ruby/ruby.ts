import { interpreted } from "../interpreted/language.ts";
import type { Language } from "../language.ts";

export const ruby: Language = interpreted({
  literals: { null: "nil" },
  extension: ".rb",
  tool: "ruby",
  testPackage: "minitest",
  dialect: async () => (await import("./dialect.ts")).dialect,
});
