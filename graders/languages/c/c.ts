import type { Language } from "../language.ts";

export const c: Language = {
  extensions: [".c", ".h"],
  compiled: true,
  typed: true,
  launcher: (main) => `./${main.replace(/\.c$/, "")}`,
  needs: () => ["cc"],
  open: async (context) => (await import("./runtime.ts")).openC(context),
};
